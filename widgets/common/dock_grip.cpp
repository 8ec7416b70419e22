#include "widgets/common/dock_grip.h"

#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace calltune {

DockGrip::DockGrip(QString title, QWidget* parent) : QWidget(parent), m_title(std::move(title))
{
    setCursor(Qt::OpenHandCursor);
    describe(this, tr("Panel handle"), tr("Drag to move this panel"));
}

QSize DockGrip::sizeHint() const
{
    return {40, m_title.isEmpty() ? 7 : fontMetrics().height() + 12};
}

void DockGrip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().panel);
    painter.fillRect(width() / 2 - 12, 3, 24, 2, Theme::current().line);
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.drawText(rect().adjusted(8, 3, 0, 0), Qt::AlignVCenter, m_title);
}

} // namespace calltune
