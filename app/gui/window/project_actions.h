#pragma once

#include "app/gui/document/context.h"

class QMenu;

namespace calltune {

/// What to open without asking: the window's arguments, or the demo.
struct Opening {
    Inputs inputs;
    /// Taken for what they look like, as if dropped.
    QStringList paths;
    ReadOptions options;
    QString recipePath;
    bool demo = false;
};

/// Opens, saves and closes projects and recipes. Whatever fails, or is cancelled, leaves the open project as it was.
class ProjectActions : public QObject
{
    Q_OBJECT

public:
    ProjectActions(Context& context, QWidget* window);

    /// As if dropped: a project or a recipe opens, and anything else goes through the summary.
    void openPaths(const QStringList& paths);
    void open(const Opening& opening);
    /// Asks what to do with unsaved work. False if the user wants to stay.
    bool mayLeave();

    void fillMenu(QMenu& menu);
    /// Open files, open a folder, open the demo.
    QList<QAction*> openActions() const { return m_openActions; }
    static QStringList recentProjects();

private:
    void showInputs(const QStringList& paths);
    void openProject(const QString& path);
    void loadRecipe(const QString& path);
    bool save(bool asksForPath);
    void saveRecipe();
    void reportPairing(const QStringList& notes = {});
    static void remember(const QString& projectPath);

    Context& m_context;
    QWidget* m_window;
    QList<QAction*> m_openActions;
    LatestJob m_job;
};

/// Where the demo is kept, once it is first used.
QString demoFolder();

} // namespace calltune
