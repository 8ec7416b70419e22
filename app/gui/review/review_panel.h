#pragma once

#include "app/gui/review/clip_stage.h"
#include "app/gui/review/review_exports.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QMenu;
class QToolButton;

namespace calltune {

class ThresholdPane;

/// The Review tab: detections to judge by ear, a key each, and the threshold that follows from them. Its keys are
/// plain letters, and work while the grid has the focus; those of verdicts work anywhere but in a field while it shows.
class ReviewPanel : public QWidget
{
    Q_OBJECT

public:
    ReviewPanel(Context& context, Player& timelinePlayer, QWidget* parent = nullptr);
    ~ReviewPanel() override;

    /// For the corner of the tabs, which takes ownership.
    QWidget* tools() const { return m_tools; }
    void fillMenu(QMenu& menu);
    const ReviewSession& session() const { return m_session; }

signals:
    void detectionsExportRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeActions();
    void makeTools();
    void layOut();
    void fillSourceMenu(QMenu& menu);
    /// Brings the panel up, with the keys in the grid.
    void enter();
    void judge(Presence presence);
    void chooseSpecies(int index);
    void drawMore();
    void askForSample();
    void listSpecies();
    void showState();
    QString hint() const;

    Context& m_context;
    ReviewSession m_session;
    ClipGrid* m_grid;
    ClipView* m_view;
    ClipStage m_stage;
    ReviewExports m_exports;
    ThresholdPane* m_threshold;
    QWidget* m_tools;
    QComboBox* m_species;
    QToolButton* m_source = nullptr;
    QLabel* m_progress;
    QLabel* m_hint;
    QList<QAction*> m_verdictActions;
    QList<QAction*> m_clipActions;
    QList<QAction*> m_sampleActions;
    QList<QAction*> m_keyedActions;
    bool m_wasShown = false;
};

} // namespace calltune
