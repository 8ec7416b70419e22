#pragma once

#include "core/table/rows.h"

#include <span>

namespace calltune {

/// One class's scores. A dense column has a value for every row. A sparse one lists the rows that have one.
struct Column {
    std::vector<double> values;
    std::vector<int> rows; ///< Ascending; only in a sparse column.
    bool sparse = false;
    QStringList texts; ///< Only in a dense column of text, whose values are 0.

    static Column ofTexts(const QStringList& texts)
    {
        return {.values = std::vector<double>(texts.size()), .texts = texts};
    }

    int size() const { return int(values.size()); }
    int rowAt(int position) const { return sparse ? rows[position] : position; }

    /// The positions in `values` of the rows in `range`.
    RowRange positions(RowRange range) const
    {
        if (!sparse)
            return range;
        const auto begin = std::ranges::lower_bound(rows, range.begin);
        return {int(begin - rows.begin()), int(std::lower_bound(begin, rows.end(), range.end) - rows.begin())};
    }

    std::span<const double> valuesIn(RowRange range) const
    {
        const RowRange found = positions(range);
        return std::span(values).subspan(found.begin, found.size());
    }

    double at(int row, double missing) const
    {
        const std::span found = valuesIn({row, row + 1});
        return found.empty() ? missing : found.front();
    }

    /// Adds a row after all others.
    void append(int row, double value)
    {
        values.push_back(value);
        if (sparse)
            rows.push_back(row);
    }

    /// Calls `visit(index, value)` for each of the `wanted` rows that has a value. They ascend, and may repeat.
    template <typename Visit>
    void visitRows(std::span<const int> wanted, const Visit& visit) const
    {
        if (!sparse) {
            for (std::size_t index = 0; index < wanted.size(); ++index)
                visit(int(index), values[wanted[index]]);
            return;
        }
        // Each side leaps to the other's next row, so the shorter one sets the cost.
        auto listed = rows.begin();
        for (auto next = wanted.begin(); next != wanted.end();) {
            listed = leap(listed, rows.end(), *next);
            if (listed == rows.end())
                return;
            for (next = leap(next, wanted.end(), *listed); next != wanted.end() && *next == *listed; ++next)
                visit(int(next - wanted.begin()), values[listed - rows.begin()]);
        }
    }

private:
    /// `std::lower_bound` for a row that is likely near `first`.
    template <typename Iterator>
    static Iterator leap(Iterator first, Iterator last, int row)
    {
        std::ptrdiff_t step = 1;
        for (; step < last - first && first[step - 1] < row; step *= 2)
            first += step;
        return std::lower_bound(first, first + std::min(step, last - first), row);
    }
};

using ColumnPtr = std::shared_ptr<const Column>;

inline ColumnPtr share(Column column)
{
    return std::make_shared<const Column>(std::move(column));
}

} // namespace calltune
