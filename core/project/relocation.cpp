#include "core/project/relocation.h"

#include "core/base/folders.h"

#include <QDir>

namespace calltune {
namespace {

QString folderAbove(const QString& path)
{
    return QFileInfo(path).absolutePath();
}

/// The longest tail of `lost` that exists under `folder`, or an empty string.
QString tailUnder(const QString& folder, const QString& lost)
{
    for (qsizetype slash = lost.indexOf('/'); slash >= 0; slash = lost.indexOf('/', slash + 1)) {
        if (const QString candidate = QDir::cleanPath(folder + lost.mid(slash)); QFileInfo::exists(candidate))
            return candidate;
    }
    return {};
}

/// Where `path` is if it moved as `lost` did, or an empty string.
QString movedAlong(const QString& path, const QString& lost, const QString& found)
{
    const QString alike = QDir::cleanPath(found + '/' + QDir(lost).relativeFilePath(path));
    return QFileInfo::exists(alike) ? alike : tailUnder(folderAbove(found), path);
}

} // namespace

QList<UsedPath> missingPaths(const Inputs& inputs)
{
    QList<UsedPath> missing;
    QSet<QString> seen;
    for (const UsedPath& used : inputs.usedPaths()) {
        if (!seen.contains(used.path) && !QFileInfo::exists(used.path))
            missing << used;
        seen << used.path;
    }
    return missing;
}

Project relocated(Project project, const QString& lost, const QString& found)
{
    const bool isAround = QFileInfo(found).isDir() && QFileInfo(found).fileName() != QFileInfo(lost).fileName();
    const QString inside = isAround ? tailUnder(found, lost) : QString();
    const QString place = inside.isEmpty() ? cleanAbsolutePath(found) : inside;

    // Two models' files often share a name, and must not become one.
    QSet<QString> taken{place};
    for (const UsedPath& used : project.inputs.usedPaths())
        taken << used.path;
    QHash<QString, QString> moves{{lost, place}};
    QHash<QString, QSet<QString>> claims;
    project.inputs.forEachPath([&](const QString& given) {
        if (const QString path = cleanAbsolutePath(given); path != lost && !QFileInfo::exists(path))
            claims[movedAlong(path, lost, place)] << path;
    });
    for (auto claim = claims.cbegin(); claim != claims.cend(); ++claim) {
        if (!claim.key().isEmpty() && claim->size() == 1 && !taken.contains(claim.key()))
            moves[*claim->begin()] = claim.key();
    }

    project.inputs.forEachPath([&](QString& path) { path = moves.value(cleanAbsolutePath(path), path); });
    for (auto move = moves.cbegin(); move != moves.cend(); ++move) {
        if (project.fingerprints.contains(move.key()))
            project.fingerprints.insert(*move, project.fingerprints.take(move.key()));
    }
    return project;
}

Project withoutPath(Project project, const QString& path)
{
    project.inputs.forEachPath([&](QString& each) {
        if (cleanAbsolutePath(each) == path)
            each.clear();
    });
    for (Input& input : project.inputs.list)
        input.paths.removeAll(QString());
    project.inputs.list.removeIf([](const Input& input) { return input.paths.isEmpty(); });
    project.fingerprints.remove(path);
    return project;
}

} // namespace calltune
