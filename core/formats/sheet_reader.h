#pragma once

#include "core/base/task.h"
#include "core/formats/placed_sheet.h"
#include "core/formats/preview.h"

namespace calltune {

struct SheetFiles {
    QStringList files;
    QStringList skipped; ///< Found in a folder beside the tables, but of no layout for this purpose.
};

/// Reads files and folders of any known layout, in parallel. `take` gets the sheets one at a time and in the order of
/// the files: one a file, or one for each recording in an .npz file. Throws UnknownLayout for a table whose columns
/// need roles, and Error for any other fault.
SheetFiles readSheets(const QStringList& paths, Purpose purpose, const ReadOptions& options,
                      const std::function<void(PlacedSheet)>& take, const Task& task = {});

/// Reads a competition's sample submission: a wide table, a label list or BirdCLEF 2022's answers. Its placeholders
/// are kept as text, so they may be anything. Throws Error.
Sheet readSample(const QString& path, const QString& encoding, const Task& task = {});

/// Whether a file in a folder is worth trying as a table.
bool isTableFileName(const QString& path);

/// The header and first rows of a delimited file, as `readSheets` would split them.
Preview previewOf(const QString& path, const ReadOptions& options);

} // namespace calltune
