#include "core/project/run_order.h"

#include <QRegularExpression>
#include <QSet>

namespace calltune {
namespace {

struct NamedRun {
    qsizetype place;
    /// Those of its path that not every run of its set has.
    QSet<QString> words;
};

std::vector<NamedRun> namedRunsOf(const QList<Input>& inputs, Input::Kind kind)
{
    static const QRegularExpression word(R"(\p{L}+|\d+)");
    std::vector<NamedRun> runs;
    QSet<QString> shared;
    for (qsizetype place = 0; place < inputs.size(); ++place) {
        if (inputs[place].kind != kind)
            continue;
        QSet<QString>& words = runs.emplace_back(NamedRun{place}).words;
        for (const QRegularExpressionMatch& match : word.globalMatch(inputs[place].paths.front().toCaseFolded()))
            words << match.captured();
        shared = runs.size() == 1 ? words : shared & words;
    }
    for (NamedRun& run : runs)
        run.words -= shared;
    return runs;
}

} // namespace

bool orderTargetsByName(QList<Input>& inputs)
{
    const std::vector<NamedRun> tuned = namedRunsOf(inputs, Input::Kind::Scores);
    const std::vector<NamedRun> targets = namedRunsOf(inputs, Input::Kind::TargetScores);
    if (tuned.size() != targets.size())
        return false;
    QList<Input> ordered = inputs;
    QSet<qsizetype> taken;
    for (std::size_t run = 0; run < tuned.size(); ++run) {
        const QSet<QString>& words = tuned[run].words;
        const auto likeness = [&](const NamedRun& target) {
            return double((words & target.words).size()) /
                   double(std::max<qsizetype>(1, (words | target.words).size()));
        };
        const NamedRun& best = *std::ranges::max_element(targets, {}, likeness);
        if (std::ranges::count(targets, likeness(best), likeness) > 1 || taken.contains(best.place))
            return false;
        taken << best.place;
        ordered[targets[run].place] = inputs[best.place];
    }
    return std::exchange(inputs, ordered) != ordered;
}

} // namespace calltune
