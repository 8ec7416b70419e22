#include "core/base/text.h"
#include "core/recipe/step_types.h"
#include "core/tasks/regression/regression.h"
#include "core/tasks/rows/row_fits.h"

#include <QJsonArray>

#include <Eigen/Core>

namespace calltune::regression {
namespace {

Eigen::VectorXd predictedOn(std::span<const TrainingRow> rows, const ScoreTable& table, int index)
{
    return Eigen::VectorXd::NullaryExpr(
        std::ssize(rows), [&](Eigen::Index at) { return table.columns[index].data->values[rows[at].row]; });
}

Eigen::VectorXd truthOn(std::span<const TrainingRow> rows, const Truth& truth, int index)
{
    return Eigen::VectorXd::NullaryExpr(
        std::ssize(rows), [&](Eigen::Index at) { return truth.classes()[index].values[rows[at].scoredRow]; });
}

double toSixDigits(double value)
{
    return roundedToDigits(value, 6);
}

FitResult fitLines(const FitJob& job)
{
    const Recipe withLines = regressionTask.withStep(job.recipe, affineStep);
    const ScoreTable before =
        Pipeline(job.runs, {.steps = withLines.steps.first(withLines.lastStep(affineStep))}, job.task).output();
    return fitOnRows(job, "the scales and offsets", [&](const Analysis& analysis, std::span<const TrainingRow> rows) {
        QJsonObject scales = settingOf(job.recipe, affineStep, "scales").toObject();
        QJsonObject offsets = settingOf(job.recipe, affineStep, "offsets").toObject();
        for (int index = 0; index < before.classCount(); ++index) {
            if (job.isLocked(before.classes[index]))
                continue;
            const Eigen::VectorXd x = predictedOn(rows, before, index);
            const Eigen::VectorXd y = truthOn(rows, analysis.truth(), index);
            const Eigen::VectorXd centred = x.array() - x.mean();
            const double scale = x.maxCoeff() > x.minCoeff() ? tidyNumber(centred.dot(y) / centred.squaredNorm()) : 1;
            scales[before.classes[index]] = scale;
            offsets[before.classes[index]] = toSixDigits(y.mean() - scale * x.mean());
        }
        return regressionTask.withStep(job.recipe, affineStep, {{"scales", scales}, {"offsets", offsets}});
    });
}

/// The shares, none below 0, that make w'Gw least: weight moves between two runs at a time.
Eigen::VectorXd leastSquaresShares(const Eigen::MatrixXd& products)
{
    constexpr int sweepCount = 100;
    Eigen::VectorXd shares = Eigen::VectorXd::Constant(products.rows(), 1 / double(products.rows()));
    for (int sweep = 0; sweep < sweepCount; ++sweep) {
        for (Eigen::Index to = 0; to < shares.size(); ++to) {
            for (Eigen::Index from = 0; from < to; ++from) {
                const double curvature = products(to, to) + products(from, from) - 2 * products(to, from);
                if (curvature <= 1e-12 * products(to, to))
                    continue;
                const double moved = std::clamp((products.col(from) - products.col(to)).dot(shares) / curvature,
                                                -shares[to], shares[from]);
                shares[to] += moved;
                shares[from] -= moved;
            }
        }
    }
    return shares;
}

Eigen::VectorXd allToTheBest(const Eigen::MatrixXd& products)
{
    Eigen::Index best = 0;
    products.diagonal().minCoeff(&best);
    return Eigen::VectorXd::Unit(products.rows(), best);
}

/// `sharesOf` gets the products of the runs' errors on one target, after any scale and offset.
FitResult fitSharesByTarget(const FitJob& job, const QString& what, Eigen::VectorXd (*sharesOf)(const Eigen::MatrixXd&))
{
    Recipe lines = job.recipe;
    lines.steps.removeIf([](const Step& step) { return step.type != &affineStep; });
    std::vector<ScoreTable> runs;
    runs.reserve(job.runs.size());
    for (const ScoreTable& run : job.runs)
        runs.push_back(Pipeline({run}, lines, job.task).output());
    return fitOnRows(job, what, [&](const Analysis& analysis, std::span<const TrainingRow> rows) {
        QJsonObject weights;
        for (int index = 0; index < analysis.table().classCount(); ++index) {
            Eigen::MatrixXd errors(rows.size(), runs.size());
            for (Eigen::Index run = 0; run < errors.cols(); ++run)
                errors.col(run) = predictedOn(rows, runs[run], index) - truthOn(rows, analysis.truth(), index);
            QJsonArray shares;
            for (const double each : sharesOf(errors.transpose().lazyProduct(errors)))
                shares << std::round(each * 1000) / 1000;
            weights[analysis.table().classes[index]] = shares;
        }
        return regressionTask.withStep(job.recipe, blendStep, {{"method", QJsonValue()}, {"weights", weights}});
    });
}

FitResult fitWeights(const FitJob& job)
{
    return job.request.byClass ? fitSharesByTarget(job, "the blend's weights by target", leastSquaresShares)
                               : blendMethod.run(job);
}

FitResult fitBounds(const FitJob& job)
{
    return fitOnRows(job, "the bounds", [&](const Analysis& analysis, std::span<const TrainingRow> rows) {
        double lowest = mostFinite;
        double highest = -mostFinite;
        for (int index = 0; index < analysis.table().classCount(); ++index) {
            const Eigen::VectorXd truth = truthOn(rows, analysis.truth(), index);
            lowest = std::min(lowest, truth.minCoeff());
            highest = std::max(highest, truth.maxCoeff());
        }
        return regressionTask.withStep(job.recipe, clipStep, {{"min", lowest}, {"max", highest}});
    });
}

} // namespace

const FitMethod tuneFit{
    "tune", "Auto-tune",
    "Finds each target's scale and offset by least squares, and keeps them only if they gain on rows "
    "that the fit has not seen.",
    onHeldOutRows | FitMethod::SetsFactors, fitLines};
const FitMethod blendFit{"blend", "Blend weights", "Finds each run's weight in the blend, overall or for each target.",
                         onHeldOutRuns, fitWeights};
const FitMethod bestRunFit{"best-run", "Best run for each target",
                           "Takes each target from the one run that is best at it, even where their mean does better.",
                           onHeldOutRuns | FitMethod::IsAChoice, [](const FitJob& job) {
                               return fitSharesByTarget(job, "the best run for each target", allToTheBest);
                           }};
const FitMethod clipFit{"clip", "Clip", "Bounds the values by the lowest and the highest true one.", onHeldOutRows,
                        fitBounds};

} // namespace calltune::regression
