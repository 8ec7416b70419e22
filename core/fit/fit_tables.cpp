#include "core/fit/fit_tables.h"

#include "core/exports/line_writer.h"

namespace calltune {
namespace {

void writeSpreadsheet(const QString& path, const QStringList& inputs, const QStringList& header, qint64 lineCount,
                      const std::function<void(qint64 index, Lines& lines)>& make)
{
    LineWriter writer(path, inputs);
    writer.markForSpreadsheets();
    writer.writeHeader(header);
    writer.write(lineCount, int(header.size()), make);
    writer.commit();
}

} // namespace

void writeFactorTable(const QString& path, const ScoreTable& base, double threshold, const QStringList& inputs)
{
    writeSpreadsheet(path, inputs, {"class", "factor", "slope", "threshold"}, base.classCount(),
                     [&](qint64 index, Lines& lines) {
                         const Calibration& calibration = base.columns[index].calibration;
                         lines.name(base.classes[index]).number(calibration.factor()).number(calibration.slope());
                         lines.number(Calibration(base.scale).probability(calibration.cut(threshold))).endLine();
                     });
}

void writeFoldTable(const QString& path, const FitResult& result, const QStringList& inputs)
{
    const QStringList recordings = result.folds.keys();
    QStringList header{"recording", "fold"};
    if (!result.sites.isEmpty())
        header << "site";
    writeSpreadsheet(path, inputs, header, recordings.size(), [&](qint64 index, Lines& lines) {
        lines.name(recordings[index]).number(result.folds[recordings[index]]);
        if (!result.sites.isEmpty())
            lines.name(result.sites[recordings[index]]);
        lines.endLine();
    });
}

void writeClassTable(const QString& path, const Analysis& analysis, const QStringList& inputs)
{
    QStringList header{"class", "present", "absent", "factor"};
    std::vector<std::vector<Tally>> columns;
    for (const Metric* metric : allMetrics()) {
        if (!analysis.evaluation().holds(*metric))
            continue;
        if (std::vector<Tally> tallies = analysis.evaluation().classTallies(*metric); !tallies.empty()) {
            header << metric->name;
            columns.push_back(std::move(tallies));
        }
    }
    writeSpreadsheet(path, inputs, header, analysis.table().classCount(), [&](qint64 index, Lines& lines) {
        const ClassTruth& truth = analysis.truth().classes()[index];
        if (!truth.counts)
            return;
        lines.name(analysis.table().classes[index])
            .number(double(truth.present.size()))
            .number(double(truth.absentCount));
        lines.number(analysis.factor(int(index)));
        for (const std::vector<Tally>& tallies : columns)
            lines.number(tallies[index].value());
        lines.endLine();
    });
}

void writeThresholdTable(const QString& path, const FitResult& result, const QStringList& inputs)
{
    const QStringList classes = result.thresholds.keys();
    writeSpreadsheet(path, inputs, {"class", "right", "wrong", "threshold", "low", "high", "advice"}, classes.size(),
                     [&](qint64 index, Lines& lines) {
                         const ClassThreshold found = result.thresholds[classes[index]];
                         lines.name(classes[index])
                             .number(found.rightCount)
                             .number(found.wrongCount)
                             .number(found.threshold.value_or(std::nan("")));
                         lines.number(found.interval.low).number(found.interval.high).text(found.advice).endLine();
                     });
}

} // namespace calltune
