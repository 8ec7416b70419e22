// Times the real window on synthetic inputs, and fails if it misses a target. See docs/speed.md.

#include "core/base/error.h"
#include "tests/bench/meter.h"
#include "tests/bench/scenes.h"
#include "widgets/theme/theme.h"

#include <QCommandLineParser>
#include <QDateTime>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <cstdio>

using namespace calltune;
using namespace calltune::bench;

namespace {

/// Returns whether the scene met its targets.
bool runInOwnProcess(const Scene& scene, const SceneOptions& options, const QString& scale)
{
    std::printf("\n%s (%s), at scale %s\n", scene.title, scene.name, qPrintable(scale));
    std::fflush(stdout);
    qputenv("QT_SCALE_FACTOR", scale.toUtf8());
    qputenv(startVariable, QByteArray::number(QDateTime::currentMSecsSinceEpoch()));
    const int status =
        QProcess::execute(QCoreApplication::applicationFilePath(),
                          {"--here", "--scene", scene.name, "--data", options.folder.path(),
                           QString::number(options.rows), QString::number(options.classes), options.action});
    if (status < 0)
        std::printf("  It did not run to its end.\n");
    return status == 0;
}

} // namespace

int main(int argc, char* argv[])
{
    const Meter meter(argc, argv);
    QStandardPaths::setTestModeEnabled(true);
    Theme::apply(Theme::Choice::Dark);

    QStringList names;
    for (const Scene& scene : scenes())
        names << scene.name;
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"scene", "Only this one, of " + names.join(", ") + ". May be repeated.", "NAME"},
                       {"scale", "Only this pixel ratio. Default: QT_SCALE_FACTOR, or else 1 and 2.", "N"},
                       {"data", "Keeps the inputs (6 GB) here for the next run.", "FOLDER"},
                       {"here", "Runs in this process, as for a profiler."}});
    parser.addPositionalArgument("size", "Only the sliders, at this size. ACTION names a tab, such as showRuns.",
                                 "[ROWS [CLASSES [ACTION]]]");
    parser.process(meter);
    const QStringList size = parser.positionalArguments();
    const QStringList chosen = parser.isSet("scene") ? parser.values("scene")
                               : size.isEmpty()      ? names
                                                     : QStringList("sliders");
    const QStringList scales =
        parser.isSet("scale") ? parser.values("scale") : qEnvironmentVariable("QT_SCALE_FACTOR", "1 2").split(' ');
    const QTemporaryDir scratch;
    const SceneOptions options{parser.isSet("data") ? parser.value("data") : scratch.path(),
                               size.value(0, "100000").toInt(), size.value(1, "206").toInt(), size.value(2)};
    if (options.rows < 1000 || options.classes < 6 || !options.folder.mkpath(".") ||
        !std::ranges::all_of(chosen, [&](const QString& name) { return names.contains(name); }))
        parser.showHelp(2);

    bool met = true;
    try {
        for (const QString& name : chosen) {
            const Scene& scene = scenes()[names.indexOf(name)];
            scene.prepare(options);
            if (parser.isSet("here"))
                scene.run(options);
            for (const QString& scale : parser.isSet("here") ? QStringList() : scales)
                met = runInOwnProcess(scene, options, scale) && met;
        }
    } catch (const Error& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 2;
    }
    return met && !meter.hasMissed() ? 0 : 1;
}
