#pragma once

#include "widgets/timeline/species_strip.h"

namespace calltune {

/// The calibrated scores of all species as colours. A pixel shows the highest score of all rows and windows in it.
/// Ctrl and the wheel make the rows taller.
class HeatMapStrip : public SpeciesStrip
{
public:
    explicit HeatMapStrip(TimelineState& state);

private:
    int rowCount() const override { return model() ? model()->speciesCount() : 0; }
    double rowHeight() const override;
    int nameAt(QPointF point) const override;
    void wheeled(QPointF position, double notches, Qt::KeyboardModifiers modifiers) override;

    void drawContent(QPainter& painter, const QRect& part) override;
    void drawCells(QPainter& painter, const QRect& part) const;
    void drawNames(QPainter& painter) const;
    void drawLegend(QPainter& painter) const;

    /// The rows that get a name, and where each name stands.
    std::vector<std::pair<int, QRectF>> namePlaces() const;
    double fittingRowHeight() const;
    double tallestRowHeight() const;

    double m_chosenRowHeight = 0; ///< Counts only where it is more than the height at which all rows fit.
};

} // namespace calltune
