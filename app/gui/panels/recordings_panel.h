#pragma once

#include "app/gui/panels/recording_model.h"

class QLineEdit;
class QMenu;
class QToolButton;

namespace calltune {

class RecordingList;

/// The searchable list of recordings. It sees to it that one of them is shown.
class RecordingsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit RecordingsPanel(Context& context, QWidget* parent = nullptr);

    /// Adds what this panel can do to the window's View menu.
    void fillMenu(QMenu& menu);
    QSize sizeHint() const override { return {32 * fontMetrics().averageCharWidth(), 400}; }

private:
    void showCurrent();
    void step(int rows);

    Context& m_context;
    RecordingModel m_model;
    RecordingList* m_list;
    QLineEdit* m_search;
    QToolButton* m_orderButton;
};

} // namespace calltune
