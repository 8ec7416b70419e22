#include "core/project/row_proposal.h"

#include "core/formats/recognition.h"
#include "core/formats/sheet_reader.h"
#include "core/project/file_guess.h"
#include "core/project/load_workspace.h"
#include "core/tasks/rows/row_task.h"
#include "core/tasks/rows/row_workspace.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

namespace calltune {
namespace {

/// More files than this are a survey's, and are not opened to find out.
constexpr int mostRowFiles = 200;

bool isNamed(const QString& path, const QString& words)
{
    return QFileInfo(path).completeBaseName().contains(
        QRegularExpression("(?<![a-z])(" + words + ")(?![a-z])", QRegularExpression::CaseInsensitiveOption));
}

bool isSampleFile(const QString& path)
{
    return isNamed(path, "sample.?sub(mission)?");
}

/// The table with its scores marked, if it holds a model's.
std::optional<IdTable> asScores(IdTable table, const RowTask& rules)
{
    const QString& path = table.sheet.path;
    rules.markScores(table);
    const bool holdsScores =
        isNamed(path, "oof|preds?|predictions?|sub|submission|model|run|fold") ||
        (!isNamed(path, "true|truth|labels?|gold|solution|^train$|^test$") && rules.holdsScores(table));
    return holdsScores && !scoreColumnsOf(table).empty() ? std::optional(std::move(table)) : std::nullopt;
}

bool mayBeAboutSound(const IdTable& table, const ReadOptions& options)
{
    const std::string id = plainName(table.preview.header[table.idColumn]);
    const auto& ofRecordings = infoOf(Role::Recording).columnNames;
    const Sheet sheet = recognise(table.preview, Purpose::Scores, options);
    return (id != "id" && id != "textid" && id != "itemid" && std::ranges::count(ofRecordings, id) > 0) ||
           std::ranges::any_of(std::array{Role::RowId, Role::Start, Role::Index, Role::ClipName},
                               [&](Role role) { return sheet.find(role) != nullptr; });
}

QSet<QString> idsOf(const Input& input, const Task& task)
{
    QSet<QString> ids;
    for (const QString& path : input.paths) {
        IdTable table(path, input.options);
        table.read(task);
        const QStringList own = table.texts(table.idColumn);
        ids += QSet(own.begin(), own.end());
    }
    return ids;
}

QList<Input> guessRowInputs(const QStringList& files, const RowTask& rules, const ReadOptions& options)
{
    static const QRegularExpression foldNumber(R"(fold[_ -]?\d+)", QRegularExpression::CaseInsensitiveOption);
    QList<Input> inputs;
    QHash<QString, qsizetype> inputOfModel;
    for (const QString& file : files) {
        try {
            if (isSampleFile(file)) {
                inputs << Input{Input::Kind::Skipped,
                                {file},
                                options,
                                "A sample submission. Export can follow its rows and columns."};
                continue;
            }
            if (!isTableFileName(file))
                throw Error(file, "is no table.");
            const std::optional<IdTable> scores = asScores(IdTable(file, options), rules);
            if (!scores) {
                inputs << Input{Input::Kind::Labels, {file}, options};
                continue;
            }
            const QString model = QString(file).remove(foldNumber);
            if (model != file && inputOfModel.contains(model)) {
                inputs[inputOfModel[model]].paths << file;
                continue;
            }
            inputOfModel.insert(model == file ? QString() : model, inputs.size());
            inputs << Input{Input::Kind::Scores, {file}, options};
        } catch (const Error& error) {
            inputs << Input{Input::Kind::Skipped, {file}, options, error.message()};
        }
    }
    return inputs;
}

/// The truth may stand beside the first run's scores.
void addOwnTruth(QList<Input>& inputs, const RowTask& rules)
{
    const auto first = std::ranges::find_if(inputs, [&](const Input& input) {
        if (input.kind != Input::Kind::Scores || !QFileInfo(input.paths.front()).isFile())
            return false;
        IdTable table(input.paths.front(), input.options);
        rules.markScores(table);
        return table.sheet.find(Role::ClassTruth) != nullptr;
    });
    if (first != inputs.end())
        inputs << Input{Input::Kind::Labels, first->paths, first->options};
}

/// Runs with none of the ids of the truth, or else of the first run, are targets.
void findTargets(QList<Input>& inputs, int firstNew, const Task& task)
{
    std::vector<QSet<QString>> ids(inputs.size());
    QSet<QString> labelled;
    for (int index = 0; index < inputs.size(); ++index) {
        const Input& input = inputs.at(index);
        try {
            if (input.kind == Input::Kind::Scores || input.kind == Input::Kind::Labels)
                ids[index] = idsOf(input, task);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): loading reports it.
        }
        if (input.kind == Input::Kind::Labels && !isNamed(input.paths.front(), "^test$"))
            labelled += ids[index];
    }
    const auto isNamedTarget = [](const Input& input) { return isNamed(input.paths.front(), "test|sub|submission"); };
    const auto rank = [&](int index) {
        return std::tuple(inputs[index].kind != Input::Kind::Scores || ids[index].isEmpty(),
                          !labelled.intersects(ids[index]), isNamedTarget(inputs[index]));
    };
    int tuning = 0;
    for (int index = 1; index < inputs.size(); ++index)
        tuning = rank(index) < rank(tuning) ? index : tuning;
    for (int index = 0; index < inputs.size() && inputs[tuning].kind == Input::Kind::Scores; ++index) {
        Input& input = inputs[index];
        // Both sets may number their rows from 0, and then only the name tells them apart.
        const bool isOtherSet = !ids[index].intersects(ids[tuning]) ||
                                (ids[index] != ids[tuning] && isNamedTarget(input) && !isNamedTarget(inputs[tuning]));
        if (input.kind == Input::Kind::Scores && index >= firstNew && !ids[index].isEmpty() && isOtherSet)
            input.kind = Input::Kind::TargetScores;
    }
}

} // namespace

