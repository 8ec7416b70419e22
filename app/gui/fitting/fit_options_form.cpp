#include "app/gui/fitting/fit_options_form.h"

#include "core/base/text.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"
#include "widgets/common/form_grid.h"
#include "widgets/common/window_terms.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>

namespace calltune {
namespace {

/// The rules that find sites, between the automatic one and none.
QList<SiteChoice> siteChoicesToOffer(const Workspace& workspace)
{
    QList<SiteChoice> choices = siteChoices(workspace);
    choices << SiteChoice{{SiteRule::Kind::None}, FitOptionsForm::tr("No sites")};
    const SiteChoice proposed = *std::ranges::find(choices, proposeSiteRule(workspace), &SiteChoice::rule);
    choices.prepend({{}, FitOptionsForm::tr("Automatic: %1").arg(proposed.title.toLower()), proposed.sites});
    return choices;
}

} // namespace

FitOptionsForm::FitOptionsForm(Context& context, Fitter& fitter, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_fitter(fitter),
      m_form(new FormGrid(FormGrid::Titles::Above, this)),
      m_method(new QComboBox),
      m_description(plainLabel({}, true)),
      m_metric(new QComboBox),
      m_sites(new QComboBox),
      m_siteNames(plainLabel({}, true)),
      m_precision(new QDoubleSpinBox)
{
    m_method->setObjectName("method");
    describe(m_method, tr("Method"), tr("What to fit, and how"));
    m_precision->setDecimals(3);
    m_precision->setRange(0.01, 0.999);
    m_precision->setSingleStep(0.05);
    m_precision->setKeyboardTracking(false);

    using enum FitMethod::Trait;
    m_form->setContentsMargins({});
    m_form->addRow(tr("Method"), m_method);
    m_form->addRow({}, m_description);
    addRow("metric", tr("Metric"), tr("What to improve. The curves behind the sliders follow it."), m_metric,
           CrossValidates);
    addRow("sites", tr("Sites"), tr("Where a recording's site is read from"), m_sites, CrossValidates);
    m_form->addRow({}, m_siteNames);
    m_rows.emplaceBack(m_siteNames, CrossValidates);
    addSwitch("forNewSites", tr("Fit for new sites"),
              tr("Fits for sites that the labels do not cover, and judges by the figure for new sites"),
              &FitOptions::forNewSites, CrossValidates);
    addRow("precision", tr("Precision"), tr("The wanted chance that a detection at the threshold is right"),
           m_precision, UsesPrecision);
    addSwitch("byClass", tr("Weights for each species"), tr("Gives each species its own weights of the runs"),
              &FitOptions::byClass, NeedsSeveralRuns);
    addSwitch("normalize", tr("Normalise first"),
              tr("Stretches each species' scores over 0 to 1 before its prevalence is used"), &FitOptions::normalize,
              NeedsPrevalences);
    addSwitch("onlySelected", tr("Only the selected species"), tr("The other species keep their factors"),
              &FitOptions::onlySelected, SetsFactors);

    context.activity.track(m_job, Activity::Visibility::Quiet);
    connect(m_method, &QComboBox::currentIndexChanged, this, &FitOptionsForm::showOptions);
    connect(m_method, &QComboBox::currentIndexChanged, this, &FitOptionsForm::methodChanged);
    connect(m_metric, &QComboBox::activated, this,
            [this] { m_context.document.setView(&View::metric, m_metric->currentData().toString()); });
    connect(m_sites, &QComboBox::activated, this,
            [this](int index) { m_fitter.setOption(&FitOptions::sites, m_siteChoices[index].rule); });
    connect(m_precision, &QDoubleSpinBox::valueChanged, this,
            [this](double precision) { m_fitter.setOption(&FitOptions::precision, precision); });
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.fitting != m_fitter.options() || before.metric != m_context.document.view().metric)
            showOptions();
    });
    connect(&context.document, &Document::workspaceChanged, this, &FitOptionsForm::followWorkspace);
    followWorkspace();
}

void FitOptionsForm::followWorkspace()
{
    if (const TaskType* type = &m_context.document.workspace()->task(); std::exchange(m_task, type) != type) {
        const QSignalBlocker quiet(m_method);
        m_method->clear();
        for (const FitMethod* each : type->fits)
            m_method->addItem(each->title, each->name);
        m_method->setMaxVisibleItems(m_method->count());
        m_method->setCurrentIndex(std::max(
            0, m_method->findData((m_fitter.latest() ? m_fitter.latest()->method() : m_fitter.leadingMethod()).name)));
        m_metric->clear();
        m_metric->addItem(tr("The usual one"), QString());
        for (const Metric* metric : type->metrics)
            m_metric->addItem(metric->title, metric->name);
        findChild<QCheckBox*>("byClass")->setText(type->worded(tr("Weights for each species")));
    }
    findSites();
    showOptions();
    emit methodChanged();
}

const FitMethod& FitOptionsForm::method() const
{
    return *m_task->fits[m_method->currentIndex()];
}

void FitOptionsForm::addRow(const char* name, const QString& title, const QString& tip, QWidget* control,
                            FitMethod::Trait trait)
{
    control->setObjectName(name);
    describe(control, title, tip);
    m_form->addRow(control->inherits("QCheckBox") ? QString() : title, control);
    m_rows.emplaceBack(control, trait);
}

void FitOptionsForm::addSwitch(const char* name, const QString& title, const QString& tip, bool FitOptions::* option,
                               FitMethod::Trait trait)
{
    auto* box = new QCheckBox(title);
    addRow(name, title, tip, box, trait);
    m_switches.emplaceBack(box, option);
    connect(box, &QCheckBox::clicked, this, [this, option](bool on) { m_fitter.setOption(option, on); });
}

void FitOptionsForm::findSites()
{
    m_job.start([workspace = m_context.document.workspace()](const Task&) { return siteChoicesToOffer(*workspace); },
                [this](const QList<SiteChoice>& choices) {
                    m_siteChoices = choices;
                    m_sites->clear();
                    for (const SiteChoice& choice : choices)
                        m_sites->addItem(choice.title);
                    showOptions();
                });
}

void FitOptionsForm::showOptions()
{
    const FitOptions& options = m_fitter.options();
    const QString problem = inWindowTerms(fitProblem(method(), *m_context.document.workspace()));
    m_description->setText(method().description + (problem.isEmpty() ? problem : "\n\n" + problem));
    for (const auto& [control, trait] : std::as_const(m_rows))
        m_form->setRowVisible(control, method().is(trait) && (m_task->isSound() || control == m_metric ||
                                                              (trait == FitMethod::NeedsSeveralRuns &&
                                                               method().name == QLatin1String("blend"))));
    for (const auto& [box, option] : std::as_const(m_switches))
        box->setChecked(options.*option);
    m_metric->setCurrentIndex(std::max(0, m_metric->findData(m_context.document.view().metric)));
    const QSignalBlocker quiet(m_precision);
    m_precision->setValue(options.precision);

    const auto chosen = int(std::ranges::find(m_siteChoices, options.sites, &SiteChoice::rule) - m_siteChoices.begin());
    const QStringList sites = m_siteChoices.value(chosen).sites;
    m_sites->setCurrentIndex(chosen);
    m_siteNames->setText(sites.isEmpty()
                             ? tr("A column, a folder or a part of the name can tell sites apart.")
                             : tr("%1 in the labels: %2").arg(counted(sites.size(), "site"), someOf(sites, 4)));
}

} // namespace calltune
