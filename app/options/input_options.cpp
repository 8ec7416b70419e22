#include "app/options/input_options.h"

#include "core/base/text.h"
#include "core/formats/values.h"
#include "core/recipe/task_type.h"

namespace calltune {
namespace {

QStringList roleNames()
{
    QStringList names;
    for (const RoleInfo& info : roles())
        names << info.name;
    return names;
}

QDate dayFrom(const Arguments& arguments, const QString& option)
{
    const QString text = arguments.text(option);
    const QDate day = QDate::fromString(text, text.contains('-') ? "yyyy-MM-dd" : "yyyyMMdd");
    if (arguments.has(option) && !day.isValid())
        throw UsageError(QString("%1: %2 is not a day such as 2026-04-01.").arg(option, quoted(text)));
    return day;
}

} // namespace

RecordingFilter recordingFilterFrom(const Arguments& arguments, const RecordingFilter& base)
{
    const std::optional<SiteRule> rule =
        arguments.has("--sites") ? SiteRule::fromString(arguments.text("--sites")) : base.rule;
    if (!rule)
        throw UsageError("--sites takes auto, none, folder:N or name:N, where N counts from 1.");
    RecordingFilter filter{*rule, arguments.has("--site") ? arguments.all("--site") : base.sites,
                           arguments.has("--from") ? dayFrom(arguments, "--from") : base.from,
                           arguments.has("--to") ? dayFrom(arguments, "--to") : base.to};
    if (filter.to.isValid() && filter.from > filter.to)
        throw UsageError("--from is later than --to.");
    return filter;
}

QList<Option> inputOptions()
{
    QList<Option> options{
        {"--scores", Option::Many, "PATH", "One run: files or folders, joined row-wise. Repeat for each further run."},
        {"--target-scores", Option::Many, "PATH", "The same runs on the target set, in the same order."},
        {"--labels", Option::Many, "PATH", "What is present."},
        {"--absent", Option::Many, "PATH", "What is confirmed absent."},
        {"--unlisted", Option::One, "", "What a class is where the labels do not list it.", {"absent", "unknown"}},
        {"--audio", Option::Many, "PATH", "Recordings, or folders of them."},
        {"--names", Option::Repeated, "FILE", "A table that pairs codes, scientific and common names."},
        {"--same-class", Option::Repeated, "NAME=CLASS", "Takes NAME for the class CLASS."},
        {"--only", Option::One, "FILE", "Keeps the recordings that it lists, one a line."},
        {"--site", Option::Repeated, "NAME", "Keeps the recordings of this site."},
        {"--from", Option::One, "YYYY-MM-DD", "Keeps the recordings that start on this day or later."},
        {"--to", Option::One, "YYYY-MM-DD", "Keeps those that start on this day or earlier."},
        {"--sites", Option::One, "RULE",
         "Where a site is named: auto, none, folder:N (1 is a site column, or the innermost) or name:N (the Nth "
         "part)."},
        {"--recording-seconds", Option::One, "SECONDS", "For a season's hours: how long a recording with no audio is."},
        {"--ignore-class", Option::Repeated, "NAME", "Leaves a class out."},
        {"--scale", Option::One, "", "What the scores are.", {"probability", "logit"}},
        {"--hop", Option::One, "SECONDS", "The spacing of windows that have no times."},
        {"--window", Option::One, "SECONDS", "Their length."},
        {"--classes", Option::One, "FILE", "The names of a bare matrix's columns, one a line."},
        {"--rows", Option::One, "FILE", "The ids of its rows, one a line."},
        {"--column", Option::Repeated, "ROLE=NAME", "Gives a column its role: " + roleNames().join(", ") + '.'},
        {"--encoding", Option::One, "NAME", "For text that is neither UTF-8 nor marked, such as windows-1252."},
        {"--task", Option::One, "", "The kind of experiment. Default: multilabel.", namesOf(taskTypes())},
        {"--details", Option::Many, "PATH", "For the other tasks: tables with more columns by id, such as passages."},
        {"--recipe", Option::One, "FILE", "Applied before anything is measured or written."},
    };
    for (Option& option : options)
        option.group = "Inputs";
    return options;
}

ReadOptions readOptionsFrom(const Arguments& arguments)
{
    constexpr double shortestSeconds = 1e-6;
    ReadOptions options{{},
                        arguments.number("--hop", shortestSeconds, maxSeconds),
                        arguments.number("--window", shortestSeconds, maxSeconds),
                        arguments.text("--classes"),
                        arguments.text("--rows"),
                        arguments.text("--encoding")};
    if (arguments.has("--scale"))
        options.scale = arguments.text("--scale") == nameOf(Scale::Logit) ? Scale::Logit : Scale::Probability;
    for (const QString& choice : arguments.all("--column")) {
        const std::optional<Role> role = roleNamed(choice.section('=', 0, 0).trimmed().toLower());
        if (!role || !choice.contains('='))
            throw UsageError(QString("--column: %1 is not ROLE=NAME. The roles are %2.")
                                 .arg(quoted(choice), roleNames().join(", ")));
        options.columns.insert(choice.section('=', 1).trimmed(), *role);
    }
    return options;
}

Inputs inputsFrom(const Arguments& arguments, Inputs inputs)
{
    if (arguments.has("--only"))
        inputs.onlyFile = arguments.text("--only");
    inputs.ignoredClasses << arguments.all("--ignore-class");
    const ReadOptions options = readOptionsFrom(arguments);
    for (const InputKindInfo& kind : inputKinds()) {
        const QList<QStringList> groups = arguments.groups(QString("--") + kind.name);
        inputs.list.removeIf([&](const Input& input) { return input.kind == kind.kind && !groups.isEmpty(); });
        for (const QStringList& paths : groups)
            inputs.list << Input{kind.kind, paths, options};
    }
    inputs.keep = recordingFilterFrom(arguments, inputs.keep);
    if (arguments.has("--recording-seconds"))
        inputs.recordingSeconds = arguments.number("--recording-seconds", 0.001, maxSeconds);
    if (arguments.has("--task"))
        inputs.task = namedIn(taskTypes(), arguments.text("--task"));
    if (arguments.has("--unlisted"))
        inputs.partialLabels = arguments.text("--unlisted") == "unknown";
    for (const QString& pair : arguments.all("--same-class")) {
        if (!pair.contains('='))
            throw UsageError(QString("--same-class: %1 is not NAME=CLASS.").arg(quoted(pair)));
        inputs.classAliases.insert(pair.section('=', 0, 0).trimmed(), pair.section('=', 1).trimmed());
    }
    return inputs;
}

} // namespace calltune
