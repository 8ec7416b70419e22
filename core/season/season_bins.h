#pragma once

#include "core/season/effort.h"

namespace calltune {

enum class Period { None, Day, Week, Month };

/// The first day of the period that holds `date`. Weeks start on Monday. Null for no period or no date.
QDate startOf(Period period, QDate date);
/// The first day of the following period.
QDate nextStart(Period period, QDate start);

/// What a season is counted by.
struct SeasonSplit {
    bool bySite = false;
    Period period = Period::None;
    bool byHour = false;

    /// From "site", "date", "week", "month" and "hour", parted by commas. Empty for anything else, or two periods.
    static std::optional<SeasonSplit> fromString(const QString& text);
    /// Those words, as they head the columns of a table.
    QStringList columns() const;

    bool operator==(const SeasonSplit&) const = default;
};

/// A site, a period and an hour of the day. What the split leaves out, or is not known, is -1 or null.
struct SeasonKey {
    int site = -1;
    QDate date;
    int hour = -1;

    /// One for each of the split's columns; empty for what is not known.
    QStringList texts(SeasonSplit split, const QStringList& sites) const;

    bool operator==(const SeasonKey&) const = default;
    bool operator<(const SeasonKey& other) const
    {
        return std::tie(site, date, hour) < std::tie(other.site, other.date, other.hour);
    }
};

/// The key of the moment `seconds` into a recording.
SeasonKey keyOf(SeasonSplit split, const RecordingPlace& place, double seconds = 0);

struct SeasonBin {
    SeasonKey key;
    int recordings = 0; ///< That reach into it.
    double seconds = 0;
    double estimatedSeconds = 0; ///< A part of `seconds`.

    double hours() const { return seconds / 3600; }
};

/// The recordings that pass a filter, cut at the clock's hours and dealt out to bins. There is a bin only where
/// something was recorded. Immutable.
class SeasonBins
{
public:
    /// The part of a recording that lies in one bin.
    struct Piece {
        Span span;
        int bin;
    };

    SeasonBins(const Effort& effort, const RecordingPlaces& places, const RecordingFilter& filter, SeasonSplit split);

    SeasonSplit split() const { return m_split; }
    /// Ordered by key.
    const std::vector<SeasonBin>& bins() const { return m_bins; }
    /// Of one of the effort's recordings, by time. Empty if it does not pass the filter.
    std::span<const Piece> piecesOf(int heard) const
    {
        return std::span(m_pieces).subspan(m_offsets[heard], m_offsets[heard + 1] - m_offsets[heard]);
    }

private:
    SeasonSplit m_split;
    std::vector<SeasonBin> m_bins;
    std::vector<Piece> m_pieces;
    std::vector<int> m_offsets{0};
};

} // namespace calltune
