#include "core/table/score_table.h"

namespace calltune {

ColumnPtr ScoreColumn::calibrated() const
{
    if (calibration.isIdentity())
        return data;
    Column column = *data;
    for (double& value : column.values)
        value = calibration.calibrated(value);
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
