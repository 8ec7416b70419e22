#pragma once

#include "app/gui/panels/tiles_feed.h"
#include "app/gui/rows/knob_model.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;

namespace calltune {

class FactorView;
class FitActions;

/// The control of a row task: metric tiles, its fits, and a slider over a response curve for each of its knobs.
class KnobsPanel : public QWidget
{
    Q_OBJECT

public:
    KnobsPanel(Context& context, FitActions& fitting, QWidget* parent = nullptr);

    void fillMenu(QMenu& menu);

private:
    QMenu* makeFitMenu(FitActions& fitting);
    void connectView();
    void showState();

    Context& m_context;
    KnobModel m_model;
    MetricTiles* m_tiles;
    TilesFeed m_feed;
    FactorView* m_view;
    QLineEdit* m_filter;
    QLabel* m_note;
    QAction* m_resetAll;
};

} // namespace calltune
