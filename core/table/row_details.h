#pragma once

#include <QHash>
#include <QStringList>

namespace calltune {

/// A column that describes rows, such as a passage or a group.
struct DetailColumn {
    QString name;
    QStringList values; ///< By RowDetails::indexOfId. Empty where no table says.
    /// Whether it holds sentences rather than names or numbers.
    bool isProse = false;
    int distinctCount = 0;
};

/// What a row task's tables hold besides ids, scores and truth. A copy shares the text.
struct RowDetails {
    QHash<QString, int> indexOfId;
    QList<DetailColumn> columns;

    QString at(const DetailColumn& column, const QString& id) const
    {
        return column.values.value(indexOfId.value(id, -1));
    }
};

} // namespace calltune
