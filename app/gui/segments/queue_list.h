#pragma once

#include "app/gui/segments/queue_model.h"

#include <QWidget>

class QLabel;
class QToolButton;
class QTreeView;

namespace calltune {

/// A queue of likely mistakes, whose current item the timeline shows.
class QueueList : public QWidget
{
    Q_OBJECT

public:
    explicit QueueList(Context& context, QWidget* parent = nullptr);

    /// Goes to the next item that has not been dealt with, or back to the one before; once the queue is ready.
    void step(int direction);
    /// Steps on if the current item is the chosen species in this stretch of the shown recording.
    void stepPast(Span span);
    /// Opens the menu of queues.
    void chooseKind();

signals:
    void inputsRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showState();
    /// At the end of a queue that is longer than its rows.
    void drawMore();
    void reveal(const QModelIndex& index);

    Context& m_context;
    QueueModel m_model;
    QToolButton* m_kind;
    QLabel* m_count;
    QTreeView* m_list;
    QLabel* m_notice;
    QToolButton* m_inputs;
    bool m_stepsWhenReady = false;
};

} // namespace calltune
