#pragma once

#include <QStringList>

#include <functional>
#include <vector>

namespace calltune {

/// A cell of a HeatGrid. Row -1 is the bars of effort, and block -1 a row's name.
struct HeatCell {
    int row = -1;
    int block = -1;
    int column = 0;

    bool operator==(const HeatCell&) const = default;
};

/// All that a HeatGridView shows: named rows across a few blocks of columns, under bars of effort. Every text is plain.
struct HeatGrid {
    struct Row {
        QString name;
        QString total;
    };

    struct Column {
        QString label;
        double effort = 0;
        bool isBreak = false; ///< It stands for many columns with nothing in them.
        bool isMajor = false; ///< Its label goes before those of the others.
    };

    struct Block {
        QString title;
        std::vector<Column> columns;
        /// Row by row. NaN where nothing was recorded, which is drawn apart from 0.
        std::vector<float> values;
        /// The ends of the logarithmic scale: the least value above 0, and the greatest.
        float least = 0;
        float greatest = 0;

        float at(int row, int column) const { return values[row * columns.size() + column]; }
    };

    QString title;
    Row effort;
    std::vector<Row> rows;
    std::vector<Block> blocks;
    int markedRow = -1;
    /// Stands in place of the rows if there are none.
    QString emptyText;
    /// What hovering says.
    std::function<QString(HeatCell)> textOf;
};

} // namespace calltune
