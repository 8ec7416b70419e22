#include "app/gui/launch.h"

#include "app/gui/dialogs/file_choosers.h"
#include "app/gui/window/main_window.h"
#include "app/options/input_options.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QTextStream>
#include <QTimer>

namespace calltune {
namespace {

enum LaunchStatus { Launched, BadInput, BadUsage };

int fail(LaunchStatus status, const QString& message)
{
    QTextStream(stderr) << "error: " << message << '\n';
    return status;
}

CommandSyntax windowSyntax()
{
    return {{},
            {},
            inputOptions() << Option{"paths", Option::Many, "PATH",
                                     "Files and folders, as if dropped on the window; or a project."}
                           << Option{"--demo", Option::Flag, {}, "Opens the synthetic demo."}
                           << Option{"--screenshot", Option::One, "FILE.png",
                                     "Waits until all is drawn, saves the window and exits."}
                           << Option{"--theme", Option::One, "", "For this run only.", {"light", "dark"}}};
}

/// Ends the application with the picture saved, or at the first problem.
void screenshotWhenIdle(MainWindow& window, const QString& path)
{
    Activity& activity = window.context().activity;
    QObject::connect(&activity, &Activity::messagePosted, &window, [](const Message& message) {
        if (message.tone == Message::Tone::Problem)
            QApplication::exit(fail(BadInput, message.text));
    });
    // One piece of work can set off the next through a layout or a paint, so one quiet moment is not enough.
    auto* poll = new QTimer(&window);
    QObject::connect(poll, &QTimer::timeout, &window, [&, path, poll, quietPolls = 0]() mutable {
        quietPolls = activity.isIdle() ? quietPolls + 1 : 0;
        if (quietPolls < 3)
            return;
        poll->stop();
        if (activity.attempt(
                [&] { writePng(path, window.grab().toImage(), window.context().document.workspace()->inputFiles()); }))
            QApplication::exit(Launched);
    });
    poll->start(15);
}

int runWindow(const Arguments& arguments)
{
    const Opening opening{inputsFrom(arguments), arguments.all("paths"), readOptionsFrom(arguments),
                          arguments.text("--recipe"), arguments.has("--demo")};
    const bool isProject = opening.paths.value(0).endsWith(projectExtension);
    const bool hasOnlyPaths =
        !opening.demo && opening.inputs == Inputs() && opening.options == ReadOptions() && opening.recipePath.isEmpty();
    if (isProject && !hasOnlyPaths)
        throw UsageError("A project has its own inputs and recipe, so give no others beside it.");
    if (arguments.has("--theme"))
        Theme::apply(arguments.text("--theme") == "dark" ? Theme::Choice::Dark : Theme::Choice::Light);
    else
        restoreTheme();

    MainWindow window;
    const bool isUnattended = arguments.has("--screenshot");
    if (isUnattended) {
        window.resize(1500, 940);
        screenshotWhenIdle(window, arguments.text("--screenshot"));
    } else {
        window.rememberLayout();
        window.projects().keepDrafts(draftsFolder());
    }
    window.show();

    if (isProject || (hasOnlyPaths && !isUnattended))
        window.projects().openPaths(opening.paths);
    else if (!hasOnlyPaths || !opening.paths.isEmpty())
        window.projects().open(opening);
    return QApplication::exec();
}

} // namespace

int launch(const QStringList& words)
{
    try {
        const std::optional<Arguments> arguments =
            Arguments::parse(words, "Shows what a sound classifier heard, and corrects its scores species by species.",
                             {windowSyntax()});
        return arguments ? runWindow(*arguments) : Launched;
    } catch (const UsageError& error) {
        return fail(BadUsage, error.message() + "\nAdd --help to see the options.");
    }
}

} // namespace calltune
