#pragma once

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/dictionary.h"
#include "core/formats/layouts.h"
#include "core/formats/tokenizer.h"
#include "core/formats/values.h"
#include "core/table/rows.h"

#include <limits>

namespace calltune {

struct SheetColumn {
    QString name;
    Role role = Role::Other;
    QString className;    ///< For ClassScore and ClassTruth, and for a Verdict that is named after its class.
    bool numeric = false; ///< Scores are held in `numbers`, and all else in `text`.
    std::vector<double> numbers;
    TextColumn text;

    /// Whether only a separator at the end of each line made it.
    bool isStray() const { return name.isEmpty() && text.dictionary.size() == 1 && text.dictionary[0].empty(); }
};

/// One file's table in memory, with the role of each column; or the tables of several files with the same columns, one
/// under the other.
struct Sheet {
    QString path; ///< Of the first file.
    /// For one of several arrays in a file: the recording that it is named after.
    QString partName;
    const Layout* layout = nullptr;
    Dialect dialect;
    bool hasHeader = true;
    bool idsWereSupplied = false; ///< By a list beside a matrix. Rows of one id are then its frames.
    DecimalMarks marks;           ///< Of its first rows.
    std::vector<SheetColumn> columns;
    int rowCount = 0;
    /// Columns past this count were made from the others, and are not written back.
    std::size_t ownColumnCount = std::numeric_limits<std::size_t>::max();

    /// The first column of that role, or null.
    const SheetColumn* find(Role role) const;
    SheetColumn* find(Role role) { return const_cast<SheetColumn*>(std::as_const(*this).find(role)); }

    /// About what a row takes in memory, until it has its place in a table.
    double bytesPerRow() const;

    int fileCount() const { return 1 + int(laterFiles.size()); }
    int fileAt(int row) const;
    RowRange rowsOfFile(int file) const;
    const QString& pathOfFile(int file) const { return file == 0 ? path : laterFiles[file - 1].second; }

    /// Whether the two differ only in their rows.
    bool isLike(const Sheet& other) const;
    /// Adds the rows of one file that `isLike` this. Returns for each column what its codes have become.
    std::vector<std::vector<int>> append(const Sheet& other);
    /// Forgets the rows of all files but the first.
    void keepFirstFile();

    /// Rows are noted in ascending order. A row that is not noted stands on the line after the row before it.
    void noteLine(int row, qint64 line);
    qint64 lineOf(int row) const;

    /// "scores.csv, line 3, column "wren""
    QString place(qint64 line, const QString& column = {}) const;
    QString placeOfRow(int row, const QString& column = {}) const;
    Error errorAt(int row, const SheetColumn& column, const QString& problem) const;

    /// Parses each distinct value of a text column once, and returns the results by code. `parse` returns an optional;
    /// an empty one throws an Error that locates the value and says that it is not `expected`.
    template <typename Parse>
    auto parseDistinct(const SheetColumn& column, const QString& expected, const Parse& parse) const
    {
        std::vector<typename std::invoke_result_t<Parse, std::string_view>::value_type> results;
        results.reserve(column.text.dictionary.size());
        for (int code = 0; code < column.text.dictionary.size(); ++code) {
            auto result = parse(column.text.dictionary[code]);
            if (!result)
                throw badValue(column, code, expected);
            results.push_back(std::move(*result));
        }
        return results;
    }

    /// Throws Error for a time or frequency such as 1,234 whose mark may as well part thousands.
    void requireClearMarks(const SheetColumn& column) const;

    /// Pairs of row and line.
    std::vector<std::pair<int, qint64>> lineJumps;
    /// The first row and the path of each file after the first.
    std::vector<std::pair<int, QString>> laterFiles;

private:
    Error badValue(const SheetColumn& column, int code, const QString& expected) const;
};

/// "is empty, and must be a number." or ""abc" is not a number."
QString notA(std::string_view value, const QString& expected);

} // namespace calltune
