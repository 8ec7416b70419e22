#include "app/gui/fitting/fit_bar.h"

#include "core/fit/recipe_edits.h"
#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QSlider>
#include <QStyle>
#include <QToolButton>

namespace calltune {
namespace {

constexpr int oddsTicksPerDoubling = 20;
constexpr int oddsDoublings = 5;

} // namespace

FitBar::FitBar(Context& context, FitActions& actions, const QList<QToolButton*>& others, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_actions(actions),
      m_buttons(new QHBoxLayout),
      m_tune(actionButton(actions.actionOf(*fitMethodNamed("tune")))),
      m_thresholds(actionButton(actions.actionOf(*fitMethodNamed("precision")))),
      m_priors(menuButton(actions.priorsMenu(), tr("From priors"),
                          tr("Sets the factors without labels: from prevalences, the scores themselves, or probes"))),
      m_oddsSlider(new QSlider(Qt::Horizontal)),
      m_oddsField(new QDoubleSpinBox),
      m_oddsRow(makeOddsRow())
{
    m_tune->setObjectName("autoTune");
    m_thresholds->setObjectName("fitThresholds");
    m_priors->setObjectName("fromPriors");
    actions.dialogAction()->setIconText("⋯");
    QToolButton* more = actionButton(actions.dialogAction());
    more->setAccessibleName(tr("Fit options and result"));
    for (QToolButton* button : QList{m_thresholds, m_tune, m_priors, more} + others) {
        button->setSizePolicy(button == more ? QSizePolicy::Fixed : QSizePolicy::Preferred, QSizePolicy::Fixed);
        m_buttons->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(6);
    layout->addLayout(m_buttons);
    layout->addWidget(m_oddsRow);

    connect(&context.results, &Results::rebuilt, this, &FitBar::showLead);
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.fitting != m_actions.fitter().options())
            showLead();
    });
    connect(&actions.fitter(), &Fitter::latestChanged, this, &FitBar::showOdds);
    connect(&context.document, &Document::adjustingFinished, this, &FitBar::showOdds);
    showLead();
    showOdds();
}

QWidget* FitBar::makeOddsRow()
{
    const QString tip = tr("T, the odds of presence in training. It is 1 for balanced classes, and about 2 where their "
                           "scores are max-pooled over a minute. Moving it repeats the last fit.");
    describe(m_oddsSlider, tr("Training odds"), tip);
    describe(m_oddsField, tr("Training odds"), tip);
    m_oddsSlider->setObjectName("trainOdds");
    m_oddsSlider->setRange(-oddsDoublings * oddsTicksPerDoubling, oddsDoublings * oddsTicksPerDoubling);
    m_oddsSlider->setPageStep(oddsTicksPerDoubling);
    m_oddsField->setDecimals(3);
    m_oddsField->setRange(0.001, 999);
    m_oddsField->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_oddsField->setKeyboardTracking(false);

    const auto set = [this](double odds) {
        m_actions.fitter().adjustTrainOdds(odds);
        if (!m_oddsSlider->isSliderDown())
            m_actions.fitter().finishTrainOdds();
    };
    connect(m_oddsSlider, &QSlider::valueChanged, this,
            [set](int tick) { set(tidyNumber(std::exp2(double(tick) / oddsTicksPerDoubling))); });
    connect(m_oddsSlider, &QSlider::sliderReleased, &m_actions.fitter(), &Fitter::finishTrainOdds);
    connect(m_oddsField, &QDoubleSpinBox::valueChanged, this, set);

    auto* row = new QWidget;
    QLabel* title = plainLabel(tr("Training odds"), true);
    title->setWordWrap(false);
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(title);
    layout->addWidget(m_oddsSlider, 1);
    layout->addWidget(m_oddsField);
    return row;
}

void FitBar::showLead()
{
    const FitMethod& method = m_actions.fitter().leadingMethod();
    QToolButton* lead = !method.is(FitMethod::NeedsLabels)    ? m_priors
                        : method.is(FitMethod::UsesPrecision) ? m_thresholds
                                                              : m_tune;
    m_actions.actionOf(*fitMethodNamed("tune"))
        ->setIconText(m_actions.fitter().options().onlySelected ? tr("Tune selected") : tr("Auto-tune"));
    m_thresholds->setVisible(lead == m_thresholds);
    m_tune->setVisible(lead != m_thresholds);
    m_priors->setVisible(fitProblem(*fitMethodNamed("prior"), *m_context.document.workspace()).isEmpty());
    if (lead->property("primary").toBool())
        return;
    m_buttons->removeWidget(lead);
    m_buttons->insertWidget(0, lead);
    for (QToolButton* button : {m_tune, m_thresholds, m_priors}) {
        button->setProperty("primary", button == lead);
        // A style sheet does not follow properties by itself.
        button->style()->unpolish(button);
        button->style()->polish(button);
        button->update();
    }
}

void FitBar::showOdds()
{
    const Work& work = m_context.document.work();
    m_oddsRow->setVisible(work.fit && work.fit->method().is(FitMethod::UsesTrainOdds));
    const QSignalBlocker quietField(m_oddsField);
    m_oddsField->setValue(work.trainOdds);
    if (m_actions.fitter().isAdjustingTrainOdds())
        return;
    const QSignalBlocker quietSlider(m_oddsSlider);
    m_oddsSlider->setValue(qRound(std::log2(work.trainOdds) * oddsTicksPerDoubling));
}

} // namespace calltune
