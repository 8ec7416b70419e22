#include "core/review/verdict_table.h"

#include "core/exports/line_writer.h"

#include <set>

namespace calltune {
namespace {

struct VerdictLine {
    QString recording;
    Annotation verdict;
    bool isOpen = false;

    auto window() const { return std::tuple(recording, verdict.span, verdict.className); }
};

std::vector<VerdictLine> verdictLinesOf(const Annotations& verdicts)
{
    std::vector<VerdictLine> lines;
    for (auto entry = verdicts.cbegin(); entry != verdicts.cend(); ++entry) {
        for (const Annotation& verdict : *entry)
            lines.push_back({entry.key(), verdict});
    }
    std::ranges::sort(lines, {}, &VerdictLine::window);
    return lines;
}

qint64 writeVerdictLines(const QString& path, const Workspace& workspace, const ScoreTable& raw,
                         std::span<const VerdictLine> all, const QStringList& otherInputs)
{
    const bool timed = std::ranges::any_of(all, [](const VerdictLine& l) { return l.verdict.span != wholeRecording; });
    const bool named = std::ranges::any_of(all, [&](const VerdictLine& line) {
        const SpeciesName names = workspace.classes.namesOf(line.verdict.className);
        return !names.scientific.isEmpty() || !names.common.isEmpty();
    });
    QStringList header{"recording"};
    header << (timed ? QStringList{"start", "end"} : QStringList()) << "class"
           << (named ? QStringList{"scientific_name", "common_name"} : QStringList()) << "score" << "verdict"
           << "sampling_chance";
    const VerdictScores scores(raw);
    LineWriter file(path, workspace.inputFiles() << otherInputs);
    file.markForSpreadsheets();
    file.writeHeader(header);
    file.write(std::ssize(all), int(header.size()), [&](qint64 index, Lines& lines) {
        const auto& [recording, verdict, isOpen] = all[index];
        const QString given = workspace.files.value(recording).givenPath;
        lines.name(given.isEmpty() ? recording : given);
        if (timed && verdict.span == wholeRecording)
            lines.text("").text("");
        else if (timed)
            lines.number(verdict.span.start).number(verdict.span.end);
        lines.name(verdict.className);
        if (const SpeciesName names = workspace.classes.namesOf(verdict.className); named)
            lines.name(names.scientific).name(names.common);
        lines.number(scores.of(recording, verdict)).text(isOpen ? "" : verdictWord(verdict.presence));
        lines.number(verdict.kind == Annotation::Kind::SampledVerdict ? verdict.chance : 0).endLine();
    });
    file.commit();
    return std::ssize(all);
}

} // namespace

qint64 writeVerdictTable(const QString& path, const Workspace& workspace, const ScoreTable& raw,
                         const QStringList& otherInputs)
{
    const std::vector<VerdictLine> lines = verdictLinesOf(verdictsIn(workspace));
    if (lines.empty())
        throw Error("There are no verdicts to write. Review some detections first.");
    return writeVerdictLines(path, workspace, raw, lines, otherInputs);
}

qint64 writeSampleTable(const QString& path, const Workspace& workspace, const ScoreTable& raw,
                        std::span<const ReviewSample> samples, const QStringList& otherInputs)
{
    std::vector<VerdictLine> lines;
    std::set<std::tuple<QString, Span, QString>> written;
    for (const ReviewSample& sample : samples) {
        if (sample.clips().empty())
            continue;
        const Annotations given = verdictsIn(workspace, sample.clips().front().className);
        const auto isOpen = [&](const ReviewClip& clip) {
            const Annotation* verdict = verdictOn(given, clip);
            return verdict == nullptr || verdict->kind != Annotation::Kind::SampledVerdict;
        };
        std::vector<ReviewClip> open;
        std::ranges::copy_if(sample.clips(), std::back_inserter(open), isOpen);
        Annotations planned = given;
        sample.judge(planned, open, Presence::Present);
        for (const ReviewClip& clip : sample.clips()) {
            lines.push_back({clip.recording, *verdictOn(planned, clip), isOpen(clip)});
            written.insert(lines.back().window());
        }
    }
    std::ranges::copy_if(verdictLinesOf(verdictsIn(workspace)), std::back_inserter(lines),
                         [&](const VerdictLine& line) { return !written.contains(line.window()); });
    return writeVerdictLines(path, workspace, raw, lines, otherInputs);
}

} // namespace calltune
