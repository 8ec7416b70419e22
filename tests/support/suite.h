#pragma once

#include <QObject>

#include <functional>
#include <memory>

namespace calltune::test {

/// Adds a test class to the program, under the name of its source file.
bool addToSuite(const char* sourceFile, std::function<std::unique_ptr<QObject>()> make);

/// Runs the test class that the first argument names, or all of them. Further arguments go to Qt Test.
int runSuite(QStringList arguments);

} // namespace calltune::test

#define CALLTUNE_TEST(Class)                                                                                           \
    static const bool added##Class = calltune::test::addToSuite(__FILE__, [] { return std::make_unique<Class>(); });
