#pragma once

#include "widgets/timeline/lane_model.h"
#include "widgets/timeline/picture_strip.h"

namespace calltune {

/// The spectrogram with its frequency axis and label boxes. A drag selects; on the axis it pans the frequencies.
class SpectrogramStrip : public PictureStrip
{
public:
    /// The overview's picture fills in where this strip's own does not reach yet.
    SpectrogramStrip(TimelineState& state, PictureStrip& overview);

    void setLabelBoxes(std::vector<LabelBox> boxes);
    void setProblem(const QString& message);

    /// An empty band takes the full height.
    QRectF rectOf(Span span, Band band) const;

private:
    void prepareAxes() override;
    void drawContent(QPainter& painter, const QRect& part) override;
    void drawBoxes(QPainter& painter) const;
    /// False if there is no room for it.
    bool drawBoxName(QPainter& painter, const LabelBox& box, QRegion& taken) const;

    void dragged(const Drag& drag) override;
    void clicked(QPointF position) override;
    void doubleClicked(QPointF position) override;
    void wheeled(QPointF position, double notches, Qt::KeyboardModifiers modifiers) override;
    double hzAt(QPointF position) const override;
    int classAt(QPointF position) const override;

    PictureStrip& m_overview;
    std::vector<LabelBox> m_boxes;
    QString m_problem;
    QSharedPointer<QCPAxisTickerText> m_ticker = QSharedPointer<QCPAxisTickerText>::create();
};

} // namespace calltune
