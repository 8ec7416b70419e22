#include "app/gui/panels/recipe_panel.h"

#include "app/gui/dialogs/class_values_dialog.h"
#include "app/gui/fitting/fit_actions.h"
#include "core/formats/values.h"
#include "core/project/step_gains.h"
#include "core/recipe/ready_recipes.h"
#include "core/recipe/step_types.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"
#include "widgets/recipe/step_editor.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QToolButton>
#include <QTreeWidget>

namespace calltune {
namespace {

enum StepColumn { TitleColumn, SettingsColumn, GainColumn, FitColumn, StepColumnCount };

QString settingsText(const Step& step, const TaskType& task)
{
    QStringList parts;
    for (const Field& field : step.type->fields) {
        const QJsonValue value = step[field.name];
        const bool applies = field.methods.isEmpty() || field.methods.contains(step["method"].toString());
        if (applies && !value.isUndefined() && value != QJsonObject())
            parts << (field.kind == Field::Kind::Choice || QString(field.name) == "factors"
                          ? fieldText(value, task)
                          : QString(field.name).replace('_', ' ') + ' ' + fieldText(value, task));
    }
    return parts.join(", ");
}

/// The methods that fit this step of the recipe. A fit goes into the last step of its kind that is on.
QList<const FitMethod*> methodsForStep(const Recipe& recipe, int index, const TaskType& task)
{
    const auto isSameKind = [&](const Step& step) { return step.enabled && step.type == recipe.steps[index].type; };
    if (!recipe.steps[index].enabled || std::ranges::any_of(recipe.steps.mid(index + 1), isSameKind))
        return {};
    QList<const FitMethod*> methods;
    for (const FitMethod* method : task.fits) {
        if (index == recipe.sliderStep() ? method->is(FitMethod::SetsFactors) : recipe.steps[index].is(method->name))
            methods << method;
    }
    return methods;
}

/// A button that starts the one method, or offers the several.
QToolButton* stepFitButton(const FitActions& fitting, const QList<const FitMethod*>& methods, const QString& what)
{
    auto* button = new QToolButton;
    const QString name = RecipePanel::tr("Fit: %1").arg(what);
    if (methods.size() > 1) {
        auto* menu = new QMenu(button);
        menu->setToolTipsVisible(true);
        for (const FitMethod* method : methods)
            menu->addAction(fitting.actionOf(*method));
        button->setMenu(menu);
        button->setPopupMode(QToolButton::InstantPopup);
        setMenuButtonText(button, RecipePanel::tr("Fit"));
        describe(button, name, RecipePanel::tr("Offers the ways to fit this step"));
        return button;
    }
    const QAction* action = fitting.actionOf(*methods.front());
    const auto follow = [button, action] {
        button->setEnabled(action->isEnabled());
        button->setToolTip(action->toolTip());
    };
    button->setText(RecipePanel::tr("Fit"));
    button->setAccessibleName(name);
    QObject::connect(button, &QToolButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::changed, button, follow);
    follow();
    return button;
}

} // namespace

RecipePanel::RecipePanel(Context& context, FitActions& fitting, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_fitting(fitting),
      m_steps(new QTreeWidget),
      m_caveat(plainLabel(tr("Partial labels cannot judge what a step adds."), true)),
      m_editor(new StepEditor),
      m_threshold(new QLineEdit),
      m_inspect(new QCheckBox(tr("Show in lanes"))),
      m_thresholdRow(new QWidget),
      m_addMenu(new QMenu(tr("&Add to the Recipe"), this))
{
    m_stepActions = {makeAction(this, "moveStepUp", tr("Move Step Up"), tr("Applies the step earlier"),
                                tr("Ctrl+Shift+Up"), [this] { move(-1); }),
                     makeAction(this, "moveStepDown", tr("Move Step Down"), tr("Applies the step later"),
                                tr("Ctrl+Shift+Down"), [this] { move(1); }),
                     makeAction(this, "removeStep", tr("Remove Step"), tr("Takes the step out of the recipe"),
                                tr("Ctrl+Shift+Backspace"), [this] {
                                    change(tr("Remove Step"), currentStep() - 1,
                                           [this](Recipe& recipe) { recipe.steps.remove(currentStep()); });
                                })};
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(menuButton(m_addMenu, tr("Add"), tr("Adds a step, or a ready recipe (Ctrl+Shift+A)")));
    for (const auto& [action, text] :
         {std::pair(m_stepActions[0], "↑"), {m_stepActions[1], "↓"}, {m_stepActions[2], "×"}}) {
        buttons->addWidget(actionButton(action));
        action->setIconText(text);
    }
    describe(m_inspect, m_inspect->text(),
             tr("The lanes show the scores before the chosen step faintly, and those after it in colour"));
    describe(m_threshold, tr("Threshold"), tr("A species is predicted where its calibrated score is at or above this"));
    m_threshold->setObjectName("threshold");
    m_threshold->setFixedWidth(7 * fontMetrics().horizontalAdvance('0'));
    buttons->addWidget(m_inspect);
    buttons->addStretch();
    auto* threshold = new QHBoxLayout(m_thresholdRow);
    threshold->setContentsMargins({});
    threshold->addWidget(new QLabel(tr("Threshold")), 1, Qt::AlignRight);
    threshold->addWidget(m_threshold);
    threshold->addWidget(stepFitButton(fitting, {fitMethodNamed("threshold")}, tr("Threshold")));

    m_steps->setObjectName("steps");
    m_steps->setAccessibleName(tr("Steps of the recipe"));
    m_steps->setProperty("flat", true);
    m_steps->setRootIsDecorated(false);
    m_steps->setColumnCount(StepColumnCount);
    m_steps->header()->setStretchLastSection(false);
    m_steps->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_steps->header()->setSectionResizeMode(SettingsColumn, QHeaderView::Stretch);
    auto* left = new QVBoxLayout;
    left->setSpacing(6);
    left->addLayout(buttons);
    left->addWidget(m_steps);
    m_caveat->setObjectName("recipeCaveat");
    left->addWidget(m_caveat);
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setWidgetResizable(true);
    scroll->setWidget(m_editor);
    auto* right = new QVBoxLayout;
    right->setSpacing(6);
    right->addWidget(m_thresholdRow);
    right->addWidget(scroll);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 6, 8, 4);
    layout->setSpacing(14);
    layout->addLayout(left, 3);
    layout->addLayout(right, 2);

    context.activity.track(m_job, Activity::Visibility::Patient, false);
    connect(&context.document, &Document::workChanged, this, &RecipePanel::showRecipe);
    connect(&context.document, &Document::workspaceChanged, this, &RecipePanel::fillAddMenu);
    connect(&context.document, &Document::workspaceChanged, this, &RecipePanel::showRecipe);
    connect(&context.results, &Results::settled, this, [this] {
        showRecipe();
        measureSteps();
    });
    connect(m_steps, &QTreeWidget::currentItemChanged, this, &RecipePanel::showCurrentStep);
    connect(m_inspect, &QCheckBox::clicked, this, &RecipePanel::showCurrentStep);
    connect(m_steps, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        const int index = m_steps->indexOfTopLevelItem(item);
        change(tr("Switch Step"), index,
               [&](Recipe& recipe) { recipe.steps[index].enabled = item->checkState(TitleColumn) == Qt::Checked; });
    });
    connect(m_editor, &StepEditor::edited, this, [this](const Step& step) {
        change(tr("Edit %1").arg(step.type->title), currentStep(),
               [&](Recipe& recipe) { recipe.steps[currentStep()] = step; });
    });
    connect(m_editor, &StepEditor::tableRequested, this, &RecipePanel::editTable);
    connect(m_threshold, &QLineEdit::editingFinished, this, &RecipePanel::setThreshold);
    fillAddMenu();
    showRecipe();
}

