#pragma once

#include "app/gui/project/file_watch.h"
#include "app/gui/project/opening.h"
#include "app/gui/project/project_opener.h"
#include "app/gui/project/project_saver.h"

class QMenu;

namespace calltune {

/// Opens, saves and closes projects and recipes. Whatever fails, or is cancelled, leaves the open project as it was.
class ProjectActions : public QObject
{
    Q_OBJECT

public:
    ProjectActions(Context& context, QWidget* window);

    /// As if dropped: a project or a recipe opens, and anything else goes through the summary.
    void openPaths(const QStringList& paths);
    void open(const Opening& opening);
    /// Opens the summary of the inputs, with these files added.
    void showInputs(const QStringList& paths);
    /// From now on unsaved work is kept in this folder through a crash. Offers what was left there.
    void keepDrafts(const QString& folder);
    /// Asks what to do with unsaved work, for the last time. False if the user wants to stay.
    bool mayClose();

    void fillMenu(QMenu& menu);
    /// Open files, open a folder, open the demo.
    QList<QAction*> openActions() const { return m_openActions; }
    static QStringList recentProjects();

private:
    QMenu* makeDemoMenu();
    bool mayLeave();
    void loadRecipe(const QString& path);
    /// Empty if the user has cancelled.
    QString pathToSave(bool asks);
    void save(bool asksForPath);
    bool saveNow();
    void reportSaved(const QString& path, const QStringList& notes);
    void saveAndReopen();
    void saveRecipe();
    void reportPairing(const QStringList& notes = {});
    /// False if most of the labelled species have scores.
    bool reportUnpairedNames();
    static void remember(const QString& projectPath);

    Context& m_context;
    QWidget* m_window;
    QList<QAction*> m_openActions;
    LatestJob m_job;
    Autosave m_autosave;
    ProjectSaver m_saver;
    ProjectOpener m_opener;
    FileWatch m_watch;
};

} // namespace calltune
