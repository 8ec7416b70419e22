#include "app/gui/review/clip_stage.h"

#include "widgets/common/controls.h"
#include "widgets/review/clip_grid.h"
#include "widgets/review/clip_view.h"

namespace calltune {

ClipStage::ClipStage(Context& context, ReviewSession& session, ClipGrid& grid, ClipView& view, Player& timelinePlayer)
    : m_context(context),
      m_session(session),
      m_grid(grid),
      m_view(view),
      m_timelinePlayer(timelinePlayer),
      m_store(context.activity),
      m_model(context.document, session, m_store)
{
    grid.setModel(&m_model);
    connect(grid.selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (index.row() != m_session.position())
            m_session.moveTo(index.row());
    });
    connect(&grid, &ClipGrid::pressed, this, [this](const QModelIndex& index) { m_session.moveTo(index.row()); });
    connect(&grid, &ClipGrid::viewMoved, this, &ClipStage::wantPictures);
    connect(&view, &ClipView::clicked, this, [this] {
        m_grid.setFocus();
        play();
    });
    connect(&session, &ReviewSession::clipsChanged, this, &ClipStage::followPosition);
    connect(&session, &ReviewSession::positionChanged, this, &ClipStage::followPosition);
    connect(&session, &ReviewSession::verdictsChanged, this, &ClipStage::showClip);
    connect(&m_store, &ClipStore::clipLoaded, this, [this](const ClipPlace& place) {
        if (m_session.current() == nullptr || place != m_model.placeAt(m_session.position()))
            return;
        showClip();
        if (m_playsOnceLoaded)
            play();
    });

    const Document& document = context.document;
    connect(&document, &Document::workspaceChanged, this, [&] { m_store.reset(document.view().display); });
    connect(&document, &Document::viewChanged, this, [&](const View& before) {
        if (before.display != document.view().display) {
            m_store.reset(document.view().display);
            wantPictures();
        } else if (before.names != document.view().names) {
            showClip();
        }
    });

    connect(&m_player, &Player::positionChanged, this, [this](double seconds) {
        m_view.setPlayhead(seconds);
        setSoundProblem({});
    });
    connect(&m_player, &Player::playingChanged, this, [this] { m_view.setPlayhead({}); });
    connect(&m_player, &Player::failed, this, &ClipStage::setSoundProblem);
    connect(&timelinePlayer, &Player::playingChanged, this, [this](bool playing) {
        if (playing)
            stop();
    });
}

void ClipStage::followPosition()
{
    // The sound first, since opening the device takes the longest.
    if (m_grid.hasFocus())
        play();
    else
        stop();
    m_grid.goTo(m_session.position());
    showClip();
    wantPictures();
}

void ClipStage::play()
{
    const LoadedClip* clip =
        m_session.current() != nullptr ? m_store.clip(m_model.placeAt(m_session.position())) : nullptr;
    if (clip == nullptr || !clip->problem.isEmpty()) {
        m_player.stop();
        m_playsOnceLoaded = clip == nullptr;
        return;
    }
    m_playsOnceLoaded = false;
    m_timelinePlayer.stop();
    const PlaybackSettings& settings = m_timelinePlayer.settings();
    m_player.setGainDb(settings.gainDb);
    m_player.setSpeed(settings.speed);
    m_player.setLoop(settings.loop);
    m_player.setChannel(clip->audio.decoded->channel);
    m_player.play(clip->audio, clip->played);
}

void ClipStage::stop()
{
    m_playsOnceLoaded = false;
    m_player.stop();
}

void ClipStage::showClip()
{
    const ReviewClip* clip = m_session.current();
    if (clip == nullptr) {
        m_view.setClip({.emptyText = m_session.emptyText()});
        return;
    }
    const int position = m_session.position();
    ShownClip shown{.title = m_context.document.displayName(clip->className) + "  " + shortNumber(clip->score),
                    .caption = m_model.whereaboutsAt(position),
                    .window = clip->extent(),
                    .verdict = m_session.verdictAt(position)};
    const ClipPlace place = m_model.placeAt(position);
    if (place.path.isEmpty()) {
        shown.emptyText = tr("This recording has no audio. Drop the folder of recordings on the window, or export the "
                             "sample and listen elsewhere.");
    } else if (const LoadedClip* loaded = m_store.clip(place); loaded != nullptr) {
        shown.emptyText = loaded->problem;
        shown.picture = loaded->picture;
        shown.pictured = loaded->pictured;
        shown.played = loaded->played;
        shown.scale = loaded->scale;
    }
    m_view.setClip(std::move(shown));
}

void ClipStage::wantPictures()
{
    const int count = m_model.rowCount();
    const int position = m_session.position();
    QList<ClipPlace> clips;
    // Where a verdict leads, and then where the arrows do.
    constexpr int mostAhead = 4;
    for (int step = 0; step < count && clips.size() <= mostAhead; ++step) {
        if (const int index = (position + step) % count; step == 0 || !m_session.verdictAt(index))
            clips << m_model.placeAt(index);
    }
    for (const int index : {position + 1, position - 1}) {
        if (index >= 0 && index < count)
            clips << m_model.placeAt(index);
    }
    m_store.wantClips(clips);

    QList<ClipPlace> thumbnails;
    const int end = std::min(count, m_grid.firstInView() + m_grid.countInView());
    for (int index = m_grid.firstInView(); index < end; ++index)
        thumbnails << m_model.placeAt(index);
    m_store.wantThumbnails(thumbnails);
}

void ClipStage::setSoundProblem(const QString& problem)
{
    if (std::exchange(m_soundProblem, problem) != problem)
        emit soundProblemChanged();
}

} // namespace calltune
