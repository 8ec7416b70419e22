#include "tests/support/suite.h"

#include <QFileInfo>
#include <QStandardPaths>
#include <QTest>

#include <map>

namespace calltune::test {
namespace {

auto& testClasses()
{
    static std::map<QString, std::function<std::unique_ptr<QObject>()>> classes;
    return classes;
}

} // namespace

bool addToSuite(const char* sourceFile, std::function<std::unique_ptr<QObject>()> make)
{
    return testClasses().emplace(QFileInfo(QString::fromUtf8(sourceFile)).baseName(), std::move(make)).second;
}

int runSuite(QStringList arguments)
{
    QStandardPaths::setTestModeEnabled(true);
    if (arguments.size() > 1 && !arguments[1].startsWith('-')) {
        const auto make = testClasses().at(arguments.takeAt(1));
        return QTest::qExec(make().get(), arguments);
    }
    int failures = 0;
    for (const auto& [name, make] : testClasses())
        failures += QTest::qExec(make().get(), arguments);
    return failures == 0 ? 0 : 1;
}

} // namespace calltune::test
