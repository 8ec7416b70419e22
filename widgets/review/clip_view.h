#pragma once

#include "core/spectrogram/frequency_scale.h"
#include "core/table/labels.h"

#include <QWidget>

#include <optional>

namespace calltune {

/// All that a ClipView shows. Every text is plain.
struct ShownClip {
    QString title;
    QString caption;
    /// Stands in place of the picture.
    QString emptyText;
    QImage picture;
    Span pictured;
    /// What lies around it is dimmed.
    Span played;
    /// The model's. It is marked where more than that is played.
    Span window;
    FrequencyScale scale;
    std::optional<Presence> verdict;
};

/// One detection's spectrogram, large.
class ClipView : public QWidget
{
    Q_OBJECT

public:
    explicit ClipView(QWidget* parent = nullptr);

    const ShownClip& clip() const { return m_clip; }
    void setClip(ShownClip clip);
    void setPlayhead(std::optional<double> seconds);

    QSize minimumSizeHint() const override { return {120, 60}; }

signals:
    void clicked();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    QRect pictureRect() const;
    int xOf(double seconds) const;
    void paintHeader(QPainter& painter) const;
    void paintFrequencies(QPainter& painter) const;

    ShownClip m_clip;
    QPixmap m_scaled; ///< The picture at the size it is shown, so that the playhead costs little.
    std::optional<double> m_playhead;
};

} // namespace calltune
