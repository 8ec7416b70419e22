#pragma once

#include "core/project/load_workspace.h"
#include "core/recipe/step_types.h"
#include "tests/support/scratch.h"

namespace calltune::test {

/// Inputs that a test writes and then loads.
class Survey : public Scratch
{
public:
    /// Writes files, given as name and content, and adds them as one input.
    Input& add(Input::Kind kind, const QList<std::pair<QString, QByteArray>>& files);
    Input& addScores(const QByteArray& bytes, const QString& name = "scores.csv")
    {
        return add(Input::Kind::Scores, {{name, bytes}});
    }
    Input& addLabels(const QByteArray& bytes, const QString& name = "labels.csv")
    {
        return add(Input::Kind::Labels, {{name, bytes}});
    }

    Workspace load() const { return loadWorkspace(inputs); }
    ScoreTable table() const { return load().runs(Set::Tuning).front().table; }
    /// The message of the Error that loading throws, with paths relative to the folder.
    QString error() const
    {
        return errorOf([this] { load(); }).remove(path() + '/');
    }

    Inputs inputs;
};

/// A step of a kind that exists.
inline Step makeStep(const char* name, QJsonObject fields = {})
{
    return {stepTypeNamed(name), std::move(fields)};
}

/// Each row with a score, as in "dawn 0-5 owl=0.25 wren=1; dusk owl=0.5", by recording and class name.
QString describe(const ScoreTable& table);

/// Each labelled recording, as in "dawn: owl 1-2, !wren, ?jay; dusk (partial):", where ! is absent and ? unknown.
QString describe(const Labels& labels);

} // namespace calltune::test

/// Checks that a text holds another, and shows it if not.
#define CALLTUNE_CONTAINS(text, part)                                                                                  \
    do {                                                                                                               \
        const QString& whole = (text);                                                                                 \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)
