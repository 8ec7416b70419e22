#include "app/gui/project/demo_folder.h"

#include <QDir>
#include <QStandardPaths>

namespace calltune {

QString demoFolder()
{
    return QDir(QStandardPaths::writableLocation(QStandardPaths::CacheLocation)).filePath("demo-" CALLTUNE_VERSION);
}

bool isDemo(const Inputs& inputs)
{
    return inputs.list.value(0).paths.value(0).startsWith(demoFolder());
}

} // namespace calltune
