#pragma once

#include "core/workspace/verdicts.h"

namespace calltune {

/// Where the bands of raw scores meet. They are the same for every sample, so that samples add up.
constexpr std::array<double, 14> scoreBandEdges{0, 0.001, 0.01, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99, 1};

struct SampleRequest {
    static constexpr int mostClips = 10'000;

    QString className;
    /// Clips that have a sampled verdict already count toward it.
    int count = 96;
    /// The bands that lie between these two are sampled.
    double lowest = 0.1;
    double highest = 1;
    quint64 seed = 1;

    bool operator==(const SampleRequest&) const = default;
};

/// One class's windows, drawn at random and evenly across the bands of scores. Immutable, and cheap to copy but for
/// the clips.
///
/// The bands take turns, so any first part of the clips is an even sample too, and a larger count only adds clips at
/// the end. Each window's place in its band depends only on the seed, its recording's name and its start.
class ReviewSample
{
public:
    /// `raw` holds the class. Where any of its recordings has audio, only those are sampled. Throws Error if its rows
    /// have no times.
    ReviewSample(const ScoreTable& raw, const Workspace& workspace, const SampleRequest& request,
                 const Task& task = {});

    /// With all that have a sampled verdict in these bands.
    const std::vector<ReviewClip>& clips() const { return m_clips; }
    /// How many windows the clips were drawn from.
    qint64 population() const { return m_population; }
    /// How many recordings were passed over, for want of audio.
    int silentRecordingCount() const { return int(std::ranges::count(m_isAudible, false)); }

    /// Gives some of the clips a verdict, and brings up to date the chances of the class's other `verdicts`.
    ///
    /// A chance is the share of its band that has a verdict of right or wrong, so it holds wherever the listener stops
    /// and across samples. Verdicts that were drawn from other scores or recordings come to stand only for themselves.
    void judge(Annotations& verdicts, std::span<const ReviewClip> clips, Presence presence) const;

private:
    static constexpr int bandCount = scoreBandEdges.size() - 1;

    /// The verdicts of one band that count in estimates.
    struct Stratum {
        int certainCount = 0;             ///< Those that stand only for themselves.
        std::vector<Annotation*> sharing; ///< Those that stand for all the rest.
    };

    int bandOfScore(double score) const;
    /// -1 for what is not in the population.
    int rowOf(const QString& recording, Span span) const;
    std::array<Stratum, bandCount> strataOf(Annotations& verdicts) const;
    double chanceIn(int band, const Stratum& stratum, int added = 0) const;

    QString m_className;
    RowsPtr m_rows;
    ScoreColumn m_column;
    std::vector<bool> m_isAudible; ///< By recording.
    std::array<int, bandCount> m_bandSizes{};
    qint64 m_population = 0;
    std::vector<ReviewClip> m_clips;
};

} // namespace calltune
