#include "app/gui/review/review_panel.h"

#include "app/gui/review/sample_dialog.h"
#include "app/gui/review/threshold_pane.h"
#include "core/segments/queues.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_tabs.h"
#include "widgets/review/clip_grid.h"
#include "widgets/review/clip_view.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QCompleter>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace calltune {
namespace {

constexpr int clipsDrawnMore = 32;

bool takesLetters(const QWidget* widget)
{
    return widget != nullptr &&
           std::ranges::any_of(std::array{"QLineEdit", "QAbstractSpinBox", "QComboBox", "QMenuBar"},
                               [&](const char* type) { return widget->inherits(type); });
}

} // namespace

ReviewPanel::ReviewPanel(Context& context, Player& timelinePlayer, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_session(context),
      m_grid(new ClipGrid),
      m_view(new ClipView),
      m_stage(context, m_session, *m_grid, *m_view, timelinePlayer),
      m_exports(context, m_session, this),
      m_threshold(new ThresholdPane(context, m_session)),
      m_tools(new QWidget),
      m_species(new QComboBox),
      m_progress(plainLabel({}, true)),
      m_hint(plainLabel({}, true))
{
    makeActions();
    makeTools();
    layOut();
    setFocusProxy(m_grid);

    connect(&m_exports, &ReviewExports::detectionsRequested, this, &ReviewPanel::detectionsExportRequested);
    connect(m_threshold, &ThresholdPane::precisionEntered, this, &ReviewPanel::enter);
    connect(&m_session, &ReviewSession::speciesListChanged, this, &ReviewPanel::listSpecies);
    connect(&m_session, &ReviewSession::clipsChanged, this, &ReviewPanel::showState);
    connect(&m_session, &ReviewSession::verdictsChanged, this, &ReviewPanel::showState);
    connect(&m_stage, &ClipStage::soundProblemChanged, this, &ReviewPanel::showState);
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.names != m_context.document.view().names)
            listSpecies();
    });
    showState();
}

ReviewPanel::~ReviewPanel()
{
    // They must go before the session and the model that they point to.
    qApp->removeEventFilter(this);
    delete m_threshold;
    delete m_grid;
}

void ReviewPanel::makeActions()
{
    const auto action = [this](const char* name, const QString& text, const QString& tip, Qt::Key key,
                               const auto& act) {
        return makeAction(this, name, text, tip, key, [this, act] {
            enter();
            act();
        });
    };
    const auto judging = [this](Presence presence) { return [this, presence] { judge(presence); }; };
    m_verdictActions = {action("judgeRight", tr("&Right"), tr("The species is in this clip. Also 1"), Qt::Key_Y,
                               judging(Presence::Present)),
                        action("judgeWrong", tr("&Wrong"), tr("The species is not in this clip. Also 2"), Qt::Key_N,
                               judging(Presence::Absent)),
                        action("judgeUnsure", tr("&Unsure"), tr("It cannot be told, and counts in no estimate. Also 3"),
                               Qt::Key_U, judging(Presence::Unknown))};
    for (int index = 0; index < m_verdictActions.size(); ++index) {
        QAction* verdict = m_verdictActions[index];
        verdict->setIconText(verdict->iconText() + ' ' + verdict->shortcut().toString());
        verdict->setShortcuts({verdict->shortcut(), Qt::Key_1 + index});
    }
    m_clipActions = {action("replayClip", tr("Play the Clip &Again"), tr("Plays it from its start"), Qt::Key_Space,
                            [this] { m_stage.play(); }),
                     action("previousClip", tr("&Back One Clip"),
                            tr("Goes back, to listen again or to change the verdict"), Qt::Key_Backspace,
                            [this] { m_session.moveTo(m_session.position() - int(!m_session.isAtEnd())); }),
                     action("revealClip", tr("Show the Clip in the Time&line"),
                            tr("Shows what lies around it, and the other species"), Qt::Key_Return, [this] {
                                if (const ReviewClip* clip = m_session.current(); clip != nullptr)
                                    m_context.document.reveal(Set::Tuning, clip->recording, clip->extent(),
                                                              QString(clip->className));
                            })};
    m_sampleActions = {
        action("chooseReviewed", tr("Choose a &Species"), tr("Goes to the list of species"), Qt::Key_S,
               [this] {
                   m_species->setFocus();
                   m_species->lineEdit()->selectAll();
               }),
        action("nextReviewed", tr("&Next Species"), tr("Samples the species with the next most detections"),
               Qt::Key_PageDown, [this] { chooseSpecies(m_species->currentIndex() + 1); }),
        action("previousReviewed", tr("Pr&evious Species"), tr("Goes back one species"), Qt::Key_PageUp,
               [this] { chooseSpecies(m_species->currentIndex() - 1); }),
        action("drawMore", tr("Draw &More Clips"), tr("Adds %1 clips to the sample").arg(clipsDrawnMore), Qt::Key_M,
               [this] { drawMore(); }),
        action("sampleOptions", tr("Sample &Options…"), tr("The number of clips, the range of scores and the seed"),
               Qt::Key_O, [this] { askForSample(); }),
        action("chooseSource", tr("Sample or &Queue"), tr("Opens the list of what there is to review"), Qt::Key_Q,
               [this] { m_source->showMenu(); })};
    m_keyedActions = m_verdictActions + m_clipActions + m_sampleActions + m_exports.actions();
    m_keyedActions << m_threshold->applyAction() << m_threshold->precisionAction();
    // The keys are only shown in the menu. The panel takes them itself, ahead of the window's own.
    for (QAction* each : std::as_const(m_keyedActions))
        each->setShortcutContext(Qt::WidgetShortcut);
}

