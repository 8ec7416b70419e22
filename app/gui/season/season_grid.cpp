#include "app/gui/season/season_grid.h"

#include "core/base/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/window_terms.h"

#include <QCoreApplication>

#include <set>

namespace calltune {
namespace {

/// A column of the grid: a period or an hour.
struct SeasonColumn {
    SeasonKey key;
    QDate breakEnd; ///< If valid, it stands for all the days up to this one, on which nothing was recorded.
};

std::vector<SeasonColumn> periodColumns(const std::vector<SeasonBin>& bins, Period period)
{
    // A short silence keeps its columns, so that distance is time. Years between two seasons would leave no room.
    constexpr std::size_t longestGap = 10;
    std::set<QDate> starts;
    for (const SeasonBin& bin : bins)
        starts.insert(startOf(period, bin.key.date));
    const bool hasUndated = starts.erase(QDate()) > 0;
    std::vector<SeasonColumn> columns;
    for (const QDate start : starts) {
        const std::size_t first = columns.size();
        while (first > 0 && nextStart(period, columns.back().key.date) < start) {
            columns.push_back({{.date = nextStart(period, columns.back().key.date)}});
            if (columns.size() - first > longestGap) {
                columns.resize(first + 1);
                columns.back().breakEnd = start.addDays(-1);
                break;
            }
        }
        columns.push_back({{.date = start}});
    }
    if (hasUndated)
        columns.emplace_back();
    return columns;
}

Period fittingPeriod(const Season& season)
{
    constexpr std::size_t mostColumns = 200;
    const SeasonBins days = season.binsBy({.period = Period::Day});
    for (const Period period : {Period::Day, Period::Week}) {
        if (periodColumns(days.bins(), period).size() <= mostColumns)
            return period;
    }
    return Period::Month;
}

/// The numbers behind a grid, which its texts and its links keep alive.
class SeasonCells
{
    Q_DECLARE_TR_FUNCTIONS(SeasonCells)
    using enum SeasonGridChoice::Rows;

public:
    SeasonCells(Season season, Set set, SeasonGridChoice choice, ChartLook look, const Task& task)
        : m_season(std::move(season)), m_set(set), m_choice(std::move(choice)), m_look(std::move(look))
    {
        if (m_choice.rows == SitesOfSpecies)
            m_onlyClass = int(m_season.table().classes.indexOf(m_choice.species));
        const Period period = m_choice.period == Period::None ? fittingPeriod(m_season) : m_choice.period;
        const bool bySite = m_choice.rows != Species;
        const std::optional<int> counted = m_choice.rows == SiteHours ? -1 : m_onlyClass;
        const SeasonTable days = m_season.count({bySite, period}, counted, task);
        if (days.bins.bins().empty())
            return;
        chooseRows(days);
        addBlock(days, periodColumns(days.bins.bins(), period));

        const SeasonTable hours = m_season.count({bySite, Period::None, true}, counted, task);
        const auto untimed =
            std::ranges::count(hours.bins.bins(), -1, [](const SeasonBin& bin) { return bin.key.hour; });
        std::vector<SeasonColumn> columns(untimed > 0 ? 25 : 24);
        for (int hour = 0; hour < 24; ++hour)
            columns[hour].key.hour = hour;
        if (untimed < std::ssize(hours.bins.bins()))
            addBlock(hours, std::move(columns));
    }

    HeatGrid grid() const
    {
        HeatGrid grid{.title = title(),
                      .emptyText = m_blocks.empty() ? tr("No recording passes the filter.")
                                                    : tr("Nothing passes the thresholds.")};
        if (m_blocks.empty())
            return grid;
        const Cell all = cellAt({});
        grid.effort = {all.estimatedSeconds > 0 ? tr("Hours, estimated") : tr("Hours recorded"),
                       all.seconds > 0 ? shortNumber(all.hours()) : "?"};
        for (int row = 0; row < std::ssize(m_rows); ++row) {
            const double total = valueOf(cellAt({row}));
            grid.rows.push_back({nameOf(row), m_choice.isPerHour || m_choice.rows == SiteHours
                                                  ? (std::isnan(total) ? "–" : shortNumber(total))
                                                  : QLocale(QLocale::English).toString(qint64(total))});
        }
        for (int block = 0; block < std::ssize(m_blocks); ++block)
            grid.blocks.push_back(shownBlock(block));
        return grid;
    }

    QStringList classOfRow() const
    {
        QStringList names;
        for (const int index : m_choice.rows == Species ? std::span(m_rows) : std::span<const int>())
            names << m_season.table().classes[index];
        return names;
    }

