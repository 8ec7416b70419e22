#include "widgets/timeline/lane_model.h"

#include "widgets/timeline/trace_columns.h"

namespace calltune {

void LaneModel::raiseToPeaks(std::span<float> highest, int position, Span range) const
{
    raiseColumns(highest, trace(position, Stage::Calibrated, range), range);
}

} // namespace calltune
