#pragma once

#include "core/metrics/truth.h"

namespace calltune {

/// One class's known cells against the threshold.
struct Confusion {
    double hits = 0;
    double falseAlarms = 0;
    double misses = 0;
    double rejections = 0;
    /// How many more of each the sampled ones stand for. Only precision counts these, since no miss is ever sampled.
    double unheardHits = 0;
    double unheardFalseAlarms = 0;

    double present() const { return hits + misses; }
    double absent() const { return falseAlarms + rejections; }
};

/// The cells of one class that share a score with a present one.
struct ScoreLevel {
    double score;
    double present;
    double absentEqual;
    double absentAbove;
};

/// One class's stored scores in its present and its absent cells. Most metrics need nothing else.
class ClassSample
{
public:
    /// `column` is on the scored rows.
    ClassSample(const Truth& truth, int classIndex, const ScoreColumn& column);
    /// Some of a class's cells. The counts include those with no score.
    ClassSample(std::vector<double> present, std::vector<double> absent, double presentCount, double absentCount,
                Scale scale)
        : m_present(std::move(present)),
          m_absent(std::move(absent)),
          m_presentCount(presentCount),
          m_absentCount(absentCount),
          m_scale(scale)
    {
    }
    /// Weighted cells, for a metric of order alone.
    ClassSample(std::vector<ScoreLevel> levels, double presentCount, double absentCount, Scale scale)
        : m_presentCount(presentCount), m_absentCount(absentCount), m_scale(scale), m_levels(std::move(levels))
    {
    }

    const std::vector<double>& present() const { return m_present; }
    const std::vector<double>& absent() const { return m_absent; }
    /// Counting the cells that a detection list leaves out, which are not in the lists above.
    double presentCount() const { return m_presentCount; }
    double absentCount() const { return m_absentCount; }
    Scale scale() const { return m_scale; }

    /// One for each calibration. They differ only in their factors, which ascend.
    std::vector<Confusion> confusions(std::span<const Calibration> calibrations, double threshold) const;

    /// By descending score. There is always one for a probability of 1 and one for 0, even with no present cell.
    /// Computed on the first call, which must not race with another.
    const std::vector<ScoreLevel>& levels() const;
    /// To use their memory again.
    std::vector<ScoreLevel> takeLevels() && { return std::move(m_levels); }

private:
    struct SampledCell {
        double score;
        double weight;
        bool isPresent;
    };

    std::vector<double> m_present;
    std::vector<double> m_absent;
    std::vector<SampledCell> m_sampled;
    double m_presentCount;
    double m_absentCount;
    Scale m_scale;
    mutable std::vector<ScoreLevel> m_levels;
};

/// The stored score of a certain presence.
inline double certainScore(Scale scale)
{
    return scale == Scale::Logit ? std::numeric_limits<double>::infinity() : 1;
}

/// Each calibration's cut. They descend, as the factors ascend.
std::vector<double> cutsOf(std::span<const Calibration> calibrations, double threshold);

/// The first of the descending `cuts` that `score` reaches, or their count.
int firstCutReached(std::span<const double> cuts, double score);

} // namespace calltune