void ReviewPanel::makeTools()
{
    m_species->setObjectName("reviewedSpecies");
    m_species->setEditable(true);
    m_species->setInsertPolicy(QComboBox::NoInsert);
    m_species->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_species->setMinimumContentsLength(6);
    m_species->setMaxVisibleItems(20);
    m_species->completer()->setCompletionMode(QCompleter::PopupCompletion);
    m_species->completer()->setFilterMode(Qt::MatchContains);
    describe(m_species, tr("Species to review"),
             tr("Type a part of a name and Return. The most often detected come first (S)"));
    connect(m_species, &QComboBox::activated, this, &ReviewPanel::chooseSpecies);
    connect(m_species->lineEdit(), &QLineEdit::returnPressed, this, [this] {
        const QString typed = m_species->currentText();
        const int exact = m_species->findText(typed, Qt::MatchFixedString);
        chooseSpecies(exact >= 0 ? exact : m_species->findText(typed, Qt::MatchContains));
    });

    auto* sources = new QMenu(this);
    sources->setObjectName("reviewSources");
    fillOnOpening(sources, [this, sources] { fillSourceMenu(*sources); });
    m_source =
        menuButton(sources, tr("Sample"), tr("Review a sample of one species, or a queue of likely mistakes (Q)"));
    auto* exports = new QMenu(this);
    exports->setToolTipsVisible(true);
    exports->addActions(m_exports.actions());
    m_progress->setObjectName("reviewProgress");
    m_progress->setWordWrap(false);
    m_progress->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* row = new QHBoxLayout(m_tools);
    row->setContentsMargins(0, 0, 8, 2);
    row->setSpacing(4);
    row->addStretch();
    row->addWidget(m_source);
    row->addWidget(menuButton(exports, tr("Export"), tr("Writes the verdicts, the thresholds or the detections")));
}