const TaskType& RecipePanel::task() const
{
    return m_context.document.workspace()->task();
}

QObjectList RecipePanel::soundParts() const
{
    return {m_thresholdRow, m_inspect};
}

void RecipePanel::fillAddMenu()
{
    QMenu* menu = m_addMenu;
    menu->clear();
    menu->setToolTipsVisible(true);
    for (const StepType* type : task().stepTypes())
        menu->addAction(makeAction(menu, type->name, type->title, task().descriptionOf(*type), {},
                                   [this, type] { add(type->title, {defaultStep(*type)}); }));
    menu->addSection(tr("Ready recipes"));
    for (const ReadyRecipe& ready : task().readyRecipes())
        menu->addAction(makeAction(menu, ready.title, ready.title, ready.description, {},
                                   [this, &ready] { add(ready.title, ready.steps); }));
}

void RecipePanel::fillMenu(QMenu& menu)
{
    menu.addAction(makeAction(this, "addStep", tr("&Add to the Recipe…"), tr("Adds a step, or a ready recipe"),
                              tr("Ctrl+Shift+A"), [this] { m_addMenu->popup(mapToGlobal(QPoint())); }));
    menu.addActions(m_stepActions);
}

int RecipePanel::currentStep() const
{
    return m_steps->currentIndex().row();
}

