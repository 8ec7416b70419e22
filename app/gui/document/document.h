#pragma once

#include "core/project/project_file.h"

#include <QUndoStack>

namespace calltune {

/// Owns all state of one window: the project, and the loaded workspace that its inputs name. Every change to the work
/// is an undo step. Panels read it, change it, and follow its signals; they do not talk to each other.
class Document : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    const Project& project() const { return m_project; }
    const Work& work() const { return m_project.work; }
    const Recipe& recipe() const { return m_project.work.recipe; }
    const View& view() const { return m_project.view; }
    const Annotations& annotations() const { return m_project.annotations; }
    /// Never null. It is replaced by an annotated copy at each edit or verdict.
    const std::shared_ptr<const Workspace>& workspace() const { return m_workspace; }
    bool isEmpty() const { return m_project.inputs.list.isEmpty(); }
    /// Empty until the project is saved.
    const QString& path() const { return m_file.path(); }
    const ProjectFile& file() const { return m_file; }
    QString displayName(const QString& className) const
    {
        return m_workspace->classes.displayName(className, view().names);
    }

    /// Starts afresh, with nothing to undo. The project's inputs and annotations are those of the workspace.
    void open(const Workspace& workspace, Work work = {}, View view = {});
    /// Likewise. Where the project differs from the file's, or there is no file, it is unsaved work.
    void open(const Workspace& workspace, const Project& project, const ProjectFile& file);
    /// Other inputs under the same work.
    void setWorkspace(const Workspace& workspace);

    void edit(const QString& title, const Work& work);
    void editRecipe(const QString& title, const Recipe& recipe);
    /// Like `edit`, but all calls up to `finishAdjusting` are one undo step, or none if they end where they began.
    void adjust(const QString& title, const Work& work);
    void finishAdjusting();
    bool isAdjusting() const { return m_adjusting; }
    /// Adds edits or verdicts to a recording, as one undo step.
    void annotate(const QString& title, const QString& recording, const QList<Annotation>& added);
    /// Replaces all annotations of these recordings, as one undo step. An empty list removes them.
    void replaceAnnotations(const QString& title, const Annotations& lists);
    /// Notes on a snapshot that the recipe, on this run or the blend, was written to a file. One undo step.
    void recordExport(std::optional<int> run, const QString& path);
    QUndoStack& undoStack() { return m_undoStack; }

    template <typename Value>
    void setView(Value View::* member, const std::type_identity_t<Value>& value)
    {
        View view = m_project.view;
        view.*member = value;
        setView(view);
    }
    void setView(View view);
    /// Locks these classes, or unlocks them if all are locked. One undo step.
    void toggleLocked(const QSet<QString>& classNames);
    void togglePinned(const QStringList& classNames);
    /// Shows a place in a recording, and a species' lane if one is named. This is how a chart leads to the audio.
    void reveal(Set set, const QString& recording, Span span, const QString& className = {});

    /// Whether closing would lose something.
    bool isModified() const;
    /// Says that the inputs hold choices of the user's, which opening the same files again would not bring back.
    void markInputsUnsaved();
    void setFingerprints(const Fingerprints& fingerprints) { m_project.fingerprints = fingerprints; }
    /// The project, as it is or as it was a moment ago, is now in this file.
    void markSaved(const Project& project, const ProjectFile& file);
    /// Throws Error.
    void saveRecipe(const QString& path);

signals:
    void workspaceChanged();
    void workChanged();
    void adjustingFinished();
    /// The workspace has other annotations and labels now, and the same scores.
    void annotationsChanged(const QStringList& recordings);
    void viewChanged(const calltune::View& before);
    /// The timeline should show this part of the view's recording.
    void revealRequested(calltune::Span span);
    /// `path` or `isModified` may have changed.
    void statusChanged();

private:
    class EditCommand;
    class AnnotateCommand;

    void setWork(const Work& work);
    void setAnnotations(const Annotations& lists);
    void adopt(const Workspace& workspace);

    Project m_project;
    std::shared_ptr<const Workspace> m_workspace = std::make_shared<Workspace>();
    QUndoStack m_undoStack;
    ProjectFile m_file;
    Work m_savedWork;
    Annotations m_savedAnnotations;
    bool m_hasUnsavedInputs = false;
    bool m_adjusting = false;
    int m_gesture = 0;
};

} // namespace calltune
