#include "core/table/labels.h"

#include "core/base/lists.h"

#include <tuple>

namespace calltune {

void RecordingLabels::tidy()
{
    const auto identity = [](const Label& label) { return std::tuple(label.span, label.classIndex, label.presence); };
    // Of the repeats of one label, the one with frequencies stays: Raven lists a selection once for each view.
    // So does the lightest verdict: samples only grow, so it is from the latest table.
    std::ranges::sort(labels, {}, [&](const Label& l) {
        return std::tuple(identity(l), l.band.isEmpty(), l.band, l.rank, l.isWindow, l.weight == 0, !l.isVerdict,
                          l.weight);
    });
    labels.erase(std::ranges::unique(labels, {}, identity).begin(), labels.end());
    sortDistinct(coverage);
    labels.squeeze();
    coverage.squeeze();
}

double RecordingLabels::lastSeconds() const
{
    double last = 0;
    const auto note = [&](Span span) { last = span == wholeRecording ? last : std::max(last, span.end); };
    for (const Label& label : labels)
        note(label.span);
    for (const Coverage& covered : coverage)
        note(covered.span);
    return last;
}

const RecordingLabels* Labels::of(const QString& recording) const
{
    const auto found = recordings.constFind(recording);
    return found == recordings.cend() ? nullptr : &*found;
}

std::span<const Label> Labels::in(const QString& recording) const
{
    const RecordingLabels* known = of(recording);
    return known != nullptr ? std::span(known->labels) : std::span<const Label>();
}

std::vector<int> Labels::indicesIn(const QStringList& names) const
{
    QHash<QString, int> indexOf;
    for (qsizetype index = 0; index < names.size(); ++index)
        indexOf.insert(names[index], int(index));
    std::vector<int> indices;
    for (const QString& name : classes)
        indices.push_back(indexOf.value(name, -1));
    return indices;
}

qint64 Labels::eventCount() const
{
    qint64 count = 0;
    for (const RecordingLabels& recording : recordings)
        count +=
            std::ranges::count_if(recording.labels, [](const Label& l) { return l.presence != Presence::Unknown; });
    return count;
}

bool marks(Span label, Span window)
{
    if (label.length() == 0)
        return window.contains(label.start);
    return label.overlap(window) >= std::min({0.5, label.length() / 2, window.length() / 2}) - timeTolerance;
}

} // namespace calltune
