#include "app/gui/segments/rule_form.h"

#include "app/gui/segments/shown_segments.h"
#include "widgets/common/controls.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>

namespace calltune {
namespace {

constexpr int levelSteps = 100;

QDoubleSpinBox* ruleSpinBox(const char* name, const QString& title, const QString& tip)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setKeyboardTracking(false);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setLocale(QLocale::c());
    describe(box, title, tip);
    // After Return, letters are commands again.
    QObject::connect(box, &QDoubleSpinBox::editingFinished, box, [box] {
        if (box->hasFocus())
            box->parentWidget()->setFocus();
    });
    return box;
}

} // namespace

RuleForm::RuleForm(Context& context, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_own(new QCheckBox),
      m_weak(new QCheckBox(tr("Weak labels"))),
      m_scoreLabel(plainLabel())
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    addLevel(*grid, "high", tr("High"), tr("A row is present from this calibrated score up"),
             &SegmentRule::Levels::high);
    addLevel(*grid, "low", tr("Low"), tr("A row is uncertain from this calibrated score up to the high one"),
             &SegmentRule::Levels::low);

    m_own->setObjectName("ownLevels");
    m_own->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    describe(m_own, tr("Own thresholds"),
             tr("Gives the chosen species thresholds of its own, which the sliders then move"));
    connect(m_own, &QCheckBox::clicked, this, [this](bool isOwn) {
        change(tr("Set Own Thresholds"), [&, species = m_context.document.view().species](SegmentRule& rule) {
            if (isOwn)
                rule.byClass[species] = rule.levels;
            else
                rule.byClass.remove(species);
        });
    });
    m_weak->setObjectName("weakLabels");
    describe(m_weak, tr("Follow weak labels"),
             tr("Only a clip's primary and secondary species can be present; a confident other one is uncertain"));
    connect(m_weak, &QCheckBox::clicked, this, [this](bool follows) {
        change(tr("Follow Weak Labels"), [&](SegmentRule& rule) { rule.followsWeakLabels = follows; });
    });
    auto* boxes = new QHBoxLayout;
    boxes->addWidget(m_own, 1);
    boxes->addWidget(m_weak);
    grid->addLayout(boxes, grid->rowCount(), 0, 1, -1);

    auto* lengths = new QHBoxLayout;
    lengths->setSpacing(6);
    lengths->addWidget(new QLabel(tr("Bridge")));
    lengths->addWidget(makeSeconds("bridge", tr("Bridge"), tr("Joins present segments that are at most this far apart"),
                                   &SegmentRule::bridgeSeconds),
                       1);
    lengths->addWidget(new QLabel(tr("Shortest")));
    lengths->addWidget(
        makeSeconds("shortest", tr("Shortest"), tr("Drops shorter segments"), &SegmentRule::shortestSeconds), 1);
    grid->addLayout(lengths, grid->rowCount(), 0, 1, -1);

    m_scoreLabel->setObjectName("sedScores");
    m_scoreLabel->setAlignment(Qt::AlignTop);
    m_scoreLabel->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_scoreLabel->setMinimumHeight(2 * fontMetrics().lineSpacing());
    describe(
        m_scoreLabel, tr("Segment and event F1"),
        tr("The rule's present segments, without your edits, against the corrected labels, as sed_eval scores them: "
           "by second, and by event (starts within 0.2 s, ends within that or half the label's length)"));
    grid->addWidget(m_scoreLabel, grid->rowCount(), 0, 1, -1);
    grid->setRowStretch(grid->rowCount() - 1, 1);

    context.activity.track(m_job, Activity::Visibility::Patient);
    connect(&context.document, &Document::workspaceChanged, this, &RuleForm::showRule);
    connect(&context.document, &Document::workChanged, this, &RuleForm::showRule);
    // A factor's drag needs the cores, and this reads every score; it catches up on the release.
    connect(&context.document, &Document::workChanged, this, [this, rule = SegmentRule()]() mutable {
        const SegmentRule& now = m_context.document.work().segments;
        if (std::exchange(rule, now) != now || !m_context.document.isAdjusting())
            measure();
    });
    connect(&context.document, &Document::adjustingFinished, this, &RuleForm::measure);
    connect(&context.results, &Results::rebuilt, this, &RuleForm::measure);
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.species != m_context.document.view().species || before.names != m_context.document.view().names) {
            showRule();
            showScores();
        }
    });
    showRule();
}