const TaskType* proposeTask(const Inputs& earlier, const QStringList& files, const ReadOptions& options,
                            const Task& task)
{
    QStringList all = files;
    for (const Input& input : earlier.list) {
        if (input.kind != Input::Kind::Labels && input.kind != Input::Kind::Skipped)
            return nullptr;
        all << input.paths;
    }
    if (all.size() > mostRowFiles || options.scale || !std::ranges::all_of(all, isTableFileName))
        return nullptr;
    std::vector<IdTable> tables;
    for (const QString& file : std::as_const(all)) {
        task.check();
        try {
            if (mayBeAboutSound(tables.emplace_back(file, options), options))
                return nullptr;
            if (isSampleFile(file))
                tables.pop_back();
        } catch (const Error&) {
            if (guessFile(file, options).kind != Input::Kind::Skipped)
                return nullptr;
        }
    }
    for (const TaskType* type : taskTypes().subspan(1)) {
        std::vector<IdTable> scores;
        std::vector<IdTable> others;
        for (const IdTable& table : tables) {
            if (std::optional<IdTable> marked = asScores(table, *type->rows))
                scores.push_back(std::move(*marked));
            else
                others.push_back(table);
        }
        if (!scores.empty() && type->rows->suits(scores, others))
            return type;
    }
    return nullptr;
}

Workspace importRowFiles(Inputs inputs, const QStringList& files, const ReadOptions& options, const Task& task)
{
    const RowTask& rules = *inputs.task->rows;
    // Tables that came before any scores have yet to be read as this task's.
    const bool hadScores = std::ranges::any_of(inputs.list, &Input::isScores);
    QStringList all = files;
    for (const Input& input : std::as_const(inputs.list)) {
        if (!hadScores && input.kind == Input::Kind::Skipped)
            all << input.paths;
    }
    inputs.list.removeIf([&](const Input& input) { return !hadScores && input.kind == Input::Kind::Skipped; });
    const int firstNew = hadScores || files.isEmpty() ? int(inputs.list.size()) : 0;
    inputs.list << guessRowInputs(all, rules, options);
    if (!files.isEmpty()) {
        if (!hadScores && !inputs.has(Input::Kind::Labels))
            addOwnTruth(inputs.list, rules);
        findTargets(inputs.list, firstNew, task);
    }
    while (true) {
        try {
            return loadWorkspace(inputs, task);
        } catch (const InputError& error) {
            // To set the only truth aside for a few ids would open a project with no metrics.
            const bool needsChoice = dynamic_cast<const UnpairedIdsError*>(&error) != nullptr &&
                                     std::ranges::count(inputs.list, Input::Kind::Labels, &Input::kind) == 1;
            if (error.input < firstNew || needsChoice)
                throw;
            Input& input = inputs.list[error.input];
            const bool hasNoTruth =
                input.kind == Input::Kind::Labels && dynamic_cast<const NoTruthError*>(&error) != nullptr;
            input.kind = hasNoTruth ? Input::Kind::Details : Input::Kind::Skipped;
            input.note = error.message();
        }
    }
}

} // namespace calltune
