#pragma once

#include "core/fit/difference.h"
#include "core/workspace/analysis.h"

namespace calltune {

/// One class's own figure on both sides.
struct ClassChange {
    QString name;
    double before = 0;
    double after = 0;
    /// Its share of the whole gain. The shares add up to that gain.
    double contribution = 0;
};

struct Comparison {
    Difference difference;
    /// The classes that changed, from the greatest contribution to the least. Empty for row F1.
    std::vector<ClassChange> classes;
};

/// Compares two analyses of the same labels, with a paired bootstrap over recordings. Neither need be measured.
/// Their windows and classes may differ. Throws Error unless they score the same recordings.
Comparison compare(const Analysis& before, const Analysis& after, const Metric& metric, quint64 seed = 1,
                   const Task& task = {});

/// The mean, over the classes that vary in both tables, of the correlation between their probabilities. NaN if the
/// tables have other rows, or no such class.
double correlation(const ScoreTable& a, const ScoreTable& b, const Task& task = {});

/// A run's or a snapshot's score beside its inference time.
struct TimedScore {
    double score = 0;
    double minutes = 0;
};

struct TradeOffs {
    /// The entries that no other matches in both score and time while beating in one, from the fastest.
    std::vector<int> frontier;
    /// The entry that is best once time is paid for; -1 if there is none.
    int best = -1;
};

/// `scorePerMinute` is what a minute is worth, such as 0.01 / 25. Entries with a NaN are left out.
TradeOffs bestTradeOffs(std::span<const TimedScore> entries, const Metric& metric, double scorePerMinute);

} // namespace calltune
