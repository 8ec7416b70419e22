#pragma once

#include "core/metrics/truth.h"

// The rows behind the marks of charts.

namespace calltune {

/// A part of a recording, or all of it.
struct RecordingPart {
    QString recording;
    Span span;

    bool operator==(const RecordingPart&) const = default;
};

/// From pairs of a value and a row, the rows of the `count` highest values, from the highest.
std::vector<int> rowsOfHighest(std::vector<std::pair<double, int>> pairs, int count);

/// Where these scored rows are. `rows` are those of the table that `truth` was laid on.
std::vector<RecordingPart> placesOf(std::span<const int> scoredRows, const Truth& truth, const Rows& rows);

/// The `count` rows in which a class scores highest.
std::vector<RecordingPart> highestPlaces(const ScoreTable& table, int classIndex, int count);

/// The `count` rows in which a class's probability differs most between two tables. Where their rows differ, or one
/// lacks the class, those in which it scores highest.
std::vector<RecordingPart> mostChangedPlaces(const ScoreTable& before, const ScoreTable& after,
                                             const QString& className, int count);

} // namespace calltune
