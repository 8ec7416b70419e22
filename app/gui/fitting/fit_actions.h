#pragma once

#include "app/gui/fitting/fit_files.h"

#include <QPointer>

class QAction;
class QMenu;

namespace calltune {

class FitDialog;

/// An action for each way to fit and for all that goes with it, which menus and panels share.
class FitActions : public QObject
{
    Q_OBJECT

public:
    FitActions(Context& context, QWidget* window);

    Fitter& fitter() { return m_fitter; }
    /// Asks for whatever the method lacks, and starts it. Where it cannot work it is disabled, and its tooltip says
    /// why.
    QAction* actionOf(const FitMethod& method) const { return m_methods[method.name]; }
    /// The methods that need no labels, and what they work from.
    QMenu* priorsMenu() const { return m_priorsMenu; }
    QAction* dialogAction() const { return m_showDialog; }
    void fillMenu(QMenu& menu);
    /// What only the task of sound has a use for.
    QObjectList soundParts() const;

    /// Takes one dropped table of factors or prevalences. False for anything else.
    bool openDropped(const QStringList& paths);

private:
    void makeActions();
    QAction* makeOption(const char* name, const QString& text, const QString& tip, bool FitOptions::* option);
    void fillPriorsMenu();
    void enableActions();
    void run(const FitMethod& method);
    /// Lets the user edit the prevalences or the probes' scores, and then starts the method if there is one.
    void askForValues(ValueKind kind, const FitMethod* method);
    void setValues(ValueKind kind, const ClassValues& values);
    void announceResult();
    void showDialog();
    QString chooseTable(const QString& title, const QString& name) const;

    Context& m_context;
    QWidget* m_window;
    Fitter m_fitter;
    FitFiles m_files;
    QHash<QString, QAction*> m_methods; ///< By name, since tasks share names.
    QMenu* m_priorsMenu;
    QAction* m_showDialog = nullptr;
    QAction* m_onlySelected = nullptr;
    QAction* m_editPrevalences = nullptr;
    QAction* m_takePrevalences = nullptr;
    QAction* m_clearPrevalences = nullptr;
    QAction* m_loadFactors = nullptr;
    QAction* m_exportFactors = nullptr;
    QAction* m_exportFolds = nullptr;
    QAction* m_exportThresholds = nullptr;
    QList<QAction*> m_probeActions;
    QPointer<FitDialog> m_dialog;
};

} // namespace calltune
