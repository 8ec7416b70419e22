#include "widgets/timeline/species_strip.h"

#include "widgets/theme/theme.h"

namespace calltune {

SpeciesStrip::SpeciesStrip(TimelineState& state) : Strip(state), m_scrollBar(new QScrollBar(Qt::Vertical, this))
{
    m_scrollBar->setAccessibleName(tr("Scroll the species"));
    m_scrollBar->hide();
    connect(m_scrollBar, &QScrollBar::valueChanged, this, [this] { invalidate(); });
    connect(&state, &TimelineState::recordingChanged, this, [this] { m_scrollBar->setValue(0); });
}

void SpeciesStrip::setModel(LaneModel* model)
{
    if (m_model)
        m_model->disconnect(this);
    m_model = model;
    if (model) {
        connect(model, &LaneModel::changed, this, &SpeciesStrip::updateRows);
        connect(model, &LaneModel::scoresChanged, this, [this](int position) {
            if (position < 0 || position >= rowCount())
                return;
            const QRect plot = plotRect();
            invalidate(QRectF(plot.left(), topOf(position), plot.width(), rowHeight()).toAlignedRect());
        });
    }
    updateRows();
}

void SpeciesStrip::reveal(int position)
{
    if (position >= 0 && position < rowCount())
        scrollBy(std::min(topOf(position), std::max(0.0, topOf(position + 1) - height())));
}

void SpeciesStrip::scrollPages(double pages)
{
    scrollBy(pages * height());
}

double SpeciesStrip::topOf(int position) const
{
    return position * rowHeight() - m_scrollBar->value();
}

int SpeciesStrip::rowAt(double y) const
{
    const double position = std::floor((y + m_scrollBar->value()) / rowHeight());
    return position >= 0 && position < rowCount() ? int(position) : -1;
}

std::pair<int, int> SpeciesStrip::rowsIn(const QRect& part) const
{
    const double top = part.top() + m_scrollBar->value();
    return {int(top / rowHeight()), std::min(rowCount(), int(std::ceil((top + part.height()) / rowHeight())))};
}

void SpeciesStrip::updateRows()
{
    m_scrollBar->setRange(0, std::max(0, qRound(rowCount() * rowHeight()) - height()));
    m_scrollBar->setPageStep(height());
    m_scrollBar->setSingleStep(std::max(fontMetrics().height(), int(rowHeight())));
    m_scrollBar->setGeometry(QRect(QPoint(plotRect().right() + 3, 0), rect().bottomRight() - QPoint(1, 0)));
    m_scrollBar->setVisible(m_scrollBar->maximum() > 0);
    invalidate();
}

void SpeciesStrip::scrollBy(double pixels)
{
    m_scrollBar->setValue(m_scrollBar->value() + qRound(pixels));
}

void SpeciesStrip::dragged(const Drag& drag)
{
    if (isInLeftMargin(drag.start) || drag.button == Qt::MiddleButton)
        scrollBy(drag.previous.y() - drag.position.y());
    if (!isInLeftMargin(drag.start))
        Strip::dragged(drag);
}

void SpeciesStrip::clicked(QPointF position)
{
    const int classIndex = classAt(position);
    Strip::clicked(position);
    if (classIndex >= 0)
        emit state().speciesClicked(classIndex);
}

void SpeciesStrip::doubleClicked(QPointF position)
{
    if (const int classIndex = classAt(position); classIndex >= 0 && isInLeftMargin(position))
        emit state().pinToggled(classIndex);
    Strip::doubleClicked(position);
}

void SpeciesStrip::wheeled(QPointF position, double notches, Qt::KeyboardModifiers modifiers)
{
    if (isInLeftMargin(position) || modifiers.testFlag(Qt::ControlModifier))
        scrollBy(-notches * m_scrollBar->singleStep());
    else
        Strip::wheeled(position, notches, modifiers);
}

int SpeciesStrip::classAt(QPointF position) const
{
    const int row = isInLeftMargin(position) ? nameAt(position) : rowAt(position.y());
    return row < 0 ? -1 : m_model->lane(row).classIndex;
}

void SpeciesStrip::resizeEvent(QResizeEvent* event)
{
    Strip::resizeEvent(event);
    updateRows();
}

bool SpeciesStrip::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return Strip::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int row = isInLeftMargin(help->pos()) ? nameAt(help->pos()) : -1;
    if (row < 0) {
        QToolTip::hideText();
        return true;
    }
    const Lane lane = m_model->lane(row);
    QStringList lines{lane.name, lane.note, lane.pinned ? tr("Double-click to unpin") : tr("Double-click to pin")};
    lines.removeAll(QString());
    QToolTip::showText(help->globalPos(), plainToolTip(lines.join('\n')), this);
    return true;
}

} // namespace calltune
