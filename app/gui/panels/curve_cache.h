#pragma once

#include "app/gui/document/context.h"
#include "widgets/factors/factor_row.h"

namespace calltune {

/// The response curves of the sliders in view, computed on a worker once the results are at rest. A curve stays, marked
/// as stale, until its successor is ready.
class CurveCache : public QObject
{
    Q_OBJECT

public:
    struct Entry {
        std::shared_ptr<const ResponseCurve> curve;
        bool isStale = false;
    };

    explicit CurveCache(Context& context);

    /// Wide enough for every factor of the recipe. It does not change during a drag.
    SliderScale scale() const { return m_scale; }
    Entry curveOf(const QString& className) const { return m_entries.value(className); }
    /// The most that any known curve rises.
    double largestRange() const { return m_largestRange; }

    void setWanted(const QStringList& classNames);

signals:
    void changed();

private:
    void invalidate(const QString& exceptClass);
    void computeMissing();

    Context& m_context;
    SliderScale m_usualScale;
    SliderScale m_scale;
    const Metric* m_metric = nullptr;
    /// The workers' copy of the results, kept so that scrolling does not copy them at each frame.
    std::shared_ptr<const Analysis> m_analysis;
    QStringList m_wanted;
    QHash<QString, Entry> m_entries;
    double m_largestRange = 0;
    LatestJob m_job;
};

/// The factor past which a class's threshold would lie under a detection list's floor; infinite for dense tables.
double highestFactorOf(const Analysis& analysis, int classIndex);

} // namespace calltune
