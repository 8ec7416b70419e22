#include "core/fit/score_histograms.h"

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/fit/known_cells.h"

namespace calltune {
namespace {

constexpr int binsPerLogit = 32;
constexpr int widestLogit = 40;
constexpr int codesPerSite = 2 * (2 * widestLogit * binsPerLogit + 1);

/// Empties the counts at the `touched` keys into a histogram.
ScoreHistogram drainCounts(std::vector<int>& counts, std::vector<int>& touched)
{
    std::ranges::sort(touched);
    ScoreHistogram bins;
    for (const int key : touched) {
        const int first = key - key % 2;
        if (const int bin = first % codesPerSite / 2; counts[key] > 0)
            bins.push_back({key / codesPerSite, double(bin) / binsPerLogit - widestLogit,
                            double(std::exchange(counts[first + 1], 0)), double(std::exchange(counts[first], 0))});
    }
    touched.clear();
    return bins;
}

} // namespace

BinnedScores::BinnedScores(Scored scored, const Task& task)
    : m_scored(std::move(scored)), m_codes(m_scored.columns.size())
{
    parallelFor(std::ssize(m_codes), [&](qint64 index) {
        task.check();
        const ColumnPtr& column = m_scored.columns[index].data;
        const Calibration calibration = m_scored.columns[index].calibration;
        std::vector<qint16>& codes = m_codes[index];
        requireMemory(double(column->size()) * sizeof(qint16), "The fit");
        codes.assign(column->size(), -1);
        int position = 0;
        forEachKnownCell(*m_scored.truth, int(index), *column, [&](int row, double score, bool isPresent) {
            while (column->rowAt(position) < row)
                ++position;
            if (const double logit = calibration.logit(score); std::isfinite(logit)) {
                const double bin = (std::clamp<double>(logit, -widestLogit, widestLogit) + widestLogit) * binsPerLogit;
                codes[position] = qint16(2 * (int(2 * bin + 1) / 2) + int(isPresent));
            }
        });
        // From here on only a detection list's rows are needed, and a dense table need not be kept alive.
        if (!column->sparse)
            m_scored.columns[index].data = share({});
    });
}

std::vector<ScoreHistogram> BinnedScores::histograms(std::span<const int> siteOfRecording, const Task& task) const
{
    const std::vector<int> siteOfRow = m_scored.truth->byRow(siteOfRecording);
    const int siteCount = std::ranges::max(siteOfRecording) + 1;
    std::vector<ScoreHistogram> all(m_codes.size());
    parallelFor(workerCount(), [&](qint64 worker) {
        std::vector<int> counts(std::size_t(siteCount) * codesPerSite);
        std::vector<int> touched;
        for (qint64 index = worker; index < std::ssize(all); index += workerCount()) {
            task.check();
            const Column& column = *m_scored.columns[index].data;
            const std::vector<qint16>& codes = m_codes[index];
            for (int position = 0; position < std::ssize(codes); ++position) {
                const int site = siteOfRow[column.rowAt(position)];
                if (const int key = site * codesPerSite + codes[position];
                    site >= 0 && codes[position] >= 0 && counts[key]++ == 0)
                    touched.push_back(key);
            }
            all[index] = drainCounts(counts, touched);
        }
    });
    return all;
}

} // namespace calltune
