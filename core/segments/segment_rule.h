#pragma once

#include <QJsonObject>
#include <QMap>

namespace calltune {

/// How calibrated scores become pseudo-labels.
struct SegmentRule {
    /// A row is present from `high` up, and uncertain from `low` up to that.
    struct Levels {
        double low = 0.3;
        double high = 0.7;

        bool isValid() const { return 0 < low && low <= high && high <= 1; }
        bool operator==(const Levels&) const = default;
    };

    Levels levels;
    QMap<QString, Levels> byClass;
    /// Two present segments that are at most this far apart become one.
    double bridgeSeconds = 0;
    /// Shorter segments are dropped.
    double shortestSeconds = 0;
    /// Whether a clip's weak labels limit which classes can be present in it.
    bool followsWeakLabels = true;

    Levels levelsOf(const QString& className) const { return byClass.value(className, levels); }

    QJsonObject toJson() const;
    /// What is missing takes its default. Throws Error for levels that are out of order.
    static SegmentRule fromJson(const QJsonObject& json);

    bool operator==(const SegmentRule&) const = default;
};

} // namespace calltune