void RuleForm::addLevel(QGridLayout& grid, const char* name, const QString& title, const QString& tip, Level level)
{
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName(name);
    slider->setRange(1, levelSteps);
    describe(slider, tr("%1 threshold").arg(title), tip);
    QDoubleSpinBox* box = ruleSpinBox(name, slider->accessibleName(), tip);
    box->setDecimals(3);
    box->setRange(0.001, 1);
    box->setSingleStep(1.0 / levelSteps);
    connect(slider, &QSlider::valueChanged, this,
            [=, this](int steps) { setLevel(level, double(steps) / levelSteps, slider->isSliderDown()); });
    connect(slider, &QSlider::sliderReleased, &m_context.document, &Document::finishAdjusting);
    connect(box, &QDoubleSpinBox::valueChanged, this, [=, this](double value) { setLevel(level, value, false); });
    m_fields.emplace_back([=, this](const SegmentRule& rule) {
        const double value = rule.levelsOf(m_context.document.view().species).*level;
        const QSignalBlocker quietSlider(slider);
        const QSignalBlocker quietBox(box);
        slider->setValue(qRound(value * levelSteps));
        box->setValue(value);
    });

    const int row = int(m_fields.size()) - 1;
    grid.addWidget(new QLabel(title), row, 0);
    grid.addWidget(slider, row, 1);
    grid.addWidget(box, row, 2);
}

QDoubleSpinBox* RuleForm::makeSeconds(const char* name, const QString& title, const QString& tip,
                                      double SegmentRule::* member)
{
    QDoubleSpinBox* box = ruleSpinBox(name, title, tip);
    box->setRange(0, 600);
    box->setSingleStep(0.1);
    box->setSuffix(tr(" s"));
    connect(box, &QDoubleSpinBox::valueChanged, this, [=, this](double seconds) {
        change(tr("Set %1").arg(title), [&](SegmentRule& rule) { rule.*member = seconds; });
    });
    m_fields.emplace_back([=](const SegmentRule& rule) {
        const QSignalBlocker quiet(box);
        box->setValue(rule.*member);
    });
    return box;
}

void RuleForm::change(const QString& title, const std::function<void(SegmentRule&)>& edit, bool isDragging)
{
    Work work = m_context.document.work();
    edit(work.segments);
    if (isDragging)
        m_context.document.adjust(title, work);
    else
        m_context.document.edit(title, work);
}

void RuleForm::setLevel(Level level, double value, bool isDragging)
{
    const auto edit = [&](SegmentRule& rule) {
        const QString& species = m_context.document.view().species;
        SegmentRule::Levels& levels = rule.byClass.contains(species) ? rule.byClass[species] : rule.levels;
        levels.*level = value;
        // One threshold pushes the other along.
        if (!levels.isValid())
            levels = {value, value};
    };
    change(tr("Move Threshold"), edit, isDragging);
}

void RuleForm::showRule()
{
    const Document& document = m_context.document;
    const SegmentRule& rule = document.work().segments;
    const QString& species = document.view().species;
    for (const auto& show : m_fields)
        show(rule);
    m_own->setEnabled(!species.isEmpty());
    m_own->setChecked(rule.byClass.contains(species));
    m_own->setText(species.isEmpty() ? tr("Only for one species")
                                     : tr("Only for %1").arg(menuText(document.displayName(species))));
    m_weak->setChecked(rule.followsWeakLabels);
}

void RuleForm::showEvent(QShowEvent*)
{
    measure();
}

void RuleForm::measure()
{
    // Starting anew at each step of a drag would starve it.
    m_isStale = m_job.isRunning();
    if (m_isStale || !isVisible())
        return;
    const std::optional<QueueSource> source = viewedQueueSource(m_context);
    m_weak->setVisible(source && queueKindNamed("primary")->problem(*source).isEmpty());
    m_floorNote = source ? source->segments.floorNote() : QString();
    m_job.start(
        [source](const Task& task) { return source ? sedScoresOf(source->segments, task) : std::nullopt; },
        [this, classes = source ? source->segments.table.classes : QStringList()](std::optional<SedScores> scores) {
            m_scores = std::move(scores);
            m_scoredClasses = classes;
            showScores();
            if (m_isStale)
                measure();
        });
}

void RuleForm::showScores()
{
    const auto line = [](const SedScore& score, const QString& of) {
        return tr("Segment F1 %1 · event %2 · %3")
            .arg(metricText(score.seconds.f1()), metricText(score.events.f1()), of);
    };
    const QString& species = m_context.document.view().species;
    QStringList lines{m_scores ? line(m_scores->all, tr("all species")) : tr("F1 needs full labels with times.")};
    if (const qsizetype index = m_scoredClasses.indexOf(species); m_scores && index >= 0)
        lines << line(m_scores->byClass[index], m_context.document.displayName(species));
    if (!m_floorNote.isEmpty())
        lines.prepend(m_floorNote);
    m_scoreLabel->setText(lines.join('\n'));
}

} // namespace calltune
