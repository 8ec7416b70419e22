#pragma once

#include "core/segments/segmenter.h"

#include <map>

namespace calltune {

/// Labels, sorted by the classes and recordings of a table.
class LabelledSpans
{
public:
    /// Of one class in one recording.
    struct Spans {
        /// Ascending. Calls may overlap; labelled windows that touch are one event.
        std::vector<Span> events;
        SpanSet unknown;
        /// The rank of its weak label, if it has one.
        std::optional<Label::Rank> weak;
    };

    LabelledSpans(const ScoreTable& table, const Labels& labels);

    /// By recording.
    const std::map<int, Spans>& ofClass(int classIndex) const { return m_classes[classIndex]; }
    const Spans& of(int classIndex, int recording) const;
    /// Where every call has a label with times.
    const SpanSet& strongCoverage(int recording) const { return m_strong[recording]; }
    bool hasStrongCoverage() const;

private:
    std::vector<std::map<int, Spans>> m_classes;
    std::vector<SpanSet> m_strong;
};

} // namespace calltune
