#include "core/recipe/groups.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

Stage bindRecordingWeight(const Step& step, const ScoreTable& table)
{
    const auto apply = [rows = table.rows, scale = table.scale, k = step["k"].toInt(),
                        power = step.number("power")](const ColumnPtr& column, int) {
        std::vector<double> scratch;
        return changeByRecording(*column, *rows, [&](std::span<double> scores, int rowCount) {
            scratch.assign(scores.begin(), scores.end());
            const Chance weight = meanOfHighest(scratch, rowCount, k, scale).power(power);
            for (double& score : scores)
                score = (Chance::of(score, scale) * weight).score(scale);
        });
    };
    return {table.rows, table.scale, apply};
}

} // namespace

const StepType recordingWeightStep{
    "recording-weight",
    "Recording weight",
    "Multiplies a species' scores by a power of the mean of its k highest in the recording, which damps lone hits.",
    {{"k", "Highest k", Field::Kind::Count, 1, 1, 1e6}, {"power", "Power", Field::Kind::Number, 1, 0, 100}},
    bindRecordingWeight};

} // namespace calltune
