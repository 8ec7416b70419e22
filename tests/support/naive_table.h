#pragma once

#include "core/table/score_table.h"

#include <QRandomGenerator>

namespace calltune::test {

/// A table as plain rows of probabilities, in which what a detection list leaves out is 0.
struct NaiveRow {
    QString recording;
    Span span;
    std::vector<double> chances;
};
using NaiveTable = std::vector<NaiveRow>;

inline NaiveTable naiveOf(const ScoreTable& table)
{
    NaiveTable naive;
    for (int row = 0; row < table.rows->count(); ++row) {
        const int recording = table.rows->recordingOf(row);
        naive.push_back({table.rows->recordings()[recording], table.rows->span(recording, row)});
        for (const ScoreColumn& column : table.columns)
            naive.back().chances.push_back(column.probabilityAt(row));
    }
    return naive;
}

/// Windows of 2 s, a second apart, in four recordings of which one has a single window.
inline RowsPtr randomRows(QRandomGenerator& random)
{
    std::vector<int> offsets{0, 1};
    for (int recording = 1; recording < 4; ++recording)
        offsets.push_back(offsets.back() + random.bounded(2, 12));
    return std::make_shared<Rows>(QStringList{"a", "b", "c", "d"}, offsets, Rows::Grid{2, 1});
}

/// Scores with many ties, and with probabilities of exactly 0 and 1.
inline ScoreTable randomTable(QRandomGenerator& random, const RowsPtr& rows, Scale scale, bool sparse)
{
    ScoreTable table{
        .rows = rows, .classes = {"owl", "nocall", "wren", "jay", "tit"}, .scale = scale, .sparse = sparse};
    for (qsizetype index = 0; index < table.classes.size(); ++index) {
        Column column{.sparse = sparse};
        for (int row = 0; row < rows->count(); ++row) {
            const double chance = random.bounded(2) == 0 ? random.bounded(5) / 4.0 : random.generateDouble();
            if (!sparse || (chance > 0 && random.bounded(3) == 0))
                column.append(row, scale == Scale::Logit ? logitOf(chance) : chance);
        }
        table.columns.push_back({share(std::move(column)), Calibration(scale)});
    }
    return table;
}

} // namespace calltune::test
