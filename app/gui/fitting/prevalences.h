#pragma once

#include "app/gui/document/context.h"

namespace calltune {

/// What a class's predicted prevalence in the viewed set is held against: its target, or else its share of the
/// labelled rows. Where the targets are for another set, the labels come first. NaN if neither is known.
double referencePrevalence(const Context& context, const QString& className);

/// Whether the labels say how common a class is among rows: they are full, and have times where the rows do.
bool labelsGivePrevalences(const Results& results);

/// Each class's share of the labelled rows. Half a row is added to both sides, so that a class which the labels happen
/// to lack is rare and not impossible. Requires `labelsGivePrevalences`.
ClassValues prevalencesOfLabels(const Results& results);

} // namespace calltune
