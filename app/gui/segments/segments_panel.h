#pragma once

#include "app/gui/segments/segment_actions.h"
#include "core/exports/segments/segment_export.h"

#include <QWidget>

namespace calltune {

class QueueList;

/// The Segments tab: the rule of pseudo-labels, the queues, and the export. While it shows, the lanes' bars can be
/// dragged.
class SegmentsPanel : public QWidget
{
    Q_OBJECT

public:
    SegmentsPanel(Context& context, Timeline& timeline, QWidget* parent = nullptr);

    /// For the tab bar's corner. The caller takes ownership.
    QWidget* makeTools();
    void fillMenu(QMenu& menu);

signals:
    void inputsRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void step(int direction);
    void askToExport();
    void write(SegmentRequest request);

    Context& m_context;
    Timeline& m_timeline;
    SegmentActions* m_editing;
    QueueList* m_queue;
    QList<QAction*> m_queueActions;
    QAction* m_export;
    SegmentRequest m_lastRequest;
    LatestJob m_job;
};

} // namespace calltune
