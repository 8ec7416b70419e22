#include "app/gui/fitting/fit_dialog.h"

#include "app/gui/fitting/fit_options_form.h"
#include "app/gui/fitting/fit_report_view.h"
#include "widgets/common/controls.h"

#include <QAction>
#include <QGridLayout>
#include <QPushButton>
#include <QToolButton>

namespace calltune {

FitDialog::FitDialog(Context& context, Fitter& fitter, const QList<QAction*>& exports, QWidget* parent)
    : QDialog(parent),
      m_context(context),
      m_fitter(fitter),
      m_options(new FitOptionsForm(context, fitter)),
      m_report(new FitReportView(context.document)),
      m_start(new QPushButton),
      m_takePrevalences(new QPushButton(tr("Use as Targets")))
{
    setWindowTitle(tr("Fit"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_start->setObjectName("startFit");
    m_start->setDefault(true);
    describe(m_start, tr("Fit"), tr("Fits in the background, as one undo step, or stops the fit that is running"));
    m_takePrevalences->setObjectName("useAsTargets");
    describe(m_takePrevalences, m_takePrevalences->text(), tr("Makes the prevalences that were found the target ones"));
    auto* close = new QPushButton(tr("Close"));
    describe(close, close->text(), tr("Closes this window. A fit that is running goes on."));

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(6);
    for (QAction* action : exports) {
        QToolButton* button = actionButton(action);
        buttons->addWidget(button);
        connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
        if (!action->isEnabled())
            button->hide();
    }
    buttons->addWidget(m_takePrevalences);
    buttons->addStretch();
    buttons->addWidget(close);
    const int digit = fontMetrics().horizontalAdvance('0');
    m_options->setFixedWidth(32 * digit);
    auto* layout = new QGridLayout(this);
    layout->setHorizontalSpacing(20);
    layout->addWidget(m_options, 0, 0);
    layout->addWidget(m_report, 0, 1);
    layout->addWidget(m_start, 1, 0);
    layout->addLayout(buttons, 1, 1);
    layout->setColumnStretch(1, 1);
    resize(112 * digit, 28 * fontMetrics().height());

    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_start, &QPushButton::clicked, this, [this] {
        if (m_fitter.isRunning())
            m_fitter.cancel();
        else
            emit fitRequested(&m_options->method());
    });
    connect(m_takePrevalences, &QPushButton::clicked, this,
            [this] { emit prevalencesChosen(m_fitter.latest()->report().prevalences); });
    connect(m_options, &FitOptionsForm::methodChanged, this, &FitDialog::showButton);
    connect(&fitter, &Fitter::runningChanged, this, &FitDialog::showButton);
    connect(&fitter, &Fitter::latestChanged, this, &FitDialog::showReport);
    connect(&fitter, &Fitter::refused, m_report, &FitReportView::setRefusal);
    connect(&context.results, &Results::settled, this, &FitDialog::showReport);
    showReport();
}

void FitDialog::showReport()
{
    const std::optional<FitRecord>& latest = m_fitter.latest();
    m_report->setRecord(latest);
    m_takePrevalences->setVisible(latest && !latest->method().is(FitMethod::NeedsLabels) &&
                                  !latest->method().is(FitMethod::NeedsPrevalences));
    showButton();
}

void FitDialog::showButton()
{
    m_start->setText(m_fitter.isRunning() ? tr("Stop") : tr("Fit"));
    m_start->setEnabled(m_fitter.isRunning() ||
                        fitProblem(m_options->method(), *m_context.document.workspace()).isEmpty());
}

} // namespace calltune
