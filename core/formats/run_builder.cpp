#include "core/formats/run_builder.h"

#include "core/base/parallel.h"
#include "core/formats/values.h"

#include <QSet>

#include <numeric>

namespace calltune {
namespace {

/// The lowest and the highest of some scores.
struct Extremes {
    double lowest = std::numeric_limits<double>::infinity();
    double highest = -std::numeric_limits<double>::infinity();

    void add(double score)
    {
        lowest = std::min(lowest, score);
        highest = std::max(highest, score);
    }
};

/// The spacing of windows of one length whose starts have `divisor` as their greatest common divisor.
qint64 hopOf(qint64 divisor, qint64 window)
{
    if (divisor % window == 0)
        return window;
    return divisor < window ? divisor : std::gcd(divisor, window);
}

} // namespace

struct RunBuilder::Place {
    int recording;
    Span span;
    int* row;

    auto key() const { return std::tie(recording, span.start, span.end); }
};

RunBuilder::RunBuilder(std::vector<PlacedSheet> sheets, ReadOptions options, ClassNumbering numbering)
    : m_sheets(std::move(sheets)),
      m_options(std::move(options)),
      m_numbering(std::move(numbering)),
      m_classes(m_sheets.size())
{
    const PlacedSheet& first = m_sheets.front();
    m_sparse = !first.sheet.layout->is(Layout::Wide);
    m_timing = first.timing();
    for (std::size_t index = 0; index < m_sheets.size(); ++index) {
        const Sheet& sheet = m_sheets[index].sheet;
        if (sheet.layout->is(Layout::Wide) == m_sparse || m_sheets[index].timing() != m_timing) {
            throw Error(sheet.path, QString("(%1) cannot be in one run with %2 (%3). Open them as separate runs.")
                                        .arg(sheet.layout->title, first.sheet.path, first.sheet.layout->title));
        }
        numberClasses(index);
    }
    if (!m_sparse && std::ranges::all_of(m_sheets, [](const PlacedSheet& each) { return each.sheet.rowCount == 0; }))
        throw Error(first.sheet.path, "has a header but no rows.");
    if (!m_sparse && m_numbering.keys().isEmpty())
        throw Error(first.sheet.path, "has no class left once the ignored ones are taken out.");
    decideScale();
}

void RunBuilder::numberClasses(std::size_t index)
{
    const Sheet& sheet = m_sheets[index].sheet;
    std::vector<int>& classes = m_classes[index];
    if (m_sparse) {
        // BirdNET fills an empty Raven table with one row of nocall.
        classes = m_sheets[index].classesByRow([&](const QString& name, const SpeciesName& others) {
            return isNoCall(name) ? -1 : m_numbering.numberOf(name, others);
        });
        if (const auto blank = std::ranges::find(classes, PlacedSheet::unnamed); blank != classes.end())
            throw Error(sheet.place(sheet.lineOf(int(blank - classes.begin()))), "has a score but names no class.");
        return;
    }

    QStringList names;
    for (const SheetColumn& column : sheet.columns) {
        if (column.role == Role::ClassScore)
            names << column.className;
    }
    std::vector<int> numbers;
    try {
        numbers = m_numbering.numbersOfColumns(names);
    } catch (const Error& error) {
        throw Error(sheet.path, error.message());
    }
    auto number = numbers.begin();
    for (const SheetColumn& column : sheet.columns)
        classes.push_back(column.role == Role::ClassScore ? *number++ : -1);

    for (const std::size_t other : {std::size_t(0), index}) {
        const QSet<int> has(m_classes[other].begin(), m_classes[other].end());
        for (int wanted = 0; wanted < m_numbering.keys().size(); ++wanted) {
            if (!has.contains(wanted)) {
                throw Error(m_sheets[other].sheet.path,
                            QString("has no column %1, which %2 of the same run has.")
                                .arg(quoted(m_numbering.keys()[wanted]), m_sheets[index - other].sheet.path));
            }
        }
    }
}

void RunBuilder::decideScale()
{
    struct Scores {
        const Sheet* sheet;
        const SheetColumn* column;
        const std::vector<int>* classByRow;
        Extremes extremes;

        bool counts(std::size_t row) const { return classByRow == nullptr || (*classByRow)[row] >= 0; }
    };
    std::vector<Scores> all;
    for (std::size_t index = 0; index < m_sheets.size(); ++index) {
        const Sheet& sheet = m_sheets[index].sheet;
        for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
            if (sheet.columns[column].numeric && (m_sparse || m_classes[index][column] >= 0))
                all.push_back({&sheet, &sheet.columns[column], m_sparse ? &m_classes[index] : nullptr});
        }
    }
    parallelFor(qint64(all.size()), [&](qint64 index) {
        Extremes extremes;
        const std::vector<double>& numbers = all[index].column->numbers;
        for (std::size_t row = 0; row < numbers.size(); ++row) {
            if (all[index].counts(row))
                extremes.add(numbers[row]);
        }
        all[index].extremes = extremes;
    });

