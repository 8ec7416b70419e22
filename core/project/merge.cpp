#include "core/project/merge.h"

#include "core/base/text.h"

#include <QDir>

namespace calltune {
namespace {

template <typename Value>
bool isContested(const Value& base, const Value& mine, const Value& theirs)
{
    return mine != base && theirs != base && mine != theirs;
}

template <typename Value>
const Value& changedOne(const Value& base, const Value& mine, const Value& theirs)
{
    return mine == base ? theirs : mine;
}

QJsonValue mergeJson(const QJsonValue& base, const QJsonValue& mine, const QJsonValue& theirs, bool& conflicts)
{
    if (!isContested(base, mine, theirs))
        return changedOne(base, mine, theirs);
    if (!mine.isObject() || !theirs.isObject()) {
        conflicts = true;
        return mine;
    }
    QJsonObject merged;
    for (const QString& key : mine.toObject().keys() + theirs.toObject().keys())
        merged.insert(key, mergeJson(base[key], mine[key], theirs[key], conflicts));
    return merged;
}

/// The parts of the work that are plain settings, one by one.
Work mergeSettings(const Work& base, const Work& mine, const Work& theirs, QStringList& conflicts)
{
    const auto settingsOf = [](Work work) {
        work.recipe = {};
        work.fit.reset();
        work.locked.clear();
        work.runs = {.rateScore = work.runs.rateScore, .rateMinutes = work.runs.rateMinutes};
        return Project{.work = work}.toJson(QDir::rootPath());
    };
    bool differ = false;
    const QJsonValue merged = mergeJson(settingsOf(base), settingsOf(mine), settingsOf(theirs), differ);
    if (differ)
        conflicts << "settings";
    return Project::fromJson(merged.toObject(), QDir::rootPath()).work;
}

/// Two windows give their new snapshots the same ids, so a snapshot is known here by all else that it has.
using NotedSnapshot = std::pair<Snapshot, RunNotes>;

NotedSnapshot withoutId(Snapshot snapshot, const RunBook& book)
{
    const RunNotes notes = book.notes.value(snapshot.key());
    snapshot.id = 0;
    return {snapshot, notes};
}

bool holdsSnapshot(const RunBook& book, const NotedSnapshot& wanted)
{
    return std::ranges::any_of(book.snapshots, [&](const Snapshot& each) { return withoutId(each, book) == wanted; });
}

void mergeRuns(const RunBook& base, const RunBook& mine, const RunBook& theirs, RunBook& merged, QStringList& conflicts)
{
    merged.snapshots = changedOne(base, mine, theirs).snapshots;
    merged.notes = changedOne(base, mine, theirs).notes;
    if (!isContested(base, mine, theirs))
        return;

    QSet<QString> runKeys(mine.notes.keyBegin(), mine.notes.keyEnd());
    runKeys += QSet(theirs.notes.keyBegin(), theirs.notes.keyEnd());
    for (const Snapshot& snapshot : mine.snapshots + theirs.snapshots)
        runKeys.remove(snapshot.key());
    for (const QString& key : std::as_const(runKeys)) {
        if (isContested(base.notes.value(key), mine.notes.value(key), theirs.notes.value(key)))
            conflicts << "the notes on a run";
        merged.notes[key] = changedOne(base.notes.value(key), mine.notes.value(key), theirs.notes.value(key));
    }
    for (const Snapshot& snapshot : mine.snapshots) {
        if (const NotedSnapshot noted = withoutId(snapshot, mine);
            holdsSnapshot(base, noted) && !holdsSnapshot(theirs, noted))
            merged.remove(snapshot.key());
    }
    for (const Snapshot& snapshot : theirs.snapshots) {
        const NotedSnapshot noted = withoutId(snapshot, theirs);
        if (holdsSnapshot(base, noted) || holdsSnapshot(mine, noted))
            continue;
        Snapshot& added = merged.add(snapshot.name, snapshot.recipe, snapshot.run);
        added.exports = snapshot.exports;
        if (noted.second != RunNotes())
            merged.notes[added.key()] = noted.second;
    }
}

/// Each verdict changes the chances of others in its band, which is no new word on those.
auto saysTheSameAs(const Annotation& one)
{
    return [&one](Annotation other) {
        other.chance = one.chance;
        return other == one;
    };
}

struct ReviewedShare {
    qint64 verdicts = 0;
    bool hasChanged = false;

