#include "widgets/timeline/timeline_navigation.h"

#include "widgets/timeline/timeline_state.h"

#include <QWidget>

namespace calltune {

TimelineNavigation::TimelineNavigation(TimelineState& state, QWidget& owner) : m_state(state), m_owner(owner)
{
    const auto pan = [&state](double pages) {
        return [&state, pages] { state.panTime(pages * state.span().length()); };
    };
    add(tr("Zoom In"), QKeySequence::ZoomIn, {Qt::Key_Plus, Qt::SHIFT | Qt::Key_Plus, Qt::Key_Equal}, [this] {
        zoom(0.5);
    })->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    add(tr("Zoom Out"), QKeySequence::ZoomOut, {Qt::Key_Minus}, [this] { zoom(2); });
    add(tr("Show All"), Qt::CTRL | Qt::Key_0, {Qt::Key_0}, [&state] {
        state.setSpan(state.whole());
        state.setBand({});
    });
    auto* toSelection = add(tr("Zoom to Selection"), Qt::CTRL | Qt::Key_J, {Qt::Key_Z}, [this] { zoomToSelection(); });
    addSeparator();
    add(tr("Pan Left"), Qt::ALT | Qt::Key_Left, {Qt::Key_Left}, pan(-0.25));
    add(tr("Pan Right"), Qt::ALT | Qt::Key_Right, {Qt::Key_Right}, pan(0.25));
    add(tr("Go to Start"), Qt::ALT | Qt::Key_Home, {Qt::Key_Home}, [&state] { state.panTime(-state.span().start); });
    add(tr("Go to End"), Qt::ALT | Qt::Key_End, {Qt::Key_End}, [&state] { state.panTime(state.whole().end); });
    addSeparator();
    const QList frequencyActions{add(tr("Zoom In on Frequencies"), Qt::ALT | Qt::Key_PageUp, {Qt::SHIFT | Qt::Key_Up},
                                     [&state] { state.zoomFrequency(0.5, 0.5); }),
                                 add(tr("Zoom Out of Frequencies"), Qt::ALT | Qt::Key_PageDown,
                                     {Qt::SHIFT | Qt::Key_Down}, [&state] { state.zoomFrequency(2, 0.5); }),
                                 add(tr("Higher Frequencies"), Qt::ALT | Qt::SHIFT | Qt::Key_Up, {Qt::Key_Up},
                                     [&state] { state.panFrequency(0.25); }),
                                 add(tr("Lower Frequencies"), Qt::ALT | Qt::SHIFT | Qt::Key_Down, {Qt::Key_Down},
                                     [&state] { state.panFrequency(-0.25); })};

    const auto enable = [&state, toSelection, frequencyActions] {
        toSelection->setEnabled(state.selection().has_value());
        for (auto* action : frequencyActions)
            action->setEnabled(state.hasAudio());
    };
    QObject::connect(&state, &TimelineState::selectionChanged, &owner, enable);
    QObject::connect(&state, &TimelineState::recordingChanged, &owner, enable);
    enable();
}

bool TimelineNavigation::handleKey(QKeyCombination key)
{
    const auto modifiers = key.keyboardModifiers() & ~Qt::KeypadModifier;
    if (auto* action = m_actionsByKey.value(QKeyCombination(modifiers, key.key()).toCombined()))
        action->trigger();
    else if ((key.key() == Qt::Key_Left || key.key() == Qt::Key_Right) && !modifiers.testFlag(Qt::AltModifier))
        moveCursor(key.key() == Qt::Key_Left ? -1 : 1, modifiers.testFlag(Qt::ShiftModifier));
    else if (key.key() == Qt::Key_Escape && m_state.selection())
        m_state.setSelection({});
    else
        return false;
    return true;
}

QAction* TimelineNavigation::add(const QString& text, const QKeySequence& shortcut,
                                 const QList<QKeyCombination>& plainKeys, const std::function<void()>& command)
{
    auto* action = m_owner.addAction(text, shortcut, &m_owner, command);
    m_actions.append(action);
    for (const auto key : plainKeys)
        m_actionsByKey.insert(key.toCombined(), action);
    return action;
}

void TimelineNavigation::addSeparator()
{
    m_actions.append(new QAction(&m_owner));
    m_actions.last()->setSeparator(true);
}

void TimelineNavigation::zoom(double factor)
{
    const Span span = m_state.span();
    const double cursor = m_state.cursor();
    const double interest = m_state.playhead().value_or(cursor > 0 ? cursor : span.centre());
    m_state.zoomTime(factor, span.contains(interest) ? interest : span.centre());
}

void TimelineNavigation::zoomToSelection()
{
    constexpr double margin = 0.05;
    const auto [span, band] = *m_state.selection();
    m_state.setSpan({span.start - margin * span.length(), span.end + margin * span.length()});
    if (band.isEmpty() || !m_state.hasAudio())
        return;
    m_state.setBand(band);
    m_state.zoomFrequency(1 + 2 * margin, 0.5);
}

void TimelineNavigation::moveCursor(int steps, bool selecting)
{
    const Span span = m_state.span();
    const double step = steps * span.length() / 50;
    if (!span.contains(m_state.cursor()) && !m_state.selection())
        m_state.setCursor(std::clamp(m_state.cursor(), span.start, span.end));

    // The cursor stays at one end of the selection while the other end moves.
    const double cursor = m_state.cursor();
    const auto selection = m_state.selection().value_or(TimelineState::Selection{{cursor, cursor}, {}});
    const double farEnd = cursor <= selection.span.start ? selection.span.end : selection.span.start;
    const double moved = (selecting ? farEnd : cursor) + step;
    if (selecting) {
        m_state.setSelection({{{std::min(cursor, moved), std::max(cursor, moved)}, selection.band}});
    } else {
        m_state.setSelection({});
        m_state.setCursor(moved);
    }
    m_state.panTime(moved - std::clamp(moved, span.start, span.end));
}

} // namespace calltune
