#include "core/tasks/text/text_answers.h"

#include "core/formats/column_look.h"
#include "core/formats/recognition.h"
#include "core/tasks/rows/row_export.h"

namespace calltune {
namespace answers {
namespace {

constexpr std::array<std::string_view, 7> predictionNames{
    "predictionstring", "predictiontext", "predictedanswer", "predanswer", "prediction", "predicted", "pred"};
constexpr std::array<std::string_view, 6> truthNames{"answertext", "selectedtext", "answer",
                                                     "trueanswer", "truth",        "target"};

/// A submission may call its answers what the truth does, and a solution what a submission does.
void markScores(IdTable& table)
{
    const int predicted = table.find(Role::ClassScore, predictionNames);
    const int truth = table.find(Role::ClassTruth, truthNames);
    if (predicted >= 0 && truth >= 0)
        table.sheet.columns[truth].role = Role::ClassTruth;
    for (SheetColumn& column : table.sheet.columns)
        column.role = column.role == Role::ClassScore ? Role::Other : column.role;
    if (const int column = predicted >= 0 ? predicted : truth; column >= 0) {
        table.sheet.columns[column].role = Role::ClassScore;
        table.sheet.columns[column].className = "answer";
    }
}

bool holdsScores(const IdTable& table)
{
    return std::ranges::any_of(scoreColumnsOf(table), [&](int column) {
        return std::ranges::count(predictionNames, plainName(table.preview.header[column])) > 0;
    });
}

bool suits(std::span<const IdTable> scores, std::span<const IdTable> /*others*/)
{
    const IdTable& table = scores.front();
    const int column = scoreColumnsOf(table).front();
    const ColumnLook look(table.preview, column);
    return plainName(table.preview.header[column]) == predictionNames.front() ||
           (!look.isEmpty() && !look.most(look.numbers));
}

std::vector<RecordingLabels> readTruth(IdTable& table, const ScoredClasses& /*classes*/)
{
    int column = table.find(Role::ClassTruth, truthNames);
    if (column < 0)
        column = table.find(Role::Class, predictionNames);
    if (column < 0)
        throw UnknownLayout(table.sheet.path,
                            "has no column answer_text. Name the true answers, as in --column class-truth=NAME.");
    table.sheet.columns[column].role = Role::ClassTruth;
    std::vector<RecordingLabels> truths;
    for (const QString& text : table.texts(column))
        truths.push_back({.texts = {text}});
    return truths;
}

const QList<ReadyRecipe>& ready()
{
    static const QList<ReadyRecipe> all{
        {"Vote and strip", "An equal vote of the runs, with no punctuation at the ends.", {{&voteStep}, {&stripStep}}}};
    return all;
}

const RowTask rules{
    .markScores = markScores,
    .holdsScores = holdsScores,
    .suits = suits,
    .readTruth = readTruth,
    .knobs = knobs,
    .predictionText = [](const ScoreTable& table, int row) { return answersOf(table)[row]; },
    .truthText = [](const ScoreTable&, const Truth& truth,
                    int scoredRow) { return truth.classes().front().texts[scoredRow]; },
    .card = card,
    .plots = plots,
    .demo =
        {"Questions on invented passages in Hindi, Tamil and English, answered by three simulated models that take a "
         "word too many or too few. Switch Strip punctuation on.",
         {{"question", "context", "language"}, {"answer_text"}, {{"PredictionString"}}},
         360,
         drawDemoRow}};

} // namespace
} // namespace answers

const TaskType textTask{.name = "text",
                        .title = "Text answers",
                        .description = "Each row's answer is a few words.",
                        .unit = "row",
                        .column = "column",
                        .columns = "columns",
                        .metrics = {&answers::jaccard, &answers::exactMatch},
                        .steps = {{&answers::voteStep}, {&answers::stripStep, answers::applyStrip}},
                        .join = answers::applyVote,
                        .readyRecipes = answers::ready,
                        .fits = {&answers::tuneFit, &answers::voteFit},
                        .exports = {&sameRowsFormat},
                        .writeLikeSample = writeRowsLikeSample,
                        .rows = &answers::rules};

} // namespace calltune
