#include "core/project/contenders.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/recipe/blend.h"

namespace calltune {
namespace {

QString modelKey(const std::vector<Run>& runs, int index)
{
    const QString& name = runs[index].name;
    const auto namesakes = std::ranges::count(std::span(runs).first(index), name, &Run::name);
    return QString("model%1:").arg(namesakes > 0 ? QString::number(namesakes + 1) : QString()) + name;
}

std::optional<double> minutesOfModels(const std::vector<Run>& runs, std::optional<int> run, const RunBook& book)
{
    double sum = 0;
    for (int index = 0; index < std::ssize(runs); ++index) {
        if (index != run.value_or(index))
            continue;
        const std::optional<double> minutes = book.notes.value(modelKey(runs, index)).minutes;
        if (!minutes)
            return {};
        sum += *minutes;
    }
    return sum;
}

std::optional<Variant> variantOf(const Snapshot& snapshot, const Workspace& workspace, Set set)
{
    if (snapshot.run.isEmpty())
        return Variant{set, {}, snapshot.recipe};
    for (int index = 0; index < std::ssize(workspace.runs(set)); ++index) {
        if (snapshotRunName(workspace, index) == snapshot.run)
            return Variant{set, index, snapshot.recipe};
    }
    return {};
}

} // namespace

Analysis Variant::analyse(const Workspace& workspace, const Task& task) const
{
    const std::vector<ScoreTable> tables = workspace.tables(set, run);
    const Labels none;
    return {tables, set == Set::Tuning ? workspace.labels : none,
            tables.size() < workspace.runs(set).size() ? recipe.withoutBlend() : recipe, task};
}

QString snapshotRunName(const Workspace& workspace, std::optional<int> run)
{
    // A lone run is named, so that its snapshots do not turn into blends when a second one is opened.
    if (!run && std::ranges::all_of(workspace.sets, [](const auto& runs) { return runs.size() < 2; }))
        run = 0;
    for (const std::vector<Run>& runs : workspace.sets) {
        if (run && *run < std::ssize(runs))
            return runs[*run].name;
    }
    return {};
}

std::vector<Contender> contendersOf(const Workspace& workspace, const Work& work, const View& view)
{
    using Kind = Contender::Kind;
    const std::vector<Run>& runs = workspace.runs(view.set);
    std::vector<Contender> all;
    if (runs.empty())
        return all;
    const Recipe raw = work.recipe.raw();
    for (int index = 0; index < std::ssize(runs); ++index)
        all.push_back({Kind::Model, modelKey(runs, index), runs[index].name, Variant{view.set, index, raw}});
    if (runs.size() > 1 && blendProblem(workspace.tables(view.set)).isEmpty())
        all.push_back(
            {Kind::Blend, "blend", "Blend of " + counted(std::ssize(runs), "run"), Variant{view.set, {}, raw}});
    const std::optional<int> viewed = view.run < std::ssize(runs) ? view.run : std::nullopt;
    all.push_back({Kind::Current, Contender::currentKey, "Current recipe", Variant{view.set, viewed, work.recipe}});
    for (const Snapshot& snapshot : work.runs.snapshots)
        all.push_back({.kind = Kind::Snapshot,
                       .key = snapshot.key(),
                       .name = snapshot.name,
                       .variant = variantOf(snapshot, workspace, view.set),
                       .exports = snapshot.exports});

    for (Contender& contender : all) {
        contender.notes = work.runs.notes.value(contender.key);
        contender.minutes = contender.notes.minutes || !contender.variant
                                ? contender.notes.minutes
                                : minutesOfModels(runs, contender.variant->run, work.runs);
    }
    return all;
}

Standing standingOf(Analysis analysis, const Analysis* baseline, const MetricList& metrics, const Task& task)
{
    Standing standing;
    if (baseline != nullptr)
        standing.correlation = correlation(baseline->table(), analysis.table(), task);
    if (metrics.empty())
        return standing;
    analysis.measure(metrics, task);
    for (const Metric* metric : metrics)
        standing.values.push_back(analysis.evaluation().value(*metric));
    try {
        if (baseline != nullptr)
            standing.comparison = compare(*baseline, analysis, *metrics.front(), 1, task);
    } catch (const Error& error) {
        standing.problem = error.message();
    }
    return standing;
}

} // namespace calltune
