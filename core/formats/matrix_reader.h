#pragma once

#include "core/formats/sheet.h"

namespace calltune {

/// The names that the user supplies for matrices that have none.
struct MatrixNames {
    QStringList classes;
    QStringList rows;
};

/// The scores in an .npy or .npz file: one sheet, or one for each array that is named after a recording.
/// Fills the empty lists of `names` from any arrays of text beside the scores.
std::vector<Sheet> readMatrices(const QString& path, MatrixNames& names);

/// Gives names to the columns of a matrix that only numbers them, and ids to rows that have none.
void nameMatrix(Sheet& sheet, const MatrixNames& names);

} // namespace calltune
