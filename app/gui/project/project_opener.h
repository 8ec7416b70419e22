#pragma once

#include "app/gui/project/autosave.h"

namespace calltune {

/// Brings a saved project or unsaved work into the window: it has what is missing located, and says what has changed.
/// Whatever fails, or is cancelled, leaves the open project as it was.
class ProjectOpener : public QObject
{
    Q_OBJECT

public:
    /// `mayLeave` asks what to do with unsaved work. `job` is shared with all else that opens, so the newest wins.
    ProjectOpener(Context& context, Autosave& autosave, LatestJob& job, std::function<bool()> mayLeave,
                  QWidget* window);

    /// With any work on it that a crash left unsaved.
    void open(const QString& path);
    /// Reads the open project's inputs again, under the same work.
    void reloadInputs();

    /// Puts up a notice if a crash has left work unsaved.
    void offerRecovery();
    void chooseWorkToRecover();

signals:
    void opened(const QString& path);

private:
    struct Candidate;
    using Finish = void (ProjectOpener::*)(const Candidate&);

    void recover(const UnsavedWork& work);
    void load(std::function<Candidate()> find, Finish finish);
    void replaceProject(const Candidate& candidate);
    void replaceInputs(const Candidate& candidate);

    Context& m_context;
    Autosave& m_autosave;
    LatestJob& m_job;
    std::function<bool()> m_mayLeave;
    QWidget* m_window;
    LatestJob m_search;
};

} // namespace calltune