    const Scores& low = std::ranges::min(all, {}, [](const Scores& each) { return each.extremes.lowest; });
    const Scores& high = std::ranges::max(all, {}, [](const Scores& each) { return each.extremes.highest; });
    const auto refuse = [](const Scores& scores, double value, const QString& problem) {
        const auto row = int(std::ranges::find(scores.column->numbers, value) - scores.column->numbers.begin());
        throw scores.sheet->errorAt(row, *scores.column, problem.arg(value));
    };
    m_lowest = low.extremes.lowest;
    const bool saysLogits = low.column->name.startsWith("logit", Qt::CaseInsensitive);
    m_scale = m_options.scale.value_or(m_lowest < 0 || saysLogits ? Scale::Logit : Scale::Probability);
    if (m_scale == Scale::Logit)
        return;
    if (m_lowest < 0)
        refuse(low, m_lowest, "%1 is negative, so it is no probability. Give --scale logit.");
    if (high.extremes.highest > 1 && !m_options.scale) {
        refuse(high, high.extremes.highest,
               "%1 is above 1 and no score is negative, so these may be logits or boosted probabilities. Give "
               "--scale logit or --scale probability, or --ignore-class for a column that is no class.");
    }
    if (high.extremes.highest > 1e15)
        refuse(high, high.extremes.highest, "%1 is no probability.");
}

void RunBuilder::noteEnds(std::vector<double>& endSeconds) const
{
    if (m_timing != Rows::Timing::Timed)
        return;
    for (std::size_t index = 0; index < m_sheets.size(); ++index) {
        const PlacedSheet& placed = m_sheets[index];
        for (int row = 0; row < placed.sheet.rowCount; ++row) {
            double& end = endSeconds[placed.recordingAt(row)];
            end = std::max(end, placed.spanAt(row).end);
        }
    }
}

Run RunBuilder::build(const PairedRecordings& paired, const std::function<QStringList(int)>& labelled) &&
{
    Run run;
    run.table.scale = m_scale;
    run.table.sparse = m_sparse;
    run.table.floor = m_sparse && std::isfinite(m_lowest) ? m_lowest : lowestScore(m_scale);
    chooseRecordings(paired);
    for (const PlacedSheet& placed : m_sheets)
        m_rows.emplace_back(placed.sheet.rowCount, -1);
    if (!m_sparse || !placeOnGrid(run, paired))
        placeOnListedRows(run);

    if (m_sparse) {
        QStringList labelledClasses;
        for (const int id : m_recordingIds)
            labelledClasses << labelled(id);
        fillSparse(run, labelledClasses);
    } else {
        fillDense(run);
    }
    for (std::size_t index = 0; index < (run.averagedFiles > 0 ? 1 : m_sheets.size()); ++index) {
        PlacedSheet& placed = m_sheets[index];
        for (SheetColumn& column : placed.sheet.columns)
            column.numbers = std::vector<double>();
        run.sources.push_back(
            {std::move(placed.sheet), std::move(m_rows[index]), std::move(m_classes[index]), placed.isNamedByFile()});
    }
    return run;
}

