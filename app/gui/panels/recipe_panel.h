#pragma once

#include "app/gui/document/context.h"

class QCheckBox;
class QLabel;
class QLineEdit;
class QMenu;
class QTreeWidget;

namespace calltune {

class FitActions;
class StepEditor;

/// The recipe's steps in order, each with what it adds to the metric, beside an editor for the chosen one.
class RecipePanel : public QWidget
{
    Q_OBJECT

public:
    RecipePanel(Context& context, FitActions& fitting, QWidget* parent = nullptr);

    /// Adds what this panel can do to the window's Edit menu.
    void fillMenu(QMenu& menu);
    /// What only the task of sound has a use for.
    QObjectList soundParts() const;
    QSize sizeHint() const override { return {600, 10 * fontMetrics().height()}; }

private:
    const TaskType& task() const;
    void fillAddMenu();
    void add(const QString& title, const QList<Step>& steps);
    void move(int rows);
    void change(const QString& title, int currentAfter, const std::function<void(Recipe&)>& edit);
    void editTable(const QString& field);
    void setThreshold();
    void showRecipe();
    void showFitButton(int index);
    void showCurrentStep();
    void measureSteps();
    int currentStep() const;

    Context& m_context;
    FitActions& m_fitting;
    QTreeWidget* m_steps;
    QLabel* m_caveat;
    StepEditor* m_editor;
    QLineEdit* m_threshold;
    QCheckBox* m_inspect;
    QWidget* m_thresholdRow;
    QMenu* m_addMenu;
    QList<QAction*> m_stepActions;
    LatestJob m_job;
};

} // namespace calltune
