#include "app/gui/project/project_opener.h"

#include "app/gui/project/recovery_dialog.h"
#include "app/gui/project/relocation_dialog.h"
#include "core/base/text.h"

#include <QFileInfo>

namespace calltune {
namespace {

QList<UnsavedWork> abandonedWorkIn(const QString& folder)
{
    return folder.isEmpty() ? QList<UnsavedWork>() : abandonedWork(folder);
}

} // namespace

/// A project on its way into the window.
struct ProjectOpener::Candidate {
    ProjectFile file;
    Project project;
    /// Claimed, if the project is work that was left unsaved.
    std::shared_ptr<Draft> draft;
    QString recovered;
    std::optional<Workspace> workspace; ///< Unset while inputs are missing.
    QStringList notes;

    static Candidate from(const UnsavedWork& work)
    {
        auto draft = std::make_shared<Draft>(work.draftPath);
        if (!draft->claim() || !QFileInfo::exists(work.draftPath))
            throw Error(tr("Another window has taken up this work."));
        return {work.file, work.project, draft,
                tr("Recovered the unsaved work of %1: %2.").arg(timeOfWork(work), summaryOfWork(work))};
    }
};

ProjectOpener::ProjectOpener(Context& context, Autosave& autosave, LatestJob& job, std::function<bool()> mayLeave,
                             QWidget* window)
    : m_context(context), m_autosave(autosave), m_job(job), m_mayLeave(std::move(mayLeave)), m_window(window)
{
    context.activity.track(m_search, Activity::Visibility::Quiet);
}

void ProjectOpener::open(const QString& path)
{
    const auto find = [path, folder = m_autosave.folder()] {
        const ProjectFile file = ProjectFile::read(path);
        for (const UnsavedWork& work : abandonedWorkIn(folder)) {
            if (work.belongsTo(file))
                return Candidate::from(work.on(file));
        }
        return Candidate{file, file.project()};
    };
    load(find, &ProjectOpener::replaceProject);
}

void ProjectOpener::recover(const UnsavedWork& work)
{
    const auto find = [work] {
        const bool hasNews = work.file.state() == ProjectFile::State::HasOthersWork;
        return Candidate::from(hasNews ? work.on(ProjectFile::read(work.file.path())) : work);
    };
    load(find, &ProjectOpener::replaceProject);
}

void ProjectOpener::reloadInputs()
{
    load([project = m_context.document.project()] { return Candidate{.project = project}; },
         &ProjectOpener::replaceInputs);
}

void ProjectOpener::load(std::function<Candidate()> find, Finish finish)
{
    const auto work = [find = std::move(find)](const Task& task) {
        Candidate candidate = find();
        if (missingPaths(candidate.project.inputs).isEmpty())
            candidate.workspace = loadProject(candidate.project, candidate.notes, task);
        return candidate;
    };
    m_job.start(work, [this, finish](const Candidate& candidate) {
        if (candidate.workspace) {
            (this->*finish)(candidate);
            return;
        }
        auto* dialog = new RelocationDialog(candidate.project, m_window);
        connect(dialog, &QDialog::accepted, this, [this, dialog, finish, located = candidate]() mutable {
            located.project = dialog->project();
            load([located] { return located; }, finish);
        });
        dialog->open();
    });
}

void ProjectOpener::replaceProject(const Candidate& candidate)
{
    Document& document = m_context.document;
    if (!m_mayLeave())
        return;
    const QString& path = candidate.file.path();
    // The answer may have been to save to this very file.
    if (!candidate.draft && path == document.path() && candidate.file.state() == ProjectFile::State::HasOthersWork) {
        document.open({});
        open(path);
        return;
    }
    // Or the window's own draft would hold the recovered work too, and a crash would offer it twice.
    if (candidate.draft)
        m_autosave.discard();
    document.open(*candidate.workspace, candidate.project, candidate.file);
    if (candidate.draft)
        m_autosave.adopt(candidate.draft);
    m_context.activity.inform(
        ((document.isModified() ? candidate.recovered : QString()) + ' ' + candidate.notes.join(' ')).trimmed());
    offerRecovery();
    if (!path.isEmpty())
        emit opened(path);
}

void ProjectOpener::replaceInputs(const Candidate& candidate)
{
    m_context.document.setWorkspace(*candidate.workspace);
    emit m_context.activity.statusShown(tr("Read the inputs again"));
}

void ProjectOpener::offerRecovery()
{
    m_search.start([folder = m_autosave.folder()](const Task&) { return abandonedWorkIn(folder); },
                   [this](const QList<UnsavedWork>& all) {
                       Message message;
                       if (!all.isEmpty()) {
                           const QString others =
                               all.size() > 1 ? tr(" and %1").arg(counted(all.size() - 1, "other project")) : QString();
                           message = {
                               Message::Tone::Information,
                               tr("CallTune ended with unsaved work on %1%2.").arg(summaryOfWork(all[0]), others),
                               tr("Recover…"), [this] { chooseWorkToRecover(); }};
                       }
                       emit m_context.activity.noticePosted("recovery", message);
                   });
}

void ProjectOpener::chooseWorkToRecover()
{
    m_search.start([folder = m_autosave.folder()](const Task&) { return abandonedWorkIn(folder); },
                   [this](const QList<UnsavedWork>& all) {
                       if (all.isEmpty()) {
                           m_context.activity.inform(tr("There is no unsaved work to recover."));
                           return;
                       }
                       auto* dialog = new RecoveryDialog(all, m_window);
                       connect(dialog, &QDialog::accepted, this, [this, dialog] { recover(dialog->chosen()); });
                       connect(dialog, &QDialog::rejected, this, &ProjectOpener::offerRecovery);
                       dialog->open();
                   });
}

} // namespace calltune
