#include "core/table/score_table.h"

#include "core/table/scores_simd.h"

namespace calltune {

ColumnPtr ScoreColumn::calibrated() const
{
    if (calibration.isIdentity())
        return data;
    Column column = *data;
    if (calibration.scale() == Scale::Probability)
        simd::toProbabilities(calibration, column.values);
    else
        std::ranges::transform(column.values, column.values.begin(),
                               [&](double score) { return calibration.calibrated(score); });
    return share(std::move(column));
}

qint64 ScoreTable::cellCount() const
{
    qint64 count = 0;
    for (const ScoreColumn& column : columns)
        count += column.data->size();
    return count;
}

bool isNoCall(const QString& name)
{
    return name.compare(u"nocall", Qt::CaseInsensitive) == 0;
}

} // namespace calltune
