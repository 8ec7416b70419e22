#include "core/recipe/step_types.h"
#include "core/tasks/multiclass/multiclass.h"
#include "core/tasks/rows/row_fits.h"

namespace calltune::multiclass {
namespace {

Recipe withTemperature(const Recipe& recipe, double temperature)
{
    return withSetting(multiClassTask, recipe, temperatureStep, "value", temperature == 1 ? QJsonValue() : temperature);
}

Recipe withClassFactors(const Recipe& recipe, const QJsonObject& factors)
{
    return withSetting(multiClassTask, recipe, oddsStep, "factors", factors.isEmpty() ? QJsonValue() : factors);
}

/// The likeliest temperature and factors on some rows, each improved in turn.
class LikeliestSettings
{
public:
    LikeliestSettings(const FitJob& job, const Analysis& analysis, std::span<const TrainingRow> rows)
        : m_job(job), m_analysis(analysis), m_rows(rows), m_truth(trueClasses(analysis.truth())), m_recipe(job.recipe)
    {
    }

    Recipe run()
    {
        constexpr int roundCount = 3;
        constexpr int scalingsPerRound = 4;
        for (int round = 0; round < roundCount; ++round) {
            // A temperature moves every class, so a lock holds it still.
            if (m_job.request.locked.isEmpty())
                findTemperature();
            for (int scaling = 0; scaling < scalingsPerRound; ++scaling)
                scaleFactors();
        }
        return m_recipe;
    }

private:
    ScoreTable outputOf(const Recipe& recipe) const
    {
        return applyRenormalize({}, Pipeline(m_job.runs, recipe, m_job.task.quiet(), &m_analysis.pipeline()).output());
    }

    void findTemperature()
    {
        const auto recipeAt = [&](const SearchPoint& point) {
            return withTemperature(m_recipe, tidyNumber(std::exp2(point[0] / 16.0)));
        };
        m_recipe = recipeAt(searchLattice({{-48, 64, 16, 0}}, [&](const SearchPoint& point) {
            const ScoreTable table = outputOf(recipeAt(point));
            double likelihood = 0;
            for (const auto [row, scoredRow] : m_rows)
                likelihood += std::log(std::max(1e-15, table.columns[m_truth[scoredRow]].data->values[row]));
            return likelihood;
        }));
    }

    /// Brings each class's expected count toward its true one. Imagined rows that are as the model says hold a rare
    /// class near 1.
    void scaleFactors()
    {
        constexpr double imaginedRows = 3;
        const ScoreTable table = outputOf(m_recipe);
        std::vector counts(table.classCount(), imaginedRows);
        for (const TrainingRow& each : m_rows)
            ++counts[m_truth[each.scoredRow]];
        QJsonObject factors = m_recipe.factors();
        for (int index = 0; index < table.classCount(); ++index) {
            const QString& name = table.classes[index];
            const double factor = factors.value(name).toDouble(1);
            double expected = imaginedRows * factor;
            for (const TrainingRow& each : m_rows)
                expected += table.columns[index].data->values[each.row];
            if (!m_job.isLocked(name))
                factors[name] = tidyNumber(factor * counts[index] / expected);
        }
        m_recipe = withClassFactors(m_recipe, factors);
    }

    const FitJob& m_job;
    const Analysis& m_analysis;
    std::span<const TrainingRow> m_rows;
    std::vector<int> m_truth;
    Recipe m_recipe;
};

FitResult fitFactors(const FitJob& job)
{
    return fitOnRows(job, job.request.locked.isEmpty() ? "the temperature and the factors" : "the factors",
                     [&](const Analysis& analysis, std::span<const TrainingRow> rows) {
                         return LikeliestSettings(job, analysis, rows).run();
                     });
}

FitResult fitTemperature(const FitJob& job)
{
    return fitRowsOnLattice(job, "the temperature", {{-96, 128, 16, 0}}, [&](const SearchPoint& point) {
        return withTemperature(job.recipe, tidyNumber(std::exp2(point[0] / 32.0)));
    });
}

FitResult fitMargin(const FitJob& job)
{
    // The margin is 10^(-n / 8), or none.
    constexpr int none = 56;
    return fitRowsOnLattice(job, "the clip", {{4, none, 4, none}}, [&](const SearchPoint& point) {
        return withMargin(job.recipe, point[0] == none ? 0 : tidyNumber(std::pow(10, -point[0] / 8.0)));
    });
}

} // namespace

const FitMethod tuneFit{"tune", "Auto-tune",
                        "Finds the temperature and each class's factor, and keeps them only if they gain on rows that "
                        "the fit has not seen.",
                        onHeldOutRows | FitMethod::SetsFactors, fitFactors};
const FitMethod temperatureFit{"temperature", "Temperature", "Finds how far to soften or sharpen every row.",
                               onHeldOutRows, fitTemperature};
const FitMethod clipFit{"clip", "Clip", "Finds the bounds that cap the cost of confident mistakes.", onHeldOutRows,
                        fitMargin};
const FitMethod blendFit{"blend", "Blend weights", "Finds each run's weight in the blend, overall or for each class.",
                         onHeldOutRuns, [](const FitJob& job) { return blendMethod.run(job); }};

} // namespace calltune::multiclass