void RecipePanel::change(const QString& title, int currentAfter, const std::function<void(Recipe&)>& edit)
{
    Recipe recipe = m_context.document.recipe();
    edit(recipe);
    m_context.document.editRecipe(title, recipe);
    m_steps->setCurrentItem(m_steps->topLevelItem(std::max(0, currentAfter)));
}

void RecipePanel::add(const QString& title, const QList<Step>& steps)
{
    Recipe added = m_context.document.recipe();
    const int first = task().addSteps(added, steps);
    change(tr("Add %1").arg(title), first, [&](Recipe& recipe) { recipe = added; });
}

void RecipePanel::move(int rows)
{
    if (const int to = currentStep() + rows; to >= 0 && to < m_steps->topLevelItemCount())
        change(tr("Move Step"), to, [&](Recipe& recipe) { recipe.steps.move(currentStep(), to); });
}

void RecipePanel::editTable(const QString& fieldName)
{
    const int index = currentStep();
    const Step step = m_context.document.recipe().steps[index];
    const Field& field = *std::ranges::find(step.type->fields, fieldName.toStdString(), &Field::name);
    const ClassValues values = classValuesFromJson(step[field.name].toObject());
    auto* dialog = new ClassValuesDialog(m_context.document, field.title,
                                         field.lowest < 0     ? ValueKind::Number
                                         : field.highest == 1 ? ValueKind::Prevalence
                                                              : ValueKind::Factor,
                                         values, this);
    connect(dialog, &ClassValuesDialog::valuesAccepted, this, [=, this, &field](const ClassValues& typed) {
        change(tr("Edit %1").arg(field.title), index,
               [&](Recipe& recipe) { recipe.steps[index].fields[field.name] = classValuesToJson(typed); });
    });
    dialog->open();
}

void RecipePanel::setThreshold()
{
    if (!m_threshold->isModified())
        return;
    m_threshold->setModified(false);
    const double threshold = parseNumber(m_threshold->text().trimmed().toStdString()).value_or(0);
    if (threshold > 0 && threshold <= 1)
        change(tr("Set the Threshold"), currentStep(), [&](Recipe& recipe) { recipe.threshold = threshold; });
    else
        m_context.activity.complain(
            tr("%1 is no threshold. Type a number above 0 and up to 1.").arg(quoted(m_threshold->text())));
    showRecipe();
}

void RecipePanel::showRecipe()
{
    if (m_context.document.isAdjusting()) {
        m_job.cancel();
        return;
    }
    const Recipe& recipe = m_context.document.recipe();
    if (!m_threshold->isModified())
        m_threshold->setText(QString::number(recipe.threshold));
    {
        const QSignalBlocker blocker(m_steps);
        while (m_steps->topLevelItemCount() > recipe.steps.size())
            delete m_steps->topLevelItem(m_steps->topLevelItemCount() - 1);
        for (int index = 0; index < recipe.steps.size(); ++index) {
            QTreeWidgetItem* item =
                index < m_steps->topLevelItemCount() ? m_steps->topLevelItem(index) : new QTreeWidgetItem(m_steps);
            const Step& step = recipe.steps[index];
            item->setCheckState(TitleColumn, step.enabled ? Qt::Checked : Qt::Unchecked);
            item->setText(TitleColumn, index == recipe.sliderStep() && task().isSound() ? tr("Factors (the sliders)")
                                                                                        : step.type->title);
            item->setText(SettingsColumn, settingsText(step, task()));
            item->setToolTip(SettingsColumn, plainToolTip(item->text(SettingsColumn)));
            item->setTextAlignment(GainColumn, Qt::AlignRight | Qt::AlignVCenter);
            showFitButton(index);
        }
        const bool isLabelled = m_context.results.labelled() != nullptr;
        m_caveat->setVisible(isLabelled && !recipe.steps.isEmpty() && task().isSound() &&
                             m_context.results.labelled()->raw.analysis.truth().isPartial());
        m_steps->setHeaderLabels({tr("Step"), tr("Settings"), isLabelled ? tr("Adds") : QString(), QString()});
        m_steps->headerItem()->setTextAlignment(GainColumn, Qt::AlignRight | Qt::AlignVCenter);
        m_steps->headerItem()->setToolTip(
            GainColumn, isLabelled ? tr("What the step adds to %1").arg(m_context.results.metric().title) : QString());
    }
    showCurrentStep();
}