void RunBuilder::chooseRecordings(const PairedRecordings& paired)
{
    for (const PlacedSheet& placed : m_sheets) {
        if (m_sparse || placed.sheet.rowCount > 0)
            std::ranges::copy_if(placed.recordings(), std::back_inserter(m_recordingIds),
                                 [&](int id) { return paired.kept[id]; });
    }
    // By id, so that runs with the same recordings have the same rows in whatever order their files list them.
    std::ranges::sort(m_recordingIds);
    m_recordingIds.erase(std::ranges::unique(m_recordingIds).begin(), m_recordingIds.end());
    m_recordingOf.assign(paired.names.size(), -1);
    for (const int id : m_recordingIds) {
        m_recordingOf[id] = int(m_recordingNames.size());
        m_recordingNames << paired.names[id];
    }
}

void RunBuilder::placeOnListedRows(Run& run)
{
    std::vector<Place> places;
    for (std::size_t index = 0; index < m_sheets.size(); ++index) {
        const PlacedSheet& placed = m_sheets[index];
        for (int row = 0; row < placed.sheet.rowCount; ++row) {
            const int recording = m_recordingOf[placed.recordingAt(row)];
            if (recording >= 0 && (!m_sparse || m_classes[index][row] >= 0))
                places.push_back({recording, placed.spanAt(row), &m_rows[index][row]});
        }
    }
    if (m_timing == Rows::Timing::Whole) {
        for (const Place& place : places)
            *place.row = place.recording;
        run.table.rows = std::make_shared<Rows>(m_recordingNames);
        return;
    }

    if (!std::ranges::is_sorted(places, {}, &Place::key))
        std::ranges::sort(places, {}, &Place::key);
    std::vector<int> offsets(m_recordingNames.size() + 1);
    std::vector<Span> spans;
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (index == 0 || places[index].key() != places[index - 1].key()) {
            spans.push_back(places[index].span);
            ++offsets[places[index].recording + 1];
        }
        *places[index].row = int(spans.size()) - 1;
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    run.table.rows = std::make_shared<Rows>(m_recordingNames, std::move(offsets), m_timing, std::move(spans));
}

bool RunBuilder::placeOnGrid(Run& run, const PairedRecordings& paired)
{
    if (m_timing != Rows::Timing::Timed)
        return false;
    const auto forEachDetection = [&](const auto& visit) {
        for (std::size_t index = 0; index < m_sheets.size(); ++index) {
            for (int row = 0; row < m_sheets[index].sheet.rowCount; ++row) {
                if (m_classes[index][row] >= 0)
                    visit(m_sheets[index].recordingAt(row), m_sheets[index].spanAt(row), m_rows[index][row]);
            }
        }
    };
    const auto milliseconds = [](double seconds) { return qint64(std::llrint(seconds * 1000)); };

    // All of the list decides, so that leaving recordings out does not change the windows of the rest.
    qint64 window = 0;
    qint64 divisor = 0;
    std::vector<qint64> lastEnd(paired.names.size());
    forEachDetection([&](int id, Span span, int&) {
        window = std::max(window, milliseconds(span.length()));
        lastEnd[id] = std::max(lastEnd[id], milliseconds(span.end));
        if (const qint64 start = milliseconds(span.start); divisor == 0 || start % divisor != 0)
            divisor = std::gcd(divisor, start);
    });
    constexpr double birdNetWindowSeconds = 3;
    const bool hasPoints = window == 0 && std::ranges::any_of(m_classes, [](const std::vector<int>& c) {
                               return std::ranges::any_of(c, [](int n) { return n >= 0; });
                           });
    if (window == 0)
        window = std::max<qint64>(1, milliseconds(m_options.windowSeconds.value_or(birdNetWindowSeconds)));
    const qint64 hop = m_options.hopSeconds ? milliseconds(*m_options.hopSeconds) : hopOf(divisor, window);
    constexpr int mostOverlap = 30;
    if (hasPoints || hop * mostOverlap < window || divisor % hop != 0)
        return false;

    std::vector<int> offsets{0};
    for (const int id : m_recordingIds) {
        const qint64 end = std::max(milliseconds(paired.endSeconds[id]), lastEnd[id]);
        const qint64 count = end == 0 ? 0 : (std::max<qint64>(0, end - window) + hop - 1) / hop + 1;
        offsets.push_back(int(std::min(offsets.back() + count, maxRows + 1)));
    }
    if (offsets.back() > maxRows)
        throw Error(m_sheets.front().sheet.path,
                    QString("spans over %1. Open fewer recordings at once.").arg(counted(maxRows, "window")));

    // Only a recording's last window may be short.
    bool regular = true;
    forEachDetection([&](int id, Span span, int& row) {
        regular = regular && (milliseconds(span.length()) == window || milliseconds(span.end) == lastEnd[id]);
        if (const int recording = m_recordingOf[id]; recording >= 0) {
            row = offsets[recording] + int(milliseconds(span.start) / hop);
            regular = regular && row < offsets[recording + 1];
        }
    });
    if (regular)
        run.table.rows = std::make_shared<Rows>(m_recordingNames, std::move(offsets),
                                                Rows::Grid{double(window) / 1000, double(hop) / 1000});
    return regular;
}

