#include "app/gui/panels/recording_lanes.h"

#include "app/gui/segments/shown_segments.h"

namespace calltune {

RecordingLanes::RecordingLanes(Context& context) : m_context(context)
{
    connect(this, &LaneModel::changed, this, [this] { m_segments.clear(); });
    connect(this, &LaneModel::scoresChanged, this, [this](int position) { m_segments.erase(position); });
    connect(&context.document, &Document::annotationsChanged, this, &LaneModel::changed);
    connect(&context.document, &Document::workspaceChanged, this,
            [this] { m_rule = m_context.document.work().segments; });
    connect(&context.document, &Document::workChanged, this, [this] {
        if (std::exchange(m_rule, m_context.document.work().segments) == m_context.document.work().segments)
            return;
        for (int position = 0; position < laneCount(); ++position)
            emit scoresChanged(position);
    });
    connect(&context.lanes, &LaneOrder::changed, this, &LaneModel::changed);
    connect(&m_overlay, &RunOverlay::changed, this, &LaneModel::changed);
    connect(&context.results, &Results::comparingChanged, this, &LaneModel::changed);
    connect(&context.results, &Results::factorChanged, this, [this](const QString& className) {
        if (const int position = positionOf(className); position >= 0)
            emit scoresChanged(position);
    });
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        const View& view = m_context.document.view();
        if (before.inspectedStep != view.inspectedStep || before.showsSegments != view.showsSegments)
            emit changed();
    });
}

double RecordingLanes::namedSeconds() const
{
    const Workspace& workspace = *m_context.document.workspace();
    const View& view = m_context.document.view();
    const RecordingLabels* labels = workspace.labels.of(view.recording);
    double seconds = labels != nullptr ? labels->lastSeconds() : 0;
    for (const Run& run : workspace.runs(view.set)) {
        const Rows& rows = *run.table.rows;
        if (const int recording = rows.indexOf(view.recording);
            recording >= 0 && rows.timing() == Rows::Timing::Timed && rows.of(recording).size() > 0)
            seconds = std::max(seconds, rows.span(recording, rows.of(recording).end - 1).end);
    }
    return seconds;
}

int RecordingLanes::positionOf(const QString& className) const
{
    const std::vector<int>& classes = m_context.lanes.classes();
    const auto found =
        hasScores() ? std::ranges::find(classes, m_context.results.viewed()->indexOf(className)) : classes.end();
    return found == classes.end() ? -1 : int(found - classes.begin());
}

QString RecordingLanes::classNameOf(int classIndex) const
{
    return hasScores() ? analysis().table().classes.value(classIndex) : QString();
}

Lane RecordingLanes::lane(int position) const
{
    const Document& document = m_context.document;
    const int classIndex = m_context.lanes.classes()[position];
    const QString name = classNameOf(classIndex);
    Lane lane{classIndex,
              document.displayName(name),
              {},
              m_context.lanes.colourOf(name),
              document.view().pinned.contains(name),
              name == document.view().species};

    const Labels& labels = document.workspace()->labels;
    const RecordingLabels* known = labels.of(document.view().recording);
    if (known == nullptr)
        return lane;
    Label::Rank rank = Label::Rank::None;
    for (const Label& label : known->labels) {
        if (label.classIndex == Label::noClass || label.presence == Presence::Unknown ||
            labels.classes[label.classIndex] != name)
            continue;
        appendJoined(label.presence == Presence::Present ? lane.present : lane.absent, onAxis(label.span));
        rank = rank == Label::Rank::Primary ? rank : label.rank;
    }
    const bool isFull = std::ranges::any_of(known->coverage, &Coverage::full);
    lane.note = rank == Label::Rank::Primary     ? tr("primary")
                : rank == Label::Rank::Secondary ? tr("secondary")
                : !lane.present.empty()          ? tr("labelled")
                : !lane.absent.empty()           ? tr("marked absent")
                : isFull                         ? tr("not labelled")
                                                 : tr("unknown");
    return lane;
}

