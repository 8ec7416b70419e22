#include "core/project/file_guess.h"

#include "core/audio/audio_reader.h"
#include "core/fit/class_values.h"
#include "core/formats/audacity_reader.h"
#include "core/formats/column_look.h"
#include "core/formats/name_table.h"
#include "core/formats/npy.h"
#include "core/formats/recognition.h"
#include "core/formats/sheet_reader.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace calltune {
namespace {

constexpr auto prevalencesNote = "Prevalences. A new project takes them as the targets for From priors.";

bool hasValues(const Preview& preview, const Sheet& sheet, Role role)
{
    for (std::size_t column = 0; column < sheet.columns.size(); ++column) {
        if (sheet.columns[column].role == role && !ColumnLook(preview, column).isEmpty())
            return true;
    }
    return false;
}

FileGuess guessScores(const Preview& preview, const Sheet& scores, const Sheet& labels)
{
    FileGuess guess{Input::Kind::Scores};
    guess.isDense = scores.layout->is(Layout::Wide);
    guess.isNamedByFile = scores.find(Role::Recording) == nullptr && scores.find(Role::RowId) == nullptr;
    QStringList classes;
    for (const SheetColumn& column : scores.columns) {
        if (column.role == Role::ClassScore)
            classes << column.className;
    }
    classes.sort();
    guess.form = scores.layout->title + classes.join('\n');

    guess.alsoLabels = labels.layout != nullptr && (guess.isDense || hasValues(preview, labels, Role::Verdict));
    if (scores.find(Role::Chance) != nullptr)
        guess.origin = FileGuess::Origin::Sample;
    else if (scores.find(Role::Verdict) != nullptr && preview.columnNamed("raw score") >= 0 &&
             preview.columnNamed("threshold") >= 0)
        guess.origin = FileGuess::Origin::Export;
    return guess;
}

FileGuess guessTable(const QString& path, const ReadOptions& options)
{
    if (isNumpyFile(path))
        return {.kind = Input::Kind::Scores, .form = "NumPy", .isDense = true, .isNamedByFile = true};
    if (isNameTable(path, options.encoding))
        return {.kind = Input::Kind::Names, .form = path};
    const Preview preview = previewOf(path, options);
    if (isAudacityTrack(preview))
        return {.kind = hasAudacityScores(preview) ? Input::Kind::Scores : Input::Kind::Labels,
                .form = "Audacity",
                .isEmptyTrack = preview.header.empty()};

    const bool isSubmission = QFileInfo(path).fileName().contains("submission", Qt::CaseInsensitive);
    if (isSubmission && QFileInfo(path).fileName().contains("sample", Qt::CaseInsensitive))
        return {.note = "A sample submission. Export can follow its rows and columns."};
    const Sheet scores = recognise(preview, Purpose::Scores, options);
    Sheet labels = recognise(preview, Purpose::Labels, options);
    // A table of empty cells is a run that failed, and no truth.
    if (labels.layout != nullptr && labels.layout->is(Layout::Wide) && !hasValues(preview, labels, Role::ClassTruth))
        labels = {};
    const bool isOnlyTruth =
        labels.layout != nullptr && labels.layout->is(Layout::Wide) && labels.find(Role::ClassScore) == nullptr;
    if (scores.layout != nullptr && !isOnlyTruth)
        return guessScores(preview, scores, labels);
    if (labels.layout == nullptr && hasColumnOf(path, ValueKind::Prevalence))
        return {.form = path, .note = prevalencesNote};
    if (labels.layout == nullptr)
        return {.note = "Its columns are of no known layout. Choose what it is, and then its columns."};
    if (isSubmission)
        return {.note = "A submission of answers with no scores. Choose Labels if it is the truth."};
    static const QRegularExpression absences("(?<![a-z])(fp|absent|absences?|negatives?)(?![a-z])",
                                             QRegularExpression::CaseInsensitiveOption);
    return {.kind = QFileInfo(path).completeBaseName().contains(absences) ? Input::Kind::Absences : Input::Kind::Labels,
            .form = labels.layout->title};
}

} // namespace

FileGuess guessFile(const QString& path, const ReadOptions& options)
{
    if (isAudioFileName(path))
        return {Input::Kind::Audio};
    try {
        return guessTable(path, options);
    } catch (const Error& error) {
        return {.note = error.message()};
    }
}

bool holdsPrevalences(const Input& input)
{
    return input.kind == Input::Kind::Skipped && input.note == prevalencesNote;
}

QString sideUseOf(const Input& input, const Inputs& inputs)
{
    if (holdsPrevalences(input))
        return "Prevalences";
    const QString sample = inputs.sampleSubmission();
    return !sample.isEmpty() && input.paths.value(0) == sample ? "Sample submission" : "";
}

} // namespace calltune
