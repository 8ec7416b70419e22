#include "app/gui/season/place_filter_form.h"

#include "core/base/text.h"
#include "core/fit/sites.h"
#include "core/project/load_workspace.h"
#include "core/season/recording_places.h"
#include "widgets/common/controls.h"

#include <QComboBox>
#include <QDateEdit>
#include <QFormLayout>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>

namespace calltune {

PlaceFilterForm::PlaceFilterForm(Context& context, QWidget* parent)
    : QFrame(parent, Qt::Popup),
      m_context(context),
      m_rule(new QComboBox),
      m_sites(new QListWidget),
      m_from(new QDateEdit),
      m_to(new QDateEdit)
{
    setProperty("popup", true);
    const auto button = [this](const char* name, const QString& text, const QString& tip, std::function<void()> press) {
        auto* made = new QPushButton(text);
        made->setObjectName(name);
        describe(made, QString(text).remove('&'), tip);
        connect(made, &QPushButton::clicked, this, std::move(press));
        return made;
    };
    m_clear = button("clearFilter", tr("&Clear"), tr("Lets all sites and days pass"), [this] {
        m_context.document.setView(&View::filter, {m_context.document.view().filter.rule});
        showFilter();
    });
    m_keep = button("keepFiltered", tr("&Keep Only These"),
                    tr("Loads the inputs again without the other recordings, so that tiles, fits and every export "
                       "leave them out. The files stay as they are."),
                    [this] {
                        const RecordingFilter& shown = m_context.document.view().filter;
                        const RecordingFilter& kept = m_context.document.project().inputs.keep;
                        keep({m_context.places.places()->rule(), shown.sites.isEmpty() ? kept.sites : shown.sites,
                              shown.from.isValid() ? shown.from : kept.from, shown.to.isValid() ? shown.to : kept.to});
                    });
    m_keepAll = button("keepAll", tr("Bring &All Back"), tr("Loads the recordings that were left out"),
                       [this] { keep({m_context.document.project().inputs.keep.rule}); });
    describe(m_rule, tr("Where the site is named"),
             tr("The folder, column or part of its name that tells a recording's site"));
    describe(m_sites, tr("Sites"), tr("Tick the sites to show. With none ticked, all are shown."));
    describe(m_from, tr("First day"), tr("The first day on which a recording may start"));
    describe(m_to, tr("Last day"), tr("The last day on which a recording may start"));
    m_rule->setObjectName("siteRule");
    m_from->setObjectName("firstDay");
    m_to->setObjectName("lastDay");
    m_sites->setObjectName("sites");
    m_sites->setUniformItemSizes(true);
    m_rule->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_rule->setMinimumContentsLength(32);

    auto* days = new QHBoxLayout;
    days->addWidget(m_from, 1);
    days->addWidget(plainLabel(tr("to")));
    days->addWidget(m_to, 1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_clear);
    buttons->addStretch();
    buttons->addWidget(m_keepAll);
    buttons->addWidget(m_keep);
    auto* form = new QFormLayout(this);
    form->addRow(tr("Site &is in"), m_rule);
    form->addRow(tr("&Sites"), m_sites);
    form->addRow(tr("Days"), days);
    form->addRow(buttons);

    for (QDateEdit* edit : {m_from, m_to}) {
        edit->setDisplayFormat("yyyy-MM-dd");
        edit->setCalendarPopup(true);
        edit->setKeyboardTracking(false);
        connect(edit, &QDateEdit::dateChanged, this, &PlaceFilterForm::readFilter);
    }
    connect(m_sites, &QListWidget::itemChanged, this, &PlaceFilterForm::readFilter);
    connect(m_rule, &QComboBox::activated, this, [this] {
        RecordingFilter filter = m_context.document.view().filter;
        const SiteRule rule = *SiteRule::fromString(m_rule->currentData().toString());
        if (std::exchange(filter.rule, rule) != rule)
            filter.sites.clear();
        m_context.document.setView(&View::filter, filter);
    });
    context.activity.track(m_ruleJob, Activity::Visibility::Quiet);
    context.activity.track(m_loadJob, Activity::Visibility::Cancellable);
    connect(&context.document, &Document::workspaceChanged, &m_loadJob, &LatestJob::cancel);
    connect(&context.places, &PlaceIndex::changed, this, [this] {
        if (isVisible())
            showFilter();
    });
}

void PlaceFilterForm::popUpUnder(const QWidget& anchor)
{
    offerRules();
    showFilter();
    adjustSize();
    const QRect room = anchor.screen()->availableGeometry();
    const QPoint corner = anchor.mapToGlobal(anchor.rect().bottomLeft());
    move(std::min(corner.x(), room.right() - width()), std::min(corner.y(), room.bottom() - height()));
    show();
    m_sites->setFocus();
}

void PlaceFilterForm::offerRules()
{
    m_rule->clear();
    m_ruleJob.start(
        [workspace = m_context.document.workspace()](const Task&) { return siteChoices(*workspace, SitesAmong::All); },
        [this](const QList<SiteChoice>& choices) {
            m_rule->clear();
            for (const SiteChoice& choice : choices)
                m_rule->addItem(choice.title + ": " + someOf(choice.sites, 2), choice.rule.toString());
            m_rule->addItem(titleOf({SiteRule::Kind::None}), SiteRule{SiteRule::Kind::None}.toString());
            showFilter();
        });
}

void PlaceFilterForm::showFilter()
{
    const std::shared_ptr<const RecordingPlaces>& places = m_context.places.places();
    const RecordingFilter& filter = m_context.document.view().filter;
    const RecordingFilter& kept = m_context.document.project().inputs.keep;
    const std::array blockers{QSignalBlocker(m_sites), QSignalBlocker(m_from), QSignalBlocker(m_to)};
    m_sites->clear();
    m_clear->setEnabled(filter.isNarrowing());
    m_keep->setEnabled(places && filter.isNarrowing());
    m_keepAll->setVisible(kept.isNarrowing());
    // The sites that were kept are names under one rule.
    m_rule->setEnabled(kept.sites.isEmpty());
    for (QDateEdit* edit : {m_from, m_to})
        edit->setEnabled(places && places->firstDate().isValid());
    if (!places)
        return;

    if (m_rule->findData(places->rule().toString()) < 0)
        m_rule->insertItem(0, titleOf(places->rule()), places->rule().toString());
    m_rule->setCurrentIndex(m_rule->findData(places->rule().toString()));
    const QSet<QString> ticked(filter.sites.begin(), filter.sites.end());
    for (int site = 0; site < places->sites().size(); ++site) {
        const QString& name = places->sites()[site];
        auto* item = new QListWidgetItem(
            siteTitle(name) + "  ·  " + counted(places->recordingCountAt(site), "recording"), m_sites);
        item->setCheckState(ticked.contains(name) ? Qt::Checked : Qt::Unchecked);
    }
    m_sites->setCurrentRow(0, QItemSelectionModel::NoUpdate);
    m_from->setDateRange(places->firstDate(), places->lastDate());
    m_to->setDateRange(places->firstDate(), places->lastDate());
    m_from->setDate(filter.from.isValid() ? filter.from : places->firstDate());
    m_to->setDate(filter.to.isValid() ? filter.to : places->lastDate());
}

void PlaceFilterForm::readFilter()
{
    const RecordingPlaces& places = *m_context.places.places();
    RecordingFilter filter{m_context.document.view().filter.rule};
    for (int site = 0; site < m_sites->count(); ++site) {
        if (m_sites->item(site)->checkState() == Qt::Checked)
            filter.sites << places.sites()[site];
    }
    if (places.firstDate().isValid()) {
        filter.from = m_from->date() > places.firstDate() ? m_from->date() : QDate();
        filter.to = m_to->date() < places.lastDate() ? m_to->date() : QDate();
    }
    m_context.document.setView(&View::filter, filter);
    m_clear->setEnabled(filter.isNarrowing());
    m_keep->setEnabled(filter.isNarrowing());
}

void PlaceFilterForm::keep(const RecordingFilter& filter)
{
    close();
    Inputs inputs = m_context.document.project().inputs;
    inputs.keep = filter;
    m_loadJob.start([inputs](const Task& task) { return loadWorkspace(inputs, task); },
                    [this](const Workspace& workspace) {
                        Document& document = m_context.document;
                        document.setView(&View::filter, {document.view().filter.rule});
                        document.setWorkspace(workspace);
                        const QString count = counted(workspace.recordings.size(), "recording");
                        const RecordingFilter& kept = workspace.inputs.keep;
                        if (kept.isNarrowing())
                            m_context.activity.inform(tr("Kept %1: %2.").arg(count, kept.description()),
                                                      tr("Bring All Back"), [this, rule = kept.rule] { keep({rule}); });
                        else
                            m_context.activity.inform(tr("All %1 are loaded.").arg(count));
                    });
}

} // namespace calltune
