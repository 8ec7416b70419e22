#include "core/segments/queues.h"

#include "core/base/error.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/recipe/pipeline.h"
#include "core/segments/labelled_spans.h"

#include <mutex>

namespace calltune {
namespace {

/// Collects the items of one class.
class ClassQueue
{
public:
    ClassQueue(const SegmentSource& source, int classIndex)
        : segmenter(source, classIndex), index(classIndex), m_source(source)
    {
    }

    /// `urgencyOf` gets the item's score.
    template <typename Urgency>
    void add(int recording, Span span, const Urgency& urgencyOf)
    {
        const double score = segmenter.peakIn(recording, span);
        items.push_back({m_source.nameOf(recording), segmenter.className(), span, score, urgencyOf(score)});
    }

    const ClassSegmenter segmenter;
    const int index;
    std::vector<QueueItem> items;

private:
    const SegmentSource& m_source;
};

Queue itemsOfClasses(const QueueSource& queued, const Task& task, const std::function<void(ClassQueue&)>& fill)
{
    // Ties go by class, and then in the order of finding.
    using Ranked = std::pair<std::tuple<double, qint64, std::size_t>, QueueItem>;
    const auto most = std::size_t(queued.mostItems);
    std::vector<Ranked> kept;
    const auto keepMostUrgent = [&] {
        if (kept.size() > most) {
            std::ranges::nth_element(kept, kept.begin() + queued.mostItems, {}, &Ranked::first);
            kept.resize(most);
        }
    };
    Queue all;
    std::mutex mutex;
    parallelFor(queued.segments.table.classCount(), [&](qint64 index) {
        task.check();
        ClassQueue queue(queued.segments, int(index));
        fill(queue);
        std::erase_if(queue.items,
                      [&](const QueueItem& item) { return lastSaidOf(item, queued.segments.annotations).has_value(); });
        const std::scoped_lock lock(mutex);
        all.length += std::ssize(queue.items);
        for (std::size_t at = 0; at < queue.items.size(); ++at) {
            const double urgency = queue.items[at].urgency;
            kept.emplace_back(std::tuple(-urgency, index, at), std::move(queue.items[at]));
            if (kept.size() > 2 * most)
                keepMostUrgent();
        }
    });
    keepMostUrgent();
    std::ranges::sort(kept, {}, &Ranked::first);
    all.items.reserve(kept.size());
    for (Ranked& each : kept)
        all.items.push_back(std::move(each.second));
    return all;
}

/// Calls `visit` for each active stretch that has confident parts, with the span that holds those.
template <typename Visit>
void forEachCall(const ClassSegmenter::Ruling& ruling, const Visit& visit)
{
    auto part = ruling.confident.begin();
    for (const Span stretch : ruling.active) {
        const auto first = part;
        while (part != ruling.confident.end() && part->start < stretch.end)
            ++part;
        if (part != first)
            visit(Span{first->start, std::prev(part)->end});
    }
}

/// The logits of the rows in `span`, each above that of `level`, summed: a long sure call beats a lone high frame.
double evidenceIn(const ScoreTable& table, int classIndex, int recording, Span span, double level)
{
    constexpr double surestLogit = 12;
    const auto& [column, calibration] = table.columns[classIndex];
    const RowRange positions = column->positions(table.rows->near(recording, span));
    double evidence = 0;
    for (int position = positions.begin; position < positions.end; ++position) {
        if (span.contains(table.rows->span(recording, column->rowAt(position)).centre()))
            evidence +=
                std::max(0.0, std::min(calibration.logit(column->values[position]), surestLogit) - logitOf(level));
    }
    return evidence;
}

Queue findUnlabelled(const QueueSource& queued, const Task& task)
{
    const SegmentSource& source = queued.segments;
    const LabelledSpans labels(source.table, source.labels);
    return itemsOfClasses(queued, task, [&](ClassQueue& queue) {
        const double high = source.rule.levelsOf(queue.segmenter.className()).high;
        for (const int recording : queue.segmenter.activeRecordings()) {
            const RecordingLabels* known = source.givenLabels.of(source.nameOf(recording));
            const LabelledSpans::Spans& spans = labels.of(queue.index, recording);
            if (known == nullptr || spans.weak)
                continue;
            const bool coversAll = std::ranges::count(known->coverage, wholeRecording, &Coverage::span) > 0;
            const SpanSet labelled = joinedSpans(spans.events);
            forEachCall(queue.segmenter.ruling(recording), [&](Span call) {
                if ((coversAll || anySpanMeets(labels.strongCoverage(recording), call)) &&
                    !anySpanMeets(labelled, call))
                    queue.add(recording, call,
                              [&](double) { return evidenceIn(source.table, queue.index, recording, call, high); });
            });
        }
    });
}

Queue findMissed(const QueueSource& queued, const Task& task)
{
    const LabelledSpans labels(queued.segments.table, queued.segments.labels);
    return itemsOfClasses(queued, task, [&](ClassQueue& queue) {
        for (const auto& [recording, spans] : labels.ofClass(queue.index)) {
            const SpanSet confident = queue.segmenter.ruling(recording).confident;
            for (const Span event : spans.events) {
                if (!anySpanMeets(confident, event))
                    queue.add(recording, event, std::negate());
            }
        }
    });
}

Queue findSilentPrimaries(const QueueSource& queued, const Task& task)
{
    const SegmentSource& source = queued.segments;
    const Rows& rows = *source.table.rows;
    const LabelledSpans labels(source.table, source.labels);
    return itemsOfClasses(queued, task, [&](ClassQueue& queue) {
        const Column& column = *source.table.columns[queue.index].data;
        for (const auto& [recording, spans] : labels.ofClass(queue.index)) {
            if (!spans.weak || spans.weak == Label::Rank::Secondary || !spans.events.empty() ||
                rows.of(recording).size() == 0 || !queue.segmenter.ruling(recording).confident.empty())
                continue;
            // Where it scores highest is where to listen first.
            const std::span scores = column.valuesIn(rows.of(recording));
            const int best = scores.empty()
                                 ? rows.of(recording).begin
                                 : column.rowAt(int(&*std::ranges::max_element(scores) - column.values.data()));
            queue.add(recording, rows.span(recording, best), std::negate());
        }
    });
}

Queue findDisputed(const QueueSource& queued, const Task& task)
{
    std::vector<SegmentSource> runs;
    runs.reserve(queued.runs.size());
    for (const ScoreTable& run : queued.runs)
        runs.push_back({Pipeline({run}, queued.recipe.withoutBlend(), task).output(), queued.segments.rule});
    std::erase_if(runs, [](const SegmentSource& run) { return !run.problem().isEmpty(); });

    const SegmentSource& source = queued.segments;
    return itemsOfClasses(queued, task, [&](ClassQueue& queue) {
        const QString& className = queue.segmenter.className();
        std::vector<std::pair<ClassSegmenter, const Rows*>> judges;
        for (const SegmentSource& run : runs) {
            if (const qsizetype index = run.table.classes.indexOf(className); index >= 0)
                judges.emplace_back(ClassSegmenter(run, int(index)), run.table.rows.get());
        }
        std::map<int, std::vector<Span>> calls;
        for (const auto& [judge, rows] : judges) {
            for (const int recording : judge.activeRecordings()) {
                std::vector<Span>& spans = calls[source.table.rows->indexOf(rows->recordings()[recording])];
                forEachCall(judge.ruling(recording), [&](Span call) { spans.push_back(call); });
            }
        }
        calls.erase(-1);
        for (const auto& [recording, spans] : calls) {
            for (const Span call : joinedSpans(spans)) {
                std::vector<double> peaks;
                for (const auto& [judge, rows] : judges) {
                    if (const int own = rows->indexOf(source.nameOf(recording)); own >= 0)
                        peaks.push_back(judge.peakIn(own, call));
                }
                const auto peak = std::ranges::minmax(peaks);
                if (peak.min < source.rule.levelsOf(className).low)
                    queue.add(recording, call, [&](double) { return peak.max - peak.min; });
            }
        }
    });
}

Queue findUndecided(const QueueSource& queued, const Task& task)
{
    return itemsOfClasses(queued, task, [&](ClassQueue& queue) {
        for (const int recording : queue.segmenter.activeRecordings()) {
            const ClassSegmenter::Ruling ruling = queue.segmenter.ruling(recording);
            const SpanSet present = ruling.present();
            for (const Span stretch : ruling.active) {
                if (!anySpanMeets(present, stretch))
                    queue.add(recording, stretch, std::identity());
            }
        }
    });
}

bool hasCoverage(const QueueSource& queued, bool (*counts)(const Coverage&))
{
    return std::ranges::any_of(queued.segments.table.rows->recordings(), [&](const QString& name) {
        const RecordingLabels* known = queued.segments.givenLabels.of(name);
        return known != nullptr && std::ranges::any_of(known->coverage, counts);
    });
}

const char* lackOfLabels(const QueueSource& source)
{
    return hasCoverage(source, [](const Coverage& c) { return c.full || c.span == wholeRecording; }) ? nullptr
                                                                                                     : "labels";
}

const char* lackOfStrongLabels(const QueueSource& source)
{
    return hasCoverage(source, [](const Coverage& c) { return !c.weak; }) ? nullptr : "labels with times";
}

const char* lackOfWeakLabels(const QueueSource& source)
{
    return hasCoverage(source, [](const Coverage& c) { return c.weak; }) ? nullptr : "labels of whole clips";
}

const char* lackOfRuns(const QueueSource& source)
{
    return source.runs.size() > 1 ? nullptr : "two runs";
}

} // namespace

SegmentSource segmentSourceOf(const Workspace& workspace, const ScoreTable& table, const SegmentRule& rule)
{
    return {table, rule, workspace.labels, workspace.givenLabels, workspace.annotations};
}

QString QueueKind::problem(const QueueSource& source) const
{
    if (const QString general = source.segments.problem(); !general.isEmpty())
        return general;
    const char* lacking = lack(source);
    return lacking == nullptr ? QString() : QString("This queue needs %1 for these recordings.").arg(lacking);
}

std::span<const QueueKind> queueKinds()
{
    static constexpr std::array<QueueKind, 5> kinds{{
        {"unlabelled", "Calls that the labels lack", "Confident calls with no label, the longest and surest first.",
         lackOfLabels, findUnlabelled},
        {"missed", "Labels that the model missed", "Labelled calls with no confident row, the lowest score first.",
         lackOfStrongLabels, findMissed},
        {"primary", "Clips without their primary species",
         "Clips whose primary species has no confident segment, the lowest score first.", lackOfWeakLabels,
         findSilentPrimaries},
        {"disputed", "Where runs disagree",
         "Calls that are confident in one run and under the low threshold in another, the widest gap first.",
         lackOfRuns, findDisputed},
        {"uncertain", "Uncertain calls", "Uncertain stretches with nothing present in them, the highest score first.",
         [](const QueueSource&) -> const char* { return nullptr; }, findUndecided},
    }};
    return kinds;
}

const QueueKind* queueKindNamed(const QString& name)
{
    return namedIn(queueKinds(), name);
}

Queue queueOf(const QueueKind& kind, const QueueSource& source, const Task& task)
{
    if (const QString problem = kind.problem(source); !problem.isEmpty())
        throw Error(problem);
    return kind.find(source, task);
}

std::optional<Presence> lastSaidOf(const QueueItem& item, const Annotations& annotations)
{
    std::optional<Presence> last;
    for (const Annotation& said : annotations.value(item.recording)) {
        if (said.className == item.className && spansMeet(said.span, item.span))
            last = said.presence;
    }
    return last;
}

} // namespace calltune
