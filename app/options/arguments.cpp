#include "app/options/arguments.h"

#include "core/base/text.h"
#include "core/formats/values.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <QFileInfo>

#include <cmath>

namespace calltune {
namespace {

using Values = QHash<QString, QList<QStringList>>;

void declare(CLI::App& app, const Option& option, Values& values)
{
    const QString key = option.name.section(',', 0, 0);
    if (option.kind == Option::Flag) {
        app.add_flag_callback(
               option.name.toStdString(), [&values, key] { values[key]; }, option.help.toStdString())
            ->group(option.group.toStdString());
        return;
    }
    const auto store = [&values, key](const CLI::results_t& words) {
        QStringList group;
        for (const std::string& word : words)
            group << QString::fromStdString(word);
        values[key] << group;
        return true;
    };
    CLI::Option* declared = app.add_option(option.name.toStdString(), store, option.help.toStdString());
    declared->type_name(option.valueName.toStdString())
        ->group(option.group.toStdString())
        ->required(option.kind == Option::Required);
    if (option.kind == Option::Many)
        declared->expected(1, -1)->allow_extra_args();
    if (option.kind == Option::Many || option.kind == Option::Repeated)
        declared->trigger_on_parse();
    std::vector<std::string> choices;
    for (const QString& choice : option.choices)
        choices.push_back(choice.toStdString());
    if (!choices.empty())
        declared->check(CLI::IsMember(choices));
}

double checkedNumber(const QString& name, const QString& text, double lowest, double highest)
{
    const std::optional<double> value = parseNumber(text.trimmed().toStdString());
    if (!value || *value < lowest || *value > highest)
        throw UsageError(
            QString("%1: %2 is not a number from %3 to %4.").arg(name, quoted(text)).arg(lowest).arg(highest));
    return *value;
}

} // namespace

std::optional<Arguments> Arguments::parse(const QStringList& words, const QString& summary,
                                          const QList<CommandSyntax>& commands)
{
    Arguments arguments;
    CLI::App app(summary.toStdString(), QFileInfo(words.value(0)).baseName().toStdString());
    app.set_version_flag("--version", "CallTune " CALLTUNE_VERSION);
    for (const CommandSyntax& command : commands) {
        CLI::App* parser = command.name.isEmpty()
                               ? &app
                               : app.add_subcommand(command.name.toStdString(), command.summary.toStdString());
        app.require_subcommand(command.name.isEmpty() ? 0 : 1);
        for (const Option& option : command.options)
            declare(*parser, option, arguments.m_values);
    }

    std::vector<std::string> reversed;
    for (qsizetype index = words.size() - 1; index > 0; --index)
        reversed.push_back(words[index].toStdString());
    try {
        app.parse(reversed);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return {};
    } catch (const CLI::ParseError& error) {
        QStringList names;
        for (const CommandSyntax& command : commands)
            names << command.name;
        const bool lacksCommand = !names.contains(QString()) && app.get_subcommands().empty();
        throw UsageError(lacksCommand ? "Start with a command: " + names.join(", ") + '.'
                                      : QString::fromUtf8(error.what()));
    }
    if (!app.get_subcommands().empty())
        arguments.m_command = QString::fromStdString(app.get_subcommands().front()->get_name());
    return arguments;
}

QStringList Arguments::all(const QString& name) const
{
    QStringList values;
    for (const QStringList& group : groups(name))
        values << group;
    return values;
}

std::optional<double> Arguments::number(const QString& name, double lowest, double highest) const
{
    return has(name) ? std::optional(checkedNumber(name, text(name), lowest, highest)) : std::nullopt;
}

std::optional<int> Arguments::wholeNumber(const QString& name, int lowest, int highest) const
{
    const std::optional<double> value = number(name, lowest, highest);
    if (value && *value != std::floor(*value))
        throw UsageError(QString("%1: %2 is not a whole number.").arg(name, quoted(text(name))));
    return value;
}

std::vector<double> Arguments::numbers(const QString& name, double lowest, double highest) const
{
    std::vector<double> values;
    for (const QString& part : has(name) ? text(name).split(',') : QStringList())
        values.push_back(checkedNumber(name, part, lowest, highest));
    return values;
}

} // namespace calltune
