#pragma once

#include "core/fit/difference.h"
#include "core/fit/weighted_metric.h"

#include <QMap>

namespace calltune {

/// Resamples groups of recordings with replacement, the same way for every table that it measures.
class Bootstrap
{
public:
    /// `groups` maps each scored recording's name to its group, such as itself or its site.
    Bootstrap(const QMap<QString, QString>& groups, quint64 seed);

    /// The metric on the recordings as they are, and then on each resample. `rows` are those of the table.
    std::vector<double> values(const Scored& scored, const Rows& rows, const Metric& metric, const Task& task = {},
                               const RowMetric* ready = nullptr) const;

    /// Likewise where each fold of the recordings has scores of its own, of which only one fold's are held at a time.
    /// The metric must be a sum over rows or cells.
    std::vector<double> valuesByFold(const std::function<Scored(int fold)>& scoredOfFold,
                                     std::span<const int> foldOfRecording, const Rows& rows, const Metric& metric,
                                     const Task& task = {}) const;

    /// From two results of `values`.
    Difference difference(std::span<const double> before, std::span<const double> after, const Metric& metric) const;

private:
    std::vector<int> unitsOf(const Rows& rows) const;

    QHash<QString, int> m_unitOfRecording;
    int m_groupCount = 0;
    Weightings m_weightings{0, 0};
};

/// The recordings that have a scored row, each as a group of its own.
QMap<QString, QString> scoredRecordings(const Rows& rows, const Truth& truth);

} // namespace calltune