void RecipePanel::showFitButton(int index)
{
    const Recipe& recipe = m_context.document.recipe();
    const QList<const FitMethod*> methods = methodsForStep(recipe, index, task());
    const QString name = methods.isEmpty() ? QString() : QString("fitStep-") + recipe.steps[index].type->name;
    QTreeWidgetItem* item = m_steps->topLevelItem(index);
    if (const QWidget* shown = m_steps->itemWidget(item, FitColumn);
        name == (shown != nullptr ? shown->objectName() : QString()))
        return;
    QToolButton* button = methods.isEmpty() ? nullptr : stepFitButton(m_fitting, methods, item->text(TitleColumn));
    if (button != nullptr) {
        button->setObjectName(name);
        button->setProperty("inRow", true);
    }
    m_steps->setItemWidget(item, FitColumn, button);
}

void RecipePanel::showCurrentStep()
{
    const QList<Step>& steps = m_context.document.recipe().steps;
    const int index = currentStep() < steps.size() ? currentStep() : -1;
    m_editor->setTask(task());
    m_editor->setStep(
        index < 0 ? std::nullopt : std::optional(steps[index]),
        steps.isEmpty()
            ? tr("The recipe is empty, so an export gives the scores as they came. Drag a slider, or add a step.")
            : tr("Choose a step to edit it."));
    for (QAction* action : std::as_const(m_stepActions))
        action->setEnabled(index >= 0);
    m_inspect->setEnabled(index >= 0);
    m_context.document.setView(&View::inspectedStep,
                               index >= 0 && m_inspect->isChecked() ? std::optional(index) : std::nullopt);
}

void RecipePanel::measureSteps()
{
    const auto show = [this](const std::vector<StepGain>& gains) {
        const QSignalBlocker blocker(m_steps);
        for (int index = 0; index < m_steps->topLevelItemCount(); ++index) {
            const StepGain gain = index < std::ssize(gains) ? gains[index] : StepGain();
            const double better = m_context.results.metric().gain(gain.before, gain.after);
            QTreeWidgetItem* item = m_steps->topLevelItem(index);
            item->setText(GainColumn, std::isnan(gain.after) ? QString()
                                      : gain.changesRows     ? tr("now %1").arg(metricText(gain.after))
                                                             : changeText(gain.after - gain.before));
            item->setToolTip(GainColumn, gain.changesRows
                                             ? tr("The step makes new rows, and this is the metric on them")
                                             : QString());
            // Partial labels cannot say whether a step helps.
            const bool isNeutral = gain.changesRows || better == 0 || m_context.results.labelled() == nullptr ||
                                   m_context.results.labelled()->raw.analysis.truth().isPartial();
            item->setForeground(GainColumn, isNeutral    ? Theme::current().faintText
                                            : better > 0 ? Theme::current().gain
                                                         : Theme::current().loss);
        }
    };
    const SetResults* set = m_context.results.labelled();
    if (set == nullptr || m_context.results.recipe().steps.isEmpty()) {
        m_job.cancel();
        show({});
        return;
    }
    const Metric& metric = m_context.results.metric();
    m_job.start([workspace = m_context.document.workspace(), run = m_context.document.view().run,
                 recipe = m_context.results.recipe(), &metric, raw = set->raw.analysis.only(metric),
                 whole = set->calibrated.analysis.only(metric)](
                    const Task& task) { return stepGains(*workspace, run, recipe, metric, raw, whole, task); },
                show);
}

} // namespace calltune
