#include "core/formats/row_placement.h"

#include "core/base/lists.h"

#include <numeric>

namespace calltune {
namespace {

qint64 milliseconds(double seconds)
{
    return std::llrint(seconds * 1000);
}

/// The spacing of windows of one length whose starts have `divisor` as their greatest common divisor.
qint64 hopOf(qint64 divisor, qint64 window)
{
    if (divisor % window == 0)
        return window;
    return divisor < window ? divisor : std::gcd(divisor, window);
}

class RowPlacer
{
public:
    RowPlacer(std::span<ScoreSheet> sheets, const PairedRecordings& paired)
        : m_sheets(sheets), m_paired(paired), m_recordingOf(paired.names.size(), -1)
    {
        for (ScoreSheet& source : sheets) {
            source.rows.assign(source.sheet().rowCount, -1);
            if (!source.isWide() || !source.rows.empty())
                std::ranges::copy_if(source.placed.recordings(), std::back_inserter(m_ids),
                                     [&](int id) { return paired.kept[id]; });
        }
        // By id, so that runs with the same recordings have the same rows in whatever order their files list them.
        sortDistinct(m_ids);
        for (const int id : m_ids) {
            m_recordingOf[id] = int(m_names.size());
            m_names << paired.names[id];
        }
    }

    const std::vector<int>& recordingIds() const { return m_ids; }

    RowsPtr wholeRecordings()
    {
        forEachRow([&](int id, Span, int& row) { row = m_recordingOf[id]; });
        return std::make_shared<Rows>(m_names);
    }

    RowsPtr listedWindows(Rows::Timing timing)
    {
        struct Place {
            int recording;
            Span span;
            int* row;

            auto key() const { return std::tie(recording, span.start, span.end); }
        };
        std::vector<Place> places;
        forEachRow([&](int id, Span span, int& row) {
            if (m_recordingOf[id] >= 0)
                places.push_back({m_recordingOf[id], span, &row});
        });
        if (!std::ranges::is_sorted(places, {}, &Place::key))
            std::ranges::sort(places, {}, &Place::key);
        std::vector<int> offsets(m_names.size() + 1);
        std::vector<Span> spans;
        for (std::size_t index = 0; index < places.size(); ++index) {
            if (index == 0 || places[index].key() != places[index - 1].key()) {
                spans.push_back(places[index].span);
                ++offsets[places[index].recording + 1];
            }
            *places[index].row = int(spans.size()) - 1;
        }
        std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
        return std::make_shared<Rows>(m_names, std::move(offsets), timing, std::move(spans));
    }

    /// Null if the detections lie on no grid. All of the list decides, so that leaving recordings out does not change
    /// the windows of the rest.
    RowsPtr grid(const ReadOptions& options)
    {
        qint64 window = 0;
        qint64 divisor = 0;
        std::vector<qint64> lastStart(m_paired.names.size(), -1);
        std::vector<qint64> lastEnd(m_paired.names.size());
        forEachRow([&](int id, Span span, int&) {
            const qint64 start = milliseconds(span.start);
            window = std::max(window, milliseconds(span.length()));
            lastStart[id] = std::max(lastStart[id], start);
            lastEnd[id] = std::max(lastEnd[id], milliseconds(span.end));
            if (divisor == 0 || start % divisor != 0)
                divisor = std::gcd(divisor, start);
        });
        constexpr double birdNetWindowSeconds = 3;
        if (std::ranges::max(lastStart) < 0)
            window = milliseconds(options.windowSeconds.value_or(birdNetWindowSeconds));
        if (window == 0)
            return {};
        const qint64 hop = options.hopSeconds ? milliseconds(*options.hopSeconds) : hopOf(divisor, window);
        constexpr int mostOverlap = 30;
        if (hop * mostOverlap < window || divisor % hop != 0)
            return {};

        // Only at a recording's end may windows be short.
        bool regular = true;
        forEachRow([&](int id, Span span, int&) {
            regular = regular && (milliseconds(span.length()) == window || milliseconds(span.end) == lastEnd[id]);
        });
        if (!regular)
            return {};

        std::vector<int> offsets{0};
        for (const int id : m_ids) {
            const qint64 end = std::max(milliseconds(m_paired.endSeconds[id]), lastEnd[id]);
            const qint64 last = std::max(lastStart[id], std::max<qint64>(0, end - window) + hop - 1) / hop;
            const qint64 total = offsets.back() + (end > 0 || lastStart[id] >= 0 ? last + 1 : 0);
            if (total > maxRows)
                throw Error(m_sheets.front().sheet().path,
                            QString("spans over %1. Open fewer recordings at once.").arg(counted(maxRows, "window")));
            offsets.push_back(int(total));
        }
        forEachRow([&](int id, Span span, int& row) {
            if (m_recordingOf[id] >= 0)
                row = offsets[m_recordingOf[id]] + int(milliseconds(span.start) / hop);
        });
        return std::make_shared<Rows>(m_names, std::move(offsets),
                                      Rows::Grid{double(window) / 1000, double(hop) / 1000});
    }

private:
    /// Calls `visit(id, span, tableRow)` for each row of the sheets that has a score.
    template <typename Visit>
    void forEachRow(const Visit& visit)
    {
        for (ScoreSheet& source : m_sheets) {
            for (int row = 0; row < source.sheet().rowCount; ++row) {
                if (source.counts(row))
                    visit(source.placed.recordingAt(row), source.placed.spanAt(row), source.rows[row]);
            }
        }
    }

    std::span<ScoreSheet> m_sheets;
    const PairedRecordings& m_paired;
    std::vector<int> m_ids;
    std::vector<int> m_recordingOf; ///< The table's recording for each id, or -1.
    QStringList m_names;
};

} // namespace

RowPlacement placeRows(std::span<ScoreSheet> sheets, const PairedRecordings& paired, const ReadOptions& options)
{
    RowPlacer placer(sheets, paired);
    const Rows::Timing timing = sheets.front().placed.timing();
    if (timing == Rows::Timing::Whole)
        return {placer.wholeRecordings(), placer.recordingIds()};
    const bool isList = !sheets.front().isWide();
    const RowsPtr grid = isList ? placer.grid(options) : nullptr;
    return {grid ? grid : placer.listedWindows(timing), placer.recordingIds(), isList && !grid};
}

} // namespace calltune
