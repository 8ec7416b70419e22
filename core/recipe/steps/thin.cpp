#include "core/recipe/groups.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

Stage bindThin(const Step& step, const ScoreTable& table)
{
    const Rows& rows = *table.rows;
    if (rows.timing() == Rows::Timing::Whole)
        return Stage::identity(table);
    requireTimes(table, "Thinning");

    constexpr double slackSeconds = 1e-6;
    const double hop = step.number("hop");
    const auto kept = std::make_shared<std::vector<RowRange>>();
    std::vector<int> offsets{0};
    std::vector<Span> spans;
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        for (int row = rows.of(recording).begin; row < rows.of(recording).end; ++row) {
            if (const Span span = rows.span(recording, row); std::abs(std::remainder(span.start, hop)) < slackSeconds) {
                kept->push_back({row, row + 1});
                spans.push_back(span);
            }
        }
        offsets.push_back(int(spans.size()));
    }
    const auto apply = [kept, scale = table.scale](const ColumnPtr& column, int) {
        return reduceGroups(*column, *kept, lowestScore(scale),
                            [&](int, RowRange one) { return column->values[one.begin]; });
    };
    return {std::make_shared<Rows>(rows.recordings(), std::move(offsets), Rows::Timing::Timed, std::move(spans)),
            table.scale, apply, true, true};
}

} // namespace

const StepType thinStep{"thin",
                        "Thin",
                        "Keeps the windows that start on a multiple of the hop.",
                        {{.name = "hop",
                          .title = "Hop (s)",
                          .kind = Field::Kind::Number,
                          .fallback = 5,
                          .lowest = 0.001,
                          .highest = 1e7,
                          .required = true}},
                        bindThin,
                        true};

} // namespace calltune
