#include "core/base/error.h"
#include "core/base/text.h"
#include "core/recipe/groups.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

/// The rows that come out of pooling, and the rows that go into each.
struct Pools {
    RowsPtr rows;
    std::vector<RowRange> groups;
    /// Windows of mixed lengths are not ordered by their centres, so a group's range may hold strangers.
    bool hasStrangers = false;
};

bool holdsCentre(Span window, Span row)
{
    return window.contains(row.centre() + timeTolerance);
}

/// A recording with no rows has no scores to pool, except in a detection list, where it is silent.
Pools poolsOfRecordings(const Rows& rows, bool keepsEmpty)
{
    Pools pools;
    QStringList names;
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        if (keepsEmpty || rows.of(recording).size() > 0) {
            names << rows.recordings()[recording];
            pools.groups.push_back(rows.of(recording));
        }
    }
    pools.rows = std::make_shared<Rows>(names);
    return pools;
}

Pools poolsOfWindows(const Rows& rows, Rows::Grid grid)
{
    Pools pools;
    std::vector<int> offsets{0};
    std::vector<Span> spans;
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        const RowRange all = rows.of(recording);
        std::vector<double> centres;
        for (int row = all.begin; row < all.end; ++row)
            centres.push_back(rows.span(recording, row).centre() + timeTolerance);
        const bool ordered = std::ranges::is_sorted(centres);
        pools.hasStrangers = pools.hasStrangers || !ordered;
        std::ranges::sort(centres);

        for (int index = 0; !centres.empty() && grid.span(index).start <= centres.back(); ++index) {
            const Span span = grid.span(index);
            const auto first = std::ranges::lower_bound(centres, span.start);
            const auto last = std::ranges::lower_bound(centres, span.end);
            if (first == last) {
                index = std::max(index, int((*first - grid.windowSeconds) / grid.hopSeconds) - 1);
                continue;
            }
            spans.push_back(span);
            pools.groups.push_back(
                ordered ? RowRange{all.begin + int(first - centres.begin()), all.begin + int(last - centres.begin())}
                        : rows.near(recording, span));
        }
        offsets.push_back(int(spans.size()));
    }
    pools.rows = std::make_shared<Rows>(rows.recordings(), std::move(offsets), Rows::Timing::Timed, std::move(spans));
    return pools;
}

double logSumExp(std::span<const double> scores, double temperature, Scale scale)
{
    const Calibration plain(scale);
    const double pivot = plain.logit(temperature > 0 ? std::ranges::max(scores) : std::ranges::min(scores));
    double sum = 0;
    for (const double score : scores)
        sum += std::exp(temperature * (plain.logit(score) - pivot));
    return std::isinf(pivot) ? pivot : pivot + std::log(sum / double(scores.size())) / temperature;
}

Stage bindPool(const Step& step, const ScoreTable& table)
{
    const QString method = step["method"].toString();
    const double temperature = step.number("temperature");
    if (method == "lse")
        requireDense(table, "Pooling by log-sum-exp");
    if (method == "lse" && temperature == 0)
        throw Error("The temperature of log-sum-exp pooling cannot be 0.");
    if (table.rows->timing() == Rows::Timing::Whole)
        return Stage::identity(table);

    const bool intoWindows = step["window"].isDouble();
    const Rows::Grid grid{step.number("window"), step["hop"].toDouble(step.number("window"))};
    constexpr double mostOverlap = 100;
    if (intoWindows)
        requireTimes(table, "Pooling into windows");
    if (intoWindows && grid.windowSeconds > mostOverlap * grid.hopSeconds)
        throw Error(QString("A pooling window may be at most %1 times its hop.").arg(mostOverlap));
    const auto pools = std::make_shared<const Pools>(intoWindows ? poolsOfWindows(*table.rows, grid)
                                                                 : poolsOfRecordings(*table.rows, table.sparse));

    const int k = method == "top-k" ? step["k"].toInt() : std::numeric_limits<int>::max();
    const bool isMax = method == "max";
    const bool isLse = method == "lse";
    const auto apply = [=, rows = table.rows, scale = table.scale](const ColumnPtr& column, int) {
        std::vector<double> scores;
        return reduceGroups(*column, pools->groups, lowestScore(scale), [&](int index, RowRange positions) {
            int rowCount = pools->groups[index].size();
            scores.assign(column->values.begin() + positions.begin, column->values.begin() + positions.end);
            if (pools->hasStrangers) {
                const int recording = pools->rows->recordingOf(index);
                scores.clear();
                for (int row = pools->groups[index].begin; row < pools->groups[index].end; ++row) {
                    if (holdsCentre(pools->rows->span(recording, index), rows->span(recording, row)))
                        scores.push_back(column->at(row, lowestScore(scale)));
                }
                rowCount = int(scores.size());
            }
            if (isMax)
                return std::ranges::max(scores);
            return isLse ? logSumExp(scores, temperature, scale)
                         : meanOfHighest(scores, rowCount, k, scale).score(scale);
        });
    };
    return {pools->rows, isLse ? Scale::Logit : table.scale, apply, isMax || isLse, isMax};
}

} // namespace

const StepType poolStep{"pool",
                        "Pool",
                        "Joins frames into windows from time 0, or into whole recordings when no window is given.",
                        {{"method", "Method", Field::Kind::Choice, "max", 0, 0, {"max", "mean", "top-k", "lse"}},
                         {"window", "Window (s)", Field::Kind::Number, QJsonValue::Undefined, 0.01, 1e7},
                         {"hop", "Hop (s)", Field::Kind::Number, QJsonValue::Undefined, 0.01, 1e7},
                         {.name = "temperature",
                          .title = "Temperature",
                          .kind = Field::Kind::Number,
                          .fallback = 5,
                          .lowest = -1000,
                          .highest = 1000,
                          .methods = {"lse"}},
                         {.name = "k",
                          .title = "Highest k",
                          .kind = Field::Kind::Count,
                          .fallback = 2,
                          .lowest = 1,
                          .highest = 1e6,
                          .methods = {"top-k"}}},
                        bindPool,
                        true};

} // namespace calltune
