#pragma once

#include "app/gui/document/context.h"
#include "core/segments/queues.h"

#include <QAbstractTableModel>

namespace calltune {

/// One queue of likely mistakes in the viewed set. It follows the recipe and the rule, but holds still while it is
/// worked through: what has been dealt with stays, with a mark.
class QueueModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column { Done, Species, Score, Time, Recording, ColumnCount };

    explicit QueueModel(Context& context, QObject* parent = nullptr);

    /// Until one is set, the first that the inputs allow.
    const QueueKind& kind() const { return *m_kind; }
    void setKind(const QueueKind& kind);
    /// An inactive model computes nothing.
    void setActive(bool active);
    bool isCurrent() const { return !m_job.isRunning(); }
    /// Why it is empty.
    const QString& problem() const { return m_problem; }

    /// How many there are in all, of which only the most urgent are rows.
    qint64 length() const { return m_queue.length; }
    const QueueItem& item(int row) const { return m_queue.items[row]; }
    bool isDone(int row) const { return lastSaidOf(item(row), m_context.document.annotations()).has_value(); }

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : int(m_queue.items.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Basis {
        Recipe recipe;
        SegmentRule rule;
        Set set;
        std::optional<int> run;

        bool operator==(const Basis&) const = default;
    };

    /// Of what was said last of the item. Empty until it has been dealt with.
    QString markOf(int row) const;
    void follow();
    void setItems(Queue queue, const QString& problem);

    Context& m_context;
    const QueueKind* m_kind = &queueKinds().front();
    bool m_isKindChosen = false;
    bool m_isActive = false;
    std::optional<Basis> m_basis;
    Queue m_queue;
    QString m_problem;
    LatestJob m_job;
};

} // namespace calltune
