#pragma once

#include "app/gui/fitting/fitter.h"

#include <QDialog>

class QPushButton;

namespace calltune {

class FitOptionsForm;
class FitReportView;

/// The options of the next fit beside the result of the last. It holds nothing up, and deletes itself when closed.
class FitDialog : public QDialog
{
    Q_OBJECT

public:
    /// `exports` get a button each, while they are enabled.
    FitDialog(Context& context, Fitter& fitter, const QList<QAction*>& exports, QWidget* parent);

signals:
    void fitRequested(const calltune::FitMethod* method);
    /// The user wants the prevalences that a fit found as the targets.
    void prevalencesChosen(const calltune::ClassValues& prevalences);

private:
    void showReport();
    void showButton();

    Context& m_context;
    Fitter& m_fitter;
    FitOptionsForm* m_options;
    FitReportView* m_report;
    QPushButton* m_start;
    QPushButton* m_takePrevalences;
};

} // namespace calltune
