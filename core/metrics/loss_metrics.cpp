#include "core/metrics/metric.h"

#include <Eigen/Core>

namespace calltune {
namespace {

using OddsArray = Eigen::Ref<const Eigen::ArrayXd>;

/// Sums `loss(odds, scale, isPresent)` over both kinds of cell. It gets the odds of the wrong answer, before they are
/// multiplied by `scale`: that way a curve pays for exponentials and divisions once, and not once a factor.
template <double (*loss)(const OddsArray&, double, bool)>
std::vector<Tally> tallyLosses(const ClassSample& sample, std::span<const Calibration> calibrations,
                               double /*threshold*/)
{
    constexpr double endless = std::numeric_limits<double>::infinity();
    constexpr std::size_t cached = 2048;
    const Calibration plain = calibrations.front().withFactor(1);
    const double unlistedPresent = sample.presentCount() - double(sample.present().size());
    const double unlistedAbsent = sample.absentCount() - double(sample.absent().size());
    const double unlisted = unlistedPresent * loss(Eigen::ArrayXd::Constant(1, endless), 1, true) +
                            unlistedAbsent * loss(Eigen::ArrayXd::Zero(1), 1, false);
    std::vector tallies(calibrations.size(), Tally{unlisted, sample.presentCount() + sample.absentCount()});

    Eigen::ArrayXd odds;
    for (const bool isPresent : {true, false}) {
        const std::vector<double>& scores = isPresent ? sample.present() : sample.absent();
        for (std::size_t first = 0; first < scores.size(); first += cached) {
            const Eigen::Map<const Eigen::ArrayXd> part(&scores[first],
                                                        Eigen::Index(std::min(cached, scores.size() - first)));
            if (sample.scale() == Scale::Logit)
                odds = (part * plain.slope()).min(700).max(-700).exp();
            else if (plain.slope() == 1)
                odds = part / (1 - part).max(0);
            else
                odds = (part / (1 - part).max(0)).pow(plain.slope());
            if (isPresent)
                odds = odds.abs().inverse();
            for (std::size_t index = 0; index < calibrations.size(); ++index) {
                const double factor = calibrations[index].factor();
                tallies[index].numerator += loss(odds, isPresent ? 1 / factor : factor, isPresent);
            }
        }
    }
    return tallies;
}

double logLossSum(const OddsArray& wrongOdds, double scale, bool isPresent)
{
    // The loss is log(1 + odds). Probabilities are held within [1e-15, 1 - 1e-15], so sixteen terms multiply without
    // overflow and share one logarithm.
    constexpr double held = 1e-15;
    const double most = isPresent ? 1 / held : 1 / (1 - (1 - held));
    const auto terms = (1 + wrongOdds * scale).min(most).max(1 + held);
    constexpr Eigen::Index batch = 16;
    const Eigen::Index whole = wrongOdds.size() / batch * batch;
    double sum = std::log(terms.tail(wrongOdds.size() - whole).prod());
    for (Eigen::Index first = 0; first < whole; first += batch)
        sum += std::log(terms.segment<batch>(first).prod());
    return sum;
}

double brierSum(const OddsArray& wrongOdds, double scale, bool /*isPresent*/)
{
    return (1 - (1 + wrongOdds * scale).inverse()).square().sum();
}

} // namespace

const Metric logLossMetric{"log-loss", "Log loss",
                           "The mean, over known cells, of minus the log of the probability given to the truth.",
                           Metric::LowerIsBetter, tallyLosses<logLossSum>};
const Metric brierMetric{"brier", "Brier score", "The mean squared error of the probabilities, over known cells.",
                         Metric::LowerIsBetter, tallyLosses<brierSum>};

} // namespace calltune
