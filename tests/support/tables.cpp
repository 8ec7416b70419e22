#include "tests/support/tables.h"

#include <QLocale>

namespace calltune::test {
namespace {

QString shortest(double value)
{
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
}

QString spanText(Span span)
{
    return span == wholeRecording ? QString() : ' ' + shortest(span.start) + '-' + shortest(span.end);
}

QStringList sortedNames(QStringList names)
{
    names.sort();
    return names;
}

} // namespace

Input& Survey::add(Input::Kind kind, const QList<std::pair<QString, QByteArray>>& files)
{
    Input& input = inputs.list.emplace_back(Input{kind});
    for (const auto& [name, bytes] : files)
        input.paths << write(name, bytes);
    return input;
}

QString describe(const ScoreTable& table)
{
    QStringList lines;
    for (const QString& name : sortedNames(table.rows->recordings())) {
        const int recording = table.rows->indexOf(name);
        for (int row = table.rows->of(recording).begin; row < table.rows->of(recording).end; ++row) {
            QString cells;
            for (const QString& key : sortedNames(table.classes)) {
                const ScoreColumn& column = table.columns[table.classes.indexOf(key)];
                for (const double score : column.data->valuesIn({row, row + 1}))
                    cells += ' ' + key + '=' + shortest(column.calibration.calibrated(score));
            }
            if (!cells.isEmpty())
                lines << name + spanText(table.rows->span(recording, row)) + cells;
        }
    }
    return lines.join("; ");
}

QString describe(const Labels& labels)
{
    QStringList lines;
    for (const QString& name : sortedNames(labels.recordings.keys())) {
        const RecordingLabels& recording = *labels.of(name);
        QStringList parts;
        for (const Label& label : recording.labels) {
            const char* mark = label.presence == Presence::Absent    ? "!"
                               : label.presence == Presence::Unknown ? "?"
                                                                     : "";
            parts << ' ' + (mark + labels.classes.value(label.classIndex, "box")) + spanText(label.span);
            if (!label.band.isEmpty())
                parts.back() += spanText({label.band.lowHz, label.band.highHz}) + "Hz";
        }
        lines << name + (recording.coverage.front().full ? ":" : " (partial):") + parts.join(',');
    }
    return lines.join("; ");
}

} // namespace calltune::test
