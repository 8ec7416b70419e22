#pragma once

#include "core/table/class_catalogue.h"

namespace calltune {

/// Whether the file is a table of species names, and says nothing of recordings.
bool isNameTable(const QString& path, const QString& encoding = {});

/// Reads a table with two or more of code, scientific and common name, or BirdNET's list of
/// "Scientific name_Common name" lines. Throws Error for anything else.
std::vector<SpeciesName> readNameTable(const QString& path, const QString& encoding = {});

} // namespace calltune
