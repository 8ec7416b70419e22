#include "core/demo/demo.h"
#include "tests/gui/window_driver.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "widgets/common/panel_tabs.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QMenuBar>
#include <QSlider>

#include <random>

using namespace calltune;
using namespace calltune::test;

namespace {

/// Every entry of every menu.
QList<QAction*> menuEntries(const MainWindow& window)
{
    QList<QAction*> entries = window.menuBar()->actions();
    for (qsizetype index = 0; index < entries.size(); ++index) {
        if (const QMenu* menu = entries[index]->menu())
            entries << menu->actions();
    }
    entries.removeIf([](const QAction* entry) { return entry->isSeparator() || entry->menu() != nullptr; });
    return entries;
}

/// Triggers, types, clicks, drags and scrolls at random. Whatever opens is dismissed.
class RandomUser
{
public:
    RandomUser(WindowDriver& user, unsigned seed) : m_user(user), m_random(seed)
    {
        QObject::connect(&m_dismissal, &QTimer::timeout, [this] { dismiss(); });
        m_dismissal.start(0);
    }

    void act()
    {
        const int kind = below(10);
        if (kind < 3)
            oneOf(entries())->trigger();
        else if (kind < 5)
            type();
        else
            point(kind);
        QCoreApplication::processEvents();
        dismiss();
    }

private:
    int below(qsizetype count) { return int(m_random() % count); }

    template <typename List>
    typename List::value_type oneOf(const List& list)
    {
        return list[below(std::ssize(list))];
    }

    /// Found anew each time, since some menus make their entries whenever they open.
    QList<QAction*> entries() const
    {
        QList<QAction*> entries = menuEntries(m_user.window);
        // These replace the project or its inputs, which is no undo step.
        const QStringList leaving{"quit", "closeProject", "openDemo", "reloadInputs", "recoverWork"};
        entries.removeIf([&](const QAction* entry) {
            return !entry->isVisible() || std::ranges::any_of(leaving, [&](const QString& name) {
                return entry->objectName().startsWith(name);
            });
        });
        return entries;
    }

    void dismiss() const
    {
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        for (QDialog* dialog : m_user.window.findChildren<QDialog*>()) {
            if (dialog->isVisible())
                dialog->reject();
        }
    }

    void type()
    {
        static constexpr std::array keys{
            Qt::Key_Left,   Qt::Key_Right,  Qt::Key_Up,        Qt::Key_Down,     Qt::Key_Tab, Qt::Key_Return,
            Qt::Key_Escape, Qt::Key_Delete, Qt::Key_Backspace, Qt::Key_PageDown, Qt::Key_End, Qt::Key_0,
            Qt::Key_1,      Qt::Key_3,      Qt::Key_Period,    Qt::Key_Minus,    Qt::Key_L,   Qt::Key_P};
        QTest::keyClick(m_user.window.windowHandle(), oneOf(keys), below(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
    }

    /// Anywhere in the panels: the menus and the toolbar are reached through their actions.
    void point(int kind)
    {
        const QRect area = m_user.window.centralWidget()->geometry();
        const QPoint from = area.topLeft() + QPoint(below(area.width()), below(area.height()));
        const QPoint to(std::clamp(from.x() + below(161) - 80, area.left(), area.right()),
                        std::clamp(from.y() + below(41) - 20, area.top(), area.bottom()));
        const QWidget* under = m_user.window.childAt(from);
        // Docks that are torn off would leave the area.
        if (under == nullptr || under->inherits("QMainWindow") || under->parentWidget()->inherits("QDockWidget"))
            return;
        QWindow* window = m_user.window.windowHandle();
        if (kind < 7) {
            QTest::mouseClick(window, Qt::LeftButton, {}, from);
        } else if (kind < 9) {
            QTest::mousePress(window, Qt::LeftButton, {}, from);
            QTest::mouseMove(window, (from + to) / 2);
            QTest::mouseMove(window, to);
            QTest::mouseRelease(window, Qt::LeftButton, {}, to);
        } else {
            QWheelEvent wheel(from, window->mapToGlobal(from), {}, {0, 120 * (below(5) - 2)}, {}, {}, Qt::NoScrollPhase,
                              false);
            QApplication::sendEvent(window, &wheel);
        }
    }

    WindowDriver& m_user;
    std::mt19937 m_random;

    QTimer m_dismissal;
};

} // namespace

/// What must hold of all panels together.
class WholeWindowTest : public QObject
{
    Q_OBJECT

