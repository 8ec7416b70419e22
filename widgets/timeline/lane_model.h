#pragma once

#include "core/base/span.h"

#include <QColor>
#include <QObject>

#include <span>
#include <vector>

namespace calltune {

/// One species' scores in one recording, by ascending start. A detection list gives only the windows that it lists.
struct Trace {
    std::vector<Span> windows;
    std::vector<double> probabilities;
};

/// What stands beside and over one species' scores.
struct Lane {
    int classIndex = -1;
    QString name;
    QString note; ///< Such as "primary" or "not labelled".
    QColor colour;
    bool pinned = false;
    bool selected = false;
    std::vector<Span> present; ///< By the labels.
    std::vector<Span> absent;  ///< Confirmed absent.
};

/// A pseudo-label, drawn in the bar under its lane.
struct LaneSegment {
    enum State { Present, Uncertain, RuledOut };

    Span span;
    State state = Present;
    bool isEdited = false;
};

/// A label, drawn on the spectrogram.
struct LabelBox {
    int classIndex = -1;
    Span span;
    Band band;
    QString name;
    QColor colour;
    bool present = true;
};

/// The species of one recording as the timeline shows them: pinned ones first, then by rank. The lanes show the
/// first `laneCount()`, and the heat map all of them.
class LaneModel : public QObject
{
    Q_OBJECT

public:
    enum class Stage { Raw, Calibrated };

    using QObject::QObject;

    virtual int speciesCount() const = 0;
    /// How many of the first species the heat map fits into its height. The others have no score in the recording.
    virtual int filledCount() const { return speciesCount(); }
    virtual int laneCount() const = 0;
    virtual Lane lane(int position) const = 0;

    /// The windows that overlap `range`. One that covers the whole recording has the recording's span.
    virtual Trace trace(int position, Stage stage, Span range) const = 0;

    /// Raises each of `highest` to the species' highest calibrated score in that one of as many equal parts of `range`.
    virtual void raiseToPeaks(std::span<float> highest, int position, Span range) const;

    virtual double threshold() const = 0;

    /// The score under which a detection list says nothing, on the calibrated scale. Negative for dense tables.
    virtual double floor(int position) const = 0;

    /// The name of another run that the lanes show in place of the raw scores; empty if there is none.
    virtual QString overlayName() const { return {}; }
    /// Like `trace`, for that run.
    virtual Trace overlayTrace(int /*position*/, Span /*range*/) const { return {}; }

    enum class Segments { None, Shown, Editable };
    virtual Segments segmentMode() const { return Segments::None; }
    /// Ascending and not overlapping. Valid until the next signal.
    virtual std::span<const LaneSegment> segments(int /*position*/) const { return {}; }
    /// The low and the high threshold that they come from.
    virtual std::pair<double, double> segmentLevels(int /*position*/) const { return {}; }

signals:
    /// Only this species' calibrated scores or segments changed. Comes at every step of a drag.
    void scoresChanged(int position);
    /// Anything may have changed.
    void changed();
};

} // namespace calltune
