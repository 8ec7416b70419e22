#pragma once

#include <QColor>
#include <QPointF>
#include <QStringList>

#include <vector>

namespace calltune {

struct ChartAxis {
    QString title;
    double low = 0;
    double high = 1;
    bool isLogarithmic = false;
    bool hasTicks = true;
    /// Only for y, in place of a range: row n lies at n, from the top. Those that do not fit are scrolled to.
    QStringList rows;
    /// Only for x: name n is written at n, in place of numbers. The rows then fill the height, as a matrix's do.
    QStringList columns;

    bool operator==(const ChartAxis&) const = default;
};

/// A dot, a vertex of a line, or a box.
struct ChartMark {
    QPointF at;
    /// What hovering says. A mark with no text cannot be pointed at.
    QString text;
    /// A box's opposite corner.
    QPointF to;
    /// Written in a box if it fits, or beside a dot.
    QString label;
    /// If valid, in place of the series'.
    QColor colour;
    /// Tells the owner what was picked.
    int tag = 0;

    bool operator==(const ChartMark&) const = default;
};

struct ChartSeries {
    enum class Shape { Line, ThinLine, DottedLine, Dots, BigDots, Boxes };

    Shape shape = Shape::Line;
    QColor colour;
    std::vector<ChartMark> marks;
    /// For the legend, if any.
    QString name;
    /// Each box has its row to itself, so a label that does not fit in it goes beside it.
    bool hasLoneBars = false;

    bool operator==(const ChartSeries&) const = default;
};

/// All that a ChartView shows. Every text is plain.
struct Chart {
    QString title;
    /// How to read it: the tooltip of the title.
    QString description;
    /// A figure beside the title, in place of a legend.
    QString note;
    /// If set, says what is missing, and nothing is plotted.
    QString emptyText;
    ChartAxis x;
    ChartAxis y;
    /// Later ones lie on top.
    std::vector<ChartSeries> series;

    bool operator==(const Chart&) const = default;
};

} // namespace calltune
