#include "core/metrics/row_mean.h"
#include "core/tasks/text/text_answers.h"

#include <QSet>

namespace calltune::answers {
namespace {

using Mark = MarkedText::Mark;

/// Tells the words of a run's answer that are in the result from those that are not.
class WordMarker
{
public:
    explicit WordMarker(const QString& result)
    {
        for (const QStringView word : wordsOf(result))
            m_kept << word.toString().toLower();
        m_stripped = stripped(result) == result;
    }

    /// As if `answer` began at `start`. Punctuation that was stripped from a kept word counts as dropped.
    QList<Mark> marksOf(const QString& answer, int start = 0) const
    {
        QList<Mark> marks;
        const auto add = [&](MarkedText::Kind kind, QStringView part) {
            const int begin = start + int(part.data() - answer.constData());
            marks << Mark{kind, begin, begin + int(part.size())};
        };
        for (const QStringView word : wordsOf(answer)) {
            const bool isKept = m_kept.contains(word.toString().toLower());
            add(isKept ? MarkedText::Kind::Kept : MarkedText::Kind::Dropped, word);
            if (!isKept && m_stripped && m_kept.contains(stripped(word).toString().toLower()))
                add(MarkedText::Kind::Kept, stripped(word));
        }
        return marks;
    }

private:
    QSet<QString> m_kept;
    bool m_stripped;
};

/// Where `part` stands in the passage: of several places, the nearest to `anchor`. -1 if nowhere.
int placeIn(const QString& passage, const QString& part, qsizetype anchor)
{
    if (part.isEmpty())
        return -1;
    const qsizetype after = passage.indexOf(part, std::max<qsizetype>(anchor, 0), Qt::CaseInsensitive);
    const qsizetype before = anchor > 0 ? passage.lastIndexOf(part, anchor, Qt::CaseInsensitive) : -1;
    return int(before >= 0 && (after < 0 || anchor - before < after - anchor) ? before : after);
}

} // namespace

std::vector<Knob> knobs(const RowScene& scene)
{
    std::vector<Knob> all = weightKnobs(scene);
    all.push_back({.title = stripStep.title,
                   .description = stripStep.description,
                   .stops = {0, 1},
                   .neutralText = "off",
                   .otherText = "on",
                   .get = [](const Recipe& recipe) { return double(recipe.lastStep(stripStep) >= 0); },
                   .set = [](const Recipe& recipe, double value) { return withStrip(recipe, value != 0); }});
    return all;
}

RowCard card(const RowScene& scene, int row)
{
    const QString& result = answersOf(scene.table())[row];
    const int scoredRow = scene.scoredRowOf(row);
    const QString truth = scoredRow < 0 ? QString() : scene.truth().classes().front().texts[scoredRow];
    const WordMarker marker(result);

    RowCard made{{{{}, {"Answer"}}}, proseOf(scene, row)};
    const auto addLine = [&](const QString& title, const MarkedText& answer) {
        made.table << QList<MarkedText>{{title}, answer.text.isEmpty() ? MarkedText{"(empty)"} : answer};
        if (scoredRow >= 0)
            made.table.back() << MarkedText{QString::number(jaccardOf(answer.text, truth), 'f', 2)};
    };
    QStringList offered;
    for (int run = 0; run < std::ssize(scene.runs); ++run) {
        offered << answersOf(scene.runs[run])[row];
        addLine(scene.runNames[run], {offered.back(), marker.marksOf(offered.back())});
    }
    addLine("Result", {result, marker.marksOf(result)});
    made.legend = {MarkedText::whole("in the result", MarkedText::Kind::Kept),
                   MarkedText::whole("dropped", MarkedText::Kind::Dropped)};
    if (scoredRow >= 0) {
        made.legend << MarkedText::whole("true", MarkedText::Kind::True);
        made.table.front() << MarkedText{"Jaccard"};
        made.table << QList<MarkedText>{{"Truth"}, MarkedText::whole(truth, MarkedText::Kind::True), {}};
    }
    if (made.passages.isEmpty())
        return made;

    // The question comes before the passage, which is the longest.
    std::ranges::stable_sort(made.passages, {}, [](const auto& each) { return each.second.text.size(); });
    MarkedText& passage = made.passages.back().second;
    const QString& longest = *std::ranges::max_element(offered, {}, &QString::size);
    const qsizetype anchor = passage.text.indexOf(longest);
    for (const QString& answer : std::as_const(offered)) {
        if (const int start = placeIn(passage.text, answer, anchor); start >= 0)
            passage.marks << marker.marksOf(answer, start);
    }
    if (const int start = placeIn(passage.text, truth, anchor); start >= 0)
        passage.marks << Mark{MarkedText::Kind::True, start, start + int(truth.size())};
    return made;
}

std::vector<RowPlot> plots(const RowScene& scene)
{
    RowPlot spread = histogramOf(scene, jaccard.rowMean->byRow(scene.scored()), 0, 1, 10);
    spread.title = "Jaccard of the rows";
    spread.description = "At 0 an answer has no word of the truth, and at 1 exactly its words.";
    spread.xTitle = "Jaccard";
    spread.yTitle = "Rows";

    RowPlot lengths{.kind = RowPlot::Kind::Bars,
                    .title = "How answers miss",
                    .description = "Rows by how the answer's words stand to the truth's.",
                    .names = {"Same words", "Words too many", "Words too few", "Some of each", "None in common"}};
    lengths.cells.resize(lengths.names.size());
    for (int scoredRow = 0; scoredRow < scene.truth().rowCount(); ++scoredRow) {
        const int row = scene.truth().recordingOf(scoredRow);
        const QString& answer = answersOf(scene.table())[row];
        const QString& truth = scene.truth().classes().front().texts[scoredRow];
        const bool hasMore = !std::ranges::includes(wordSetOf(truth), wordSetOf(answer));
        const bool hasFewer = !std::ranges::includes(wordSetOf(answer), wordSetOf(truth));
        lengths.cells[jaccardOf(answer, truth) == 0 ? 4 : int(hasMore) + 2 * int(hasFewer)].rows.push_back(row);
    }
    for (int index = 0; index < lengths.names.size(); ++index) {
        RowPlot::Cell& cell = lengths.cells[index];
        cell.at = QPointF(double(cell.rows.size()), index);
        cell.label = QString::number(cell.rows.size());
        cell.text = lengths.names[index] + ": " + counted(std::ssize(cell.rows), "row");
    }
    return {spread, lengths};
}

} // namespace calltune::answers