RecordingLanes::Scores RecordingLanes::scoresOf(int classIndex, Stage stage) const
{
    const Pipeline& pipeline = analysis().pipeline();
    const std::optional<int> step = m_context.document.view().inspectedStep;
    if (step && !m_context.results.isComparing()) {
        // A blend has no one table before it; the equal mean stands in.
        const bool isBlend = *step == 0 && stage == Stage::Raw;
        return (isBlend ? m_context.results.viewed()->raw.analysis.pipeline() : pipeline)
            .columnAfter(*step + int(stage == Stage::Calibrated), classIndex);
    }
    const ScoreTable& table =
        stage == Stage::Raw ? m_context.results.viewed()->raw.analysis.pipeline().input() : pipeline.output();
    return {table.rows, table.columns[classIndex]};
}

Trace RecordingLanes::trace(int position, Stage stage, Span range) const
{
    return traceOf(scoresOf(m_context.lanes.classes()[position], stage), range);
}

int RecordingLanes::scoredCount() const
{
    const bool showsOtherScores = m_context.results.isComparing() || m_context.document.view().inspectedStep;
    return showsOtherScores ? speciesCount() : m_context.lanes.scoredCount();
}

void RecordingLanes::raiseToPeaks(std::span<float> highest, int position, Span range) const
{
    if (position >= scoredCount())
        return;
    const auto [rows, column] = scoresOf(m_context.lanes.classes()[position], Stage::Calibrated);
    const int recording = rows->indexOf(m_context.document.view().recording);
    if (recording < 0)
        return;
    if (column.data->sparse || rows->timing() != Rows::Timing::Timed) {
        LaneModel::raiseToPeaks(highest, position, range);
        return;
    }
    if (!m_pixelRows || !m_pixelRows->isFor(rows, recording, range, int(highest.size())))
        m_pixelRows.emplace(rows, recording, range, int(highest.size()));
    m_pixelRows->raise(highest, column);
}

Trace RecordingLanes::overlayTrace(int position, Span range) const
{
    const ScoreTable* table = m_overlay.table();
    const auto index = table != nullptr ? table->classes.indexOf(classNameOf(m_context.lanes.classes()[position])) : -1;
    return index < 0 ? Trace() : traceOf({table->rows, table->columns[index]}, range);
}

Trace RecordingLanes::traceOf(const Scores& scores, Span range) const
{
    const Rows& rows = *scores.first;
    const auto& [column, calibration] = scores.second;
    const int recording = rows.indexOf(m_context.document.view().recording);
    if (recording < 0)
        return {};
    const RowRange all = rows.of(recording);
    // Windows that are only numbered are spread evenly.
    const bool isSpread = rows.timing() == Rows::Timing::Indexed && all.size() > 0 && m_seconds > 0;
    const double stretch = isSpread ? m_seconds / rows.span(recording, all.end - 1).end : 1;
    const RowRange positions = column->positions(rows.near(recording, {range.start / stretch, range.end / stretch}));
    const auto spanAt = [&](int position) {
        const Span span = onAxis(rows.span(recording, column->rowAt(position)));
        return Span{span.start * stretch, span.end * stretch};
    };

    Trace trace;
    const auto add = [&](int position) {
        if (const Span span = spanAt(position); span.overlap(range) >= 0) {
            trace.windows.push_back(span);
            trace.probabilities.push_back(calibration.probability(column->values[position]));
        }
    };
    // Of more windows than any screen has pixels, the lowest and the highest of each few draw the same picture.
    constexpr int finestPixels = 2048;
    const int group = column->sparse ? 1 : std::max(1, positions.size() / finestPixels);
    for (int first = positions.begin; first < positions.end; first += group) {
        const std::span values = std::span(column->values).subspan(first, std::min(group, positions.end - first));
        const auto [lowest, highest] = std::ranges::minmax_element(values);
        const int middle = first + int(values.size()) / 2;
        const std::size_t before = trace.windows.size();
        add(first + int(std::min(lowest, highest) - values.begin()));
        if (lowest != highest)
            add(first + int(std::max(lowest, highest) - values.begin()));
        if (values.size() > 1 && trace.windows.size() == before + 2) {
            trace.windows[before] = {spanAt(first).start, spanAt(middle).start};
            trace.windows.back() = {spanAt(middle).start, spanAt(first + int(values.size()) - 1).end};
        }
    }
    return trace;
}

