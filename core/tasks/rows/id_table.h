#pragma once

#include "core/base/task.h"
#include "core/formats/preview.h"

namespace calltune {

/// A delimited table whose rows are known by a column of ids. It holds only its header and first rows until `read`.
struct IdTable {
    /// Of several columns that may be the id, one named `usualId` wins. Throws UnknownLayout if none is, and Error for
    /// any other fault.
    IdTable(const QString& path, const ReadOptions& options, const QString& usualId = {});

    /// Reads every row, with numbers in the columns that are marked `numeric`. Throws Error.
    void read(const Task& task);

    int columnCount() const { return int(sheet.columns.size()); }
    /// Whether nothing, not even the user, has given the column a role.
    bool isFree(int column) const;
    /// The first column with that role, or else the free one with the earliest of these plain names; -1 if none.
    int find(Role role, std::span<const std::string_view> plainNames) const;
    /// The first values of a column, as far as they are numbers.
    std::vector<double> firstNumbers(int column) const;
    /// Each row's text. Equal ones share their memory.
    QStringList texts(int column) const;

    Preview preview;
    Sheet sheet;
    int idColumn = -1;

private:
    QString m_encoding;
    std::vector<bool> m_chosen;
};

/// Marks the columns of numbers as scores, but for whole numbers that describe a row, and the truth of another column.
void markNumberColumns(IdTable& table);

/// The columns that are marked as scores.
std::vector<int> scoreColumnsOf(const IdTable& table);

} // namespace calltune
