#include "app/gui/project/project_saver.h"

#include <QtConcurrentRun>

namespace calltune {

ProjectSaver::ProjectSaver(Context& context) : m_context(context)
{
    context.activity.track(this, [this] { return m_isUnderWay; });
    connect(&m_watcher, &QFutureWatcherBase::finished, this, &ProjectSaver::finish);
}

bool ProjectSaver::saveNow(const QString& path)
{
    return take(written(begin(path)));
}

void ProjectSaver::saveSoon(const QString& path)
{
    constexpr qsizetype mostAtOnce = 1500;
    qsizetype count = 0;
    for (const QList<Annotation>& some : m_context.document.annotations())
        count += some.size();
    if (count <= mostAtOnce) {
        saveNow(path);
        return;
    }
    m_watcher.setFuture(QtConcurrent::run(written, begin(path)));
    m_isUnderWay = true;
    emit m_context.activity.statusShown(tr("Saving %1").arg(path));
}

void ProjectSaver::finish()
{
    if (std::exchange(m_isUnderWay, false))
        take(m_watcher.result());
}

ProjectSaver::Saving ProjectSaver::begin(const QString& path)
{
    finish();
    const Document& document = m_context.document;
    return {document.project(), document.file(), path, document.workspace()->inputFiles()};
}

ProjectSaver::Saving ProjectSaver::written(Saving saving)
{
    try {
        saving.notes = saving.file.save(saving.project, saving.path, saving.inputFiles);
    } catch (const std::exception& error) {
        saving.problem = QString::fromUtf8(error.what());
    }
    return saving;
}

bool ProjectSaver::take(const Saving& saving)
{
    if (!saving.problem.isEmpty()) {
        m_context.activity.complain(saving.problem);
        return false;
    }
    m_context.document.markSaved(saving.project, saving.file);
    emit saved(saving.path, saving.notes);
    return true;
}

} // namespace calltune
