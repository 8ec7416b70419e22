#include "core/project/draft.h"

#include "core/base/atomic_file.h"
#include "core/base/json_file.h"
#include "core/base/text.h"
#include "core/project/merge.h"

#include <QDir>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QUuid>

namespace calltune {
namespace {

constexpr auto draftFormat = "calltune-draft";
constexpr int draftVersion = 1;

QByteArray draftLine(const QJsonObject& json)
{
    return QJsonDocument(json).toJson(QJsonDocument::Compact) + '\n';
}

UnsavedWork readDraft(const QFileInfo& info)
{
    QFile file(info.filePath());
    if (!file.open(QIODevice::ReadOnly))
        throw Error(info.filePath(), file.errorString());
    const QJsonObject head = QJsonDocument::fromJson(file.readLine()).object();
    requireFormat(head, draftFormat, draftVersion);
    UnsavedWork work{info.filePath(), info.lastModified()};
    if (const QString path = head["path"].toString(); !path.isEmpty())
        work.file = ProjectFile(path, head["saved"].toObject());

    QJsonObject fields;
    Annotations annotations = work.file.project().annotations;
    // A line that a crash cut short is no JSON, and so changes nothing.
    while (!file.atEnd()) {
        const QJsonObject changes = QJsonDocument::fromJson(file.readLine()).object();
        const QJsonObject set = changes["fields"].toObject();
        for (auto field = set.begin(); field != set.end(); ++field)
            fields[field.key()] = *field;
        const QJsonObject lists = changes["annotations"].toObject();
        for (const QString& recording : lists.keys())
            annotations.remove(recording);
        const Annotations added = annotationsFromJson(lists);
        for (auto entry = added.begin(); entry != added.end(); ++entry)
            annotations[entry.key()] = *entry;
    }
    work.project = Project::fromJson(fields, work.file.folder());
    work.project.annotations = annotations;
    return work;
}

} // namespace

QString UnsavedWork::summary(QString name) const
{
    const Project& saved = file.project();
    qint64 verdicts = 0;
    qint64 edits = 0;
    for (auto entry = project.annotations.begin(); entry != project.annotations.end(); ++entry) {
        for (const Annotation& annotation : gainedOver(saved.annotations[entry.key()], *entry))
            ++(annotation.isVerdict() ? verdicts : edits);
    }
    QStringList parts;
    if (verdicts > 0)
        parts << counted(verdicts, "verdict");
    if (edits > 0)
        parts << counted(edits, "edit");
    if (project.work.recipe != saved.work.recipe)
        parts << "the recipe";

    const QList<Input>& inputs = project.inputs.list;
    const auto scores = std::ranges::find_if(inputs, &Input::isScores);
    if (!file.path().isEmpty())
        name = QFileInfo(file.path()).completeBaseName();
    else if (name.isEmpty())
        name = (scores != inputs.end() ? *scores : inputs.value(0)).title();
    return parts.isEmpty() ? name : QString("%1 (%2)").arg(name, parts.join(", "));
}

bool UnsavedWork::belongsTo(const ProjectFile& other) const
{
    if (file.path().isEmpty() || file.json()["id"] != other.json()["id"])
        return false;
    if (QFileInfo::exists(file.path()))
        return QFileInfo(file.path()) == QFileInfo(other.path());
    return file.json().contains("id") || file.json() == other.json();
}

UnsavedWork UnsavedWork::on(const ProjectFile& current) const
{
    const ProjectFile base(current.path(), file.json());
    const Project mine = Project::fromJson(project.toJson(file.folder()), current.folder());
    const MergedProject merged = mergeProjects(base.project(), mine, current.project());
    // Where the two disagree, saving is what keeps both.
    return merged.conflicts.isEmpty() ? UnsavedWork{draftPath, time, current, merged.project}
                                      : UnsavedWork{draftPath, time, base, mine};
}

Draft::Draft(const QString& path) : m_path(path), m_lock(path + ".lock") {}

QString Draft::newPathIn(const QString& folder)
{
    return QDir(folder).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".draft");
}

bool Draft::claim()
{
    // On a full disk no lock can be made, and the work should come back all the same.
    return m_lock.isLocked() || m_lock.tryLock() || m_lock.error() != QLockFile::LockFailedError;
}

void Draft::write(const ProjectFile& file, const Project& project)
{
    // Until this write has succeeded the end of the log is unknown, and the next one starts anew.
    const qint64 mostBytes = std::exchange(m_mostBytes, 0);
    if (m_bytes >= mostBytes || file.path() != m_savedPath || file.json() != m_savedJson ||
        QFileInfo(m_path).size() != m_bytes) {
        rewrite(file, project);
        return;
    }
    const QByteArray line = changesTo(project);
    appendToFile(m_path, line);
    m_bytes += line.size();
    m_mostBytes = mostBytes;
}

void Draft::rewrite(const ProjectFile& file, const Project& project)
{
    const QString folder = QFileInfo(m_path).path();
    QDir().mkpath(folder);
    claim();
    m_savedJson = file.json();
    m_savedPath = file.path();
    m_folder = file.folder();
    m_fields = {};
    m_annotations = file.project().annotations;
    const QByteArray bytes =
        draftLine({{"format", draftFormat}, {"version", draftVersion}, {"path", m_savedPath}, {"saved", m_savedJson}}) +
        changesTo(project);
    writeFile(m_path, bytes);
    m_bytes = bytes.size();
    m_mostBytes = 2 * m_bytes + (4 << 20);
}

QByteArray Draft::changesTo(const Project& project)
{
    Annotations lists;
    for (auto entry = m_annotations.cbegin(); entry != m_annotations.cend(); ++entry) {
        if (!project.annotations.contains(entry.key()))
            lists[entry.key()] = {};
    }
    for (auto entry = project.annotations.begin(); entry != project.annotations.end(); ++entry) {
        if (*entry != m_annotations.value(entry.key()))
            lists[entry.key()] = *entry;
    }
    m_annotations = project.annotations;

    Project rest = project;
    rest.annotations.clear();
    const QJsonObject fields = rest.toJson(m_folder);
    QJsonObject changed;
    for (const QString& key : fields.keys() + m_fields.keys()) {
        if (fields[key] != m_fields.value(key))
            changed[key] = fields.contains(key) ? fields[key] : QJsonValue();
    }
    m_fields = fields;
    return draftLine({{"fields", changed}, {"annotations", annotationsToJson(lists)}});
}

void Draft::remove()
{
    QFile::remove(m_path);
    m_lock.unlock();
    m_mostBytes = 0;
}

QString draftsFolder()
{
    return QDir(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)).filePath("CallTune/drafts");
}

QList<UnsavedWork> abandonedWork(const QString& folder)
{
    QList<UnsavedWork> all;
    for (const QFileInfo& info : QDir(folder).entryInfoList({"*.draft"}, QDir::Files, QDir::Time)) {
        try {
            if (Draft(info.filePath()).claim())
                all << readDraft(info);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): a later version may have written it.
        }
    }
    return all;
}

} // namespace calltune
