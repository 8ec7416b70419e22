#include "app/gui/panels/timeline_panel.h"

#include "core/audio/clock_time.h"
#include "widgets/common/controls.h"
#include "widgets/timeline/axis_text.h"
#include "widgets/timeline/spectrogram_controls.h"
#include "widgets/timeline/timeline.h"

#include <QBoxLayout>
#include <QInputDialog>
#include <QMenu>
#include <QToolButton>
#include <QWidgetAction>

namespace calltune {

TimelinePanel::TimelinePanel(Context& context, QWidget* parent)
    : QWidget(parent), m_context(context), m_lanes(context), m_timeline(new Timeline), m_pictures(this)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_timeline);
    setFocusProxy(m_timeline);

    Document& document = context.document;
    m_pictures.serve(*m_timeline);
    context.activity.track(m_probe, Activity::Visibility::Shown, false);
    context.activity.track(this, [this] { return !m_pictures.isIdle(); });
    connect(&m_probe, &LatestJob::failed, this, [this](const QString& message) {
        showRecording({});
        m_context.activity.complain(message);
    });
    connect(&m_lanes, &LaneModel::changed, this, &TimelinePanel::showLanes);
    connect(&document, &Document::viewChanged, this, &TimelinePanel::followView);
    connect(&document, &Document::workspaceChanged, this, [this] {
        const std::optional<Span> span = m_context.document.view().span;
        followView({.recording = m_context.document.view().recording});
        openRecording();
        whenShown([this, span] { m_timeline->showSpan(span.value_or(m_timeline->visibleSpan())); });
    });
    connect(&document, &Document::revealRequested, this,
            [this](Span span) { whenShown([this, span] { reveal(span); }); });

    connect(m_timeline, &Timeline::displayChanged, this,
            [&](const DisplaySettings& display) { document.setView(&View::display, display); });
    connect(m_timeline, &Timeline::visibleSpanChanged, this,
            [&] { document.setView(&View::span, m_timeline->visibleSpan()); });
    connect(m_timeline, &Timeline::speciesClicked, this,
            [&](int classIndex) { document.setView(&View::species, m_lanes.classNameOf(classIndex)); });
    connect(m_timeline, &Timeline::pinToggled, this,
            [&](int classIndex) { document.togglePinned({m_lanes.classNameOf(classIndex)}); });
    connect(m_timeline, &Timeline::hoverLeft, this, [this] { emit m_context.activity.statusShown({}); });
    connect(m_timeline, &Timeline::hovered, this, [this](double seconds, double hz, int classIndex) {
        QStringList parts{timeText(seconds, 2, m_clock), std::isnan(hz) ? QString() : frequencyText(hz),
                          m_lanes.readOut(seconds, classIndex)};
        parts.removeAll(QString());
        emit m_context.activity.statusShown(parts.join("     "));
    });
}

TimelinePanel::~TimelinePanel()
{
    // It must go before the model and the service that it points to.
    delete m_timeline;
}

void TimelinePanel::followView(const View& before)
{
    const View& view = m_context.document.view();
    m_timeline->setHeatMapShown(view.heatMap);
    if (m_timeline->displaySettings() != view.display)
        m_timeline->setDisplaySettings(view.display);
    if (view.recording != before.recording)
        openRecording();
    else if (const int position = m_lanes.positionOf(view.species); view.species != before.species && position >= 0)
        m_timeline->revealSpecies(position);
}

void TimelinePanel::openRecording()
{
    m_onceShown = {};
    m_probe.cancel();
    const QString path = m_context.document.workspace()->files[m_context.document.view().recording].audio;
    if (path.isEmpty()) {
        showRecording({});
        return;
    }
    // The earlier recording's picture must not stand over this one's lanes while a slow file is measured.
    m_pictures.setAudio({});
    m_timeline->setRecording(m_lanes.namedSeconds(), m_timeline->sampleRate(), m_timeline->channelCount());
    m_probe.start([path](const Task& task) { return probeAudio(path, task); },
                  [this](AudioInfo audio) { showRecording(std::move(audio)); });
}

