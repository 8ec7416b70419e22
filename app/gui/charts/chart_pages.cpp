#include "app/gui/charts/chart_pages.h"

namespace calltune {

ChartLook::ChartLook(const Context& context)
    : m_workspace(context.document.workspace()), m_names(context.document.view().names)
{
    if (const SetResults* set = context.results.viewed()) {
        for (const int index : std::span(context.lanes.classes()).first(context.lanes.laneCount())) {
            const QString name = set->raw.analysis.table().classes.value(index);
            m_colours[name] = context.lanes.colourOf(name);
        }
    }
}

QString chartedSpecies(const Context& context)
{
    const SetResults* labelled = context.results.labelled();
    const SetResults* set = labelled != nullptr ? labelled : context.results.viewed();
    if (!context.document.view().species.isEmpty() || set == nullptr)
        return context.document.view().species;
    const ScoreTable& table = set->raw.analysis.table();
    std::vector<std::pair<double, int>> weights;
    for (int index = 0; index < table.classCount(); ++index) {
        if (table.columns[index].data->size() > 0)
            weights.emplace_back(labelled != nullptr ? double(set->raw.analysis.truth().classes()[index].present.size())
                                                     : set->raw.shares[index].prevalence,
                                 index);
    }
    return weights.empty() ? QString() : table.classes[rowsOfHighest(std::move(weights), 1).front()];
}

ChartWork missingCharts(const QString& title, const QString& text)
{
    return [=](ChartMemory&, const Task&) { return std::vector<LinkedChart>{{{.title = title, .emptyText = text}}}; };
}

QString whyUnlabelled(const Context& context)
{
    const Workspace& workspace = *context.document.workspace();
    if (workspace.runs(workspace.exportSet()).empty())
        return QObject::tr("There are no scores. Drop a table of scores on the window.");
    if (context.results.viewed() == nullptr)
        return context.results.isCurrent() ? QObject::tr("The recipe does not work on these scores.")
                                           : QObject::tr("Applying the recipe…");
    return (workspace.labels.isEmpty() ? QObject::tr("These charts need labels. Drop some on the window.")
                                       : QObject::tr("No row of the tuning set has labels.")) +
           QObject::tr("\nThe charts under “No labels” need none.");
}

} // namespace calltune