    QString textOf(HeatCell at) const
    {
        QStringList heading{at.row < 0 ? QString() : nameOf(at.row), at.block < 0 ? QString() : columnText(at)};
        heading.removeAll(QString());
        const QString what = heading.isEmpty() ? tr("The whole season") : heading.join(" · ");
        const Cell cell = cellAt(at);
        if (!cell.isRecorded)
            return tr("%1: not recorded").arg(what);
        const QString effort = cell.seconds == 0
                                   ? tr("recordings of unknown length")
                                   : (cell.estimatedSeconds > 0 ? tr("about ") : QString()) +
                                         (cell.seconds < 3600 ? tr("%1 min").arg(shortNumber(cell.seconds / 60))
                                                              : tr("%1 h").arg(shortNumber(cell.hours())));
        QStringList lines{m_choice.rows == SiteHours
                              ? tr("%1: %2").arg(what, effort)
                              : tr("%1: %2 in %3").arg(what, counted(cell.detections, "detection"), effort)};
        if (cell.detections > 0 && cell.seconds > 0)
            lines << tr("%1 an hour").arg(shortNumber(double(cell.detections) / cell.hours()));
        if (at.row < 0 && at.block < 0)
            lines << inWindowTerms(m_season.effort().notes.join('\n'));
        return lines.join('\n').trimmed();
    }

    Examples examplesOf(HeatCell at, const Task& task) const
    {
        const Block& block = m_blocks[std::max(0, at.block)];
        const bool isOfSpecies = m_choice.rows == Species;
        const auto isWanted = [&](SeasonKey key) {
            const int site = std::exchange(key.site, -1);
            return (isOfSpecies || at.row < 0 || site == m_rows[at.row]) &&
                   (at.block < 0 || key == block.columns[at.column].key);
        };
        const std::optional<int> index = isOfSpecies && at.row >= 0 ? m_rows[at.row] : m_onlyClass;
        return {m_set, index ? m_season.table().classes[*index] : QString(),
                m_season.examples(block.split, isWanted, index, rankedExampleCount, task)};
    }

private:
    struct Cell {
        qint64 detections = 0;
        double seconds = 0;
        double estimatedSeconds = 0;
        bool isRecorded = false;

        double hours() const { return seconds / 3600; }
        void add(const SeasonBin& bin)
        {
            *this = {detections, seconds + bin.seconds, estimatedSeconds + bin.estimatedSeconds, true};
        }
    };

    struct Block {
        SeasonSplit split;
        std::vector<SeasonColumn> columns;
        std::vector<Cell> totals;    ///< By column.
        std::vector<int> detections; ///< Row by row.
        std::vector<Cell> efforts;   ///< Likewise, where the rows are sites. Species all share that of `totals`.
    };

    /// Sites in their order, or species from the most detected.
    void chooseRows(const SeasonTable& counts)
    {
        if (m_choice.rows == Species) {
            std::vector<std::pair<double, int>> totals;
            for (int index = 0; index < std::ssize(counts.byClass); ++index) {
                if (!counts.byClass[index].empty())
                    totals.emplace_back(double(detectionsIn(counts.byClass[index])), index);
            }
            m_rows = rowsOfHighest(std::move(totals), maxClasses);
            return;
        }
        for (const SeasonBin& bin : counts.bins.bins()) {
            if (m_rows.empty() || m_rows.back() != bin.key.site)
                m_rows.push_back(bin.key.site);
        }
    }

    void addBlock(const SeasonTable& counts, std::vector<SeasonColumn> columns)
    {
        const bool bySite = counts.bins.split().bySite;
        const std::size_t width = columns.size();
        std::vector<int> rowOf(bySite ? m_season.places().sites().size() : m_season.table().classCount());
        for (int row = 0; row < std::ssize(m_rows); ++row)
            rowOf[m_rows[row]] = row;
        std::map<SeasonKey, int> columnOf;
        for (std::size_t column = 0; column < width; ++column)
            columnOf[columns[column].key] = int(column);
        Block& block = m_blocks.emplace_back(Block{counts.bins.split(), std::move(columns), std::vector<Cell>(width),
                                                   std::vector<int>(width * m_rows.size()),
                                                   std::vector<Cell>(bySite ? width * m_rows.size() : 0)});
        const std::vector<SeasonBin>& bins = counts.bins.bins();
        std::vector<int> columnOfBin;
        for (const SeasonBin& bin : bins) {
            const int column = columnOfBin.emplace_back(columnOf.at({-1, bin.key.date, bin.key.hour}));
            block.totals[column].add(bin);
            if (bySite)
                block.efforts[rowOf[bin.key.site] * width + column].add(bin);
        }
        for (int index = 0; index < std::ssize(counts.byClass); ++index) {
            for (const SeasonCount& count : counts.byClass[index]) {
                block.detections[rowOf[bySite ? bins[count.bin].key.site : index] * width + columnOfBin[count.bin]] +=
                    count.detections;
                block.totals[columnOfBin[count.bin]].detections += count.detections;
            }
        }
    }

