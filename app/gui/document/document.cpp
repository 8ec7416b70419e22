#include "app/gui/document/document.h"

#include "core/project/contenders.h"
#include "core/recipe/blend.h"

#include <QFileInfo>

namespace calltune {
namespace {

/// The view, with whatever the workspace lacks replaced by the likeliest thing that it has.
View fitted(View view, const Workspace& workspace)
{
    if (workspace.runs(view.set).empty())
        view.set = workspace.runs(Set::Tuning).empty() ? workspace.exportSet() : Set::Tuning;
    const std::vector<Run>& runs = workspace.runs(workspace.runs(Set::Tuning).empty() ? Set::Target : Set::Tuning);
    if (view.run >= std::ssize(runs) || runs.size() < 2)
        view.run.reset();
    if (!view.run && runs.size() > 1 && !blendProblem(workspace.tables(view.set)).isEmpty())
        view.run = int(std::ranges::max_element(runs, {}, &Run::listedRows) - runs.begin());
    return view;
}

} // namespace

class Document::EditCommand : public QUndoCommand
{
public:
    EditCommand(Document& document, const QString& title, Work after)
        : QUndoCommand(title),
          m_document(document),
          m_before(document.work()),
          m_after(std::move(after)),
          m_gesture(document.m_gesture)
    {
    }

    void undo() override { go(m_after, m_before); }
    void redo() override { go(m_before, m_after); }
    int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto* next = static_cast<const EditCommand*>(other);
        if (next->m_gesture != m_gesture)
            return false;
        m_after = next->m_after;
        // Back at the start, but for the empty step that the first move added.
        Work started = m_before;
        if (started.recipe.sliderStep() < 0 && m_after.recipe.sliderStep() >= 0 && m_after.recipe.factors().isEmpty())
            started.recipe.steps << m_after.recipe.steps.back();
        if (m_after == started) {
            setObsolete(true);
            m_document.setWork(m_before);
        }
        return true;
    }

private:
    /// An export is no undo step, so its record may have been added in between, and must outlast this one.
    void go(Work& from, Work to)
    {
        const bool leavesRuns = from.runs == to.runs;
        to.runs = leavesRuns ? m_document.work().runs : to.runs;
        from.runs = leavesRuns ? from.runs : m_document.work().runs;
        m_document.setWork(to);
    }

    Document& m_document;
    Work m_before;
    Work m_after;
    int m_gesture;
};

class Document::AnnotateCommand : public QUndoCommand
{
public:
    AnnotateCommand(Document& document, const QString& title, Annotations after)
        : QUndoCommand(title), m_document(document), m_after(std::move(after))
    {
        for (auto entry = m_after.cbegin(); entry != m_after.cend(); ++entry)
            m_before[entry.key()] = document.annotations().value(entry.key());
    }

    bool changesNothing() const { return m_before == m_after; }
    void undo() override { m_document.setAnnotations(m_before); }
    void redo() override { m_document.setAnnotations(m_after); }

private:
    Document& m_document;
    Annotations m_before;
    Annotations m_after;
};

void Document::open(const Workspace& workspace, Work work, View view)
{
    m_undoStack.clear();
    m_project = {.work = std::move(work), .view = std::move(view), .annotations = workspace.annotations};
    m_file = {};
    m_savedWork = m_project.work;
    m_savedAnnotations = m_project.annotations;
    m_hasUnsavedInputs = false;
    adopt(workspace);
}

void Document::open(const Workspace& workspace, const Project& project, const ProjectFile& file)
{
    m_undoStack.clear();
    m_project = project;
    m_file = file;
    m_savedWork = file.project().work;
    m_savedAnnotations = file.project().annotations;
    m_hasUnsavedInputs = project.inputs != file.project().inputs;
    adopt(workspace);
}

void Document::setWorkspace(const Workspace& workspace)
{
    m_hasUnsavedInputs = m_hasUnsavedInputs || (!m_file.path().isEmpty() && workspace.inputs != m_project.inputs);
    adopt(workspace.annotated(annotations()));
}

