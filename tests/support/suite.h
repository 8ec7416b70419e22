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

/// QTRY_VERIFY and QTRY_COMPARE, with the patience that a busy machine needs.
#define CALLTUNE_TRY_VERIFY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 60'000)
#define CALLTUNE_TRY_COMPARE(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, 60'000)

#define CALLTUNE_TEST(Class)                                                                                           \
    static const bool added##Class = calltune::test::addToSuite(__FILE__, [] { return std::make_unique<Class>(); });
