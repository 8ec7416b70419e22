#include "core/table/annotations.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QJsonArray>

namespace calltune {
namespace {

const QStringList storedPresences{"present", "absent", "unknown"};
const QStringList storedAnnotationKinds{"edit", "queued", "sampled"};

/// Takes out of the labels whatever they say of this class in the annotation's span.
void overrule(QList<Label>& labels, int classIndex, const Annotation& annotation)
{
    const Span span = annotation.span;
    QList<Label> remains;
    labels.removeIf([&](const Label& label) {
        if (label.classIndex != classIndex)
            return false;
        // Neighbouring windows may overlap, and each is judged for itself.
        if (label.span == span || label.isWeak() || (label.isWindow && annotation.isVerdict()))
            return label.span == span;
        // A mask keeps a call out of training, and does not doubt whoever labelled it.
        const bool isSpared =
            annotation.presence == Presence::Unknown && label.presence == Presence::Present && label.weight > 0;
        if (isSpared || (label.presence == annotation.presence && annotation.isVerdict()))
            return false;
        if (label.span.overlap(span) <= timeTolerance && !span.contains(label.span.start))
            return false;
        for (const Span rest : {Span{label.span.start, span.start}, Span{span.end, label.span.end}}) {
            if (rest.length() > timeTolerance)
                remains.emplace_back(label).span = rest;
        }
        return true;
    });
    labels << remains;
}

/// An accepted segment that meets labelled calls is those calls, and leaves their boxes whole: they become one that
/// holds it. Returns whether it met any.
bool widenLabelledCalls(QList<Label>& labels, int classIndex, const Annotation& edit)
{
    std::optional<Label> call;
    labels.removeIf([&](const Label& label) {
        const bool isGiven = label.weight > 0 && !label.isWindow && !label.isWeak();
        if (label.classIndex != classIndex || label.presence != Presence::Present || !isGiven ||
            label.span.overlap(edit.span) <= timeTolerance)
            return false;
        const Label sofar = call.value_or(Label{.span = edit.span, .band = edit.band});
        call = label;
        call->span = {std::min(sofar.span.start, label.span.start), std::max(sofar.span.end, label.span.end)};
        call->band = sofar.band.isEmpty() ? label.band : sofar.band;
        return true;
    });
    if (call) {
        overrule(labels, classIndex, edit);
        labels.push_back(*call);
    }
    return call.has_value();
}

QJsonObject annotationToJson(const Annotation& annotation)
{
    QJsonObject json{{"class", annotation.className},
                     {"state", storedPresences[int(annotation.presence)]},
                     {"kind", storedAnnotationKinds[int(annotation.kind)]},
                     {"start", annotation.span.start}};
    if (std::isfinite(annotation.span.end))
        json["end"] = annotation.span.end;
    if (annotation.kind == Annotation::Kind::SampledVerdict)
        json["chance"] = annotation.chance;
    if (!annotation.band.isEmpty()) {
        json["low_hz"] = annotation.band.lowHz;
        json["high_hz"] = annotation.band.highHz;
    }
    return json;
}

std::optional<Annotation> annotationFromJson(const QJsonObject& json)
{
    const auto presence = storedPresences.indexOf(json["state"].toString());
    const auto kind = storedAnnotationKinds.indexOf(json["kind"].toString());
    const Span span{json["start"].toDouble(-1), json["end"].toDouble(wholeRecording.end)};
    const double chance = json["chance"].toDouble(1);
    if (presence < 0 || kind < 0 || !json["class"].isString() || span.start < 0 || span.length() < 0 || chance <= 0 ||
        chance > 1)
        return {};
    const Band band{json["low_hz"].toDouble(), json["high_hz"].toDouble()};
    return Annotation{json["class"].toString(), span, Presence(presence), Annotation::Kind(kind), chance, band};
}

} // namespace

void addAnnotation(QList<Annotation>& list, const Annotation& added)
{
    list.removeIf([&](const Annotation& old) {
        const bool isCovered = added.span.start <= old.span.start && old.span.end <= added.span.end;
        if (old.className != added.className)
            return false;
        if (added.isVerdict())
            return old.isVerdict() && old.span == added.span;
        return isCovered && (!old.isVerdict() || old.presence != added.presence);
    });
    list << added;
}

Labels withAnnotations(Labels labels, const Annotations& annotations)
{
    QHash<QString, int> indexOf;
    for (qsizetype index = 0; index < labels.classes.size() && !annotations.isEmpty(); ++index)
        indexOf.insert(labels.classes[index], int(index));

    for (auto entry = annotations.cbegin(); entry != annotations.cend(); ++entry) {
        for (const Annotation& annotation : *entry) {
            const bool isLabelled = labels.of(entry.key()) != nullptr;
            const bool isVerdict = annotation.isVerdict();
            const bool isUnsure = isVerdict && annotation.presence == Presence::Unknown;
            if (isUnsure && isLabelled) {
                labels.recordings[entry.key()].labels.removeIf([&](const Label& label) {
                    return label.isVerdict && label.span == annotation.span &&
                           label.classIndex == indexOf.value(annotation.className, Label::noClass);
                });
            }
            if (isUnsure || (!isVerdict && !isLabelled))
                continue;
            if (!indexOf.contains(annotation.className)) {
                indexOf.insert(annotation.className, int(labels.classes.size()));
                labels.classes << annotation.className;
            }
            const int classIndex = indexOf[annotation.className];
            RecordingLabels& recording = labels.recordings[entry.key()];
            if (!isVerdict && annotation.presence == Presence::Present &&
                widenLabelledCalls(recording.labels, classIndex, annotation))
                continue;
            overrule(recording.labels, classIndex, annotation);
            const double weight = annotation.kind == Annotation::Kind::SampledVerdict ? 1 / annotation.chance : 0;
            recording.labels.push_back({classIndex, annotation.span, annotation.presence, isVerdict, Label::Rank::None,
                                        annotation.band, weight, isVerdict});
            if (isVerdict)
                recording.coverage.push_back({annotation.span, false, annotation.span == wholeRecording});
        }
        if (labels.of(entry.key()) != nullptr)
            labels.recordings[entry.key()].tidy();
    }
    return labels;
}

QJsonObject annotationsToJson(const Annotations& annotations)
{
    QJsonObject json;
    for (auto entry = annotations.cbegin(); entry != annotations.cend(); ++entry) {
        QJsonArray list;
        for (const Annotation& annotation : *entry)
            list << annotationToJson(annotation);
        json[entry.key()] = list;
    }
    return json;
}

Annotations annotationsFromJson(const QJsonObject& json)
{
    Annotations annotations;
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        for (const QJsonValue stored : entry->toArray()) {
            const std::optional<Annotation> annotation = annotationFromJson(stored.toObject());
            if (!annotation)
                throw Error(QString("An edit or verdict in %1 is damaged.").arg(quoted(entry.key())));
            annotations[entry.key()] << *annotation;
        }
    }
    return annotations;
}

} // namespace calltune
