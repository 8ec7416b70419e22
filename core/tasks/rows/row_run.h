#pragma once

#include "core/formats/run.h"
#include "core/table/class_numbering.h"
#include "core/tasks/rows/id_table.h"

namespace calltune {

/// Joins marked tables that have been read, by id and class name. Tables that all hold the same ids are averaged. The
/// run takes their sheets. Throws Error for a value that is not finite, or an id with two different values.
Run buildRowRun(std::vector<IdTable> tables, ClassNumbering numbering,
                const std::function<bool(const QString& id)>& isKept);

/// Gives `run` the rows and the order of classes of `first`. Throws Error, naming an id or class that one of them
/// lacks.
void alignRun(Run& run, const Run& first);

/// "lacks 3 ids that other.csv has: "a", "b", "c"", or an empty string if `has` holds for all of them.
QString lackOfIds(const QStringList& ids, const QString& owner, const std::function<bool(const QString& id)>& has);

} // namespace calltune
