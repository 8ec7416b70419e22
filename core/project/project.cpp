#include "core/project/project.h"

#include "core/base/folders.h"
#include "core/base/json_file.h"
#include "core/base/text.h"
#include "core/project/load_workspace.h"

#include "core/recipe/task_type.h"

#include <QDir>
#include <QJsonArray>

namespace calltune {
namespace {

constexpr auto projectFormat = "calltune-project";
constexpr int projectVersion = 2;
const QStringList nameStyleNames{"given", "common", "scientific", "code"};

template <typename Value>
QJsonValue orUndefined(const std::optional<Value>& value)
{
    return value ? QJsonValue(*value) : QJsonValue(QJsonValue::Undefined);
}

std::optional<int> indexIn(const QJsonValue& value)
{
    return value.toInt(-1) >= 0 ? std::optional(value.toInt()) : std::nullopt;
}

QStringList textsOf(const QJsonValue& array)
{
    return array.toVariant().toStringList();
}

/// Converts the inputs, whose paths are relative to one folder in the file.
class InputsCodec
{
public:
    explicit InputsCodec(const QString& folder, QJsonObject outside = {})
        : m_folder(folder), m_outside(std::move(outside))
    {
    }

    /// Where the inputs outside the folder are, since those may stay behind when it moves.
    QJsonObject outside(Inputs inputs) const
    {
        QJsonObject json;
        inputs.forEachPath([&](const QString& path) {
            if (stored(path).startsWith("./../"))
                json[stored(path)] = cleanAbsolutePath(path);
        });
        return json;
    }

    QJsonObject write(const Fingerprints& prints) const
    {
        QJsonObject json;
        for (auto print = prints.begin(); print != prints.end(); ++print)
            json[stored(print.key())] = print->toJson();
        return json;
    }

    Fingerprints readFingerprints(const QJsonObject& json) const
    {
        Fingerprints prints;
        for (auto print = json.begin(); print != json.end(); ++print)
            prints[restored(print.key())] = Fingerprint::fromJson(print->toObject());
        return prints;
    }

    QJsonObject write(const Inputs& inputs) const
    {
        QJsonArray list;
        for (const Input& input : inputs.list)
            list << write(input);
        QJsonObject aliases;
        for (auto alias = inputs.classAliases.cbegin(); alias != inputs.classAliases.cend(); ++alias)
            aliases[alias.key()] = alias.value();
        QJsonObject json{{"list", list},
                         {"only", stored(inputs.onlyFile)},
                         {"ignored_classes", QJsonArray::fromStringList(inputs.ignoredClasses)},
                         {"class_aliases", aliases}};
        json.insert("keep", inputs.keep.toJson());
        json.insert("recording_seconds", orUndefined(inputs.recordingSeconds));
        if (inputs.task != nullptr)
            json["task"] = inputs.task->name;
        json.insert("partial_labels", orUndefined(inputs.partialLabels));
        return json;
    }

    Inputs readInputs(const QJsonObject& json) const
    {
        Inputs inputs{.onlyFile = restored(json["only"].toString()),
                      .ignoredClasses = textsOf(json["ignored_classes"])};
        for (const QJsonValue input : json["list"].toArray())
            inputs.list << readInput(input.toObject());
        inputs.keep = RecordingFilter::fromJson(json["keep"].toObject());
        if (json["recording_seconds"].toDouble() > 0)
            inputs.recordingSeconds = json["recording_seconds"].toDouble();
        inputs.task = namedIn(taskTypes(), json["task"].toString());
        if (inputs.task == nullptr && json.contains("task"))
            throw Error(QString("The task %1 is unknown.").arg(quoted(json["task"].toString())));
        if (json["partial_labels"].isBool())
            inputs.partialLabels = json["partial_labels"].toBool();
        const QJsonObject aliases = json["class_aliases"].toObject();
        for (auto alias = aliases.begin(); alias != aliases.end(); ++alias)
            inputs.classAliases[alias.key()] = alias->toString();
        return inputs;
    }

private:
    QString stored(const QString& path) const
    {
        return path.isEmpty() ? path : "./" + m_folder.relativeFilePath(QFileInfo(path).absoluteFilePath());
    }
    QString restored(const QString& path) const
    {
        if (path.isEmpty())
            return path;
        const QString moved = QDir::cleanPath(m_folder.absoluteFilePath(path.mid(path.startsWith("./") ? 2 : 0)));
        const QString stayed = m_outside[path].toString();
        return !stayed.isEmpty() && !QFileInfo::exists(moved) && QFileInfo::exists(stayed) ? stayed : moved;
    }

