#include "app/cli/command.h"

#include "app/cli/session.h"
#include "app/cli/terminal.h"

#include <QJsonDocument>

namespace calltune::cli {
namespace {

enum ExitStatus { Done, BadInput, BadUsage };

ExitStatus parseAndRun(const QStringList& words)
{
    const QList<Command> commands{infoCommand(),    scoreCommand(),  curveCommand(),    applyCommand(),
                                  fitCommand(),     sampleCommand(), verdictsCommand(), probesCommand(),
                                  compareCommand(), seasonCommand(), segmentsCommand(), spectrogramCommand(),
                                  demoCommand()};
    QList<CommandSyntax> syntax;
    for (const Command& command : commands) {
        syntax << command.syntax;
        if (std::ranges::count(command.syntax.options, "--scores", &Option::name) > 0)
            syntax.back().options << projectOption();
        syntax.back().options << Option{"--json", Option::Flag, {}, "Prints the result as one JSON object."};
    }
    const std::optional<Arguments> arguments =
        Arguments::parse(words, "Scores, calibrates and exports a sound classifier's predictions.", syntax);
    if (!arguments)
        return Done;
    const Report report = std::ranges::find_if(commands, [&](const Command& c) {
                              return c.syntax.name == arguments->command();
                          })->run(*arguments);
    print(arguments->has("--json") ? QString::fromUtf8(QJsonDocument(report.json).toJson()) : report.text);
    return Done;
}

} // namespace

int run(const QStringList& words)
{
    try {
        return parseAndRun(words);
    } catch (const UsageError& error) {
        tell("error: " + error.message() + "\nAdd --help to see the options.");
        return BadUsage;
    } catch (const Error& error) {
        tell("error: " + error.message());
    } catch (const std::bad_alloc&) {
        tell("error: There is not enough memory for these inputs. Split them by recording with --only.");
    }
    return BadInput;
}

} // namespace calltune::cli
