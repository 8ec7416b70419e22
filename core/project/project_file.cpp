#include "core/project/project_file.h"

#include "core/base/atomic_file.h"
#include "core/base/folders.h"
#include "core/base/json_file.h"
#include "core/base/text.h"
#include "core/project/merge.h"

#include <QDir>
#include <QJsonDocument>
#include <QLockFile>
#include <QUuid>

namespace calltune {
namespace {

/// Keeps others from saving between this one's reading the file and replacing it.
class SavingTurn
{
public:
    explicit SavingTurn(const QFileInfo& file) : m_lock(file.dir().filePath('.' + file.fileName() + ".lock"))
    {
        // Age alone never frees a lock whose owner lives.
        m_lock.setStaleLockTime(2000);
        // Where no lock can be made the write fails too, and names the cause.
        if (!m_lock.tryLock(5000) && m_lock.error() == QLockFile::LockFailedError)
            throw Error(file.filePath(), "is being saved by another window. Try again in a moment.");
    }

private:
    QLockFile m_lock;
};

/// Copies a project's file to a free name beside it, and returns that name.
QString keepOtherVersion(const QFileInfo& file)
{
    QString name = file.completeBaseName() + " (other version)" + projectExtension;
    for (int number = 2; file.dir().exists(name); ++number)
        name = file.completeBaseName() + QString(" (other version %1)").arg(number) + projectExtension;
    QFile source(file.filePath());
    if (!source.open(QIODevice::ReadOnly))
        throw Error(file.filePath(), QString("cannot be read (%1). Nothing was replaced.").arg(source.errorString()));
    writeFile(file.dir().filePath(name), source.readAll());
    return name;
}

} // namespace

ProjectFile::ProjectFile(const QString& path, const QJsonObject& json) : m_path(cleanAbsolutePath(path)), m_json(json)
{
    try {
        m_project = Project::fromJson(json, folder());
    } catch (const Error& error) {
        throw Error(path, error.message());
    }
}

ProjectFile ProjectFile::read(const QString& path)
{
    return {path, readJsonFile(path)};
}

QString ProjectFile::folder() const
{
    return m_path.isEmpty() ? QDir::rootPath() : QFileInfo(m_path).absolutePath();
}

std::optional<Project> ProjectFile::onDisk() const
{
    try {
        const QJsonObject json = readJsonFile(m_path);
        if (json["id"] != m_json["id"])
            return {};
        return json == m_json ? m_project : Project::fromJson(json, folder());
    } catch (const Error&) {
        return {};
    }
}

ProjectFile::State ProjectFile::state() const
{
    if (m_path.isEmpty())
        return State::Unchanged;
    const std::optional<Project> theirs = onDisk();
    return !theirs ? State::Lost : haveSameWork(*theirs, m_project) ? State::Unchanged : State::HasOthersWork;
}

QStringList ProjectFile::save(const Project& project, const QString& path, const QStringList& inputFiles)
{
    requireNotAnInput(path, inputFiles);
    const QFileInfo target(cleanAbsolutePath(path));
    const SavingTurn turn(target.isSymLink() ? QFileInfo(target.symLinkTarget()) : target);
    const bool isOwn = target.filePath() == m_path || (QFileInfo::exists(path) && target == QFileInfo(m_path));
    const QJsonValue id = isOwn ? std::as_const(m_json)["id"] : QUuid::createUuid().toString(QUuid::WithoutBraces);
    const auto bytesOf = [&](const Project& written) {
        QJsonObject json = written.toJson(target.path());
        json.insert("id", id);
        const QByteArray bytes = QJsonDocument(json).toJson();
        if (bytes.size() > largestJsonMegabytes << 20)
            throw Error(path, QString("would be over %1 MB, which no project may be. Nothing was replaced.")
                                  .arg(largestJsonMegabytes));
        return bytes;
    };

    // Read back, so that the next save compares like with like, and nothing is written that would not open.
    QByteArray bytes = bytesOf(project);
    ProjectFile saved(path, QJsonDocument::fromJson(bytes).object());
    QStringList notes;
    if (isOwn && QFileInfo::exists(path)) {
        const std::optional<Project> theirs = onDisk();
        if (!theirs) {
            notes << QString("Something else had taken the file's place, and is kept as %1.")
                         .arg(quoted(keepOtherVersion(target)));
        } else if (!haveSameWork(*theirs, m_project)) {
            const MergedProject merged = mergeProjects(m_project, saved.project(), *theirs);
            bytes = bytesOf(merged.project);
            if (!merged.snapshot.isEmpty())
                notes << QString("Both windows changed the recipe. The other's is kept as the snapshot %1.")
                             .arg(quoted(merged.snapshot));
            if (!merged.conflicts.isEmpty())
                notes << QString("The two windows differ on %1. The file follows this one, and the other's project is "
                                 "kept as %2.")
                             .arg(merged.conflicts.join(" and "), keepOtherVersion(target));
        }
    }
    writeFile(path, bytes);
    *this = std::move(saved);
    return notes;
}

} // namespace calltune