    QJsonObject write(const Input& input) const
    {
        const ReadOptions& options = input.options;
        QJsonArray paths;
        for (const QString& path : input.paths)
            paths << stored(path);
        QJsonObject columns;
        for (auto column = options.columns.cbegin(); column != options.columns.cend(); ++column)
            columns[column.key()] = infoOf(column.value()).name;
        QJsonObject json{{"kind", inputKinds()[int(input.kind)].name},
                         {"paths", paths},
                         {"note", input.note},
                         {"columns", columns},
                         {"classes", stored(options.classesFile)},
                         {"rows", stored(options.rowsFile)},
                         {"encoding", options.encoding}};
        json.insert("hop", orUndefined(options.hopSeconds));
        json.insert("window", orUndefined(options.windowSeconds));
        if (options.scale)
            json["scale"] = nameOf(*options.scale);
        return json;
    }

    Input readInput(const QJsonObject& json) const
    {
        const auto kind =
            std::ranges::find_if(inputKinds(), [&](const InputKindInfo& info) { return json["kind"] == info.name; });
        Input input{.note = json["note"].toString()};
        for (const QString& path : textsOf(json["paths"]))
            input.paths << restored(path);
        if (kind == inputKinds().end() || input.paths.isEmpty())
            throw Error("An input has an unknown kind or no paths.");
        input.kind = kind->kind;

        ReadOptions& options = input.options;
        const auto seconds = [&](const char* key) {
            return json[key].toDouble() > 0 ? std::optional(json[key].toDouble()) : std::nullopt;
        };
        options = {{},
                   seconds("hop"),
                   seconds("window"),
                   restored(json["classes"].toString()),
                   restored(json["rows"].toString()),
                   json["encoding"].toString()};
        if (json.contains("scale"))
            options.scale = json["scale"] == nameOf(Scale::Logit) ? Scale::Logit : Scale::Probability;
        const QJsonObject columns = json["columns"].toObject();
        for (auto column = columns.begin(); column != columns.end(); ++column)
            options.columns[column.key()] = roleNamed(column->toString()).value_or(Role::Other);
        return input;
    }

