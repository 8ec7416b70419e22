#pragma once

#include "core/metrics/evaluation.h"
#include "core/recipe/pipeline.h"

namespace calltune {

/// A recipe on the runs of one set, with its metrics where there are labels. The sliders and the command line both
/// work through this. A copy is independent.
class Analysis
{
public:
    /// Takes from `earlier`, which must have had the same labels, whatever the two have in common.
    Analysis(std::vector<ScoreTable> runs, const Labels& labels, const Recipe& recipe, const Task& task = {},
             const Analysis* earlier = nullptr, Pipeline::Use use = Pipeline::Use::Live);

    const Pipeline& pipeline() const { return m_pipeline; }
    const ScoreTable& table() const { return m_pipeline.output(); }
    double threshold() const { return m_threshold; }
    const Truth& truth() const { return *m_truth; }
    const std::shared_ptr<const Truth>& sharedTruth() const { return m_truth; }
    /// Whether any row has labels.
    bool isLabelled() const { return m_truth->rowCount() > 0; }
    /// Throws Error if none has, naming some recordings of the scores and of these labels.
    void requireLabelled(const Labels& labels) const;

    /// Computes these metrics, and from now on keeps them current.
    void measure(const MetricList& metrics, const Task& task = {});
    /// Only after `measure`.
    const Evaluation& evaluation() const { return *m_evaluation; }
    void rememberCurves() { m_evaluation->rememberCurves(); }
    bool isMeasuring(const Metric& metric) const { return m_evaluation && m_evaluation->holds(metric); }

    double factor(int classIndex) const { return m_pipeline.base().columns[classIndex].calibration.factor(); }
    void setFactor(int classIndex, double factor);
    bool factorsCanMove(const Metric& metric) const;

    /// A measured metric with each of these ascending factors on the class. One sweep, unless steps follow the sliders.
    std::vector<double> curve(const Metric& metric, int classIndex, std::span<const double> factors,
                              const Task& task = {}) const;

    /// Likewise with no copy: it tries the factors on this analysis, and then puts the class's own back.
    std::vector<double> curveInPlace(const Metric& metric, int classIndex, std::span<const double> factors,
                                     const Task& task = {});

    /// A copy that keeps only this measured metric current.
    Analysis only(const Metric& metric) const;

    /// A copy with other labels, such as those of some recordings. It is not measured.
    Analysis withLabels(const Labels& labels) const;

private:
    Analysis(const Analysis& other, std::shared_ptr<const Truth> truth);
    Analysis(const Analysis& other, Evaluation evaluation);

    Pipeline m_pipeline;
    double m_threshold;
    std::shared_ptr<const Truth> m_truth;
    std::optional<Evaluation> m_evaluation;
};

} // namespace calltune
