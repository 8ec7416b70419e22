#pragma once

#include "app/gui/panels/pixel_rows.h"
#include "app/gui/runs/run_overlay.h"
#include "widgets/timeline/lane_model.h"

#include <map>

namespace calltune {

/// The shown recording's scores and labels, for the timeline.
class RecordingLanes : public LaneModel
{
    Q_OBJECT

public:
    explicit RecordingLanes(Context& context);

    /// How long the recording is by its scores and labels alone.
    double namedSeconds() const;
    /// The length on the axis, over which rows with no times are spread.
    void setSeconds(double seconds) { m_seconds = seconds; }
    bool hasScores() const { return m_context.lanes.recording() >= 0; }
    /// -1 for a class that is not in the table.
    int positionOf(const QString& className) const;
    QString classNameOf(int classIndex) const;

    std::vector<LabelBox> labelBoxes() const;
    /// The highest species at a time, with the given one first: "Wren 0.94 (raw 0.84) · Owl 0.31".
    QString readOut(double seconds, int classIndex) const;

    int speciesCount() const override { return int(m_context.lanes.classes().size()); }
    int filledCount() const override { return m_context.lanes.scoredCount(); }
    int laneCount() const override { return m_context.lanes.laneCount(); }
    Lane lane(int position) const override;
    Trace trace(int position, Stage stage, Span range) const override;
    void raiseToPeaks(std::span<float> highest, int position, Span range) const override;
    double threshold() const override { return m_context.results.recipe().threshold; }
    double floor(int position) const override;
    QString overlayName() const override { return m_overlay.name(); }
    Trace overlayTrace(int position, Span range) const override;

    Segments segmentMode() const override;
    std::span<const LaneSegment> segments(int position) const override;
    std::pair<double, double> segmentLevels(int position) const override;

private:
    using Scores = std::pair<RowsPtr, ScoreColumn>;

    const Analysis& analysis() const { return m_context.results.shown(*m_context.results.viewed()).analysis; }
    /// The positions from this one on have nothing to show.
    int scoredCount() const;
    Scores scoresOf(int classIndex, Stage stage) const;
    Trace traceOf(const Scores& scores, Span range) const;
    Span onAxis(Span span) const { return span == wholeRecording ? Span{0, m_seconds} : span; }

    Context& m_context;
    RunOverlay m_overlay{m_context};
    double m_seconds = 0;
    SegmentRule m_rule;
    mutable std::map<int, std::vector<LaneSegment>> m_segments; ///< By position.
    mutable std::optional<PixelRows> m_pixelRows;               ///< Of the last `raiseToPeaks`.
};

} // namespace calltune
