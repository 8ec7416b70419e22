#pragma once

#include "core/season/recording_places.h"

namespace calltune {

/// A recording that the model heard, whether or not it detected anything.
struct HeardRecording {
    QString name;
    RecordingPlace place;
    /// The parts that were scored, ascending and apart. Empty if nothing tells its length.
    std::vector<Span> stretches;
    bool isEstimated = false;
};

/// What counts of detections are read against.
struct Effort {
    /// By site and then by start.
    std::vector<HeardRecording> recordings;
    /// What was assumed, as sentences.
    QStringList notes;
};

/// The effort behind a set's scores: those of one run, or of all.
///
/// A table with every score was heard where it has windows. A detection list, or a table with no times, does not tell
/// how long a recording is. That is taken from its audio, or else from `Inputs::recordingSeconds`, or else it is
/// estimated: the longest that is known of its site, but not past the start of the site's next recording.
Effort effortOf(const Workspace& workspace, Set set, std::optional<int> run, const RecordingPlaces& places,
                const Task& task = {});

} // namespace calltune
