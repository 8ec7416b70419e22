#pragma once

#include "core/formats/read_options.h"
#include "core/formats/sheet.h"

namespace calltune {

class TextFile;

/// The start of a delimited file, split into header and first rows.
struct Preview {
    using Record = std::vector<std::string>;

    Dialect dialect;
    Record header; ///< Numbers from 0 if the file has none.
    bool hasHeader = true;
    std::vector<Record> rows;
    std::size_t bodyPosition = 0; ///< In bytes of the file's text.
    qint64 bodyLine = 1;

    /// The column of that name, or else of that name in another letter case or spacing; -1 if there is none.
    int columnNamed(const QString& name) const;

    /// Empty where the row is short.
    std::string_view cell(std::size_t row, std::size_t column) const
    {
        return column < rows[row].size() ? std::string_view(rows[row][column]) : std::string_view();
    }
};

/// Finds the separator and the header, under any title or comments: the first line that `isHeader` accepts, or else
/// the first that is as wide as the table. A file with no text gives no columns.
Preview previewOf(const TextFile& file, const std::function<bool(const Preview&)>& isHeader);

} // namespace calltune
