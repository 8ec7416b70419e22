#pragma once

#include "core/formats/roles.h"
#include "core/table/calibration.h"

#include <QMap>

namespace calltune {

/// What the user says about a table that the table does not.
struct ReadOptions {
    std::optional<Scale> scale;
    std::optional<double> hopSeconds;
    std::optional<double> windowSeconds;
    QString classesFile; ///< One class a line, for a matrix that has no names.
    QString rowsFile;    ///< One id a line, likewise.
    QString encoding;
    QMap<QString, Role> columns; ///< By the column's name.

    bool operator==(const ReadOptions&) const = default;
};

} // namespace calltune
