#pragma once

#include "app/gui/document/context.h"

#include <QAbstractListModel>

namespace calltune {

/// The recordings of the viewed set for a RecordingList, filtered and sorted, with summaries that a worker keeps
/// current.
class RecordingModel : public QAbstractListModel
{
    Q_OBJECT

public:
    enum class Order { Name, TopSpecies, Errors, Uncertainty, Change };

    explicit RecordingModel(Context& context);

    QString recordingAt(int row) const
    {
        return row >= 0 && row < rowCount() ? m_entries[m_shown[row]].name : QString();
    }
    /// Invalid if the recording has no row.
    QModelIndex indexOf(const QString& recording) const;
    bool contains(const QString& recording) const;
    int totalCount() const { return int(m_entries.size()); }

    void setFilter(const QString& text);
    Order order() const { return m_order; }
    void setOrder(Order order);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Entry {
        QString name;
        bool hasAudio = false;
        bool passes = true; ///< The view's filter.
        int labelCount = 0;
        std::optional<RecordingSummary> summary;
        QString topSpecies;
    };
    struct Source;

    static std::vector<Entry> list(const Source& source, const Task& task);

    void relist();
    void applyFilter();
    qsizetype sharedPrefixLength() const;
    QString detailOf(const Entry& entry) const;

    Context& m_context;
    std::vector<Entry> m_entries; ///< In `m_order`.
    std::vector<int> m_shown;
    qsizetype m_sharedPrefixLength = 0;
    QString m_filter;
    Order m_order = Order::Name;
    LatestJob m_job;
};

} // namespace calltune
