#include "app/gui/panels/pixel_rows.h"

#include "core/base/search.h"

namespace calltune {

PixelRows::PixelRows(RowsPtr rows, int recording, Span span, int columns)
    : m_rows(std::move(rows)), m_recording(recording), m_span(span)
{
    const RowRange all = m_rows->near(recording, span);
    const auto windowOf = [&](int row) { return m_rows->span(recording, row); };
    const auto secondsAt = [&](double x) { return span.start + span.length() * x / columns; };
    const auto firstFrom = [&](double seconds) {
        return all.begin +
               firstReached(all.size(), [&](int index) { return windowOf(all.begin + index).centre() >= seconds; });
    };
    for (int x = 0, next = firstFrom(span.start); x < columns; ++x) {
        const int first = std::exchange(next, firstFrom(secondsAt(x + 1)));
        RowRange& range = m_ranges.emplace_back(RowRange{first, std::max(first, next)});
        if (range.size() > 0)
            continue;
        const double centre = secondsAt(x + 0.5);
        double least = std::numeric_limits<double>::infinity();
        for (int row = std::max(all.begin, first - 1); row < std::min(all.end, first + 1); ++row) {
            if (const Span window = windowOf(row);
                window.contains(centre) && std::abs(window.centre() - centre) <= least) {
                least = std::abs(window.centre() - centre);
                range = {row, row + 1};
            }
        }
    }
}

bool PixelRows::isFor(const RowsPtr& rows, int recording, Span span, int columns) const
{
    return rows == m_rows && recording == m_recording && span == m_span && columns == std::ssize(m_ranges);
}

void PixelRows::raise(std::span<float> highest, const ScoreColumn& column) const
{
    const double* scores = column.data->values.data();
    const Calibration calibration = column.calibration;
    for (std::size_t x = 0; x < highest.size(); ++x) {
        const auto [begin, end] = m_ranges[x];
        if (begin == end)
            continue;
        double peak = scores[begin];
        for (int row = begin + 1; row < end; ++row)
            peak = std::max(peak, scores[row]);
        highest[x] = std::max(highest[x], float(calibration.probability(peak)));
    }
}

} // namespace calltune
