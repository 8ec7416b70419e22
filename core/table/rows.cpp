#include "core/table/rows.h"

#include "core/base/search.h"

#include <cmath>
#include <numeric>

namespace calltune {
namespace {

std::vector<int> countingTo(qsizetype last)
{
    std::vector<int> numbers(last + 1);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

} // namespace

double tidySeconds(double seconds)
{
    return std::rint(seconds * 1e9) / 1e9;
}

Span Rows::Grid::span(int index) const
{
    return {tidySeconds(index * hopSeconds), tidySeconds(index * hopSeconds + windowSeconds)};
}

Rows::Rows(QStringList recordings, std::vector<int> offsets, Timing timing, std::vector<Span> spans)
    : m_recordings(std::move(recordings)), m_offsets(std::move(offsets)), m_timing(timing), m_spans(std::move(spans))
{
    for (int recording = 0; recording < recordingCount(); ++recording)
        m_index.insert(m_recordings[recording], recording);
    for (const Span& span : m_spans)
        m_longestSeconds = std::max(m_longestSeconds, span.length());
}

Rows::Rows(QStringList recordings, std::vector<int> offsets, Grid grid)
    : Rows(std::move(recordings), std::move(offsets), Timing::Timed, {})
{
    m_grid = grid;
    m_longestSeconds = grid.windowSeconds;
}

Rows::Rows(const QStringList& recordings) : Rows(recordings, countingTo(recordings.size()), Timing::Whole, {}) {}

int Rows::recordingOf(int row) const
{
    return int(std::ranges::upper_bound(m_offsets, row) - m_offsets.begin()) - 1;
}

Span Rows::span(int recording, int row) const
{
    if (m_timing == Timing::Whole)
        return wholeRecording;
    return m_spans.empty() ? m_grid.span(row - m_offsets[recording]) : m_spans[row];
}

RowRange Rows::near(int recording, Span span) const
{
    const RowRange all = of(recording);
    if (m_timing == Timing::Whole)
        return all;
    const auto firstAfter = [&](double seconds) {
        const auto isAfter = [&](int index) { return this->span(recording, all.begin + index).start > seconds; };
        return all.begin + firstReached(all.size(), isAfter);
    };
    return {firstAfter(span.start - m_longestSeconds - timeTolerance), firstAfter(span.end + timeTolerance)};
}

int Rows::find(int recording, Span span) const
{
    constexpr double slack = 1e-6; // Programs round the times that they print.
    const RowRange all = of(recording);
    if (m_timing == Timing::Whole)
        return span == wholeRecording ? all.begin : -1;
    const auto startOf = [&](int row) { return this->span(recording, row).start; };
    const auto isReached = [&](int index) { return startOf(all.begin + index) > span.start - slack; };
    // Windows are mostly even, so the row is mostly where its time says.
    const double length = all.size() > 1 ? startOf(all.end - 1) : 0;
    const int guess = length > 0 ? int(std::lrint(std::clamp(span.start / length, 0.0, 1.0) * (all.size() - 1))) : -1;
    const bool isThere = guess >= 0 && isReached(guess) && (guess == 0 || !isReached(guess - 1));
    int row = all.begin + (isThere ? guess : firstReached(all.size(), isReached));
    for (; row < all.end && startOf(row) < span.start + slack; ++row) {
        if (std::abs(this->span(recording, row).end - span.end) < slack)
            return row;
    }
    return -1;
}

double Rows::hopSeconds() const
{
    if (m_spans.empty())
        return m_grid.hopSeconds;
    std::vector<double> steps;
    for (int recording = 0; recording < recordingCount(); ++recording) {
        for (int row = of(recording).begin + 1; row < of(recording).end; ++row) {
            if (m_spans[row].start > m_spans[row - 1].start)
                steps.push_back(m_spans[row].start - m_spans[row - 1].start);
        }
    }
    if (steps.empty())
        return 0;
    const auto middle = steps.begin() + std::ptrdiff_t((steps.size() - 1) / 2);
    std::ranges::nth_element(steps, middle);
    return tidySeconds(*middle);
}

Rows Rows::only(const std::vector<int>& recordings) const
{
    QStringList names;
    std::vector<int> offsets{0};
    std::vector<Span> spans;
    for (const int recording : recordings) {
        names << m_recordings[recording];
        offsets.push_back(offsets.back() + of(recording).size());
        if (!m_spans.empty())
            spans.insert(spans.end(), m_spans.begin() + of(recording).begin, m_spans.begin() + of(recording).end);
    }
    return m_grid == Grid() ? Rows(names, offsets, m_timing, spans) : Rows(names, offsets, m_grid);
}

bool Rows::operator==(const Rows& other) const
{
    return m_timing == other.m_timing && m_grid == other.m_grid && m_offsets == other.m_offsets &&
           m_recordings == other.m_recordings && m_spans == other.m_spans;
}

} // namespace calltune