    Scratch m_folder;

private slots:
    void initTestCase() { writeDemo(m_folder.path("demo")); }

    void everyControlHasANameAndATip()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        QStringList bare;
        for (QAction* tab : user.find<PanelTabs>().showActions()) {
            tab->trigger();
            user.settle();
            for (const QWidget* widget : user.window.findChildren<QWidget*>()) {
                const auto* button = qobject_cast<const QAbstractButton*>(widget);
                const bool isField = widget->inherits("QAbstractSpinBox") || widget->inherits("QComboBox") ||
                                     widget->inherits("QSlider") || widget->inherits("QLineEdit");
                const bool isList = widget->inherits("QAbstractItemView") && !widget->inherits("QHeaderView");
                const QWidget* parent = widget->parentWidget();
                const bool isPart = parent->inherits("QAbstractSpinBox") || parent->inherits("QLineEdit") ||
                                    parent->inherits("QComboBox") || parent->inherits("QTabBar");
                if (!widget->isVisible() || isPart || (button == nullptr && !isField && !isList))
                    continue;
                const QString name =
                    widget->accessibleName().isEmpty() && button != nullptr ? button->text() : widget->accessibleName();
                if (name.isEmpty() || (!isList && widget->toolTip().isEmpty()))
                    bare << QString("%1 %2 in %3")
                                .arg(widget->metaObject()->className(), name, parent->metaObject()->className());
            }
        }
        bare.removeDuplicates();
        QCOMPARE(bare.join(", "), QString());
    }

    void noKeyHasTwoMeanings()
    {
        const WindowDriver user;
        const QList<QAction*> entries = menuEntries(user.window);
        QStringList clashes;
        for (const QAction* entry : entries) {
            for (const QAction* other : entries) {
                // The Review tab takes its keys ahead of the window's, while it has the focus.
                const bool meet =
                    entry->shortcutContext() == Qt::WindowShortcut && other->shortcutContext() != Qt::WidgetShortcut;
                if (entry != other && meet && !entry->shortcut().isEmpty() &&
                    other->shortcuts().contains(entry->shortcut()))
                    clashes << QString("%1: %2, %3").arg(entry->shortcut().toString(), entry->text(), other->text());
            }
        }
        QCOMPARE(clashes.join("; "), QString());
    }

    /// CALLTUNE_RANDOM_SEED and CALLTUNE_RANDOM_ACTIONS choose another walk.
    void randomActionsUndoToTheFirstState()
    {
        WindowDriver user;
        user.open({m_folder.path("demo")});
        const Work first = user.document().work();
        const auto figures = [&] {
            user.document().setView({.recording = user.document().view().recording});
            user.results().setComparing(false);
            user.settle();
            return user.tiles();
        };
        const QList<MetricTile> firstFigures = figures();
        {
            const int count = qEnvironmentVariable("CALLTUNE_RANDOM_ACTIONS", "10000").toInt();
            RandomUser random(user, qEnvironmentVariableIntValue("CALLTUNE_RANDOM_SEED"));
            for (int action = 0; action < count; ++action)
                random.act();
            user.window.context().activity.cancel();
            user.settle();
        }
        QVERIFY(user.document().undoStack().count() > 0);
        qInfo("%d undo steps", user.document().undoStack().count());
        user.document().undoStack().setIndex(0);
        QVERIFY(user.document().work() == first);
        QVERIFY(user.document().annotations().isEmpty());
        QVERIFY(figures() == firstFigures);
    }

    void randomActionsInTheOtherTasksUndoToo()
    {
        WindowDriver user;
        for (const char* task : {"multiclass", "regression", "text"}) {
            user.trigger(QString("openDemo-") + task);
            user.settle();
            {
                RandomUser random(user, qEnvironmentVariableIntValue("CALLTUNE_RANDOM_SEED"));
                for (int action = 0; action < 500; ++action)
                    random.act();
                user.window.context().activity.cancel();
                user.settle();
            }
            QVERIFY(user.document().undoStack().count() > 0);
            user.document().undoStack().setIndex(0);
            QVERIFY(user.document().work() == Work());
        }
    }
};

CALLTUNE_TEST(WholeWindowTest)
#include "whole_window_test.moc"
