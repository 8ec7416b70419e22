#include "app/gui/window/project_actions.h"

#include "app/gui/dialogs/file_choosers.h"
#include "app/gui/dialogs/import_dialog.h"
#include "core/project/file_guess.h"
#include "core/project/recipe_pairing.h"
#include "core/tasks/rows/row_task.h"
#include "widgets/common/controls.h"

#include <QDir>
#include <QMenu>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

namespace calltune {
namespace {

constexpr auto recentKey = "recentProjects";

} // namespace

ProjectActions::ProjectActions(Context& context, QWidget* window)
    : QObject(window),
      m_context(context),
      m_window(window),
      m_autosave(context),
      m_saver(context),
      m_opener(
          context, m_autosave, m_job, [this] { return mayLeave(); }, window),
      m_watch(context, window)
{
    context.activity.track(m_job, Activity::Visibility::Cancellable);
    connect(&m_saver, &ProjectSaver::saved, this, &ProjectActions::reportSaved);
    connect(&m_opener, &ProjectOpener::opened, this, &ProjectActions::remember);
    connect(&m_watch, &FileWatch::reloadRequested, &m_opener, &ProjectOpener::reloadInputs);
    connect(&m_watch, &FileWatch::mergeRequested, this, &ProjectActions::saveAndReopen);
    m_openActions = {makeAction(this, "openFiles", tr("&Open Files…"),
                                tr("Opens scores, labels, audio, names, a recipe or a project"), QKeySequence::Open,
                                [this] { openPaths(chooseFiles(m_window, tr("Open"))); }),
                     makeAction(this, "openFolder", tr("Open &Folder…"), tr("Opens everything in a folder"),
                                tr("Ctrl+Shift+O"), [this] { openPaths(chooseFolder(m_window, tr("Open Folder"))); }),
                     makeDemoMenu()->menuAction()};
}

QMenu* ProjectActions::makeDemoMenu()
{
    auto* menu = new QMenu(tr("Open &Demo"), m_window);
    menu->setToolTipsVisible(true);
    menu->menuAction()->setToolTip(tr("Opens a small synthetic experiment"));
    menu->addAction(makeAction(this, "openDemo", tr("Sound Survey"), tr("Opens a small synthetic survey"), tr("Ctrl+D"),
                               [this] { open({.demo = true}); }));
    for (const TaskType* type : taskTypes().subspan(1))
        menu->addAction(makeAction(this, qPrintable(QString("openDemo-") + type->name), type->title, type->description,
                                   {}, [this, type] { open({.inputs = {.task = type}, .demo = true}); }));
    return menu;
}

void ProjectActions::fillMenu(QMenu& menu)
{
    menu.addActions(m_openActions);
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    fillOnOpening(recent, [this, recent] {
        for (const QString& path : recentProjects())
            recent->addAction(menuText(path), this, [this, path] { m_opener.open(path); });
    });
    menu.addAction(makeAction(this, "recoverWork", tr("Recover &Unsaved Work…"),
                              tr("Lists the work that was not saved when CallTune ended"), {},
                              [this] { m_opener.chooseWorkToRecover(); }));
    const qsizetype first = menu.actions().size();
    menu.addAction(makeAction(this, "showInputs", tr("&Inputs…"),
                              tr("Shows what each file was taken for, and what paired"), tr("Ctrl+I"),
                              [this] { showInputs({}); }));
    menu.addAction(makeAction(this, "reloadInputs", tr("Reload I&nputs"),
                              tr("Reads the files again, and keeps the recipe, edits and verdicts"), tr("Ctrl+Shift+I"),
                              [this] { m_opener.reloadInputs(); }));
    menu.addSeparator();
    menu.addAction(makeAction(this, "saveProject", tr("&Save Project"),
                              tr("Saves the inputs' paths, the recipe, edits, verdicts and the view"),
                              QKeySequence::Save, [this] { save(false); }));
    menu.addAction(makeAction(this, "saveProjectAs", tr("Save Project &As…"),
                              tr("Saves the project under another name"), tr("Ctrl+Shift+S"), [this] { save(true); }));
    menu.addAction(makeAction(this, "saveAndReopen", tr("Save and Show &Both"),
                              tr("Saves, and brings in what other windows have saved to this project"), {},
                              [this] { saveAndReopen(); }));
    menu.addAction(
        makeAction(this, "closeProject", tr("&Close Project"), tr("Goes back to the start page"), tr("Ctrl+W"), [this] {
            if (mayLeave()) {
                m_context.activity.inform({});
                m_context.document.open({});
            }
        }));
    menu.addSeparator();
    menu.addAction(makeAction(
        this, "loadRecipe", tr("&Load Recipe…"), tr("Replaces the recipe, as one undo step"), tr("Ctrl+Shift+L"),
        [this] { loadRecipe(chooseFile(m_window, tr("Load Recipe"), tr("Recipes (*.json);;All files (*)"))); }));
    menu.addAction(makeAction(this, "saveRecipe", tr("Save Reci&pe…"),
                              tr("Saves the recipe alone, for other data or for calltune-cli"), tr("Ctrl+Shift+R"),
                              [this] { saveRecipe(); }));

    const auto enable = [this, actions = menu.actions().mid(first)] {
        for (QAction* action : actions)
            action->setEnabled(!m_context.document.isEmpty());
    };
    connect(&m_context.document, &Document::workspaceChanged, this, enable);
    enable();
}

void ProjectActions::openPaths(const QStringList& paths)
{
    const QStringList projects = paths.filter(QRegularExpression(QRegularExpression::escape(projectExtension) + '$'));
    const QStringList recipes =
        paths.filter(QRegularExpression(R"(\.json$)", QRegularExpression::CaseInsensitiveOption));
    if (!projects.isEmpty())
        m_opener.open(projects.front());
    else if (!paths.isEmpty() && recipes.size() == paths.size() && m_context.document.isEmpty())
        m_context.activity.complain(tr("A recipe needs scores to work on. Open those first."));
    else if (!paths.isEmpty() && recipes.size() == paths.size())
        loadRecipe(recipes.front());
    else if (!paths.isEmpty())
        showInputs(paths);
}

void ProjectActions::showInputs(const QStringList& paths)
{
    QStringList files = paths;
    files.removeIf([](const QString& path) { return path.endsWith(".json", Qt::CaseInsensitive); });
    const auto recipe = std::ranges::find_if(paths, [&](const QString& path) { return !files.contains(path); });

    auto* dialog = new ImportDialog(m_context.document.project().inputs, files, m_window);
    m_context.activity.track(dialog, [dialog] { return dialog->isLoading(); });
    connect(dialog, &QDialog::accepted, this, [this, dialog, recipePath = recipe == paths.end() ? QString() : *recipe] {
        Document& document = m_context.document;
        const bool startsNew = dialog->startsNewProject() || document.isEmpty();
        if (startsNew && !mayLeave())
            return;
        m_job.cancel();
        m_context.activity.inform({});
        if (startsNew) {
            const NewProject project = newProjectOf(dialog->takeWorkspace());
            document.open(project.workspace, project.work, project.view);
            m_context.activity.inform(project.notes.join(' '));
        } else {
            document.setWorkspace(dialog->takeWorkspace());
        }
        if (dialog->wasCorrected())
            document.markInputsUnsaved();
        loadRecipe(recipePath);
        reportUnpairedNames();
    });
    dialog->open();
}

bool ProjectActions::reportUnpairedNames()
{
    const Workspace& workspace = *m_context.document.workspace();
    if (2 * workspace.unpairedClasses.size() <= workspace.givenLabels.classes.size())
        return false;
    m_context.activity.inform(tr("Most labelled species have no scores under their name, such as %1. Drop a table of "
                                 "names, such as BirdNET's label list, or pair them.")
                                  .arg(someOf(workspace.unpairedClasses, 2)),
                              tr("Inputs…"), [this] { showInputs({}); });
    return true;
}

void ProjectActions::open(const Opening& opening)
{
    m_job.start([opening](const Task& task) { return loadOpening(opening, task); },
                [this, isDemo = opening.demo](const NewProject& opened) {
                    if (!mayLeave())
                        return;
                    m_context.document.open(opened.workspace, opened.work, opened.view);
                    if (const RowTask* rows = opened.workspace.task().rows; isDemo && rows != nullptr)
                        m_context.activity.inform(tr("This demo is synthetic. %1").arg(rows->demo.description));
                    else if (isDemo)
                        m_context.activity.inform(
                            tr("This demo is synthetic: invented species, and two simulated models that are off by "
                               "known factors. Drag a slider toward the top of its curve."));
                    else if (!opened.notes.isEmpty() || !reportUnpairedNames())
                        reportPairing(opened.notes);
                });
}

void ProjectActions::keepDrafts(const QString& folder)
{
    m_autosave.start(folder);
    m_opener.offerRecovery();
}

void ProjectActions::reportPairing(const QStringList& notes)
{
    const Workspace& workspace = *m_context.document.workspace();
    QStringList sentences = workspace.pairing + notes;
    const auto skipped = std::ranges::count_if(workspace.inputs.list, [&](const Input& input) {
        return input.kind == Input::Kind::Skipped && sideUseOf(input, workspace.inputs).isEmpty();
    });
    if (skipped > 0)
        sentences << tr("%1 not used.").arg(counted(skipped, "input is", "inputs are"));
    if (!workspace.notes.isEmpty())
        sentences << (workspace.notes.size() == 1
                          ? workspace.notes.front()
                          : tr("There are %1 notes on the inputs.").arg(workspace.notes.size()));
    m_context.activity.inform(sentences.join(' '), tr("Inputs…"), [this] { showInputs({}); });
}

void ProjectActions::loadRecipe(const QString& path)
{
    if (path.isEmpty())
        return;
    m_context.activity.attempt([&] {
        QStringList notes;
        m_context.document.editRecipe(tr("Load Recipe"),
                                      pairRecipe(Recipe::load(path), *m_context.document.workspace(), notes));
        m_context.activity.inform(notes.join(' '));
    });
}

void ProjectActions::saveRecipe()
{
    const QString path = chooseFileToWrite(m_window, tr("Save Recipe"), "recipe.json", tr("Recipes (*.json)"));
    if (!path.isEmpty() && m_context.activity.attempt([&] { m_context.document.saveRecipe(path); }))
        emit m_context.activity.statusShown(tr("Saved the recipe to %1").arg(path));
}

QString ProjectActions::pathToSave(bool asks)
{
    m_saver.finish();
    const QString& path = m_context.document.path();
    if (!asks && !path.isEmpty())
        return path;
    return chooseFileToWrite(m_window, tr("Save Project"), path.isEmpty() ? tr("project") + projectExtension : path,
                             tr("CallTune projects (*%1)").arg(projectExtension));
}

void ProjectActions::save(bool asksForPath)
{
    if (const QString path = pathToSave(asksForPath); !path.isEmpty())
        m_saver.saveSoon(path);
}

bool ProjectActions::saveNow()
{
    const QString path = pathToSave(false);
    return !path.isEmpty() && m_saver.saveNow(path);
}

void ProjectActions::reportSaved(const QString& path, const QStringList& notes)
{
    // In a box, since the window may be about to close.
    if (!notes.isEmpty()) {
        QMessageBox box(QMessageBox::Information, tr("Both Versions Are Kept"), notes.join("\n\n"), QMessageBox::Ok,
                        m_window);
        box.setTextFormat(Qt::PlainText);
        box.exec();
    }
    m_watch.look();
    remember(path);
    emit m_context.activity.statusShown(tr("Saved %1").arg(path));
}

void ProjectActions::saveAndReopen()
{
    const Document& document = m_context.document;
    if ((!document.isModified() && !document.path().isEmpty()) || saveNow())
        m_opener.open(document.path());
}

bool ProjectActions::mayClose()
{
    if (!mayLeave())
        return false;
    m_autosave.discard();
    return true;
}

bool ProjectActions::mayLeave()
{
    m_saver.finish();
    if (!m_context.document.isModified() && m_context.document.file().state() != ProjectFile::State::Lost)
        return true;
    const auto answer = QMessageBox::warning(
        m_window, tr("Unsaved Work"), tr("The project has changes that are not saved. Save them first?"),
        QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Save ? saveNow() : answer == QMessageBox::Discard;
}

QStringList ProjectActions::recentProjects()
{
    QStringList paths = QSettings().value(recentKey).toStringList();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    return paths;
}

void ProjectActions::remember(const QString& projectPath)
{
    QStringList paths = QStringList(QFileInfo(projectPath).absoluteFilePath()) + recentProjects();
    paths.removeDuplicates();
    QSettings().setValue(recentKey, paths.mid(0, 8));
}

} // namespace calltune
