#include "app/gui/project/file_watch.h"

#include "core/base/text.h"

#include <QEvent>
#include <QFileInfo>

namespace calltune {

FileWatch::FileWatch(Context& context, QWidget* window) : m_context(context)
{
    context.activity.track(m_job, Activity::Visibility::Quiet, false);
    window->installEventFilter(this);
    connect(&context.document, &Document::workspaceChanged, this, [this] {
        m_knowsLoaded = false;
        m_latest = m_context.document.project().fingerprints;
        post("changedInputs", {});
        post("projectFile", {});
        look();
    });
}

bool FileWatch::eventFilter(QObject* /*window*/, QEvent* event)
{
    if (event->type() != QEvent::WindowActivate)
        return false;
    // A look that is under way may have passed the change already, and starting it anew would waste a long hash.
    m_looksAgain = m_job.isRunning();
    if (!m_looksAgain)
        look();
    return false;
}

void FileWatch::look()
{
    const Document& document = m_context.document;
    const auto work = [inputs = document.project().inputs, known = m_latest, file = document.file()](const Task& task) {
        return std::pair(fingerprintsOf(inputs, known, task), file.state());
    };
    m_job.start(work, [this](const std::pair<Fingerprints, ProjectFile::State>& found) {
        showInputs(found.first);
        showFile(found.second);
        if (std::exchange(m_looksAgain, false))
            look();
    });
}

void FileWatch::showInputs(Fingerprints now)
{
    Document& document = m_context.document;
    m_latest = std::move(now);
    if (!std::exchange(m_knowsLoaded, true)) {
        // The summary of a drop can stay open for long, and what changed meanwhile is not what was read.
        Fingerprints loaded = m_latest;
        for (Fingerprint& print : loaded) {
            if (print.newestMs > document.workspace()->readAtMs &&
                print.newestMs <= QDateTime::currentMSecsSinceEpoch())
                print = {print.isFolder, print.files};
        }
        document.setFingerprints(loaded);
    }
    const QStringList changed = changedInputs(document.project().fingerprints, m_latest);
    post("changedInputs",
         {Message::Tone::Information,
          changed.isEmpty()
              ? QString()
              : tr("Changed on disk: %1. The scores and labels here are still those from before.").arg(someOf(changed)),
          tr("Reload Inputs"), [this] { emit reloadRequested(); }});
}

void FileWatch::showFile(ProjectFile::State state)
{
    const QString name = QFileInfo(m_context.document.path()).fileName();
    Message message;
    if (state == ProjectFile::State::HasOthersWork) {
        message = {Message::Tone::Information,
                   tr("%1 holds work from another window that this one does not show. Saving keeps both.").arg(name),
                   tr("Save and Show Both"), [this] { emit mergeRequested(); }};
    } else if (state == ProjectFile::State::Lost) {
        m_context.document.markInputsUnsaved();
        message = {Message::Tone::Problem, tr("%1 was moved, removed or replaced. Save the project again.").arg(name)};
    }
    post("projectFile", message);
}

void FileWatch::post(const QString& topic, const Message& message)
{
    if (std::exchange(m_posted[topic], message.text) != message.text)
        emit m_context.activity.noticePosted(topic, message);
}

} // namespace calltune
