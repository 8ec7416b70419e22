#include "core/project/recipe_pairing.h"

#include <QSet>

namespace calltune {

Recipe pairRecipe(const Recipe& recipe, const Workspace& workspace, QStringList& notes)
{
    QSet<QString> known;
    bool sparse = false;
    for (const std::vector<Run>& runs : workspace.sets) {
        for (const Run& run : runs) {
            known += QSet(run.table.classes.begin(), run.table.classes.end());
            sparse = sparse || run.table.sparse;
        }
    }
    if (known.isEmpty())
        return recipe;
    for (const QString& name : workspace.inputs.ignoredClasses)
        known << workspace.classes.find(name);

    QStringList unknown;
    bool someKnown = false;
    Recipe paired = recipe.withClassesRenamed([&](const QString& name) {
        const QString key = workspace.classes.find(name);
        const bool isKnown =
            key.isEmpty() ? sparse && workspace.classes.isSpecies(name) : sparse || known.contains(key);
        someKnown = someKnown || isKnown;
        if (!isKnown && !unknown.contains(name))
            unknown << name;
        return key.isEmpty() ? name : key;
    });
    if (unknown.isEmpty())
        return paired;
    const QString finding = QString("The recipe names %1 that the scores lack: %2.")
                                .arg(counted(unknown.size(), "class", "classes"), someOf(unknown));
    if (!sparse || !someKnown)
        throw Error(finding);
    notes << finding;
    return paired;
}

} // namespace calltune
