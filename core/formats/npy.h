#pragma once

#include <QStringList>

#include <vector>

namespace calltune {

/// An array from one of NumPy's files.
struct NpyArray {
    QString name; ///< In an .npz file.
    std::vector<qint64> shape;
    /// For one or two dimensions of numbers: the columns. Axes of length 1 beyond those are dropped.
    std::vector<std::vector<double>> columns;
    /// For an array of text.
    QStringList strings;
};

/// Parses the bytes of an .npy file: floats of 16, 32 or 64 bits, integers, booleans or text, in either byte order and
/// either element order. Throws Error for anything else, and never allocates more than the bytes can fill.
NpyArray parseNpy(QByteArrayView bytes);

/// What comes before the values in an .npy file of an array of two or three dimensions in C order. `type` is NumPy's,
/// such as "<f4".
QByteArray npyHeader(const char* type, std::initializer_list<qint64> shape);

/// Whether the file starts as .npy and .npz files do.
bool isNumpyFile(const QString& path);

/// The array of an .npy file, or those of an .npz file that `parseNpy` can read. Throws Error.
std::vector<NpyArray> readNumpyFile(const QString& path);

} // namespace calltune
