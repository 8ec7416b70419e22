#pragma once

#include <QWidget>

namespace calltune {

struct MetricTile {
    enum class Tone { Plain, Gain, Loss };

    QString key; ///< Empty if it cannot be chosen.
    QString title;
    QString value;
    QString change;
    Tone tone = Tone::Plain;
    QString remark;
    /// The remark holds a figure that matters as much as the change.
    bool stressesRemark = false;
    QString toolTip;
    bool chosen = false;

    bool operator==(const MetricTile&) const = default;
};

/// Figures in tiles, two abreast.
class MetricTiles : public QWidget
{
    Q_OBJECT

public:
    explicit MetricTiles(QWidget* parent = nullptr);

    void setTiles(const QList<MetricTile>& tiles);
    QList<MetricTile> tiles() const;

signals:
    void tileChosen(const QString& key);

private:
    class Button;

    QList<Button*> m_buttons;
};

} // namespace calltune