double RecordingLanes::floor(int position) const
{
    const ScoreTable& base = analysis().pipeline().base();
    return base.sparse ? base.columns[m_context.lanes.classes()[position]].calibration.probability(base.floor) : -1;
}

LaneModel::Segments RecordingLanes::segmentMode() const
{
    return !hasShownSegments(m_context)              ? Segments::None
           : m_context.document.view().showsSegments ? Segments::Editable
                                                     : Segments::Shown;
}

std::span<const LaneSegment> RecordingLanes::segments(int position) const
{
    const auto [cached, isNew] = m_segments.try_emplace(position);
    if (isNew) {
        for (const Segment& segment : shownSegments(m_context, m_context.lanes.classes()[position])) {
            const auto state = segment.state == Presence::Present  ? LaneSegment::Present
                               : segment.state == Presence::Absent ? LaneSegment::RuledOut
                                                                   : LaneSegment::Uncertain;
            cached->second.push_back({segment.span, state, segment.origin == Segment::Origin::Edit});
        }
    }
    return cached->second;
}

std::pair<double, double> RecordingLanes::segmentLevels(int position) const
{
    const SegmentRule::Levels levels = m_rule.levelsOf(classNameOf(m_context.lanes.classes()[position]));
    return {levels.low, levels.high};
}

std::vector<LabelBox> RecordingLanes::labelBoxes() const
{
    // Edits are labels only where there are others, but their boxes show everywhere.
    const Workspace& workspace = *m_context.document.workspace();
    const QString& recording = m_context.document.view().recording;
    const RecordingLabels* given = workspace.givenLabels.of(recording);
    const Labels labels =
        withAnnotations({workspace.givenLabels.classes, {{recording, given != nullptr ? *given : RecordingLabels()}}},
                        {{recording, workspace.annotations.value(recording)}});
    std::vector<LabelBox> boxes;
    for (const Label& label : labels.in(recording)) {
        const QString name = labels.classes.value(label.classIndex);
        const int classIndex = hasScores() ? m_context.results.viewed()->indexOf(name) : -1;
        // A label on a whole window or clip outlines no call. Its lane shows it, and a box would only hide the sound.
        const bool isRejection = label.presence == Presence::Absent && label.weight == 0;
        const bool isInLane =
            classIndex >= 0 && (label.isWindow || label.isWeak() || isRejection) && label.band.isEmpty();
        if (label.presence != Presence::Unknown && !isInLane)
            boxes.push_back({classIndex, onAxis(label.span), label.band, m_context.document.displayName(name),
                             m_context.lanes.colourOf(name), label.presence == Presence::Present});
    }
    return boxes;
}

QString RecordingLanes::readOut(double seconds, int classIndex) const
{
    if (!hasScores())
        return {};
    const auto probabilityOfClass = [&](const ScoreTable& table, int index) {
        const Trace trace = traceOf({table.rows, table.columns[index]}, {seconds, seconds});
        return trace.probabilities.empty() ? -1 : std::ranges::max(trace.probabilities);
    };
    std::vector<std::pair<double, int>> ranked;
    for (const int index : std::span(m_context.lanes.classes()).first(scoredCount())) {
        if (const double probability = probabilityOfClass(analysis().table(), index); probability >= 0)
            ranked.emplace_back(probability, index);
    }
    constexpr std::ptrdiff_t shown = 4;
    const auto last = ranked.begin() + std::min(shown, std::ssize(ranked));
    std::ranges::partial_sort(ranked, last, std::greater(),
                              [&](auto entry) { return std::pair(entry.second == classIndex, entry.first); });

    QStringList parts;
    for (const auto& [probability, index] : std::span(ranked.begin(), last)) {
        parts << m_context.document.displayName(classNameOf(index)) + ' ' + QString::number(probability, 'f', 2);
        if (const double raw = probabilityOfClass(m_context.results.viewed()->raw.analysis.pipeline().input(), index);
            raw >= 0 && std::abs(raw - probability) >= 0.005)
            parts.back() += tr(" (raw %1)").arg(raw, 0, 'f', 2);
    }
    return parts.join("  ·  ");
}

} // namespace calltune
