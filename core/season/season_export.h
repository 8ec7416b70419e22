#pragma once

#include "core/season/season.h"
#include "core/season/split_metrics.h"

// Tables for spreadsheets. Each is written whole or not at all, never over one of `inputs`, and each function returns
// how many lines follow the header. They throw Error.

namespace calltune {

enum class SeasonLayout {
    Long, ///< A line for each species that was detected in a bin, and one with no species for a bin with none.
    Wide  ///< A line for each bin, and a column of detections for each species that was detected anywhere.
};

qint64 writeSeasonTable(const QString& path, const Season& season, const SeasonTable& counts, SeasonLayout layout,
                        const ClassCatalogue& names, const QStringList& inputs, const Task& task = {});

qint64 writeSplitMetrics(const QString& path, const SplitMetrics& metrics, const RecordingPlaces& places,
                         const QStringList& inputs);

} // namespace calltune
