#pragma once

#include "app/gui/document/context.h"
#include "core/segments/segment_edits.h"

class QAction;
class QMenu;

namespace calltune {

class Timeline;

/// Edits the chosen species' segments: in the timeline's selection, or else the segment at its cursor.
class SegmentActions : public QObject
{
    Q_OBJECT

public:
    /// The actions have plain keys, which work while `panel` shows and it or the timeline has the focus.
    SegmentActions(Context& context, Timeline& timeline, QWidget& panel);

    /// Accept, reject and mask.
    QList<QAction*> stateActions() const { return m_edits.first(3); }
    const QList<QAction*>& editActions() const { return m_edits; }
    const QList<QAction*>& moveActions() const { return m_moves; }

signals:
    /// A stretch of the shown recording was accepted, rejected or masked for the chosen species.
    void judged(calltune::Span span);

private:
    struct Target {
        SegmentEditor editor;
        Span span;
        Band band;
    };

    void addEdits();
    void addMoves();
    QAction* make(const char* name, const QString& text, const QString& tip, const QKeySequence& key,
                  std::function<void()> work);

    /// These throw Error, saying what the user has to do first.
    SegmentEditor editorOf(const QString& className) const;
    Target target() const;
    /// Empty if the user cancels.
    QString askForSpecies(const QString& title) const;

    void state(const QString& title, Presence presence);
    void relabel();
    void followDrag(int classIndex, std::optional<Span> from, Span to);
    /// Selects the last of the edits.
    void commit(const QString& title, const QList<Annotation>& edits);
    void select(Span span, Band band);
    void stepSegment(int step);
    void stepLane(int step);

    Context& m_context;
    Timeline& m_timeline;
    QWidget& m_panel;
    QList<QAction*> m_edits;
    QList<QAction*> m_moves;
};

} // namespace calltune
