#include "app/gui/fitting/fit_actions.h"

#include "app/gui/dialogs/class_values_dialog.h"
#include "app/gui/dialogs/file_choosers.h"
#include "app/gui/fitting/fit_dialog.h"
#include "app/gui/fitting/prevalences.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"
#include "widgets/common/window_terms.h"
#include "widgets/theme/theme.h"

#include <QMenu>

namespace calltune {

FitActions::FitActions(Context& context, QWidget* window)
    : QObject(window),
      m_context(context),
      m_window(window),
      m_fitter(context),
      m_files(context),
      m_priorsMenu(new QMenu(tr("From &Priors"), window))
{
    makeActions();
    fillPriorsMenu();
    connect(&m_fitter, &Fitter::finished, this, &FitActions::announceResult);
    connect(&m_fitter, &Fitter::refused, this, [this](const QString& reason) { m_context.activity.complain(reason); });
    connect(&m_fitter, &Fitter::latestChanged, this, &FitActions::enableActions);
    connect(&context.results, &Results::settled, this, &FitActions::enableActions);
    connect(&context.document, &Document::workspaceChanged, this, &FitActions::enableActions);
    enableActions();
}

void FitActions::makeActions()
{
    for (const FitMethod* method : ofAnyTask(&TaskType::fits)) {
        QAction* action = makeAction(this, qPrintable(QString("fit-") + method->name), method->title,
                                     method->description, {}, [this, method] { run(*method); });
        m_methods.insert(method->name, action);
    }
    actionOf(*fitMethodNamed("tune"))->setShortcut(Qt::Key_F5);
    actionOf(*fitMethodNamed("prior"))->setShortcut(Qt::Key_F6);
    actionOf(*fitMethodNamed("precision"))->setShortcut(Qt::Key_F7);
    actionOf(*fitMethodNamed("precision"))->setIconText(tr("Fit thresholds"));

    m_showDialog = makeAction(this, "showFit", tr("Fit &Options and Result…"),
                              tr("Chooses the method, the species and the sites, and shows what the last fit found"),
                              tr("Shift+F5"), [this] { showDialog(); });
    m_onlySelected = makeOption("fitSelected", tr("Fit Only the Selected Species"),
                                tr("The other species keep their factors"), &FitOptions::onlySelected);
    m_editPrevalences = makeAction(this, "editPrevalences", tr("Target Prevalences…"),
                                   tr("Type, paste or load the share of rows that each species is expected in"),
                                   tr("Ctrl+P"), [this] { askForValues(ValueKind::Prevalence, nullptr); });
    m_takePrevalences =
        makeAction(this, "takePrevalences", tr("Take Prevalences from the Labels"),
                   tr("Expects each species as often as in the tuning set. It takes full labels."), {},
                   [this] { setValues(ValueKind::Prevalence, prevalencesOfLabels(m_context.results)); });
    m_clearPrevalences = makeAction(this, "clearPrevalences", tr("Clear Prevalences"),
                                    tr("Drops the targets, and leaves the factors as they are"), {},
                                    [this] { setValues(ValueKind::Prevalence, {}); });
    m_probeActions = {
        makeAction(this, "exportProbes", tr("Write Probe Submissions…"),
                   tr("Writes one submission a species, whose leaderboard scores reveal the prevalences"), {},
                   [this] { m_files.exportProbes(chooseFolder(m_window, tr("Folder for the Probes")).value(0)); }),
        makeAction(this, "editProbeScores", tr("Probe Scores…"),
                   tr("Type, paste or load each probe's leaderboard score"), {},
                   [this] { askForValues(ValueKind::ProbeScore, nullptr); })};

    m_loadFactors =
        makeAction(this, "loadFactors", tr("Load Factors…"), tr("Sets the sliders from a table of species and factors"),
                   {}, [this] { m_files.loadFactors(chooseFile(m_window, tr("Load Factors"))); });
    m_exportFactors = makeAction(this, "exportFactors", tr("Export Factors…"),
                                 tr("Writes each species' factor, slope and raw-score threshold as CSV"), {},
                                 [this] { m_files.exportFactors(chooseTable(tr("Export Factors"), "factors.csv")); });
    m_exportFolds = makeAction(this, "exportFolds", tr("Export Folds…"),
                               tr("Writes each recording's fold and site in the last fit as CSV"), {}, [this] {
                                   const FitRecord fit = *m_fitter.latest();
                                   m_files.exportFolds(chooseTable(tr("Export Folds"), "folds.csv"), fit);
                               });
    m_exportThresholds = makeAction(
        this, "exportThresholds", tr("Export Thresholds…"),
        tr("Writes the thresholds that were fitted for a precision, with their intervals, as CSV"), {}, [this] {
            const FitRecord fit = *m_fitter.latest();
            m_files.exportThresholds(chooseTable(tr("Export Thresholds"), "thresholds.csv"), fit);
        });
}

QAction* FitActions::makeOption(const char* name, const QString& text, const QString& tip, bool FitOptions::* option)
{
    QAction* action = makeAction(this, name, text, tip, {},
                                 [this, option] { m_fitter.setOption(option, !(m_fitter.options().*option)); });
    action->setCheckable(true);
    const auto show = [this, action, option] { action->setChecked(m_fitter.options().*option); };
    connect(&m_context.document, &Document::viewChanged, this, show);
    connect(&m_context.document, &Document::workspaceChanged, this, show);
    show();
    return action;
}

void FitActions::fillPriorsMenu()
{
    const auto addMethods = [this](bool takesPrevalences) {
        for (const FitMethod* method : fitMethods()) {
            if (!method->is(FitMethod::NeedsLabels) && method->is(FitMethod::NeedsPrevalences) == takesPrevalences)
                m_priorsMenu->addAction(actionOf(*method));
        }
    };
    m_priorsMenu->setToolTipsVisible(true);
    addMethods(true);
    m_priorsMenu->addSeparator();
    m_priorsMenu->addActions({m_editPrevalences, m_takePrevalences, m_clearPrevalences,
                              makeOption("normalizeFirst", tr("Normalise First"),
                                         tr("Stretches each species' scores over 0 to 1 before its prevalence is used"),
                                         &FitOptions::normalize),
                              m_onlySelected});
    m_priorsMenu->addSeparator();
    addMethods(false);
    m_priorsMenu->addActions(m_probeActions);
}

void FitActions::fillMenu(QMenu& menu)
{
    for (const FitMethod* method : fitMethods()) {
        if (method->is(FitMethod::NeedsLabels) && method->is(FitMethod::SetsFactors))
            menu.addAction(actionOf(*method));
    }
    QMenu* steps = menu.addMenu(tr("Fit Other Settin&gs"));
    for (const FitMethod* method : ofAnyTask(&TaskType::fits)) {
        if (!method->is(FitMethod::SetsFactors))
            steps->addAction(actionOf(*method));
    }
    menu.addMenu(m_priorsMenu);
    menu.addActions({m_onlySelected, m_showDialog});
    menu.addSeparator();
    menu.addActions({m_loadFactors, m_exportFactors, m_exportFolds, m_exportThresholds});
    menu.addSeparator();
}

QObjectList FitActions::soundParts() const
{
    return {m_priorsMenu, m_loadFactors, m_exportFactors, m_exportThresholds};
}

void FitActions::enableActions()
{
    const Workspace& workspace = *m_context.document.workspace();
    for (auto entry = m_methods.cbegin(); entry != m_methods.cend(); ++entry) {
        (*entry)->setVisible(namedIn(workspace.task().fits, entry.key()) != nullptr);
        if (!(*entry)->isVisible())
            (*entry)->setEnabled(false);
    }
    const SetResults* labelled = m_context.results.labelled();
    const bool isPartial =
        workspace.task().isSound() && labelled != nullptr && labelled->raw.analysis.truth().isPartial();
    for (const FitMethod* method : workspace.task().fits) {
        const QString problem =
            isPartial && method->is(FitMethod::NeedsFullLabels)
                ? tr("The labels are partial, so this would gain on paper and do harm. If what they do "
                     "not list is absent, say so in File ▸ Inputs.")
                : inWindowTerms(fitProblem(*method, workspace));
        QAction* action = actionOf(*method);
        const QString key = action->shortcut().toString(QKeySequence::NativeText);
        action->setEnabled(problem.isEmpty());
        action->setToolTip(plainToolTip(method->description + (key.isEmpty() ? key : " (" + key + ')') +
                                        (problem.isEmpty() ? problem : '\n' + problem)));
    }
    const bool hasScores = !workspace.runs(workspace.exportSet()).empty();
    for (QAction* action : {m_showDialog, m_editPrevalences, m_loadFactors, m_exportFactors})
        action->setEnabled(hasScores);
    for (QAction* action : std::as_const(m_probeActions))
        action->setEnabled(actionOf(*fitMethodNamed("probe"))->isEnabled());
    m_takePrevalences->setEnabled(labelsGivePrevalences(m_context.results));
    m_clearPrevalences->setEnabled(!m_context.document.work().prevalences.isEmpty());
    const std::optional<FitRecord>& latest = m_fitter.latest();
    m_exportFolds->setEnabled(latest && latest->figures().heldOut);
    m_exportThresholds->setEnabled(latest && latest->method().is(FitMethod::UsesPrecision));
}

void FitActions::run(const FitMethod& method)
{
    const Work& work = m_context.document.work();
    if (method.is(FitMethod::NeedsPrevalences) && work.prevalences.isEmpty())
        askForValues(ValueKind::Prevalence, &method);
    else if (method.is(FitMethod::NeedsProbeScores) && work.probeScores.isEmpty())
        askForValues(ValueKind::ProbeScore, &method);
    else
        m_fitter.start(*namedIn(m_context.document.workspace()->task().fits, method.name));
}

void FitActions::askForValues(ValueKind kind, const FitMethod* method)
{
    const Work& work = m_context.document.work();
    const bool isPrevalence = kind == ValueKind::Prevalence;
    auto* dialog =
        new ClassValuesDialog(m_context.document, isPrevalence ? tr("Target Prevalences") : tr("Probe Scores"), kind,
                              isPrevalence ? work.prevalences : work.probeScores, m_window);
    connect(dialog, &ClassValuesDialog::valuesAccepted, this, [this, kind, method](const ClassValues& values) {
        setValues(kind, values);
        if (method != nullptr && !values.isEmpty())
            m_fitter.start(*method);
    });
    dialog->open();
}

void FitActions::setValues(ValueKind kind, const ClassValues& values)
{
    Work work = m_context.document.work();
    const bool isPrevalence = kind == ValueKind::Prevalence;
    (isPrevalence ? work.prevalences : work.probeScores) = values;
    m_context.document.edit(isPrevalence ? tr("Set Prevalences") : tr("Set Probe Scores"), work);
}

void FitActions::announceResult()
{
    // The longest notes, such as the advice for each species, are for the dialog.
    constexpr int mostNotes = 2;
    const FitResult result = m_fitter.latest()->report();
    const QStringList notes = result.notes.size() > mostNotes
                                  ? QStringList(tr("There are %1 notes.").arg(result.notes.size()))
                                  : result.notes;
    QStringList summary{result.summary};
    if (result.changed && result.newSites)
        summary << tr("At new sites: %1 to %2.")
                       .arg(metricText(result.newSites->before), metricText(result.newSites->after));
    m_context.activity.inform((summary + notes).join(' '), tr("Details…"), [this] { showDialog(); });
}

void FitActions::showDialog()
{
    if (m_dialog.isNull()) {
        m_dialog = new FitDialog(m_context, m_fitter, {m_exportFactors, m_exportFolds, m_exportThresholds}, m_window);
        connect(m_dialog, &FitDialog::fitRequested, this, [this](const FitMethod* method) { run(*method); });
        connect(m_dialog, &FitDialog::prevalencesChosen, this,
                [this](const ClassValues& values) { setValues(ValueKind::Prevalence, values); });
    }
    m_dialog->show();
    m_dialog->raise();
    m_dialog->activateWindow();
}

bool FitActions::openDropped(const QStringList& paths)
{
    return paths.size() == 1 && m_loadFactors->isEnabled() && m_files.open(paths.front());
}

QString FitActions::chooseTable(const QString& title, const QString& name) const
{
    return chooseFileToWrite(m_window, title, name, tr("Tables (*.csv)"));
}

} // namespace calltune
