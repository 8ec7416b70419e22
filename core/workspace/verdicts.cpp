#include "core/workspace/verdicts.h"

namespace calltune {
namespace {

auto isVerdictOn(const QString& className, Span span)
{
    return [&className, span](const Annotation& each) {
        return each.isVerdict() && each.span == span && each.className == className;
    };
}

Annotation verdictOfLabel(const Label& label, const QString& className)
{
    if (label.weight == 0)
        return {className, label.span, label.presence, Annotation::Kind::QueuedVerdict};
    return {className, label.span, label.presence, Annotation::Kind::SampledVerdict, 1 / label.weight};
}

} // namespace

Span ReviewClip::extent() const
{
    return siblings.empty()
               ? span
               : Span{std::min(span.start, siblings.front().start), std::max(span.end, siblings.back().end)};
}

Annotations verdictsIn(const Workspace& workspace, const QString& className)
{
    Annotations verdicts;
    const Labels& given = workspace.givenLabels;
    const auto wanted = given.classes.indexOf(className);
    for (auto entry = given.recordings.cbegin(); entry != given.recordings.cend(); ++entry) {
        const Label* last = nullptr;
        for (const Label& label : entry->labels) {
            if (!label.isVerdict || (!className.isEmpty() && label.classIndex != wanted))
                continue;
            // Of two that conflict, the right one comes first and wins.
            if (last == nullptr || last->span != label.span || last->classIndex != label.classIndex)
                verdicts[entry.key()] << verdictOfLabel(label, given.classes[label.classIndex]);
            last = &label;
        }
    }
    for (auto entry = workspace.annotations.cbegin(); entry != workspace.annotations.cend(); ++entry) {
        for (const Annotation& annotation : *entry) {
            if (annotation.isVerdict() && (className.isEmpty() || annotation.className == className))
                addAnnotation(verdicts[entry.key()], annotation);
        }
    }
    return verdicts;
}

const Annotation* verdictOn(const Annotations& verdicts, const ReviewClip& clip)
{
    const auto list = verdicts.constFind(clip.recording);
    if (list == verdicts.cend())
        return nullptr;
    const auto found = std::ranges::find_if(*list, isVerdictOn(clip.className, clip.span));
    return found == list->end() ? nullptr : &*found;
}

bool countsInEstimates(const Annotation& verdict)
{
    return verdict.kind == Annotation::Kind::SampledVerdict && verdict.presence != Presence::Unknown;
}

void addQueuedVerdict(Annotations& verdicts, const ReviewClip& clip, Presence presence)
{
    std::vector<Span> windows = clip.siblings;
    windows.push_back(clip.span);
    for (const Span window : windows) {
        Annotation verdict{clip.className, window, presence, Annotation::Kind::QueuedVerdict};
        const Annotation* earlier = verdictOn(verdicts, {clip.recording, clip.className, window});
        if (earlier != nullptr && countsInEstimates(*earlier)) {
            verdict.kind = earlier->kind;
            verdict.chance = earlier->chance;
        }
        addAnnotation(verdicts[clip.recording], verdict);
    }
}

Annotations annotationsFor(const Annotations& annotations, const Annotations& before, const Annotations& after)
{
    Annotations changed;
    for (auto entry = after.cbegin(); entry != after.cend(); ++entry) {
        const QList<Annotation> earlier = before.value(entry.key());
        if (earlier == *entry)
            continue;
        QList<Annotation>& list = changed[entry.key()] = annotations.value(entry.key());
        for (const Annotation& verdict : *entry) {
            const auto isSameWindow = isVerdictOn(verdict.className, verdict.span);
            const auto was = std::ranges::find_if(earlier, isSameWindow);
            if (was == earlier.end() || was->presence != verdict.presence || was->kind != verdict.kind) {
                addAnnotation(list, verdict);
            } else if (was->chance != verdict.chance) {
                // A new chance is no new word on the window, and must not overrule a later edit.
                if (const auto own = std::ranges::find_if(list, isSameWindow); own != list.end())
                    *own = verdict;
                else
                    list.prepend(verdict);
            }
        }
    }
    return changed;
}

VerdictScores::VerdictScores(const ScoreTable& table) : m_table(table)
{
    for (int index = 0; index < table.classCount(); ++index)
        m_classIndices.insert(table.classes[index], index);
}

double VerdictScores::of(const QString& recording, const Annotation& verdict) const
{
    const int classIndex = m_classIndices.value(verdict.className, -1);
    const int index = m_table.rows->indexOf(recording);
    const int row = classIndex < 0 || index < 0 ? -1 : m_table.rows->find(index, verdict.span);
    if (row < 0)
        return std::nan("");
    const auto& [column, calibration] = m_table.columns[classIndex];
    const std::span found = column->valuesIn({row, row + 1});
    return found.empty() ? std::nan("") : calibration.withFactor(1).probability(found.front());
}

const char* verdictWord(Presence presence)
{
    return presence == Presence::Present ? "right" : presence == Presence::Absent ? "wrong" : "unsure";
}

} // namespace calltune