void RunBuilder::fillDense(Run& run)
{
    ScoreTable& table = run.table;
    const int rowCount = table.rows->count();
    table.classes = m_numbering.keys();
    table.columns.resize(table.classes.size());
    run.listedRows = rowCount;
    run.listedClasses = table.classCount();

    const auto holdsAllRows = [&](const std::vector<int>& rows) {
        std::vector<char> seen(rows.size() < std::size_t(rowCount) ? 0 : rowCount + 1);
        for (std::size_t index = 0; index < rows.size() && !seen.empty(); ++index)
            seen[rows[index] + 1] = 1;
        return !seen.empty() && std::count(seen.begin() + 1, seen.end(), 1) == rowCount;
    };
    const bool averages = m_sheets.size() > 1 && rowCount > 0 && std::ranges::all_of(m_rows, holdsAllRows);
    run.averagedFiles = averages ? int(m_sheets.size()) : 0;
    const bool isInOrder = m_sheets.size() == 1 && std::ssize(m_rows[0]) == rowCount && holdsAllRows(m_rows[0]) &&
                           std::ranges::is_sorted(m_rows[0]);

    std::vector<std::vector<std::vector<double>*>> parts(table.classCount());
    for (std::size_t index = 0; index < m_sheets.size(); ++index) {
        for (std::size_t column = 0; column < m_classes[index].size(); ++column) {
            if (m_classes[index][column] >= 0)
                parts[m_classes[index][column]].push_back(&m_sheets[index].sheet.columns[column].numbers);
        }
    }
    parallelFor(table.classCount(), [&](qint64 number) {
        std::vector<double> values = isInOrder ? std::move(*parts[number][0]) : std::vector(rowCount, std::nan(""));
        std::vector<double> sums(averages ? rowCount : 0);
        for (std::size_t index = 0; index < m_sheets.size() && !isInOrder; ++index) {
            for (std::size_t line = 0; line < m_rows[index].size(); ++line) {
                const int row = m_rows[index][line];
                const double score = (*parts[number][index])[line];
                if (row >= 0 && !std::isnan(values[row]) && values[row] != score)
                    refuseConflict(run, row, int(number));
                if (row >= 0)
                    values[row] = score;
            }
            for (std::size_t row = 0; row < sums.size(); ++row)
                sums[row] += std::exchange(values[row], std::nan(""));
        }
        for (std::size_t row = 0; row < sums.size(); ++row)
            values[row] = std::isnan(sums[row]) ? 0 : sums[row] / double(m_sheets.size());
        for (std::vector<double>* part : parts[number])
            *part = std::vector<double>();
        table.columns[number] = {share({std::move(values)}), Calibration(m_scale)};
    });
}

