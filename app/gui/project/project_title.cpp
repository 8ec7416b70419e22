#include "app/gui/project/project_title.h"

#include "app/gui/project/demo_folder.h"

#include <QFileInfo>

namespace calltune {

QString titleOf(const Document& document)
{
    const std::vector<Run>& runs = document.workspace()->runs(document.view().set);
    return !document.path().isEmpty()          ? QFileInfo(document.path()).completeBaseName()
           : isDemo(document.project().inputs) ? Document::tr("Synthetic demo")
           : runs.size() == 1                  ? runs.front().name
                                               : Document::tr("Untitled");
}

} // namespace calltune
