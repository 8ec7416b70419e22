#include "tests/support/fixtures.h"

#include <filesystem>

namespace calltune::test {

QString sourcePath(const QString& name)
{
    return QDir(CALLTUNE_SOURCES).filePath(name);
}

QString copyOldProject(const Scratch& scratch)
{
    std::filesystem::copy(QDir(sourcePath("tests/fixtures/version-1")).filesystemPath(),
                          QDir(scratch.path("survey")).filesystemPath(), std::filesystem::copy_options::recursive);
    return scratch.path("survey/survey.calltune");
}

} // namespace calltune::test
