#pragma once

#include "app/gui/panels/factor_model.h"
#include "app/gui/panels/tiles_feed.h"

class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;

namespace calltune {

class FactorView;
class FitActions;

/// The metric tiles over one slider a species.
class FactorsPanel : public QWidget
{
    Q_OBJECT

public:
    FactorsPanel(Context& context, FitActions& fitting, QWidget* parent = nullptr);

    /// Adds what this panel can do to the window's Tune menu.
    void fillMenu(QMenu& menu);
    QSize sizeHint() const override { return {70 * fontMetrics().averageCharWidth(), 600}; }
    /// The keys of the selected species.
    QStringList selectedClasses() const;

protected:
    /// Watches the whole application for the key that is held to compare.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QMenu* makeMetricMenu();
    QMenu* makeOrderMenu();
    void connectView();
    void showState();
    void showChosenSpecies();
    void reset(const QStringList& classNames);
    QStringList classesAt(const QModelIndexList& rows) const;

    Context& m_context;
    CurveCache m_curves;
    FactorModel m_model;
    MetricTiles* m_tiles;
    TilesFeed m_feed;
    FactorView* m_view;
    QLineEdit* m_filter;
    QLabel* m_note;
    QAction* m_resetAll;
    QToolButton* m_metricButton;
    QToolButton* m_rawButton;
};

} // namespace calltune
