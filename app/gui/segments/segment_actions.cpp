#include "app/gui/segments/segment_actions.h"

#include "app/gui/segments/shown_segments.h"
#include "core/base/text.h"
#include "widgets/common/controls.h"
#include "widgets/timeline/axis_text.h"
#include "widgets/timeline/timeline.h"

#include <QComboBox>
#include <QCompleter>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>

namespace calltune {

SegmentActions::SegmentActions(Context& context, Timeline& timeline, QWidget& panel)
    : QObject(&panel), m_context(context), m_timeline(timeline), m_panel(panel)
{
    addEdits();
    addMoves();
    connect(&context.document, &Document::annotationsChanged, this,
            [this] { emit m_context.activity.statusShown({}); });
    connect(&timeline, &Timeline::segmentDragged, this, &SegmentActions::followDrag);
    connect(&timeline, &Timeline::menuRequested, this, [this](QPoint point) {
        auto* menu = new QMenu(&m_timeline);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->setToolTipsVisible(true);
        menu->addActions(m_edits);
        menu->popup(point);
    });
    // A letter that was meant for another tab must not edit.
    const auto lendKeys = [this] {
        for (QAction* action : m_edits + m_moves) {
            m_timeline.removeAction(action);
            if (m_context.document.view().showsSegments)
                m_timeline.addAction(action);
        }
    };
    connect(&context.document, &Document::workspaceChanged, this, lendKeys);
    connect(&context.document, &Document::viewChanged, this, [this, lendKeys](const View& before) {
        if (before.showsSegments != m_context.document.view().showsSegments)
            lendKeys();
    });
    const auto enable = [this] {
        for (QAction* action : m_edits + m_moves)
            action->setEnabled(hasShownSegments(m_context));
    };
    connect(&context.lanes, &LaneOrder::changed, this, enable);
    enable();
}

QAction* SegmentActions::make(const char* name, const QString& text, const QString& tip, const QKeySequence& key,
                              std::function<void()> work)
{
    QAction* action =
        makeAction(this, name, text, tip, key, [this, work = std::move(work)] { m_context.activity.attempt(work); });
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    action->setShortcutVisibleInContextMenu(true);
    m_panel.addAction(action);
    return action;
}

void SegmentActions::addEdits()
{
    m_edits = {
        make("acceptSegment", tr("&Accept"),
             tr("The species is present in the selection. This also makes a segment of a box that you have drawn"),
             Qt::Key_A, [this] { state(tr("Accept Segment"), Presence::Present); }),
        make("rejectSegment", tr("&Reject"), tr("The species is absent from the selection"), Qt::Key_X,
             [this] { state(tr("Reject Segment"), Presence::Absent); }),
        make("maskSegment", tr("&Mask"), tr("The selection is uncertain, and should not count in training"), Qt::Key_M,
             [this] { state(tr("Mask Segment"), Presence::Unknown); }),
        make("relabelSegment", tr("&Change Species…"), tr("Gives the selection to another species"), Qt::Key_C,
             [this] { relabel(); }),
        make("splitSegment", tr("&Split"), tr("Cuts the segment in two at the cursor, or in its middle"), Qt::Key_S,
             [this] {
                 const Target here = target();
                 const QList<Annotation> halves = here.editor.split(here.span, m_timeline.cursorSeconds());
                 commit(tr("Split Segment"), halves);
                 // Both, so that merging is its reverse.
                 select({halves.front().span.start, halves.back().span.end}, halves.back().band);
             }),
        make("mergeSegments", tr("Mer&ge"), tr("Joins the selected segments, or one with the next"), Qt::Key_J,
             [this] {
                 const Target here = target();
                 commit(tr("Merge Segments"), here.editor.merged(here.span));
             }),
        make("fitSegment", tr("&Fit to Selection"), tr("Moves the segment's edges to those of the selection"),
             Qt::Key_F,
             [this] {
                 const Target here = target();
                 QList<Annotation> edits = here.editor.resized(here.span, here.span);
                 edits.back().band = here.band;
                 commit(tr("Move Segment's Edge"), edits);
             }),
        make("revertSegment", tr("Back to the R&ule"), tr("Removes your edits of this species from the selection"),
             Qt::Key_U, [this] {
                 const Target here = target();
                 Document& document = m_context.document;
                 const QString recording = document.view().recording;
                 document.replaceAnnotations(
                     tr("Remove Edits"),
                     {{recording, here.editor.reverted(document.annotations().value(recording), here.span)}});
             })};
}

void SegmentActions::addMoves()
{
    m_moves = {make("nextSegment", tr("Next Segment"), tr("Selects the species' next segment"), Qt::Key_Period,
                    [this] { stepSegment(1); }),
               make("previousSegment", tr("Previous Segment"), tr("Selects the species' previous segment"),
                    Qt::Key_Comma, [this] { stepSegment(-1); }),
               make("laneAbove", tr("Lane Above"), tr("Chooses the species of the lane above"), Qt::Key_E,
                    [this] { stepLane(-1); }),
               make("laneBelow", tr("Lane Below"), tr("Chooses the species of the lane below"), Qt::Key_D,
                    [this] { stepLane(1); })};
}

SegmentEditor SegmentActions::editorOf(const QString& className) const
{
    const int classIndex = m_context.results.viewed()->indexOf(className);
    if (classIndex < 0)
        throw Error(tr("Choose a species first: click its lane, or press D."));
    return {className, shownSegments(m_context, classIndex)};
}

SegmentActions::Target SegmentActions::target() const
{
    Target target{editorOf(m_context.document.view().species), {}, m_timeline.selectedBand()};
    const std::optional<Span> selected = m_timeline.selectedSpan();
    const Segment* segment = selected ? target.editor.mostOf(*selected) : target.editor.at(m_timeline.cursorSeconds());
    if (!selected && segment == nullptr)
        throw Error(tr("Select something first: click a segment under a lane, or drag a box on the spectrogram."));
    target.span = selected ? *selected : segment->span;
    if (segment != nullptr && target.band.isEmpty())
        target.band = segment->band;
    return target;
}

QString SegmentActions::askForSpecies(const QString& title) const
{
    const QStringList classes = m_context.results.viewed()->calibrated.analysis.table().classes;
    QStringList keys;
    QStringList names;
    for (const int index : m_context.lanes.classes()) {
        keys << classes[index];
        names << m_context.document.displayName(classes[index]);
    }
    QInputDialog dialog(&m_timeline);
    dialog.setWindowTitle(title);
    dialog.setLabelText(tr("Which species is it? Type any part of its name."));
    dialog.setComboBoxEditable(true);
    dialog.setComboBoxItems(names);
    QComboBox& choice = *dialog.findChild<QComboBox*>();
    choice.setInsertPolicy(QComboBox::NoInsert);
    choice.completer()->setFilterMode(Qt::MatchContains);
    choice.completer()->setCompletionMode(QCompleter::PopupCompletion);
    connect(choice.completer(), qOverload<const QString&>(&QCompleter::activated), &dialog, &QDialog::accept);
    connect(choice.lineEdit(), &QLineEdit::returnPressed, &dialog, &QDialog::accept);
    choice.lineEdit()->selectAll();
    if (dialog.exec() != QDialog::Accepted)
        return {};

    const QString typed = choice.currentText().trimmed();
    QString paired = m_context.document.workspace()->classes.find(typed);
    const QStringList matches = names.contains(typed) ? QStringList{typed} : names.filter(typed, Qt::CaseInsensitive);
    if (keys.contains(paired))
        return paired;
    if (matches.size() != 1)
        throw Error(matches.isEmpty() ? tr("The scores have no species %1.").arg(quoted(typed))
                                      : tr("%1 could be %2.").arg(quoted(typed), someOf(matches)));
    return keys[names.indexOf(matches.front())];
}

void SegmentActions::state(const QString& title, Presence presence)
{
    if (m_context.document.view().species.isEmpty() && m_timeline.selectedSpan()) {
        const QString species = askForSpecies(title);
        if (species.isEmpty())
            return;
        m_context.document.setView(&View::species, species);
    }
    const Target here = target();
    commit(title, here.editor.stated(here.span, here.band, presence));
    emit judged(here.span);
}

void SegmentActions::relabel()
{
    const QString title = tr("Change Species");
    if (m_context.document.view().species.isEmpty()) {
        state(title, Presence::Present);
        return;
    }
    const Target here = target();
    if (const QString other = askForSpecies(title); !other.isEmpty())
        commit(title, here.editor.relabelled(here.span, here.band, other));
}

void SegmentActions::followDrag(int classIndex, std::optional<Span> from, Span to)
{
    m_context.activity.attempt([&] {
        const SegmentEditor editor =
            editorOf(m_context.results.viewed()->calibrated.analysis.table().classes[classIndex]);
        if (from)
            commit(tr("Move Segment's Edge"), editor.resized(*from, to));
        else
            commit(tr("Draw Segment"), editor.stated(to, {}, Presence::Present));
    });
}

void SegmentActions::commit(const QString& title, const QList<Annotation>& edits)
{
    Document& document = m_context.document;
    const Annotation& last = edits.back();
    m_context.activity.inform({});
    document.annotate(title, document.view().recording, edits);
    document.setView(&View::species, last.className);
    select(last.span, last.band);
    emit m_context.activity.statusShown(tr("%1 is %2 from %3 to %4")
                                            .arg(document.displayName(last.className), stateName(last.presence),
                                                 timeText(last.span.start, 2), timeText(last.span.end, 2)));
}

void SegmentActions::select(Span span, Band band)
{
    // Shift and the arrows move the end that the cursor is not at.
    m_timeline.setCursorSeconds(span.start);
    m_timeline.setSelection(span, band);
}

void SegmentActions::stepSegment(int step)
{
    if (m_context.document.view().species.isEmpty())
        stepLane(1);
    std::vector<Segment> segments = editorOf(m_context.document.view().species).segments();
    if (step < 0)
        std::ranges::reverse(segments);
    const std::optional<Span> selected = m_timeline.selectedSpan();
    const double from = selected ? selected->start : m_timeline.cursorSeconds() - 2 * timeTolerance;
    const auto next =
        std::ranges::find_if(segments, [&](const Segment& s) { return step * (s.span.start - from) > timeTolerance; });
    if (next == segments.end()) {
        emit m_context.activity.statusShown(tr("This species has no further segment in this recording"));
        return;
    }
    if (const Span view = m_timeline.visibleSpan(); view.overlap(next->span) < next->span.length() - timeTolerance)
        m_timeline.showSpan({next->span.centre() - view.length() / 2, next->span.centre() + view.length() / 2});
    select(next->span, next->band);
    emit m_context.activity.statusShown(tr("%1, peak %2").arg(stateName(next->state)).arg(next->peak, 0, 'f', 2));
}

void SegmentActions::stepLane(int step)
{
    const SetResults& set = *m_context.results.viewed();
    const std::span lanes = std::span(m_context.lanes.classes()).first(m_context.lanes.laneCount());
    if (lanes.empty())
        return;
    const auto now = std::ranges::find(lanes, set.indexOf(m_context.document.view().species));
    const auto next = now == lanes.end() ? 0 : (now - lanes.begin() + step + std::ssize(lanes)) % std::ssize(lanes);
    m_context.document.setView(&View::species, set.calibrated.analysis.table().classes[lanes[next]]);
}

} // namespace calltune
