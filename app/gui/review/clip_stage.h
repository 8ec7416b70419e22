#pragma once

#include "app/gui/review/clip_list_model.h"
#include "app/gui/sound/player.h"

namespace calltune {

class ClipGrid;
class ClipView;

/// Shows and plays the session's clips in a grid and a large view, and has the next ones loaded before they are up.
class ClipStage : public QObject
{
    Q_OBJECT

public:
    /// Plays at the speed and gain of the timeline's player, and never at the same time.
    ClipStage(Context& context, ReviewSession& session, ClipGrid& grid, ClipView& view, Player& timelinePlayer);

    /// Plays the current clip, as soon as it is loaded.
    void play();
    void stop();
    /// Why the last clip could not be heard, or an empty string.
    const QString& soundProblem() const { return m_soundProblem; }

signals:
    void soundProblemChanged();

private:
    void followPosition();
    void showClip();
    void wantPictures();
    void setSoundProblem(const QString& problem);

    Context& m_context;
    ReviewSession& m_session;
    ClipGrid& m_grid;
    ClipView& m_view;
    Player& m_timelinePlayer;
    ClipStore m_store;
    ClipListModel m_model;
    Player m_player;
    bool m_playsOnceLoaded = false;
    QString m_soundProblem;
};

} // namespace calltune
