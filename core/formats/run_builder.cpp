#include "core/formats/run_builder.h"

#include "core/formats/row_placement.h"
#include "core/formats/table_filling.h"

namespace calltune {
namespace {

/// In place of a class: BirdNET fills an empty Raven table with one such line.
constexpr int noCallLine = -4;

std::vector<int> classesOfDetections(const PlacedSheet& placed, ClassNumbering& numbering)
{
    std::vector<int> classes = placed.classesByRow([&](const QString& name, const SpeciesName& others) {
        return isNoCall(name) ? noCallLine : numbering.numberOf(name, others);
    });
    if (const auto blank = std::ranges::find(classes, PlacedSheet::unnamed); blank != classes.end())
        throw Error(placed.sheet.placeOfRow(int(blank - classes.begin())), "has a score but names no class.");
    return classes;
}

std::vector<int> classesOfColumns(const Sheet& sheet, ClassNumbering& numbering)
{
    QStringList names;
    for (const SheetColumn& column : sheet.columns) {
        if (column.role == Role::ClassScore)
            names << column.className;
    }
    std::vector<int> numbers;
    try {
        numbers = numbering.numbersOfColumns(names);
    } catch (const Error& error) {
        throw Error(sheet.path, error.message());
    }
    std::vector<int> classes(sheet.columns.size(), -1);
    auto number = numbers.begin();
    for (std::size_t column = 0; column < classes.size(); ++column) {
        if (sheet.columns[column].role == Role::ClassScore)
            classes[column] = *number++;
    }
    return classes;
}

void requireClassesOf(const ScoreSheet& other, const ScoreSheet& source, const QStringList& keys)
{
    const QSet<int> has(source.classes.begin(), source.classes.end());
    for (const int number : other.classes) {
        if (number >= 0 && !has.contains(number))
            throw Error(source.sheet().path, QString("has no column %1, which %2 of the same run has.")
                                                 .arg(quoted(keys[number]), other.sheet().path));
    }
}

void requireAlike(const ScoreSheet& first, const ScoreSheet& source, const QStringList& keys)
{
    if (source.isWide() != first.isWide() || source.placed.timing() != first.placed.timing()) {
        throw Error(source.sheet().path,
                    QString("(%1) cannot be in one run with %2 (%3). Open them as separate runs.")
                        .arg(source.sheet().layout->title, first.sheet().path, first.sheet().layout->title));
    }
    if (source.isWide() && source.classes != first.classes) {
        requireClassesOf(first, source, keys);
        requireClassesOf(source, first, keys);
    }
}

SourceSheet withoutScores(ScoreSheet source, const PairedRecordings& paired)
{
    QMap<int, double> noCallScores;
    for (int line = 0; line < source.sheet().rowCount && !source.isWide(); ++line) {
        if (source.classes[line] == noCallLine && paired.kept[source.placed.recordingAt(line)] != 0)
            noCallScores.insert(line, source.sheet().find(Role::Score)->numbers[line]);
    }
    for (SheetColumn& column : source.placed.sheet.columns) {
        column.numbers = std::vector<double>();
        column.text.dictionary.shrink();
    }
    return {std::move(source.placed.sheet), std::move(source.rows), std::move(source.classes), noCallScores};
}

} // namespace

RunBuilder::RunBuilder(std::vector<PlacedSheet> sheets, ReadOptions options, ClassNumbering numbering)
    : m_options(std::move(options))
{
    for (PlacedSheet& placed : sheets) {
        ScoreSheet& source = m_sheets.emplace_back(ScoreSheet{std::move(placed)});
        source.classes = source.isWide() ? classesOfColumns(source.sheet(), numbering)
                                         : classesOfDetections(source.placed, numbering);
        requireAlike(m_sheets.front(), source, numbering.keys());
    }
    m_classKeys = numbering.keys();
    const QString& path = m_sheets.front().sheet().path;
    if (!isSparse() && std::ranges::all_of(m_sheets, [](const ScoreSheet& each) { return each.sheet().rowCount == 0; }))
        throw Error(path, "has a header but no rows.");
    if (!isSparse() && m_classKeys.isEmpty())
        throw Error(path, "has no class left once the ignored ones are taken out.");
    m_range = scoreRangeOf(m_sheets, m_options.scale);
}

void RunBuilder::noteEnds(std::vector<double>& endSeconds) const
{
    for (const ScoreSheet& source : m_sheets) {
        for (int row = 0; row < source.sheet().rowCount && source.placed.timing() == Rows::Timing::Timed; ++row) {
            double& end = endSeconds[source.placed.recordingAt(row)];
            end = source.counts(row) ? std::max(end, source.placed.spanAt(row).end) : end;
        }
    }
}

Run RunBuilder::build(const PairedRecordings& paired, const std::function<QSet<QString>(int)>& labelled) &&
{
    const RowPlacement placement = placeRows(m_sheets, paired, m_options);
    Run run{.table = {.rows = placement.rows, .scale = m_range.scale, .sparse = isSparse()},
            .isIrregular = placement.isIrregular};
    run.table.floor = isSparse() && std::isfinite(m_range.lowest) ? m_range.lowest : lowestScore(m_range.scale);
    if (isSparse()) {
        QSet<QString> labelledKeys;
        for (const int id : placement.recordingIds)
            labelledKeys += labelled(id);
        fillSparse(run, m_sheets, m_classKeys, labelledKeys);
    } else {
        fillDense(run, m_sheets, m_classKeys);
    }

    if (run.averagedFiles > 0) {
        m_sheets.erase(m_sheets.begin() + 1, m_sheets.end());
        m_sheets[0].placed.sheet.keepFirstFile();
        m_sheets[0].rows.resize(m_sheets[0].sheet().rowCount);
    }
    for (ScoreSheet& source : m_sheets)
        run.sources.push_back(withoutScores(std::move(source), paired));
    return run;
}

} // namespace calltune
