#include "core/segments/labelled_spans.h"

namespace calltune {

LabelledSpans::LabelledSpans(const ScoreTable& table, const Labels& labels)
    : m_classes(table.classCount()), m_strong(table.rows->recordingCount())
{
    const std::vector<int> classOfLabel = labels.indicesIn(table.classes);
    for (int recording = 0; recording < table.rows->recordingCount(); ++recording) {
        const RecordingLabels* known = labels.of(table.rows->recordings()[recording]);
        if (known == nullptr)
            continue;
        for (const Coverage& covered : known->coverage) {
            if (covered.full && !covered.weak)
                appendJoined(m_strong[recording], covered.span);
        }
        for (const Label& label : known->labels) {
            const int classIndex = label.classIndex == Label::noClass ? -1 : classOfLabel[label.classIndex];
            if (classIndex < 0 || label.presence == Presence::Absent)
                continue;
            Spans& spans = m_classes[classIndex][recording];
            if (label.presence == Presence::Unknown)
                appendJoined(spans.unknown, label.span);
            else if (label.isWeak())
                spans.weak = spans.weak == Label::Rank::Primary ? Label::Rank::Primary : label.rank;
            else if (label.isWindow)
                appendJoined(spans.events, label.span);
            else
                spans.events.push_back(label.span);
        }
    }
}

const LabelledSpans::Spans& LabelledSpans::of(int classIndex, int recording) const
{
    static const Spans none;
    const auto found = m_classes[classIndex].find(recording);
    return found == m_classes[classIndex].end() ? none : found->second;
}

bool LabelledSpans::hasStrongCoverage() const
{
    return !std::ranges::all_of(m_strong, &SpanSet::empty);
}

} // namespace calltune