    Cell cellAt(HeatCell at) const
    {
        if (at.block < 0) {
            Cell sum{.isRecorded = true};
            for (int column = 0; column < std::ssize(m_blocks.front().columns); ++column) {
                const Cell cell = cellAt({at.row, 0, column});
                sum = {sum.detections + cell.detections, sum.seconds + cell.seconds,
                       sum.estimatedSeconds + cell.estimatedSeconds, true};
            }
            return sum;
        }
        const Block& block = m_blocks[at.block];
        if (at.row < 0)
            return block.totals[at.column];
        const std::size_t index = at.row * block.columns.size() + at.column;
        Cell cell = block.efforts.empty() ? block.totals[at.column] : block.efforts[index];
        cell.detections = block.detections[index];
        return cell;
    }

    double valueOf(const Cell& cell) const
    {
        if (!cell.isRecorded)
            return std::nan("");
        if (m_choice.rows == SiteHours)
            return cell.hours();
        return Tally{double(cell.detections), m_choice.isPerHour ? cell.hours() : 1}.value();
    }

    HeatGrid::Block shownBlock(int index) const
    {
        const Block& block = m_blocks[index];
        const std::array titles{tr("By hour"), tr("By day"), tr("By week"), tr("By month")};
        const bool spansYears = m_season.places().firstDate().year() != m_season.places().lastDate().year();
        const char* format = block.split.period != Period::Month ? "d MMM" : spansYears ? "MMM" : "MMM yyyy";
        HeatGrid::Block shown{.title = titles[int(block.split.period)],
                              .least = std::numeric_limits<float>::infinity()};
        int year = 0;
        for (std::size_t column = 0; column < block.columns.size(); ++column) {
            const auto& [key, breakEnd] = block.columns[column];
            const bool startsYear =
                key.date.isValid() && !breakEnd.isValid() && std::exchange(year, key.date.year()) != key.date.year();
            const QString label = block.split.byHour
                                      ? (key.hour < 0 ? "?" : QString::number(key.hour).rightJustified(2, '0'))
                                  : !key.date.isValid()      ? tr("no date")
                                  : startsYear && spansYears ? QString::number(year)
                                                             : QLocale(QLocale::English).toString(key.date, format);
            shown.columns.push_back({label, block.totals[column].seconds, breakEnd.isValid(), startsYear});
        }
        shown.values.reserve(block.detections.size());
        for (int row = 0; row < std::ssize(m_rows); ++row) {
            for (int column = 0; column < std::ssize(block.columns); ++column) {
                if (const float value = shown.values.emplace_back(valueOf(cellAt({row, index, column}))); value > 0) {
                    shown.least = std::min(shown.least, value);
                    shown.greatest = std::max(shown.greatest, value);
                }
            }
        }
        return shown;
    }

    QString title() const
    {
        if (m_choice.rows == SiteHours)
            return tr("Hours at each site");
        const QString what = m_onlyClass ? m_look.nameOf(m_choice.species) : tr("Detections");
        return m_choice.isPerHour ? tr("%1, per hour").arg(what) : what;
    }

    QString nameOf(int row) const
    {
        return m_choice.rows == Species ? m_look.nameOf(m_season.table().classes[m_rows[row]])
                                        : siteTitle(m_season.places().sites()[m_rows[row]]);
    }

    QString columnText(HeatCell at) const
    {
        const Block& block = m_blocks[at.block];
        const auto& [key, breakEnd] = block.columns[at.column];
        if (block.split.byHour)
            return key.hour < 0 ? tr("no time") : tr("%1:00 to %2:00").arg(key.hour).arg(key.hour + 1);
        return breakEnd.isValid() ? tr("%1 to %2").arg(key.date.toString(Qt::ISODate), breakEnd.toString(Qt::ISODate))
                                  : periodText(block.split.period, key.date);
    }

    Season m_season;
    Set m_set;
    SeasonGridChoice m_choice;
    ChartLook m_look;
    std::optional<int> m_onlyClass;
    std::vector<int> m_rows; ///< Classes or sites.
    std::vector<Block> m_blocks;
};

} // namespace

LinkedGrid seasonGrid(const Season& season, Set set, const SeasonGridChoice& choice, const ChartLook& look,
                      const Task& task)
{
    if (choice.rows == SeasonGridChoice::Rows::SitesOfSpecies && !season.table().classes.contains(choice.species))
        return {{.emptyText = QObject::tr("Choose a species among the sliders or the lanes.")}};
    const auto cells = std::make_shared<const SeasonCells>(season, set, choice, look, task);
    LinkedGrid linked{cells->grid(), cells->classOfRow(), std::bind_front(&SeasonCells::examplesOf, cells)};
    linked.grid.textOf = std::bind_front(&SeasonCells::textOf, cells);
    return linked;
}

QString periodText(Period period, QDate start)
{
    if (start.isNull())
        return QObject::tr("no date");
    const QString text = SeasonKey{.date = start}.texts({.period = period}, {}).front();
    return period == Period::Week ? QObject::tr("week of %1").arg(text) : text;
}

} // namespace calltune
