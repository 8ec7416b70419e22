#pragma once

#include "core/charts/examples.h"
#include "core/metrics/stated_cells.h"
#include "core/season/season_bins.h"

namespace calltune {

/// One class's detections in one bin.
struct SeasonCount {
    int bin = 0;
    int detections = 0; ///< After merging.
    int confirmed = 0;  ///< Those of them that hold a window which is labelled present.
    int windows = 0;    ///< Before merging.
    double seconds = 0; ///< That they cover; 0 if the scores have no times.
};

qint64 detectionsIn(std::span<const SeasonCount> counts);

/// The counts of every class. A bin that a class lacks was recorded, and has no detection of it.
struct SeasonTable {
    SeasonBins bins;
    std::vector<std::vector<SeasonCount>> byClass; ///< Ordered by bin.
};

/// What passes the thresholds in a season's recordings. A detection is an unbroken run of one class's windows in one
/// recording that reach the threshold and are not confirmed wrong. It counts where it starts.
/// A copy is cheap, and any thread may use one.
class Season
{
public:
    /// `table` is the recipe's output on the runs that `effort` is of.
    Season(std::shared_ptr<const RecordingPlaces> places, std::shared_ptr<const Effort> effort, ScoreTable table,
           double threshold, const Labels& labels, RecordingFilter filter = {});

    const ScoreTable& table() const { return m_table; }
    const RecordingPlaces& places() const { return *m_places; }
    const Effort& effort() const { return *m_effort; }
    const RecordingFilter& filter() const { return m_filter; }

    SeasonBins binsBy(SeasonSplit split) const { return {*m_effort, *m_places, m_filter, split}; }
    /// With `onlyClass`, all other classes have no counts.
    SeasonTable count(SeasonSplit split, std::optional<int> onlyClass = {}, const Task& task = {}) const;

    /// Up to `most` detections of one class, or of any, in the bins whose key is wanted, from the surest. Where there
    /// is none, what was recorded there.
    std::vector<RecordingPart> examples(SeasonSplit split, const std::function<bool(const SeasonKey&)>& isWanted,
                                        std::optional<int> onlyClass, int most, const Task& task = {}) const;

private:
    struct Merged;

    template <typename Visit>
    void forEachDetection(int classIndex, const SeasonBins& bins, const Visit& visit) const;

    std::shared_ptr<const RecordingPlaces> m_places;
    std::shared_ptr<const Effort> m_effort;
    ScoreTable m_table;
    double m_threshold;
    RecordingFilter m_filter;
    std::shared_ptr<const StatedCells> m_stated;
    QList<int> m_heardOf; ///< For each of the table's recordings, its index in the effort.
};

} // namespace calltune
