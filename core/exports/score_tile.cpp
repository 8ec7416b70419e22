#include "core/exports/score_tile.h"

#include "core/table/scores_simd.h"

namespace calltune {

ScoreTile::ScoreTile(std::span<const ScoreColumn> columns, std::span<const int> rows, Scale scale)
    : m_width(columns.size()), m_scores(rows.size() * m_width)
{
    std::vector<double> scores(rows.size());
    for (std::size_t index = 0; index < m_width; ++index) {
        const ScoreColumn& column = columns[index];
        if (column.data->sparse)
            std::ranges::transform(rows, scores.begin(), [&](int row) { return column.scoreAt(row); });
        else
            std::ranges::transform(rows, scores.begin(),
                                   [&](int row) { return row < 0 ? 0 : column.data->values[row]; });
        if (scale == Scale::Probability)
            simd::toProbabilities(column.calibration, scores);
        else
            std::ranges::transform(scores, scores.begin(),
                                   [&](double score) { return column.calibration.logit(score); });
        for (std::size_t at = 0; at < rows.size(); ++at)
            m_scores[at * m_width + index] = scores[at];
    }
}

std::vector<ColumnRun> columnRuns(qsizetype columnCount, const std::function<bool(int)>& holdsScores)
{
    std::vector<ColumnRun> runs;
    int scores = 0;
    for (int position = 0; position < columnCount; ++position) {
        const bool holds = holdsScores(position);
        if (!holds || runs.empty() || runs.back().scoreCount == 0)
            runs.push_back({position, scores, 0});
        runs.back().scoreCount += int(holds);
        scores += int(holds);
    }
    return runs;
}

} // namespace calltune
