#include "app/gui/season/season_exports.h"

#include "app/gui/dialogs/file_choosers.h"
#include "core/base/text.h"
#include "core/metrics/known_metrics.h"
#include "widgets/common/controls.h"

#include <QMenu>

namespace calltune {

SeasonExports::SeasonExports(Context& context, SeasonSource& source, QWidget* window)
    : m_context(context), m_source(source), m_window(window), m_menu(new QMenu(tr("E&xport the Season"), window))
{
    context.activity.track(m_job, Activity::Visibility::Cancellable);
    m_menu->setToolTipsVisible(true);
    const auto addCounts = [this](const char* name, const QString& title, SeasonSplit split, SeasonLayout layout) {
        const QString tip =
            layout == SeasonLayout::Long
                ? tr("A line for each species detected, beside the hours recorded")
                : tr("A column for each species, with 0 where it was not detected, beside the hours recorded");
        m_menu->addAction(makeAction(m_menu, name, title, tip, {}, [=, this] { exportCounts(split, layout); }));
    };
    addCounts("exportSeason", tr("Species × Site × &Day…"), {true, Period::Day}, SeasonLayout::Long);
    addCounts("exportSeasonWide", tr("The Same, a &Column a Species…"), {true, Period::Day}, SeasonLayout::Wide);
    addCounts("exportSeasonHours", tr("Species × Site × &Hour of Day…"), {true, Period::None, true},
              SeasonLayout::Long);
    addCounts("exportSeasonDayHours", tr("Species × Site × Day × H&our…"), {true, Period::Day, true},
              SeasonLayout::Long);
    const qsizetype countActions = m_menu->actions().size();
    m_menu->addSeparator();
    m_menu->addAction(makeAction(m_menu, "exportSiteMetrics", tr("Metrics by &Site…"),
                                 tr("Every metric within each site"), {}, [this] { exportMetrics({.bySite = true}); }));
    m_menu->addAction(makeAction(m_menu, "exportDateMetrics", tr("Metrics by Da&te…"),
                                 tr("Every metric within each day"), {},
                                 [this] { exportMetrics({.period = Period::Day}); }));

    const auto enable = [this, countActions] {
        const QList<QAction*> actions = m_menu->actions();
        for (qsizetype index = 0; index < actions.size(); ++index)
            actions[index]->setEnabled(m_source.isReady() &&
                                       (index < countActions || m_context.results.labelled() != nullptr));
    };
    connect(&context.results, &Results::rebuilt, this, enable);
    connect(&context.places, &PlaceIndex::changed, this, enable);
    enable();
}

QString SeasonExports::askForPath(const QString& stem, SeasonSplit split) const
{
    const QString path =
        chooseFileToWrite(m_window, tr("Export the Season"),
                          QString("%1_by_%2.csv").arg(stem, split.columns().join('_')), tr("Tables (*.csv)"));
    return m_source.isReady() ? path : QString();
}

void SeasonExports::exportCounts(SeasonSplit split, SeasonLayout layout)
{
    const QString path = askForPath("detections", split);
    if (path.isEmpty())
        return;
    start(
        path,
        [=, make = m_source.maker(), workspace = m_context.document.workspace()](const QStringList& inputs,
                                                                                 const Task& task) {
            const Season season = make(task);
            return writeSeasonTable(path, season, season.count(split, {}, task), layout, workspace->classes, inputs,
                                    task);
        },
        m_source.leftOutSentence());
}

void SeasonExports::exportMetrics(SeasonSplit split)
{
    const QString path = askForPath("metrics", split);
    if (path.isEmpty() || m_context.results.labelled() == nullptr)
        return;
    const Analysis& analysis = m_context.results.labelled()->calibrated.analysis;
    start(path,
          [=, scored = analysis.evaluation().scored(), rows = analysis.table().rows, places = m_context.places.places(),
           filter = m_context.document.view().filter](const QStringList& inputs, const Task& task) {
              return writeSplitMetrics(
                  path, splitMetrics(scored, *rows, metricsKnownFrom(*scored.truth), *places, split, filter, task),
                  *places, inputs);
          });
}

void SeasonExports::start(const QString& path, std::function<qint64(const QStringList&, const Task&)> write,
                          const QString& remark)
{
    const Document& document = m_context.document;
    m_job.start(
        [write = std::move(write), workspace = document.workspace(), project = document.path()](const Task& task) {
            return write(workspace->inputFiles() << project, task);
        },
        [this, path, remark, filter = document.view().filter.description()](qint64 rows) {
            m_context.activity.inform(
                tr("Wrote %1%2 to %3")
                    .arg(counted(rows, "row"), filter.isEmpty() ? QString() : tr(" (only %1)").arg(filter), path) +
                (remark.isEmpty() ? QString() : ". " + remark));
        });
}

} // namespace calltune
