#pragma once

#include "core/formats/read_options.h"
#include "core/table/recording_filter.h"

#include <QStringList>

#include <functional>

namespace calltune {

struct TaskType;

/// Files or folders that the user brought, and what they are taken for.
struct Input {
    enum class Kind { Scores, TargetScores, Labels, Absences, Audio, Names, Details, Skipped };

    Kind kind = Kind::Skipped;
    QStringList paths; ///< Of scores: one run, joined row-wise.
    ReadOptions options;
    QString note; ///< Why it is skipped.

    bool isScores() const { return kind == Kind::Scores || kind == Kind::TargetScores; }
    /// The file's name, or that of the folder that its files share.
    QString title() const;

    bool operator==(const Input&) const = default;
};

/// A file or folder that is read, and the kind of input that it serves.
struct UsedPath {
    QString path; ///< Absolute.
    Input::Kind kind;
};

/// Everything that decides what a project's tables hold.
struct Inputs {
    QList<Input> list;
    /// Whether what the labels do not list is unknown. Unset, each source's layout decides.
    std::optional<bool> partialLabels;
    QString onlyFile; ///< Lists the recordings to keep.
    QStringList ignoredClasses;
    /// Names that the user has paired with another class.
    QMap<QString, QString> classAliases;
    /// The sites and days to keep, of the recordings that `onlyFile` leaves.
    RecordingFilter keep;
    /// How long the recordings are whose length neither their audio nor their scores tell.
    std::optional<double> recordingSeconds;
    /// Null until it is chosen or proposed, which loads as multi-label.
    const TaskType* task = nullptr;

    const TaskType& taskType() const;
    bool has(Input::Kind kind) const;
    /// The path of a sample submission among the files that were dropped, or an empty string.
    QString sampleSubmission() const;
    /// For files that belong to no one input: the first encoding that any input names.
    QString encoding() const;
    QList<UsedPath> usedPaths() const;
    /// Lets `visit` change each path, also those of skipped inputs.
    void forEachPath(const std::function<void(QString& path)>& visit);

    bool operator==(const Inputs&) const = default;
};

struct InputKindInfo {
    Input::Kind kind;
    const char* name; ///< In project files.
    const char* title;
};
std::span<const InputKindInfo> inputKinds();

/// The deepest folder that holds all these paths.
QString commonFolder(const QStringList& paths);

bool takes(const TaskType& type, Input::Kind kind);

} // namespace calltune
