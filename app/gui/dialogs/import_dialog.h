#pragma once

#include "app/gui/document/latest_job.h"
#include "core/workspace/workspace.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QTableWidget;

namespace calltune {

class ReadOptionsForm;

/// The summary of what each file was taken for and what paired. Every correction loads again in the background, and
/// nothing touches the open project until it is accepted. Deletes itself when closed.
class ImportDialog : public QDialog
{
    Q_OBJECT

public:
    /// `current` are the open project's inputs. `paths` are to be added to them, or to replace them.
    ImportDialog(const Inputs& current, const QStringList& paths, QWidget* parent);

    bool isLoading() const { return m_job.isRunning(); }
    /// Whether the user chose to leave the open project.
    bool startsNewProject() const;
    /// Whether the user changed anything of the proposal.
    bool wasCorrected() const { return m_corrected; }
    /// Once it is accepted.
    Workspace takeWorkspace() { return std::move(*m_workspace); }

    void accept() override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// A workspace, or why there is none.
    struct Outcome {
        std::optional<Workspace> workspace;
        QString problem;
        int faultyInput = -1;
        /// With no workspace: what the files were taken for, if that is known.
        std::optional<Inputs> proposal;
    };

    void layOut();
    void add(const Inputs& inputs, const QStringList& paths);
    /// Takes all files afresh for what they look like, under these settings.
    void sortAnew(Inputs settings);
    void correct(const std::function<void(Inputs&)>& change);
    void load(std::function<Workspace(const Task&)> loader);
    void setKind(int row, Input::Kind kind);
    void pairClasses();
    void showInputs(const Outcome& outcome);
    void showCurrentInput();
    void showBusy();

    Inputs m_inputs;
    std::optional<Workspace> m_workspace;
    bool m_corrected = false;
    bool m_acceptsOnceLoaded = false;

    QTableWidget* m_table;
    ReadOptionsForm* m_form;
    QComboBox* m_task;
    QLabel* m_taskRemark;
    QCheckBox* m_sharedIds;
    QWidget* m_labelOptions;
    QComboBox* m_unlisted;
    QPushButton* m_pairButton;
    QPlainTextEdit* m_findings;
    QProgressBar* m_progress;
    QCheckBox* m_startsNew;
    QPushButton* m_openButton;
    LatestJob m_job;
};

} // namespace calltune
