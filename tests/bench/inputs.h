#pragma once

#include "core/workspace/inputs.h"

#include <QDir>

// Synthetic inputs. Each is written only if the folder lacks it.

namespace calltune::bench {

/// Soundscapes of 5 s windows with 1.5 species each, and their labels. Some species are far more common than others,
/// and each one's scores are off by its own factor.
Inputs denseSurvey(const QDir& folder, int rows, int classes, int rowsARecording = 120);

/// One list of 50 detections for each of these ten-minute recordings, at 50 sites and of 11,000 species, with labels
/// for one recording in a hundred.
Inputs detectionSeason(const QDir& folder, int recordings);

/// Two models and the truth of a row task's demo, repeated under new ids.
Inputs repeatedRowDemo(const QDir& folder, const TaskType& type, int rows);

/// Mono chirps in noise, as 16-bit wav or flac, or as ogg or mp3.
Inputs longRecording(const QDir& folder, int hours, int rate, const QString& extension = "wav");

} // namespace calltune::bench
