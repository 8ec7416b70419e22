#include "app/gui/rows/row_list_model.h"

#include "core/base/lists.h"
#include "core/metrics/row_mean.h"
#include "widgets/theme/theme.h"

#include <numeric>

namespace calltune {

RowListing listRows(RowScene scene, const Metric& metric, const QString& text,
                    const std::optional<std::vector<int>>& only, const Task& task)
{
    RowListing listing{std::move(scene)};
    const RowScene& own = listing.scene;
    std::vector<int>& rows = listing.rows;
    rows.resize(own.table().rows->count());
    std::iota(rows.begin(), rows.end(), 0);
    if (only) {
        rows = *only;
        sortDistinct(rows);
    }
    const RowDetails& details = own.workspace->details;
    const RowTask& rules = *own.workspace->task().rows;
    const auto holds = [&](const QString& cell) { return cell.contains(text, Qt::CaseInsensitive); };
    std::erase_if(rows, [&](int row) {
        task.check();
        return !text.isEmpty() && !holds(own.idOf(row)) && !holds(rules.predictionText(own.table(), row)) &&
               (own.scoredRowOf(row) < 0 || !holds(rules.truthText(own.table(), own.truth(), own.scoredRowOf(row)))) &&
               std::ranges::none_of(details.columns, [&](const DetailColumn& column) {
                   return holds(details.at(column, own.idOf(row)));
               });
    });
    if (!own.analysis.isLabelled())
        return listing;
    listing.metric = &metric;
    listing.figures = metric.rowMean->byRow(own.scored());
    std::ranges::stable_sort(rows, {}, [&](int row) {
        return own.scoredRowOf(row) < 0 ? mostFinite : metric.gain(0, listing.figures[own.scoredRowOf(row)]);
    });
    return listing;
}

void RowListModel::setListing(std::optional<RowListing> listing)
{
    const bool keepsShape = listing && m_listing && listing->rows.size() == m_listing->rows.size() && rowCount() > 0 &&
                            listing->scene.table().rows == m_listing->scene.table().rows &&
                            listing->metric == m_listing->metric;
    if (!keepsShape)
        beginResetModel();
    m_listing = std::move(listing);
    if (keepsShape)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    else
        endResetModel();
}

int RowListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_listing ? 0 : int(m_listing->rows.size());
}

int RowListModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_listing ? 0 : FirstDetail + int(m_listing->scene.workspace->details.columns.size());
}

QString RowListModel::textAt(const QModelIndex& index) const
{
    const RowScene& scene = m_listing->scene;
    const RowTask& rules = *scene.workspace->task().rows;
    const RowDetails& details = scene.workspace->details;
    const int row = m_listing->rows[index.row()];
    const int scoredRow = scene.scoredRowOf(row);
    switch (index.column()) {
    case Id:
        return scene.idOf(row);
    case Figure:
        return scoredRow < 0 ? QString() : QString::number(m_listing->figures[scoredRow], 'f', 3);
    case Predicted:
        return rules.predictionText(scene.table(), row);
    case True:
        return scoredRow < 0 ? QString() : rules.truthText(scene.table(), scene.truth(), scoredRow);
    default:
        return details.at(details.columns[index.column() - FirstDetail], scene.idOf(row));
    }
}

QVariant RowListModel::data(const QModelIndex& index, int role) const
{
    constexpr int longestCell = 300;
    if (role == Qt::DisplayRole)
        return textAt(index).left(longestCell).replace('\n', ' ');
    if (role == Qt::ToolTipRole)
        return plainToolTip(textAt(index).left(longestCell));
    if (role == Qt::ForegroundRole && index.column() >= FirstDetail)
        return Theme::current().faintText;
    return {};
}

QVariant RowListModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || section >= columnCount())
        return {};
    if (section >= FirstDetail)
        return m_listing->scene.workspace->details.columns[section - FirstDetail].name;
    return QStringList{tr("Id"), m_listing->metric != nullptr ? m_listing->metric->title : "", tr("Predicted"),
                       tr("True")}[section];
}

} // namespace calltune
