#pragma once

#include "app/gui/document/context.h"

#include <QToolButton>

namespace calltune {

class PlaceFilterForm;

/// Says which sites and days are in view, and opens the form that chooses them.
class PlaceFilterButton : public QToolButton
{
    Q_OBJECT

public:
    explicit PlaceFilterButton(Context& context, QWidget* parent = nullptr);

    QAction* openAction() const { return m_open; }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showTitle();

    Context& m_context;
    QAction* m_open;
    PlaceFilterForm* m_form = nullptr; ///< Made when first wanted.
};

} // namespace calltune