    std::pair<bool, qint64> rank() const { return {hasChanged, verdicts}; }
};

QHash<QString, ReviewedShare> reviewedShares(const Annotations& annotations, const Annotations& base)
{
    QHash<QString, ReviewedShare> samples;
    for (auto entry = annotations.begin(); entry != annotations.end(); ++entry) {
        const QList<Annotation> before = base[entry.key()];
        const bool isAsBefore = before == *entry;
        for (const Annotation& verdict : *entry) {
            if (verdict.kind != Annotation::Kind::SampledVerdict)
                continue;
            ReviewedShare& sample = samples[verdict.className];
            ++sample.verdicts;
            sample.hasChanged = sample.hasChanged || (!isAsBefore && !before.contains(verdict));
        }
    }
    return samples;
}

/// One window's sample of a class stands for all its detections, so two would count them twice. The larger keeps its
/// chances, and the verdicts that only the other has stand for themselves.
void settleChances(Annotations& merged, const Annotations& base, const Annotations& mine, const Annotations& theirs)
{
    const QHash<QString, ReviewedShare> own = reviewedShares(mine, base);
    const QHash<QString, ReviewedShare> other = reviewedShares(theirs, base);
    for (auto entry = merged.begin(); entry != merged.end(); ++entry) {
        for (Annotation& verdict : *entry) {
            if (verdict.kind != Annotation::Kind::SampledVerdict)
                continue;
            const bool isMine = own[verdict.className].rank() >= other[verdict.className].rank();
            const QList<Annotation> leading = (isMine ? mine : theirs)[entry.key()];
            const auto found = std::ranges::find_if(leading, [&](const Annotation& each) {
                return each.kind == verdict.kind && each.span == verdict.span && each.className == verdict.className;
            });
            verdict.chance = found != leading.end() ? found->chance : 1;
        }
    }
}

bool contradicts(const Annotation& one, const Annotation& other)
{
    // Neighbouring windows may overlap, and each is judged for itself.
    const bool meet =
        one.isVerdict() && other.isVerdict() ? one.span == other.span : one.span.overlap(other.span) > timeTolerance;
    return meet && one.className == other.className && one.presence != other.presence;
}

Annotations mergeAnnotations(const Annotations& base, const Annotations& mine, const Annotations& theirs,
                             QStringList& conflicts)
{
    if (!isContested(base, mine, theirs))
        return changedOne(base, mine, theirs);
    Annotations merged;
    qint64 contradictions = 0;
    QStringList recordings = mine.keys() + theirs.keys();
    recordings.removeDuplicates();
    for (const QString& recording : std::as_const(recordings)) {
        const QList<Annotation> before = base[recording];
        const QList<Annotation> own = mine[recording];
        QList<Annotation> list = changedOne(before, own, theirs[recording]);
        if (isContested(before, own, theirs[recording])) {
            list = theirs[recording];
            const QList<Annotation> theirGain = gainedOver(before, list);
            list.removeIf([&](const Annotation& each) {
                return std::ranges::any_of(before, saysTheSameAs(each)) &&
                       std::ranges::none_of(own, saysTheSameAs(each));
            });
            for (const Annotation& added : gainedOver(before, own)) {
                contradictions +=
                    std::ranges::count_if(theirGain, [&](const Annotation& each) { return contradicts(each, added); });
                addAnnotation(list, added);
            }
        }
        if (!list.isEmpty())
            merged[recording] = list;
    }
    settleChances(merged, base, mine, theirs);
    if (contradictions > 0)
        conflicts << counted(contradictions, "edit or verdict", "edits or verdicts");
    return merged;
}

} // namespace

MergedProject mergeProjects(const Project& base, const Project& mine, const Project& theirs)
{
    MergedProject merged{mine};
    Project& project = merged.project;
    project.annotations = mergeAnnotations(base.annotations, mine.annotations, theirs.annotations, merged.conflicts);
    if (isContested(base.inputs, mine.inputs, theirs.inputs))
        merged.conflicts << "the inputs";
    if (mine.inputs == base.inputs && theirs.inputs != base.inputs) {
        project.inputs = theirs.inputs;
        project.fingerprints = theirs.fingerprints;
    }

    Work& work = project.work;
    work = mergeSettings(base.work, mine.work, theirs.work, merged.conflicts);
    work.locked = (theirs.work.locked - (base.work.locked - mine.work.locked)) + (mine.work.locked - base.work.locked);
    mergeRuns(base.work.runs, mine.work.runs, theirs.work.runs, work.runs, merged.conflicts);
    // Factors from two tunings would make a recipe that nobody has measured, so a recipe is taken whole.
    work.recipe = changedOne(base.work.recipe, mine.work.recipe, theirs.work.recipe);
    work.fit = changedOne(base.work.fit, mine.work.fit, theirs.work.fit);
    if (isContested(base.work.recipe, mine.work.recipe, theirs.work.recipe))
        merged.snapshot = work.runs.add("From another window", theirs.work.recipe, {}).name;
    merged.conflicts.removeDuplicates();
    return merged;
}

QList<Annotation> gainedOver(const QList<Annotation>& base, const QList<Annotation>& list)
{
    auto from = base.begin();
    for (qsizetype index = 0; index < list.size(); ++index, ++from) {
        from = std::find_if(from, base.end(), saysTheSameAs(list[index]));
        if (from == base.end())
            return list.mid(index);
    }
    return {};
}

bool haveSameWork(const Project& one, const Project& other)
{
    return one.inputs == other.inputs && one.work == other.work && one.annotations == other.annotations;
}

} // namespace calltune