void Document::adopt(const Workspace& workspace)
{
    m_project.inputs = workspace.inputs;
    m_project.view = fitted(m_project.view, workspace);
    m_workspace = std::make_shared<const Workspace>(workspace);
    emit workspaceChanged();
    emit statusChanged();
}

void Document::edit(const QString& title, const Work& work)
{
    finishAdjusting();
    ++m_gesture;
    if (work != m_project.work)
        m_undoStack.push(new EditCommand(*this, title, work));
    ++m_gesture;
}

void Document::editRecipe(const QString& title, const Recipe& recipe)
{
    Work work = m_project.work;
    work.recipe = recipe;
    edit(title, work);
}

void Document::adjust(const QString& title, const Work& work)
{
    m_adjusting = true;
    if (work != m_project.work)
        m_undoStack.push(new EditCommand(*this, title, work));
}

void Document::finishAdjusting()
{
    ++m_gesture;
    if (std::exchange(m_adjusting, false))
        emit adjustingFinished();
}

void Document::annotate(const QString& title, const QString& recording, const QList<Annotation>& added)
{
    QList<Annotation> list = annotations().value(recording);
    for (const Annotation& annotation : added)
        addAnnotation(list, annotation);
    replaceAnnotations(title, {{recording, list}});
}

void Document::replaceAnnotations(const QString& title, const Annotations& lists)
{
    finishAdjusting();
    if (auto command = std::make_unique<AnnotateCommand>(*this, title, lists); !command->changesNothing())
        m_undoStack.push(command.release());
}

void Document::setAnnotations(const Annotations& lists)
{
    m_workspace = std::make_shared<const Workspace>(m_workspace->reannotated(lists));
    m_project.annotations = m_workspace->annotations;
    emit annotationsChanged(lists.keys());
    emit statusChanged();
}

void Document::recordExport(std::optional<int> run, const QString& path)
{
    Work work = m_project.work;
    work.runs.recordExport(recipe(), snapshotRunName(*m_workspace, run),
                           {QFileInfo(path).absoluteFilePath(), QDateTime::currentDateTimeUtc()});
    // Someone who keeps neither a project nor snapshots should not be asked to save because they exported.
    if (m_file.path().isEmpty() && m_project.work.runs == m_savedWork.runs)
        m_savedWork.runs = work.runs;
    finishAdjusting();
    setWork(work);
}

void Document::setWork(const Work& work)
{
    m_project.work = work;
    emit workChanged();
    emit statusChanged();
}

void Document::setView(View view)
{
    if (view != m_project.view)
        emit viewChanged(std::exchange(m_project.view, std::move(view)));
}

void Document::toggleLocked(const QSet<QString>& classNames)
{
    Work after = work();
    const bool unlocks = after.locked.contains(classNames);
    after.locked = unlocks ? after.locked - classNames : after.locked + classNames;
    edit(unlocks ? tr("Unlock") : tr("Lock"), after);
}

void Document::togglePinned(const QStringList& classNames)
{
    QStringList pinned = view().pinned;
    for (const QString& name : classNames) {
        if (!pinned.removeOne(name))
            pinned << name;
    }
    setView(&View::pinned, pinned);
}

void Document::reveal(Set set, const QString& recording, Span span, const QString& className)
{
    View shown = view();
    shown.set = set;
    shown.recording = recording;
    shown.species = className.isEmpty() ? shown.species : className;
    setView(shown);
    emit revealRequested(span);
}

bool Document::isModified() const
{
    return m_project.work != m_savedWork || m_project.annotations != m_savedAnnotations || m_hasUnsavedInputs;
}

void Document::markInputsUnsaved()
{
    m_hasUnsavedInputs = true;
    emit statusChanged();
}

void Document::markSaved(const Project& project, const ProjectFile& file)
{
    m_file = file;
    m_savedWork = project.work;
    m_savedAnnotations = project.annotations;
    m_hasUnsavedInputs = m_project.inputs != project.inputs;
    emit statusChanged();
}

void Document::saveRecipe(const QString& path)
{
    recipe().save(path, m_workspace->inputFiles() << m_file.path());
    // With no project file, the recipe's file is where the work is kept.
    if (m_file.path().isEmpty())
        m_savedWork.recipe = recipe();
    emit statusChanged();
}

} // namespace calltune
