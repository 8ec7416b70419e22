#pragma once

#include "core/table/rows.h"

#include <span>

namespace calltune {

enum class Presence : char { Present, Absent, Unknown };

/// What someone said of one class, in a recording or a part of it.
struct Label {
    enum class Rank : char { None, Primary, Secondary };

    int classIndex = 0; ///< Into Labels::classes, or `noClass`.
    Span span = wholeRecording;
    Presence presence = Presence::Present;
    /// The span is a window of the model, not a call: where a table has that very window, no neighbour is marked.
    bool isWindow = false;
    Rank rank = Rank::None;
    Band band;
    /// How many detections it stands for in an estimate: 1 over its chance of being sampled, or 0 if it was picked.
    double weight = 1;
    /// Someone judged a detection, and did not look for calls.
    bool isVerdict = false;

    /// A box with no name. It is drawn, and counts in no metric.
    static constexpr int noClass = -1;

    bool isWeak() const { return span == wholeRecording; }
};

/// A stretch that someone listened to. In a full one, a class with no label is absent; in a partial one, unknown.
struct Coverage {
    Span span = wholeRecording;
    bool full = true;
    /// Only whole recordings were judged, so this says nothing of a frame.
    bool weak = false;

    auto operator<=>(const Coverage&) const = default;
};

/// Its lists are shared between copies, so that an edit of one recording does not copy the labels of all.
struct RecordingLabels {
    QList<Label> labels;
    QList<Coverage> coverage;
    /// Where the truth is a number or a text: one for each of Labels::classes.
    std::vector<double> values;
    QStringList texts;

    /// Orders both lists by time and drops repeats.
    void tidy();
    /// The last time that is named, or 0.
    double lastSeconds() const;
};

/// All labels of a project, from whichever sources.
struct Labels {
    QStringList classes;
    QHash<QString, RecordingLabels> recordings;

    bool isEmpty() const { return recordings.isEmpty(); }
    /// Null for a recording that no source names.
    const RecordingLabels* of(const QString& recording) const;
    /// A recording's labels; none if no source names it.
    std::span<const Label> in(const QString& recording) const;
    /// For each of `classes`, its index among `names`, or -1.
    std::vector<int> indicesIn(const QStringList& names) const;
    /// How many labels say present or absent.
    qint64 eventCount() const;
};

/// Whether a timed label marks a window: they overlap by the least of 0.5 s, half the label and half the window.
/// A point marks the window that holds it.
bool marks(Span label, Span window);

} // namespace calltune
