#pragma once

#include <QByteArray>
#include <QString>

/// What must hold for any bytes at all. The seeded tests and the fuzzers share these.
/// Each returns the property that broke, or an empty string. A reader may refuse its input, with an Error only.
namespace calltune::test {

/// Blocks split where records do, and whatever loads as scores or labels is well formed.
QString checkDelimited(const QByteArray& bytes);

/// Whatever loads from an .npy or .npz file is well formed.
QString checkNumpy(const QByteArray& bytes);

/// A recipe that loads comes back equal from its own JSON, and turns probabilities into probabilities.
QString checkRecipe(const QByteArray& bytes);

} // namespace calltune::test