void RunBuilder::fillSparse(Run& run, const QStringList& labelledClasses)
{
    ScoreTable& table = run.table;
    const QStringList& keys = m_numbering.keys();
    std::vector<Column> columns(keys.size(), Column{.sparse = true});
    std::vector<int> counts(keys.size());
    std::vector<bool> listed(table.rows->count());
    const auto forEachCell = [&](const auto& visit) {
        for (std::size_t index = 0; index < m_sheets.size(); ++index) {
            const std::vector<double>& scores = m_sheets[index].sheet.find(Role::Score)->numbers;
            for (std::size_t line = 0; line < scores.size(); ++line) {
                if (m_rows[index][line] >= 0)
                    visit(m_rows[index][line], m_classes[index][line], scores[line]);
            }
        }
    };
    forEachCell([&](int row, int number, double) {
        ++counts[number];
        run.listedRows += int(!listed[row]);
        listed[row] = true;
    });
    for (std::size_t number = 0; number < columns.size(); ++number) {
        columns[number].rows.reserve(counts[number]);
        columns[number].values.reserve(counts[number]);
    }
    forEachCell([&](int row, int number, double score) { columns[number].append(row, score); });

    parallelFor(keys.size(), [&](qint64 number) {
        Column& column = columns[number];
        if (std::ranges::adjacent_find(column.rows, std::greater_equal()) == column.rows.end())
            return;
        std::vector<std::pair<int, double>> cells;
        for (int position = 0; position < column.size(); ++position)
            cells.emplace_back(column.rows[position], column.values[position]);
        std::ranges::sort(cells);
        cells.erase(std::ranges::unique(cells).begin(), cells.end());
        if (const auto twice = std::ranges::adjacent_find(cells, {}, &std::pair<int, double>::first);
            twice != cells.end())
            refuseConflict(run, twice->first, int(number));
        column = {.sparse = true};
        for (const auto& [row, score] : cells)
            column.append(row, score);
    });

    QMap<QString, int> numberByKey;
    for (const QString& key : labelledClasses)
        numberByKey[key] = -1;
    for (int number = 0; number < keys.size(); ++number) {
        if (counts[number] > 0) {
            numberByKey[keys[number]] = number;
            ++run.listedClasses;
        }
    }
    std::vector<int> indexOf(keys.size(), -1);
    for (auto entry = numberByKey.cbegin(); entry != numberByKey.cend(); ++entry) {
        if (*entry >= 0)
            indexOf[*entry] = table.classCount();
        table.classes << entry.key();
        table.columns.push_back(
            {share(*entry >= 0 ? std::move(columns[*entry]) : Column{.sparse = true}), Calibration(m_scale)});
    }
    for (std::vector<int>& classes : m_classes) {
        for (int& number : classes)
            number = number < 0 ? -1 : indexOf[number];
    }
}

void RunBuilder::refuseConflict(const Run& run, int row, int classNumber) const
{
    QString firstPlace;
    double firstScore = 0;
    for (std::size_t index = 0; index < m_sheets.size(); ++index) {
        const Sheet& sheet = m_sheets[index].sheet;
        const std::vector<int>& classes = m_classes[index];
        const SheetColumn& column = m_sparse ? *sheet.find(Role::Score)
                                             : sheet.columns[std::ranges::find(classes, classNumber) - classes.begin()];
        if (run.averagedFiles > 0)
            firstPlace.clear();
        for (int line = 0; line < sheet.rowCount; ++line) {
            if (m_rows[index][line] != row || (m_sparse && classes[line] != classNumber))
                continue;
            if (firstPlace.isEmpty()) {
                firstPlace = sheet.place(sheet.lineOf(line));
                firstScore = column.numbers[line];
            } else if (column.numbers[line] != firstScore) {
                const bool lacksTimes = m_timing == Rows::Timing::Whole;
                throw sheet.errorAt(
                    line, column,
                    QString("%1 is a second score for %2 in %3, after %4 at %5.%6")
                        .arg(QString::number(column.numbers[line]), quoted(m_numbering.keys()[classNumber]),
                             (lacksTimes ? "" : "one window of ") +
                                 quoted(m_recordingNames[run.table.rows->recordingOf(row)]),
                             QString::number(firstScore), firstPlace,
                             lacksTimes
                                 ? " If the rows are windows, name their column with --column index=NAME or start=NAME."
                                 : ""));
            }
        }
    }
    Q_UNREACHABLE();
}

} // namespace calltune