void ReviewPanel::layOut()
{
    describe(m_grid, tr("Clips to review"), tr("Y says right, N wrong and U unsure. Space plays again."));
    describe(m_view, tr("The clip under review"), tr("A click plays it again (Space)"));
    m_grid->setMinimumSize(80, 40);
    m_grid->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_hint->setObjectName("reviewHint");
    m_hint->setAlignment(Qt::AlignTop);
    m_hint->setFixedHeight(2 * fontMetrics().lineSpacing());
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* left = new QVBoxLayout;
    left->addWidget(m_species);
    left->addWidget(m_grid, 1);
    left->addWidget(m_progress);
    auto* buttons = new QHBoxLayout;
    for (QAction* action : std::as_const(m_verdictActions)) {
        QToolButton* button = actionButton(action);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        button->setProperty("narrow", true);
        buttons->addWidget(button, 1);
    }
    auto* middle = new QVBoxLayout;
    middle->addWidget(m_view, 1);
    middle->addWidget(m_hint);
    middle->addLayout(buttons);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 4, 6, 4);
    layout->setSpacing(8);
    for (QVBoxLayout* column : {left, middle})
        column->setSpacing(3);
    layout->addLayout(left, 7);
    layout->addLayout(middle, 10);
    layout->addWidget(m_threshold, 8);
}

void ReviewPanel::fillMenu(QMenu& menu)
{
    for (const QList<QAction*>& group :
         {m_verdictActions, m_clipActions, m_sampleActions,
          QList{m_threshold->precisionAction(), m_threshold->applyAction()}, m_exports.actions()}) {
        menu.addActions(group);
        menu.addSeparator();
    }
}

void ReviewPanel::fillSourceMenu(QMenu& menu)
{
    menu.setActiveAction(addChoice(&menu, tr("A sample across the scores"), !m_session.queue(),
                                   [this] { chooseSpecies(m_species->currentIndex()); }));
    menu.addSeparator();
    for (const QueueKind& kind : queueKinds()) {
        QAction* choice = addChoice(&menu, kind.title, m_session.queue() == &kind, [this, &kind] {
            enter();
            m_session.takeQueue(kind);
        });
        const QString problem = m_session.problemOf(kind);
        choice->setEnabled(problem.isEmpty());
        choice->setToolTip(plainToolTip(problem.isEmpty() ? kind.description : problem));
    }
    menu.addSeparator();
    menu.addActions({findChild<QAction*>("drawMore"), findChild<QAction*>("sampleOptions")});
}

void ReviewPanel::showEvent(QShowEvent* /*event*/)
{
    qApp->installEventFilter(this);
    m_session.setActive(true);
    showState();
    if (!std::exchange(m_wasShown, true))
        PanelTabs::makeRoom(this, 19 * fontMetrics().height());
    // Later, since the tabs are yet to move the focus.
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (isVisible() && !isAncestorOf(window()->focusWidget()))
                m_grid->setFocus();
            if (m_grid->hasFocus())
                m_stage.play();
        },
        Qt::QueuedConnection);
}

void ReviewPanel::hideEvent(QHideEvent* event)
{
    qApp->removeEventFilter(this);
    m_stage.stop();
    if (!event->spontaneous())
        m_session.setActive(false);
    showState();
}

bool ReviewPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_grid && (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut))
        showState();
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (widget == nullptr || widget->window() != window() || takesLetters(QApplication::focusWidget()))
        return false;
    const QList<QAction*>& actions = widget == m_grid ? m_keyedActions : m_verdictActions;
    const auto& press = static_cast<QKeyEvent&>(*event);
    // Digits come from the keypad too, and on some keyboards with Shift.
    const bool isDigit = press.key() >= Qt::Key_0 && press.key() <= Qt::Key_9;
    const Qt::KeyboardModifiers ignored = Qt::KeypadModifier | (isDigit ? Qt::ShiftModifier : Qt::NoModifier);
    const QKeySequence key(QKeyCombination(press.modifiers() & ~ignored, Qt::Key(press.key())));
    const auto found =
        std::ranges::find_if(actions, [&](const QAction* action) { return action->shortcuts().contains(key); });
    if (found == actions.end())
        return false;
    event->accept();
    // A key that is held a moment too long must not judge clips that no one has heard.
    if (event->type() == QEvent::KeyPress && !press.isAutoRepeat() && (*found)->isEnabled())
        (*found)->trigger();
    return true;
}

