#pragma once

#include "core/table/labels.h"

#include <QJsonObject>
#include <QMap>

namespace calltune {

/// What the user said of one class in a stretch of a recording.
struct Annotation {
    enum class Kind : char {
        Edit,          ///< Of a segment, with any span.
        QueuedVerdict, ///< On a window of the model that was picked as a likely mistake.
        SampledVerdict ///< On a window that was drawn at random.
    };

    QString className;
    Span span;
    /// Accepted, rejected or masked; right, wrong or unsure.
    Presence presence = Presence::Present;
    Kind kind = Kind::Edit;
    /// Of a sampled verdict: its window's chance of being drawn.
    double chance = 1;
    Band band;

    bool isVerdict() const { return kind != Kind::Edit; }

    bool operator==(const Annotation&) const = default;
};

/// By recording, oldest first, and never an empty list. Where two of one class overlap, the later one wins.
using Annotations = QMap<QString, QList<Annotation>>;

/// Appends `added`, and drops what it replaces. A verdict replaces one on the same window; an edit, the edits that it
/// covers, and such verdicts if they say otherwise.
void addAnnotation(QList<Annotation>& list, const Annotation& added);

/// The labels as the user has corrected them. A verdict is a partial label on its window, unless it is unsure. An edit
/// only corrects a recording that has labels, since a few places that were picked by eye are nothing to score against.
Labels withAnnotations(Labels labels, const Annotations& annotations);

QJsonObject annotationsToJson(const Annotations& annotations);
/// Throws Error.
Annotations annotationsFromJson(const QJsonObject& json);

} // namespace calltune
