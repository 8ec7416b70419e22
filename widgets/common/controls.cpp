#include "widgets/common/controls.h"

#include "widgets/theme/theme.h"

#include <QActionGroup>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

#include <cmath>

namespace calltune {

void describe(QWidget* control, const QString& name, const QString& tip)
{
    control->setAccessibleName(name);
    control->setToolTip(plainToolTip(tip));
}

QLabel* plainLabel(const QString& text, bool faint)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setProperty("faint", faint);
    return label;
}

QLineEdit* searchField(const QString& placeholder, const QString& tip)
{
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    describe(field, placeholder, tip);
    return field;
}

QAction* makeAction(QObject* owner, const char* name, const QString& text, const QString& tip, const QKeySequence& key,
                    std::function<void()> trigger)
{
    auto* action = new QAction(text, owner);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setToolTip(
        plainToolTip(key.isEmpty() ? tip : QString("%1 (%2)").arg(tip, key.toString(QKeySequence::NativeText))));
    QObject::connect(action, &QAction::triggered, owner, std::move(trigger));
    return action;
}

QToolButton* actionButton(QAction* action, bool primary)
{
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    if (action->menu() != nullptr)
        button->setPopupMode(QToolButton::InstantPopup);
    button->setToolButtonStyle(Qt::ToolButtonTextOnly);
    button->setAccessibleName(action->iconText());
    button->setProperty("primary", primary);
    return button;
}

QToolButton* menuButton(QMenu* menu, const QString& name, const QString& tip)
{
    auto* button = new QToolButton;
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    describe(button, name, tip);
    setMenuButtonText(button, name);
    return button;
}

void setMenuButtonText(QToolButton* button, const QString& text)
{
    constexpr int widest = 220;
    button->setText(menuText(button->fontMetrics().elidedText(text, Qt::ElideMiddle, widest)) + "  ▾");
}

QString menuText(QString text)
{
    return text.replace('&', "&&").replace('\t', ' ');
}

QAction* addChoice(QMenu* menu, const QString& text, bool chosen, std::function<void()> choose)
{
    QAction* action = menu->addAction(menuText(text));
    action->setCheckable(true);
    action->setChecked(chosen);
    action->setActionGroup(new QActionGroup(action));
    QObject::connect(action, &QAction::triggered, menu, std::move(choose));
    return action;
}

void fillOnOpening(QMenu* menu, std::function<void()> fill)
{
    menu->setToolTipsVisible(true);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill = std::move(fill)] {
        menu->clear();
        fill();
    });
}

QString shortNumber(double value)
{
    const double size = std::abs(value);
    return size >= 1000 && size < 1e6 ? QString::number(value, 'f', 0) : QString::number(value, 'g', 3);
}

QString metricText(double value)
{
    return std::isnan(value) ? "–" : QString::number(value, 'f', value != 0 && std::abs(value) < 0.01 ? 4 : 3);
}

QString changeText(double change)
{
    return std::isnan(change) ? "–" : (change < 0 ? "−" : "+") + metricText(std::abs(change));
}

} // namespace calltune
