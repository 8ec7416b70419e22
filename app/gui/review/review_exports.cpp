#include "app/gui/review/review_exports.h"

#include "app/gui/dialogs/file_choosers.h"
#include "core/fit/fit_tables.h"
#include "core/review/verdict_table.h"
#include "widgets/common/controls.h"

#include <QAction>

namespace calltune {

ReviewExports::ReviewExports(Context& context, const ReviewSession& session, QWidget* window)
    : m_context(context),
      m_session(session),
      m_window(window),
      m_actions{makeAction(this, "exportVerdicts", tr("Export &Verdicts…"),
                           tr("Writes all verdicts with their chances, as a table that opens again as labels"),
                           Qt::Key_V, [this] { exportVerdicts(); }),
                makeAction(this, "exportReviewedThresholds", tr("Export T&hresholds…"),
                           tr("Writes each species' threshold for the wanted precision, or what to review next"),
                           Qt::Key_H, [this] { exportThresholds(); }),
                makeAction(this, "exportDetections", tr("Export &Detections…"),
                           tr("Writes the detections that pass the sliders: all, or only the confirmed ones"),
                           Qt::Key_D, [this] { emit detectionsRequested(); }),
                makeAction(this, "exportSample", tr("E&xport This Sample…"),
                           tr("Writes these clips with a column for verdicts, to be judged elsewhere"), {},
                           [this] { exportSample(); })}
{
    context.activity.track(m_job, Activity::Visibility::Cancellable);
    const auto enable = [this] {
        for (QAction* action : std::as_const(m_actions))
            action->setEnabled(m_context.results.of(Set::Tuning) != nullptr);
        if (m_session.sample() == nullptr || m_session.current() == nullptr)
            m_actions.back()->setEnabled(false);
    };
    connect(&context.results, &Results::rebuilt, this, enable);
    connect(&session, &ReviewSession::clipsChanged, this, enable);
    enable();
}

void ReviewExports::exportVerdicts()
{
    if (verdictsIn(*m_context.document.workspace()).isEmpty()) {
        m_context.activity.inform(tr("There are no verdicts yet. In the Review tab, Y says right and N wrong."));
        return;
    }
    write(tr("Export Verdicts"), "verdicts.csv",
          [](const QString& path, const Workspace& workspace, const ScoreTable& raw, const QStringList& project,
             const Task&) { return counted(writeVerdictTable(path, workspace, raw, project), "verdict"); });
}

void ReviewExports::exportThresholds()
{
    const Document& document = m_context.document;
    if (m_context.results.labelled() == nullptr) {
        m_context.activity.inform(tr("Thresholds take verdicts. In the Review tab, Y says right and N wrong."));
        return;
    }
    const FitRequest request{.method = fitMethodNamed("precision"),
                             .run = document.view().run,
                             .precision = document.view().fitting.precision};
    write(tr("Export Thresholds"), "thresholds.csv",
          [request, recipe = document.recipe()](const QString& path, const Workspace& workspace, const ScoreTable&,
                                                const QStringList& project, const Task& task) {
              const FitResult result = fit(workspace, recipe, request, task);
              writeThresholdTable(path, result, workspace.inputFiles() << project);
              const auto found = std::ranges::count_if(
                  result.thresholds, [](const ClassThreshold& each) { return each.threshold.has_value(); });
              return tr("%1 for a precision of %2, of %3 with verdicts,")
                  .arg(counted(found, "threshold"), shortNumber(request.precision),
                       counted(result.thresholds.size(), "species", "species"));
          });
}

void ReviewExports::exportSample()
{
    write(tr("Export This Sample"), "sample.csv",
          [sample = *m_session.sample()](const QString& path, const Workspace& workspace, const ScoreTable& raw,
                                         const QStringList& project, const Task&) {
              return counted(writeSampleTable(path, workspace, raw, {&sample, 1}, project), "clip");
          });
}

void ReviewExports::write(const QString& title, const QString& name, Writer writer)
{
    const ScoreTable raw = m_context.results.of(Set::Tuning)->raw.analysis.table();
    const std::shared_ptr<const Workspace> workspace = m_context.document.workspace();
    const QString path = chooseFileToWrite(m_window, title, name, tr("Tables (*.csv)"));
    if (path.isEmpty())
        return;
    m_job.start([=, writer = std::move(writer), project = m_context.document.path()](
                    const Task& task) { return writer(path, *workspace, raw, {project}, task); },
                [this, path](const QString& what) { m_context.activity.inform(tr("Wrote %1 to %2").arg(what, path)); });
}

} // namespace calltune
