#pragma once

#include "app/gui/panels/timeline_panel.h"
#include "app/gui/sound/player.h"

namespace calltune {

/// Plays what the timeline shows: its selection, or from its cursor on.
class PlayActions : public QObject
{
    Q_OBJECT

public:
    PlayActions(Context& context, TimelinePanel& panel, QObject* parent);

    Player& player() { return m_player; }
    void fillMenu(QMenu& menu);
    QList<QWidget*> makeToolButtons();

private:
    void play();
    void toggle();
    void stepSpeed(int steps);
    void setGainDb(double gainDb);
    void showState();

    Context& m_context;
    TimelinePanel& m_panel;
    Player m_player;
    QAction* m_play;
    QAction* m_loop;
    QAction* m_onlyBand;
    QToolButton* m_settingsButton = nullptr;
};

} // namespace calltune
