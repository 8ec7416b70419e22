#include "core/season/season_bins.h"

#include <map>

namespace calltune {
namespace {

constexpr double secondsAnHour = 3600;
constexpr int hoursADay = 24;
const QStringList periodNames{"", "date", "week", "month"};

/// How many of the clock's hours lie between the midnight before a recording's start and a moment in it.
int clockHourOf(const RecordingPlace& place, double seconds)
{
    return int((place.secondOfDay + seconds + timeTolerance) / secondsAnHour);
}

/// Calls `visit(span)` for the parts of a recording that each lie within one hour of the clock, and at least once.
template <typename Visit>
void forEachClockHour(const HeardRecording& heard, const Visit& visit)
{
    if (heard.stretches.empty())
        visit(Span());
    for (Span rest : heard.stretches) {
        while (heard.place.secondOfDay >= 0) {
            const double turn = (clockHourOf(heard.place, rest.start) + 1) * secondsAnHour - heard.place.secondOfDay;
            if (turn >= rest.end - timeTolerance)
                break;
            visit(Span{std::exchange(rest.start, turn), turn});
        }
        visit(rest);
    }
}

} // namespace

QDate startOf(Period period, QDate date)
{
    if (period == Period::None || !date.isValid())
        return {};
    return period == Period::Day ? date : date.addDays(1 - (period == Period::Week ? date.dayOfWeek() : date.day()));
}

QDate nextStart(Period period, QDate start)
{
    return period == Period::Month ? start.addMonths(1) : start.addDays(period == Period::Week ? 7 : 1);
}

std::optional<SeasonSplit> SeasonSplit::fromString(const QString& text)
{
    SeasonSplit split;
    for (const QString& given : text.toLower().split(',')) {
        const QString word = given.trimmed() == "day" ? "date" : given.trimmed();
        if (word == "site")
            split.bySite = true;
        else if (word == "hour")
            split.byHour = true;
        else if (periodNames.indexOf(word) > 0 && split.period == Period::None)
            split.period = Period(periodNames.indexOf(word));
        else
            return {};
    }
    return split;
}

QStringList SeasonSplit::columns() const
{
    QStringList names{bySite ? "site" : "", periodNames[int(period)], byHour ? "hour" : ""};
    names.removeAll(QString());
    return names;
}

QStringList SeasonKey::texts(SeasonSplit split, const QStringList& sites) const
{
    QStringList all;
    if (split.bySite)
        all << sites[site];
    if (split.period != Period::None)
        all << date.toString(Qt::ISODate).left(split.period == Period::Month ? 7 : -1);
    if (split.byHour)
        all << (hour < 0 ? QString() : QString::number(hour));
    return all;
}

SeasonKey keyOf(SeasonSplit split, const RecordingPlace& place, double seconds)
{
    const bool hasClock = place.secondOfDay >= 0;
    const int hours = hasClock ? clockHourOf(place, seconds) : 0;
    return {split.bySite ? place.site : -1, startOf(split.period, place.date.addDays(hours / hoursADay)),
            split.byHour && hasClock ? hours % hoursADay : -1};
}

SeasonBins::SeasonBins(const Effort& effort, const RecordingPlaces& places, const RecordingFilter& filter,
                       SeasonSplit split)
    : m_split(split)
{
    struct Found {
        SeasonBin bin;
        int number; ///< In the order of finding.
        const HeardRecording* last = nullptr;
    };
    std::map<SeasonKey, Found> found;
    const auto passes = places.testOf(filter);
    for (const HeardRecording& heard : effort.recordings) {
        const auto addPiece = [&](Span span) {
            const SeasonKey key = keyOf(split, heard.place, span.start);
            auto& [bin, number, last] = found.try_emplace(key, Found{{key}, int(found.size())}).first->second;
            bin.recordings += int(std::exchange(last, &heard) != &heard);
            bin.seconds += span.length();
            bin.estimatedSeconds += heard.isEstimated ? span.length() : 0;
            if (std::ssize(m_pieces) > m_offsets.back() && m_pieces.back().bin == number)
                m_pieces.back().span.end = span.end;
            else
                m_pieces.push_back({span, number});
        };
        if (passes(heard.place))
            forEachClockHour(heard, addPiece);
        m_offsets.push_back(int(m_pieces.size()));
    }
    std::vector<int> sorted(found.size());
    for (const auto& [key, each] : found) {
        sorted[each.number] = int(m_bins.size());
        m_bins.push_back(each.bin);
    }
    for (Piece& piece : m_pieces)
        piece.bin = sorted[piece.bin];
}

} // namespace calltune
