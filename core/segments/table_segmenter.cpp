#include "core/segments/table_segmenter.h"

#include "core/base/lists.h"
#include "core/base/memory.h"
#include "core/base/parallel.h"

namespace calltune {

TableSegmenter::TableSegmenter(const SegmentSource& source, const Task& task)
    : m_rows(*source.table.rows), m_classesByRecording(m_rows.recordingCount()), m_counts(m_rows.recordingCount())
{
    if (const QString problem = source.problem(); !problem.isEmpty())
        throw Error(problem);
    m_segmenters.reserve(source.table.classCount());
    for (int index = 0; index < source.table.classCount(); ++index)
        m_segmenters.emplace_back(source, index);
    findClasses(source, task);

    parallelFor(m_rows.recordingCount(), [&](qint64 recording) {
        task.report("Finding segments", double(recording) / m_rows.recordingCount());
        SegmentCounts& counts = m_counts[recording];
        for (const std::vector<Segment>& segments : byClass(int(recording), &ClassSegmenter::outlines)) {
            for (const Segment& segment : segments) {
                SegmentCounts::Part& part = segment.state == Presence::Present   ? counts.present
                                            : segment.state == Presence::Unknown ? counts.uncertain
                                                                                 : counts.absent;
                part = {part.count + 1, part.seconds + segment.span.length()};
            }
        }
    });
}

void TableSegmenter::findClasses(const SegmentSource& source, const Task& task)
{
    static_assert(maxClasses <= std::numeric_limits<quint16>::max());
    std::vector<std::vector<int>> active(m_segmenters.size());
    parallelFor(std::ssize(active), [&](qint64 index) {
        task.check();
        active[index] = m_segmenters[index].activeRecordings();
    });
    QHash<QString, quint16> indexOf;
    for (int index = 0; index < source.table.classCount(); ++index) {
        indexOf.insert(source.table.classes[index], quint16(index));
        for (const int recording : std::exchange(active[index], {}))
            m_classesByRecording[recording].push_back(quint16(index));
    }

    parallelFor(m_rows.recordingCount(), [&](qint64 recording) {
        std::vector<quint16>& classes = m_classesByRecording[recording];
        const auto note = [&](const QString& className) {
            if (const auto found = indexOf.constFind(className); found != indexOf.cend())
                classes.push_back(*found);
        };
        const QString& name = source.nameOf(int(recording));
        for (const Annotation& annotation : source.annotations.value(name))
            note(annotation.className);
        const RecordingLabels* known = source.givenLabels.of(name);
        for (const Label& label : source.givenLabels.in(name)) {
            if (ClassSegmenter::overrulesScores(label, *known))
                note(source.givenLabels.classes.value(label.classIndex));
        }
        sortDistinct(classes);
    });
}

std::vector<std::vector<Segment>> TableSegmenter::byClass(int recording, Finder find) const
{
    const std::vector<quint16>& classes = m_classesByRecording[recording];
    std::vector<std::vector<Segment>> found(classes.size());
    // Callers share out the recordings, so only a long one is worth sharing out itself.
    constexpr int longRows = 10'000;
    const bool isLong = m_rows.of(recording).size() >= longRows;
    const int parts = isLong ? workerCount() : 1;
    parallelFor(parts, [&](qint64 part) {
        for (qint64 index = part; index < std::ssize(classes); index += parts) {
            found[index] = (m_segmenters[classes[index]].*find)(recording);
            if (isLong)
                requireMemory(2.0 * sizeof(Segment) * double(found[index].size()), "A recording's segments");
        }
    });
    return found;
}

std::vector<Segment> TableSegmenter::segmentsOf(int recording) const
{
    std::vector<Segment> all;
    all.reserve(m_counts[recording].calls());
    for (const std::vector<Segment>& segments : byClass(recording, &ClassSegmenter::segments))
        all.insert(all.end(), segments.begin(), segments.end());
    std::ranges::sort(all, {},
                      [](const Segment& segment) { return std::pair(segment.span.start, segment.classIndex); });
    return all;
}

SegmentCounts TableSegmenter::counts() const
{
    SegmentCounts all;
    for (const SegmentCounts& each : m_counts) {
        for (const auto part : {&SegmentCounts::present, &SegmentCounts::uncertain, &SegmentCounts::absent})
            all.*part = {(all.*part).count + (each.*part).count, (all.*part).seconds + (each.*part).seconds};
    }
    return all;
}

} // namespace calltune
