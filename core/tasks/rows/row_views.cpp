#include "core/tasks/rows/row_views.h"

#include "core/fit/weighted_metric.h"

namespace calltune {

Scored RowScene::scored() const
{
    return scoredOf(table(), analysis.sharedTruth(), analysis.threshold());
}

RowCard cardOfNumbers(const RowScene& scene, int row, std::span<const int> classes,
                      const std::function<MarkedText(int, int)>& truthOf)
{
    const int scoredRow = scene.scoredRowOf(row);
    QList<MarkedText> header{{}};
    for (const QString& name : scene.runNames)
        header << MarkedText{name};
    header << MarkedText{"Result"};
    if (scoredRow >= 0)
        header << MarkedText{"Truth"};

    RowCard card{{header}, proseOf(scene, row)};
    for (const int index : classes) {
        QList<MarkedText>& line = card.table.emplace_back(QList<MarkedText>{{scene.table().classes[index]}});
        for (const ScoreTable& run : scene.runs)
            line << MarkedText{briefNumber(run.columns[index].scoreAt(row))};
        line << MarkedText{briefNumber(scene.table().columns[index].scoreAt(row))};
        if (scoredRow >= 0)
            line << truthOf(index, scoredRow);
    }
    return card;
}

QList<std::pair<QString, MarkedText>> proseOf(const RowScene& scene, int row)
{
    const RowDetails& details = scene.workspace->details;
    QHash<QString, QString> byName;
    for (const DetailColumn& column : details.columns)
        byName.insert(toQString(plainName(column.name.toStdString())), details.at(column, scene.idOf(row)));

    QList<std::pair<QString, MarkedText>> passages;
    for (const DetailColumn& column : details.columns) {
        MarkedText prose{details.at(column, scene.idOf(row))};
        if (!column.isProse || prose.text.isEmpty())
            continue;
        for (const DetailColumn& other : details.columns) {
            const QString key = toQString(plainName(other.name.toStdString()));
            const QString words = byName.value(key);
            bool isPlaced = false;
            const int start = byName.value(key + "offset", byName.value(key + "start")).toInt(&isPlaced);
            if (isPlaced && start >= 0 && !words.isEmpty() && QStringView(prose.text).mid(start).startsWith(words))
                prose.marks << MarkedText::Mark{MarkedText::Kind::Named, start, start + int(words.size()), other.name};
        }
        passages.emplace_back(column.name, prose);
    }
    return passages;
}

RowPlot histogramOf(const RowScene& scene, std::span<const double> values, double low, double high, int binCount)
{
    const double width = (high > low ? high - low : 1) / binCount;
    RowPlot plot{.kind = RowPlot::Kind::Columns, .cellSize = {width, 0}, .cells = std::vector<RowPlot::Cell>(binCount)};
    for (std::size_t index = 0; index < values.size(); ++index) {
        const double bin = (values[index] - low) / width;
        plot.cells[bin > 0 ? int(std::min(bin, binCount - 1.0)) : 0].rows.push_back(
            scene.truth().recordingOf(int(index % scene.truth().rowCount())));
    }
    for (int bin = 0; bin < binCount; ++bin) {
        RowPlot::Cell& cell = plot.cells[bin];
        cell.at = {low + (bin + 0.5) * width, double(cell.rows.size())};
        cell.text = QString("%1 from %2 to %3")
                        .arg(cell.rows.size())
                        .arg(briefNumber(low + bin * width), briefNumber(low + (bin + 1) * width));
    }
    return plot;
}

QString briefNumber(double value)
{
    return std::abs(value) >= 1000 && std::abs(value) < 1e12 ? QString::number(value, 'f', 0)
                                                             : QString::number(value, 'g', 4);
}

} // namespace calltune
