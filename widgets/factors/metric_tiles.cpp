#include "widgets/factors/metric_tiles.h"

#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QAbstractButton>
#include <QGridLayout>
#include <QPainter>

namespace calltune {

class MetricTiles::Button : public QAbstractButton
{
public:
    Button()
    {
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFocusPolicy(Qt::TabFocus);
    }

    const MetricTile& tile() const { return m_tile; }

    void setTile(const MetricTile& tile)
    {
        if (tile == m_tile)
            return;
        m_tile = tile;
        describe(this, QStringList{tile.title, tile.value, tile.change, tile.remark}.join(' '), tile.toolTip);
        update();
    }

    QSize sizeHint() const override { return {150, int(fontMetrics().height() * 3.7) + 8}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(m_tile.chosen ? QPen(theme.speciesColour(0))
                       : hasFocus()  ? QPen(theme.faintText)
                                     : QPen(Qt::NoPen));
        painter.setBrush(theme.window);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);

        QRect room = rect().adjusted(9, 4, -5, -4);
        const auto write = [&](const QString& text, double scale, const QColor& colour, Qt::Alignment alignment) {
            QFont scaled = font();
            scaled.setPointSizeF(scaled.pointSizeF() * scale);
            scaled.setBold(scale > 1);
            painter.setFont(scaled);
            painter.setPen(colour);
            painter.drawText(room, int(alignment),
                             painter.fontMetrics().elidedText(text, Qt::ElideRight, room.width()));
            return painter.fontMetrics().horizontalAdvance(text);
        };
        write(m_tile.title, 0.92, theme.faintText, Qt::AlignTop);
        write(m_tile.remark, m_tile.stressesRemark ? 0.95 : 0.85, m_tile.stressesRemark ? theme.text : theme.faintText,
              Qt::AlignBottom);
        room.setLeft(room.left() + write(m_tile.value, 1.7, theme.text, Qt::AlignVCenter) + 7);
        room.translate(0, 2);
        using enum MetricTile::Tone;
        write(m_tile.change, 0.95,
              m_tile.tone == Gain   ? theme.gain
              : m_tile.tone == Loss ? theme.loss
                                    : theme.faintText,
              Qt::AlignVCenter);
    }

private:
    MetricTile m_tile;
};

MetricTiles::MetricTiles(QWidget* parent) : QWidget(parent)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(6);
}

void MetricTiles::setTiles(const QList<MetricTile>& tiles)
{
    while (m_buttons.size() > tiles.size())
        delete m_buttons.takeLast();
    while (m_buttons.size() < tiles.size()) {
        auto* button = new Button;
        connect(button, &Button::clicked, this, [this, button] {
            if (const QString key = button->tile().key; !key.isEmpty())
                emit tileChosen(key);
        });
        static_cast<QGridLayout*>(layout())->addWidget(button, int(m_buttons.size() / 2), int(m_buttons.size() % 2));
        m_buttons << button;
    }
    for (qsizetype index = 0; index < tiles.size(); ++index)
        m_buttons[index]->setTile(tiles[index]);
}

QList<MetricTile> MetricTiles::tiles() const
{
    QList<MetricTile> all;
    for (const Button* button : m_buttons)
        all << button->tile();
    return all;
}

} // namespace calltune
