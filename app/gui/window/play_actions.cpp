#include "app/gui/window/play_actions.h"

#include "widgets/common/controls.h"
#include "widgets/timeline/timeline.h"

#include <QMenu>
#include <QToolButton>

namespace calltune {
namespace {

constexpr std::array slowdowns{1, 2, 4, 10, 20};
constexpr double gainStepDb = 6;

QString speedText(double speed)
{
    return speed == 1 ? "1×" : QString("1/%1×").arg(std::lround(1 / speed));
}

QString gainText(double gainDb)
{
    return QString("%1%2 dB").arg(gainDb > 0 ? "+" : gainDb < 0 ? "−" : "").arg(std::abs(gainDb));
}

} // namespace

PlayActions::PlayActions(Context& context, TimelinePanel& panel, QObject* parent)
    : QObject(parent),
      m_context(context),
      m_panel(panel),
      m_play(makeAction(this, "play", tr("&Play or Stop"), tr("Plays the selection, or from the cursor"), Qt::Key_Space,
                        [this] { toggle(); })),
      m_loop(makeAction(this, "loop", tr("&Loop"), tr("Plays it again and again"), tr("Ctrl+L"),
                        [this] { m_player.setLoop(m_loop->isChecked()); })),
      m_onlyBand(makeAction(this, "onlyBand", tr("Only the Selected &Band"),
                            tr("Filters out the frequencies above and below the selection"), tr("Ctrl+B"), [this] {
                                if (m_player.isPlaying())
                                    play();
                            }))
{
    m_loop->setCheckable(true);
    m_onlyBand->setCheckable(true);
    m_onlyBand->setChecked(true);

    Timeline& timeline = panel.timeline();
    connect(&timeline, &Timeline::playRequested, this, &PlayActions::play);
    connect(&timeline, &Timeline::displayChanged, this,
            [&](const DisplaySettings& display) { m_player.setChannel(display.channelFor(timeline.channelCount())); });
    connect(&timeline, &Timeline::recordingChanged, &m_player, &Player::stop);
    connect(&panel, &TimelinePanel::audioChanged, this, &PlayActions::showState);
    connect(&m_player, &Player::positionChanged, &timeline, [&](double seconds) { timeline.setPlayhead(seconds); });
    connect(&m_player, &Player::playingChanged, this, [&](bool playing) {
        if (!playing)
            timeline.setPlayhead({});
        showState();
    });
    connect(&m_player, &Player::failed, this, [this](const QString& message) { m_context.activity.complain(message); });
}

void PlayActions::fillMenu(QMenu& menu)
{
    menu.addActions({m_play, m_loop, m_onlyBand});
    menu.addSeparator();
    menu.addAction(makeAction(this, "slower", tr("&Slower"),
                              tr("Slows the sound and lowers its pitch, which makes bats audible"), Qt::Key_BracketLeft,
                              [this] { stepSpeed(1); }));
    menu.addAction(makeAction(this, "faster", tr("&Faster"), tr("Goes back toward the true speed"),
                              Qt::Key_BracketRight, [this] { stepSpeed(-1); }));
    menu.addAction(makeAction(this, "louder", tr("Lou&der"), tr("Raises the gain by 6 dB"), tr("Ctrl+]"),
                              [this] { setGainDb(m_player.settings().gainDb + gainStepDb); }));
    menu.addAction(makeAction(this, "quieter", tr("&Quieter"), tr("Lowers the gain by 6 dB"), tr("Ctrl+["),
                              [this] { setGainDb(m_player.settings().gainDb - gainStepDb); }));
}

QList<QWidget*> PlayActions::makeToolButtons()
{
    auto* menu = new QMenu(&m_panel);
    fillOnOpening(menu, [this, menu] {
        menu->addActions({m_loop, m_onlyBand});
        menu->addSection(tr("Speed"));
        for (const int slowdown : slowdowns) {
            addChoice(menu, speedText(1.0 / slowdown), m_player.settings().speed == 1.0 / slowdown, [=, this] {
                m_player.setSpeed(1.0 / slowdown);
                showState();
            });
        }
        menu->addSection(tr("Gain"));
        for (const double gainDb : {-12, 0, 12, 24, 36})
            addChoice(menu, gainText(gainDb), m_player.settings().gainDb == gainDb, [=, this] { setGainDb(gainDb); });
    });
    m_settingsButton = menuButton(menu, tr("Playback"), tr("Loop, band, speed and gain"));
    QToolButton* play = actionButton(m_play);
    play->setMinimumWidth(9 * play->fontMetrics().horizontalAdvance('0'));
    showState();
    return {play, m_settingsButton};
}

void PlayActions::play()
{
    const Timeline& timeline = m_panel.timeline();
    const std::optional<AudioInfo>& audio = m_panel.audio();
    if (!audio)
        return;
    const double from = timeline.cursorSeconds() < audio->seconds() ? timeline.cursorSeconds() : 0;
    m_player.setChannel(timeline.displaySettings().channelFor(audio->channels));
    m_player.play(*audio, timeline.selectedSpan().value_or(Span{from, audio->seconds()}),
                  m_onlyBand->isChecked() && timeline.selectedSpan() ? timeline.selectedBand() : Band());
}

void PlayActions::toggle()
{
    if (m_player.isPlaying())
        m_player.stop();
    else
        play();
}

void PlayActions::stepSpeed(int steps)
{
    const auto now = std::ranges::find(slowdowns, std::lround(1 / m_player.settings().speed)) - slowdowns.begin();
    m_player.setSpeed(1.0 / slowdowns[std::clamp<std::ptrdiff_t>(now + steps, 0, slowdowns.size() - 1)]);
    showState();
}

void PlayActions::setGainDb(double gainDb)
{
    m_player.setGainDb(std::clamp(gainDb, -24.0, 48.0));
    showState();
}

void PlayActions::showState()
{
    const PlaybackSettings& settings = m_player.settings();
    m_play->setEnabled(m_panel.audio().has_value());
    m_play->setIconText(m_player.isPlaying() ? tr("■ Stop") : tr("▶ Play"));
    setMenuButtonText(m_settingsButton, speedText(settings.speed) +
                                            (settings.gainDb == 0 ? QString() : "  " + gainText(settings.gainDb)));
}

} // namespace calltune
