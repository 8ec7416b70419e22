#include "app/gui/launch.h"

#include <QApplication>
#include <QLoggingCategory>

int main(int argc, char* argv[])
{
#ifdef Q_OS_LINUX
    // A server has no display, and can still print help or take a screenshot.
    const bool hasDisplay = !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
    const auto needsNone = [](QByteArrayView word) {
        return word.startsWith("--screenshot") || word == "--help" || word == "-h" || word == "--version";
    };
    if (!hasDisplay && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && std::any_of(argv, argv + argc, needsNone)) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // That platform warns of each thing that a real one would do.
        QLoggingCategory::setFilterRules("default.warning=false");
    }
#endif
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("CallTune");
    QApplication::setApplicationName("CallTune");
    QApplication::setDesktopFileName("org.calltune.CallTune");
    return calltune::launch(QApplication::arguments());
}
