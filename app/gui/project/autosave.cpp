#include "app/gui/project/autosave.h"

#include <QFileInfo>
#include <QMutex>

namespace calltune {

/// Holds the newest state until the writer comes for it, so that the window never waits for the disk.
struct Autosave::Outbox {
    struct State {
        bool keeps;
        ProjectFile file;
        Project project;
    };

    std::optional<State> exchange(std::optional<State> state)
    {
        const QMutexLocker locker(&mutex);
        return std::exchange(waiting, std::move(state));
    }

    std::shared_ptr<Draft> draft;
    bool isInUse = false;
    QMutex mutex;
    std::optional<State> waiting;
};

Autosave::Autosave(Context& context) : m_context(context)
{
    m_writer.setMaxThreadCount(1);
    m_retry.setSingleShot(true);
    m_retry.setInterval(1000);
    connect(&m_retry, &QTimer::timeout, this, &Autosave::follow);
    connect(&context.document, &Document::statusChanged, this, &Autosave::follow);
    connect(&context.document, &Document::viewChanged, this, &Autosave::follow);
}

void Autosave::start(const QString& folder)
{
    m_folder = folder;
    adopt(std::make_shared<Draft>(Draft::newPathIn(folder)));
}

void Autosave::adopt(std::shared_ptr<Draft> draft)
{
    discard();
    m_outbox = std::make_shared<Outbox>();
    m_outbox->isInUse = QFileInfo::exists(draft->path());
    m_outbox->draft = std::move(draft);
    follow();
}

void Autosave::discard()
{
    post(false);
    m_outbox.reset();
}

void Autosave::follow()
{
    post(m_context.document.isModified());
}

void Autosave::post(bool keeps)
{
    if (!m_outbox || !(std::exchange(m_outbox->isInUse, keeps) || keeps))
        return;
    const bool writerIsComing =
        m_outbox->exchange({{keeps, m_context.document.file(), m_context.document.project()}}).has_value();
    if (writerIsComing)
        return;
    m_writer.start([this, outbox = m_outbox] {
        const Outbox::State state = *outbox->exchange({});
        QString problem;
        try {
            if (state.keeps)
                outbox->draft->write(state.file, state.project);
            else
                outbox->draft->remove();
        } catch (const std::exception& error) {
            problem = QString::fromUtf8(error.what());
        }
        QMetaObject::invokeMethod(this, [this, problem] { report(problem); }, Qt::QueuedConnection);
        // A drag changes the work in every frame.
        QThread::msleep(state.keeps ? 100 : 0);
    });
}

void Autosave::report(const QString& problem)
{
    if (!problem.isEmpty())
        m_retry.start();
    if (std::exchange(m_problem, problem) == problem)
        return;
    const QString text = tr("A crash would now lose your unsaved work, so save the project. %1").arg(problem);
    emit m_context.activity.noticePosted("autosave", {Message::Tone::Problem, problem.isEmpty() ? QString() : text});
}

} // namespace calltune