void ReviewPanel::enter()
{
    PanelTabs::bringUp(this);
    m_grid->setFocus();
}

void ReviewPanel::judge(Presence presence)
{
    if (m_session.isAtEnd())
        m_context.activity.inform(
            tr("All clips have a verdict. To change one, go to it with Backspace or the arrows."));
    else
        m_session.judge(presence);
}

void ReviewPanel::chooseSpecies(int index)
{
    SampleRequest request = m_session.request();
    request.className = m_session.species().value(index, request.className);
    enter();
    if (request != m_session.request() || m_session.queue())
        m_session.setRequest(request);
    showState();
}

void ReviewPanel::drawMore()
{
    SampleRequest request = m_session.request();
    const ReviewSample* sample = m_session.sample();
    if (sample != nullptr && sample->population() == std::ssize(sample->clips())) {
        m_context.activity.inform(tr("The sample holds every score of this species from %1 to %2. O widens the range.")
                                      .arg(request.lowest)
                                      .arg(request.highest));
        return;
    }
    const int drawn = sample != nullptr ? int(sample->clips().size()) : request.count;
    request.count = std::min(SampleRequest::mostClips, drawn + clipsDrawnMore);
    m_session.setRequest(request);
}

void ReviewPanel::askForSample()
{
    auto* dialog = new SampleDialog(m_session.request(), window());
    connect(dialog, &QDialog::accepted, this, [this, dialog] { m_session.setRequest(dialog->request()); });
    dialog->open();
}

void ReviewPanel::listSpecies()
{
    QStringList names;
    for (const QString& className : m_session.species())
        names << m_context.document.displayName(className);
    m_species->clear();
    m_species->addItems(names);
    showState();
}

void ReviewPanel::showState()
{
    const auto count = qint64(m_session.clips().size());
    const ReviewSample* sample = m_session.sample();
    for (QAction* action : m_verdictActions + m_clipActions)
        action->setEnabled(count > 0 && isVisible());
    m_species->setEnabled(!m_session.species().isEmpty());
    if (!m_species->hasFocus()) {
        m_species->setCurrentIndex(int(m_session.species().indexOf(m_session.request().className)));
        m_species->setEditText(m_session.queue() != nullptr ? tr("All species")
                                                            : m_species->itemText(m_species->currentIndex()));
        m_species->lineEdit()->setCursorPosition(0);
    }
    setMenuButtonText(m_source, m_session.queue() ? tr("Queue") : tr("Sample"));
    QString progress = count > 0 ? tr("%1 of %2 judged").arg(m_session.judgedCount()).arg(count) : QString();
    if (sample != nullptr && sample->population() > count)
        progress += tr(", from %1").arg(QLocale(QLocale::English).toString(sample->population()));
    m_progress->setText(progress);
    m_hint->setText(hint());
    describe(m_hint, m_hint->text(), m_hint->text());
}

QString ReviewPanel::hint() const
{
    const ReviewSample* sample = m_session.sample();
    if (m_session.current() == nullptr)
        return {};
    if (!m_grid->hasFocus())
        return tr("Y says right, N wrong and U unsure. A click on the clip plays it.");
    if (m_session.judgedCount() == std::ssize(m_session.clips())) {
        if (sample == nullptr)
            return tr("All judged. Q takes another queue or a sample, V exports the verdicts.");
        return sample->population() > std::ssize(sample->clips())
                   ? tr("All judged. M draws more, Page Down goes on, D exports the detections.")
                   : tr("All judged. Page Down takes the next species, D exports the detections.");
    }
    if (!m_stage.soundProblem().isEmpty())
        return m_stage.soundProblem();
    if (sample == nullptr)
        return tr("%1. Is the species in this clip?").arg(m_session.queue()->title);
    if (sample->silentRecordingCount() > 0)
        return tr("The sample passes over %1 with no audio.").arg(counted(sample->silentRecordingCount(), "recording"));
    return tr("Space plays again, Backspace goes back, Return shows it in the timeline.");
}

} // namespace calltune
