#pragma once

#include "app/gui/document/context.h"
#include "core/project/contenders.h"

namespace calltune {

/// The contenders of the viewed set with their standings. While it is active, a worker computes one missing standing
/// after another; an earlier one stays, marked as stale, until its successor is ready.
class Standings : public QObject
{
    Q_OBJECT

public:
    struct Entry {
        Contender contender;
        /// Null until it is first computed.
        std::shared_ptr<const Standing> standing;
        bool isStale = true;
    };

    explicit Standings(Context& context);

    /// While it is not active it follows nothing, and holds no tables.
    void setActive(bool active);

    const std::vector<Entry>& entries() const { return m_entries; }
    /// Null if there is none with that key.
    const Entry* find(const QString& key) const;
    /// Null only if there are no entries.
    const Entry* baseline() const { return find(m_baseline); }
    /// The one that comparisons go by first. Empty without labels.
    const MetricList& metrics() const { return m_metrics; }

signals:
    /// Entries or metrics are about to come, go or move. `reshaped` follows.
    void aboutToReshape();
    void reshaped();
    /// Comes after every change.
    void changed();

private:
    /// A standing, under the variant and the baseline's variant that it is of.
    struct Known {
        Variant variant;
        Variant baseline;
        std::shared_ptr<const Standing> standing;
    };

    void follow();
    void forget();
    void computeNext();

    Context& m_context;
    bool m_isActive = false;
    std::vector<Entry> m_entries;
    QString m_baseline;
    MetricList m_metrics;
    std::vector<Known> m_known;
    std::optional<Variant> m_baselineVariant;
    std::shared_ptr<const Analysis> m_baselineAnalysis;
    LatestJob m_job;
};

} // namespace calltune
