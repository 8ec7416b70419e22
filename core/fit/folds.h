#pragma once

#include "core/metrics/truth.h"

#include <QMap>

namespace calltune {

/// A fold for each item, such that every class's items spread evenly over the folds: the iterative stratification of
/// Sechidis, Tsoumakas and Vlahavas (2011). `itemsOfClass` lists each class's items once. No fold stays empty unless
/// there are fewer items than folds.
std::vector<int> stratifiedFolds(int itemCount, const std::vector<std::vector<int>>& itemsOfClass, int foldCount,
                                 quint64 seed);

/// A fold for each of the table's recordings, or -1 for one that `groups` does not list. `groups` maps each scored
/// recording's name to its group, and a group stays whole. The order of the table's rows does not matter.
std::vector<int> foldsOfRecordings(const Rows& rows, const Truth& truth, const QMap<QString, QString>& groups,
                                   int foldCount, quint64 seed);

} // namespace calltune