void TimelinePanel::showRecording(std::optional<AudioInfo> audio)
{
    m_audio = std::move(audio);
    const Workspace& workspace = *m_context.document.workspace();
    const QString& name = m_context.document.view().recording;
    constexpr double unknownSeconds = 60;
    double seconds = std::max(m_lanes.namedSeconds(), m_audio ? m_audio->seconds() : 0);
    if (seconds == 0 && workspace.files.contains(name))
        seconds = unknownSeconds;

    m_clock = clockTimeOf(m_audio ? m_audio->path : name);
    m_lanes.setSeconds(seconds);
    m_pictures.setAudio(m_audio);
    m_timeline->setRecording(seconds, m_audio ? m_audio->rate : 0, m_audio ? m_audio->channels : 0, m_clock);
    showLanes();
    if (m_onceShown)
        std::exchange(m_onceShown, {})();
    if (m_audio && !m_audio->warning.isEmpty())
        m_context.activity.inform(m_audio->path + ": " + m_audio->warning);
    emit audioChanged();
}

void TimelinePanel::showLanes()
{
    m_timeline->setLaneModel(m_lanes.hasScores() ? &m_lanes : nullptr);
    m_timeline->setLabelBoxes(m_lanes.labelBoxes());
}

void TimelinePanel::whenShown(std::function<void()> action)
{
    if (m_probe.isRunning())
        m_onceShown = std::move(action);
    else
        action();
}

void TimelinePanel::reveal(Span span)
{
    m_timeline->revealSpecies(m_lanes.positionOf(m_context.document.view().species));
    if (span == wholeRecording)
        return;
    const double margin = std::max(5.0, 2 * span.length());
    m_timeline->showSpan({span.start - margin, span.end + margin});
    m_timeline->setCursorSeconds(span.start);
    m_timeline->setSelection(span);
}

QMenu* TimelinePanel::makeLanesMenu()
{
    auto* menu = new QMenu(tr("&Lanes"), this);
    fillOnOpening(menu, [this, menu] {
        Document& document = m_context.document;
        const auto show = [&document](int laneCount, bool heatMap) {
            View view = document.view();
            view.laneCount = laneCount;
            view.heatMap = heatMap;
            document.setView(view);
        };
        const View& view = document.view();
        for (const int count : {5, 10, 20})
            addChoice(menu, tr("Top %1, labelled and pinned").arg(count), !view.heatMap && view.laneCount == count,
                      [=] { show(count, false); });
        addChoice(menu, tr("Another number…"), !view.heatMap && !QList{5, 10, 20}.contains(view.laneCount),
                  [=, this, &view] {
                      bool accepted = false;
                      const int count =
                          QInputDialog::getInt(this, tr("Lanes"), tr("How many of the highest species get a lane?"),
                                               view.laneCount, 1, maxClasses, 1, &accepted);
                      if (accepted)
                          show(count, false);
                  });
        addChoice(menu, tr("Heat map of all species"), view.heatMap, [=, &view] { show(view.laneCount, true); });
    });
    return menu;
}

void TimelinePanel::fillMenu(QMenu& menu)
{
    Document& document = m_context.document;
    menu.addActions(m_timeline->navigationActions());
    menu.addSeparator();
    menu.addMenu(makeLanesMenu());
    menu.addAction(makeAction(this, "toggleHeatMap", tr("Switch Lanes and &Heat Map"),
                              tr("Shows all species at once, or a lane each for a few"), tr("Ctrl+H"),
                              [&] { document.setView(&View::heatMap, !document.view().heatMap); }));
    menu.addAction(makeAction(this, "spectrogramSettings", tr("Spectro&gram…"),
                              tr("The frequency axis, FFT size, contrast, colours and channel"), tr("Ctrl+G"),
                              [this] { m_spectrogramButton->showMenu(); }));
}

QList<QWidget*> TimelinePanel::makeToolButtons()
{
    auto* controls = new SpectrogramControls;
    controls->control(*m_timeline);
    auto* popup = new QMenu(this);
    auto* holder = new QWidgetAction(popup);
    holder->setDefaultWidget(controls);
    popup->addAction(holder);
    m_spectrogramButton = menuButton(popup, tr("Spectrogram"),
                                     tr("The frequency axis, FFT size, contrast, colours and channel (Ctrl+G)"));
    QToolButton* lanes =
        menuButton(makeLanesMenu(), tr("Lanes"), tr("Which species have lanes, or the heat map of all (Ctrl+H)"));

    const auto showTitles = [this, lanes] {
        const View& view = m_context.document.view();
        setMenuButtonText(m_spectrogramButton, m_audio ? view.display.summary(m_audio->rate) : tr("Spectrogram"));
        setMenuButtonText(lanes, view.heatMap ? tr("Heat map") : tr("Top %1").arg(view.laneCount));
    };
    connect(this, &TimelinePanel::audioChanged, lanes, showTitles);
    connect(&m_context.document, &Document::viewChanged, lanes, showTitles);
    return {m_spectrogramButton, lanes};
}

} // namespace calltune
