#pragma once

#include "app/gui/document/document.h"
#include "app/gui/document/latest_job.h"
#include "core/exports/export.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace calltune {

class FormGrid;

/// Asks what to export and where, and writes it in the background. It stays open on a failure, with the reason beside
/// the choices that can cure it. Deletes itself when closed.
class ExportDialog : public QDialog
{
    Q_OBJECT

public:
    /// Starts from `earlier`, if that has a path.
    ExportDialog(const Document& document, const ExportRequest& earlier, QWidget* parent);

    void accept() override;

signals:
    void exported(const calltune::ExportRequest& request, qint64 rows);

private:
    void listScores();
    void layOut();
    QWidget* withBrowseButton(QLineEdit* line, const std::function<QString()>& browse);
    ExportRequest request() const;
    void followChoices();
    /// Also fits the height to what is shown.
    void showProblem(const QString& problem);
    bool mayReplace(const QString& path);

    const Document& m_document;
    FormGrid* m_form;
    QComboBox* m_set;
    std::vector<std::optional<int>> m_runs; ///< One for each entry of `m_set`.
    QComboBox* m_format;
    QLabel* m_description;
    QLineEdit* m_sample;
    QCheckBox* m_onlyConfirmed;
    QCheckBox* m_withoutThreshold;
    QLabel* m_leftOut;
    QComboBox* m_scale;
    QLineEdit* m_path;
    QLabel* m_problem;
    QProgressBar* m_progress;
    QPushButton* m_exportButton;
    QString m_suggestedPath;
    QString m_confirmedPath;
    LatestJob m_job;
};

} // namespace calltune
