#pragma once

#include "core/table/class_catalogue.h"

#include <QJsonObject>
#include <QMap>

namespace calltune {

/// A number for each of some classes, by their keys.
using ClassValues = QMap<QString, double>;

QJsonObject classValuesToJson(const ClassValues& values);
/// Leaves out what is no number.
ClassValues classValuesFromJson(const QJsonObject& json);

enum class ValueKind { Prevalence, ProbeScore, Factor, Slope, Number };

struct ClassValueTable {
    ClassValues values;
    /// Names that pair with no class, and were left out.
    QStringList unknown;
};

/// Reads a table of a class and a number on each line, with or without a header, other columns, decimal commas or
/// percent signs. A line with no number is skipped. Throws Error, naming the line, for a value out of its range or a
/// class with two values, and if no name pairs with a class.
ClassValueTable readClassValues(const QString& path, ValueKind kind, const ClassCatalogue& classes);

/// The same for pasted or typed text, where a space may also part the name from the number.
ClassValueTable parseClassValues(const QString& text, ValueKind kind, const ClassCatalogue& classes);

/// Whether the file is a narrow table with a column that bears the very name of this kind. False if it cannot be read.
bool hasColumnOf(const QString& path, ValueKind kind);

} // namespace calltune
