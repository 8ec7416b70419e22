#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/fit/fit_job.h"
#include "core/fit/priors.h"
#include "core/fit/probes.h"
#include "core/fit/recipe_edits.h"
#include "core/recipe/step_types.h"

namespace calltune {
namespace {

/// The scores that the factors will act on, and the way from prevalences to a result.
class UnlabelledFit
{
public:
    explicit UnlabelledFit(const FitJob& job)
        : m_job(job),
          m_recipe(job.request.normalize ? withStep(job.recipe, normalizeStep) : job.recipe),
          m_base(Pipeline(job.runs, m_recipe, job.task).base())
    {
    }

    const ScoreTable& base() const { return m_base; }

    FitResult byRule(PriorRule rule, const ClassValues& prevalences, const QString& source) const
    {
        const std::vector<double> means = columnMeans(m_base, m_job.task);
        return finish(prevalences, source, [&](int index, double prevalence) {
            return priorFactor(rule, prevalence, means[index], m_job.request.trainOdds);
        });
    }

    FitResult finish(const ClassValues& prevalences, const QString& source,
                     const std::function<double(int index, double prevalence)>& factorOf) const
    {
        std::vector<double> found(m_base.classCount());
        parallelFor(m_base.classCount(), [&](qint64 index) {
            m_job.task.check();
            if (const QString& name = m_base.classes[index]; prevalences.contains(name) && !m_job.isLocked(name))
                found[index] = factorOf(int(index), prevalences[name]);
        });

        FitResult result;
        ClassValues factors;
        QStringList unlisted;
        for (int index = 0; index < m_base.classCount(); ++index) {
            const QString& name = m_base.classes[index];
            if (prevalences.contains(name))
                result.prevalences.insert(name, prevalences[name]);
            else if (!m_job.isLocked(name) && !isNoCall(name))
                unlisted << name;
            if (found[index] > 0)
                factors.insert(name, found[index]);
        }
        if (result.prevalences.isEmpty())
            throw Error("No class of the scores has a prevalence. Give a table of them (--prevalence).");
        result.recipe = factors.isEmpty() ? m_job.recipe : withFactors(m_recipe, factors);
        result.summary = QString("Set %1 from %2, on the %3 set. Without full labels, the gain cannot be measured.")
                             .arg(counted(factors.size(), "factor"), source,
                                  m_job.workspace.exportSet() == Set::Target ? "target" : "tuning");
        if (!unlisted.isEmpty())
            result.notes << QString("No prevalence is given for %1, so nothing changes there: %2.")
                                .arg(counted(unlisted.size(), "class", "classes"), someOf(unlisted));
        return result;
    }

private:
    const FitJob& m_job;
    Recipe m_recipe;
    ScoreTable m_base;
};

template <PriorRule rule>
FitResult fitByPrior(const FitJob& job)
{
    return UnlabelledFit(job).byRule(rule, job.request.prevalences, "the given prevalences");
}

FitResult fitByMatching(const FitJob& job)
{
    const UnlabelledFit fit(job);
    return fit.finish(job.request.prevalences, "the given prevalences", [&](int index, double prevalence) {
        return matchingFactor(fit.base().columns[index], prevalence);
    });
}

FitResult fitByEstimate(const FitJob& job)
{
    const UnlabelledFit fit(job);
    const std::vector<double> estimates = estimatePrevalences(fit.base(), job.request.trainOdds, job.task);
    ClassValues prevalences;
    for (int index = 0; index < fit.base().classCount(); ++index) {
        if (!isNoCall(fit.base().classes[index]))
            prevalences.insert(fit.base().classes[index], estimates[index]);
    }
    return fit.byRule(PriorRule::Prior, prevalences, "prevalences that the scores suggest");
}

FitResult fitByProbes(const FitJob& job)
{
    const UnlabelledFit fit(job);
    QStringList classes = fit.base().classes;
    classes.removeIf(isNoCall);
    QStringList missing;
    std::vector<double> scores;
    for (const QString& name : std::as_const(classes)) {
        scores.push_back(job.request.probeScores.value(name));
        if (!job.request.probeScores.contains(name))
            missing << name;
    }
    if (!missing.isEmpty())
        throw Error(
            QString("Each probe's score depends on all prevalences, so every class needs one. None is given for %1.")
                .arg(someOf(missing)));

    // A leaderboard's few digits cannot tell a rare class from a missing one, and a factor of 0 would bury it.
    constexpr double leastResolved = 0.002;
    const std::vector<double> solved = prevalencesFromProbes(scores, job.task);
    ClassValues prevalences;
    for (qsizetype index = 0; index < classes.size(); ++index)
        prevalences.insert(classes[index], std::clamp(solved[index], leastResolved, 1 - leastResolved));
    return fit.byRule(PriorRule::Prior, prevalences, "the probes' scores");
}

constexpr QFlags<FitMethod::Trait> withoutLabels{FitMethod::NeedsEveryScore, FitMethod::SetsFactors};

} // namespace

const FitMethod priorMethod{
    "prior", "Prevalence against training",
    "Multiplies each species' odds by the odds of its prevalence, over the odds of presence in training.",
    withoutLabels | FitMethod::NeedsPrevalences | FitMethod::UsesTrainOdds, fitByPrior<PriorRule::Prior>};
const FitMethod priorOddsMethod{
    "prior-odds", "Prevalence by odds",
    "Multiplies each species' odds by the odds of its prevalence, over the odds of its mean score.",
    withoutLabels | FitMethod::NeedsPrevalences, fitByPrior<PriorRule::Odds>};
const FitMethod priorRatioMethod{"prior-ratio", "Prevalence by ratio",
                                 "Multiplies each species' odds by its prevalence, over its mean score.",
                                 withoutLabels | FitMethod::NeedsPrevalences, fitByPrior<PriorRule::Ratio>};
const FitMethod priorMatchMethod{"prior-match", "Match prevalence",
                                 "Finds the factors that make each species' mean score equal its prevalence.",
                                 withoutLabels | FitMethod::NeedsPrevalences, fitByMatching};
const FitMethod estimateMethod{
    "estimate", "Estimate from the scores",
    "Estimates each species' prevalence from its scores alone, for a model that was trained on balanced classes.",
    withoutLabels | FitMethod::UsesTrainOdds, fitByEstimate};
const FitMethod probeMethod{"probe", "Leaderboard probes",
                            "Solves for the prevalences from the LWLRAP of one probe submission a species.",
                            withoutLabels | FitMethod::NeedsProbeScores | FitMethod::UsesTrainOdds, fitByProbes};

} // namespace calltune