    QDir m_folder;
    QJsonObject m_outside;
};

QJsonObject viewToJson(const View& view)
{
    QJsonObject json{{"set", view.set == Set::Target ? "target" : "tuning"},
                     {"recording", view.recording},
                     {"species", view.species},
                     {"metric", view.metric},
                     {"pinned", QJsonArray::fromStringList(view.pinned)},
                     {"lanes", view.laneCount},
                     {"heat_map", view.heatMap},
                     {"as_thresholds", view.asThresholds},
                     {"names", nameStyleNames[int(view.names)]},
                     {"spectrogram", view.display.toJson()},
                     {"fitting", view.fitting.toJson()},
                     {"baseline", view.baseline},
                     {"overlay", view.overlay},
                     {"segments", view.showsSegments},
                     {"filter", view.filter.toJson()},
                     {"tab", view.tab}};
    json.insert("run", orUndefined(view.run));
    if (view.span)
        json["span"] = QJsonArray{view.span->start, view.span->end};
    json.insert("inspected_step", orUndefined(view.inspectedStep));
    return json;
}

View viewFromJson(const QJsonObject& json)
{
    const Span span{json["span"][0].toDouble(), json["span"][1].toDouble()};
    return {json["set"] == "target" ? Set::Target : Set::Tuning,
            indexIn(json["run"]),
            json["recording"].toString(),
            span.length() > 0 ? std::optional(span) : std::nullopt,
            json["species"].toString(),
            json["metric"].toString(),
            textsOf(json["pinned"]),
            std::clamp(json["lanes"].toInt(View().laneCount), 1, maxClasses),
            json["heat_map"].toBool(),
            json["as_thresholds"].toBool(),
            NameStyle(std::max<qsizetype>(0, nameStyleNames.indexOf(json["names"].toString("common")))),
            DisplaySettings::fromJson(json["spectrogram"].toObject()),
            indexIn(json["inspected_step"]),
            FitOptions::fromJson(json["fitting"].toObject()),
            json["baseline"].toString(),
            json["overlay"].toString(),
            json["segments"].toBool(),
            RecordingFilter::fromJson(json["filter"].toObject()),
            json["tab"].toString()};
}

} // namespace

QJsonObject Project::toJson(const QString& folder) const
{
    QStringList locked = work.locked.values();
    locked.sort();
    return {{"format", projectFormat},
            {"version", projectVersion},
            {"inputs", InputsCodec(folder).write(inputs)},
            {"outside", InputsCodec(folder).outside(inputs)},
            {"fingerprints", InputsCodec(folder).write(fingerprints)},
            {"recipe", work.recipe.toJson()},
            {"locked", QJsonArray::fromStringList(locked)},
            {"prevalences", classValuesToJson(work.prevalences)},
            {"probe_scores", classValuesToJson(work.probeScores)},
            {"train_odds", work.trainOdds},
            {"fit", work.fit ? work.fit->toJson() : QJsonValue()},
            {"runs", work.runs.toJson(folder)},
            {"segments", work.segments.toJson()},
            {"annotations", annotationsToJson(annotations)},
            {"view", viewToJson(view)}};
}

Project Project::fromJson(const QJsonObject& json, const QString& folder)
{
    requireFormat(json, projectFormat, projectVersion);
    const QStringList locked = textsOf(json["locked"]);
    const InputsCodec codec(folder, json["outside"].toObject());
    return {codec.readInputs(json["inputs"].toObject()),
            {Recipe::fromJson(json["recipe"].toObject()),
             {locked.begin(), locked.end()},
             classValuesFromJson(json["prevalences"].toObject()),
             classValuesFromJson(json["probe_scores"].toObject()),
             json["train_odds"].toDouble() > 0 ? json["train_odds"].toDouble() : 1,
             FitRecord::fromJson(json["fit"].toObject()),
             RunBook::fromJson(json["runs"].toObject(), folder),
             SegmentRule::fromJson(json["segments"].toObject())},
            viewFromJson(json["view"].toObject()),
            annotationsFromJson(json["annotations"].toObject()),
            codec.readFingerprints(json["fingerprints"].toObject())};
}

Workspace loadProject(Project& project, QStringList& notes, const Task& task)
{
    Fingerprints before = std::exchange(project.fingerprints, {});
    project.fingerprints = fingerprintsOf(project.inputs, before, task);
    before.removeIf([&](const Fingerprints::iterator& old) { return !project.fingerprints.contains(old.key()); });
    if (const QStringList changed = changedInputs(before, project.fingerprints); !changed.isEmpty())
        notes << QString("Changed since the project was saved: %1. Results may differ.").arg(someOf(changed));

    Workspace workspace = loadWorkspace(project.inputs, task).annotated(project.annotations);
    QStringList unplaced = project.annotations.keys();
    unplaced.removeIf([&](const QString& recording) { return workspace.files.contains(recording); });
    if (!unplaced.isEmpty() && project.inputs.onlyFile.isEmpty() && !project.inputs.keep.isNarrowing())
        notes << QString("Edits or verdicts are kept for %1 that the inputs no longer have: %2.")
                     .arg(counted(unplaced.size(), "recording"), someOf(unplaced));
    return workspace;
}

} // namespace calltune
