#pragma once

#include "core/workspace/analysis.h"
#include "core/workspace/workspace.h"

#include <QPointF>

// What the window shows of a row task, as plain values that any thread may make.

namespace calltune {

/// One set under a recipe.
struct RowScene {
    std::shared_ptr<const Workspace> workspace;
    std::vector<ScoreTable> runs; ///< Those in view. They share their rows.
    QStringList runNames;
    Analysis analysis;
    QString chosenClass; ///< May be empty.

    const ScoreTable& table() const { return analysis.table(); }
    const Truth& truth() const { return analysis.truth(); }
    const QString& idOf(int row) const { return table().rows->recordings()[row]; }
    /// -1 for a row with no truth.
    int scoredRowOf(int row) const { return truth().rowsOf(row).size() > 0 ? truth().rowsOf(row).begin : -1; }
    Scored scored() const;
};

struct MarkedText {
    enum class Kind {
        Dropped, ///< Offered by a run, and not in the result.
        Kept,
        True, ///< May lie over the others.
        Named ///< A column gives its place.
    };
    struct Mark {
        Kind kind;
        int begin;
        int end;
        QString name; ///< Of that column.
    };

    QString text;
    QList<Mark> marks;

    static MarkedText whole(const QString& text, Kind kind) { return {text, {{kind, 0, int(text.size())}}}; }
};

/// One row in full.
struct RowCard {
    /// Its first line is the header.
    QList<QList<MarkedText>> table;
    /// Texts under their titles.
    QList<std::pair<QString, MarkedText>> passages;
    /// What the marks mean, where they have no names.
    QList<MarkedText> legend;
};

/// A card with a line for each of these classes, a column for each run, the result and the truth, and the row's prose.
RowCard cardOfNumbers(const RowScene& scene, int row, std::span<const int> classes,
                      const std::function<MarkedText(int classIndex, int scoredRow)>& truthOf);

/// The row's columns of prose. Where a column X stands beside "X-offset" or "X_start", its text is marked there
/// under the name X.
QList<std::pair<QString, MarkedText>> proseOf(const RowScene& scene, int row);

struct RowPlot {
    enum class Kind {
        Grid,    ///< Cell (x, y) has a share of its line as `value`. Both axes run over `names`.
        Density, ///< Cells of `cellSize` around (x, y), with a share of the fullest as `value`.
        Columns, ///< Of `cellSize`'s width around x, up to y.
        Bars     ///< Along `names[y]`, up to x.
    };
    struct Cell {
        QPointF at;
        double value = 0;
        QString label;
        QString text;
        std::vector<int> rows; ///< Of the table.
    };

    Kind kind;
    QString title;
    QString description;
    QString xTitle;
    QString yTitle;
    QStringList names;
    QPointF cellSize;
    std::vector<Cell> cells;
    QString note;
    bool hasDiagonal = false; ///< Both axes have one range, and the line where they are equal is drawn.
};

/// How many rows have each value, in `binCount` columns from `low` to `high`. `values` go by scored row, once or
/// several times over.
RowPlot histogramOf(const RowScene& scene, std::span<const double> values, double low, double high, int binCount);

/// Four significant digits.
QString briefNumber(double value);

} // namespace calltune
