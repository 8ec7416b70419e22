#pragma once

#include "app/gui/review/review_session.h"
#include "core/fit/precision_curve.h"

#include <QWidget>

class QDoubleSpinBox;
class QLabel;

namespace calltune {

class ChartView;

/// What the verdicts say of the reviewed species: the fitted curve, and the threshold for the wanted precision.
class ThresholdPane : public QWidget
{
    Q_OBJECT

public:
    ThresholdPane(Context& context, const ReviewSession& session, QWidget* parent = nullptr);

    /// Sets the species' slider to the threshold.
    QAction* applyAction() const { return m_apply; }
    QAction* precisionAction() const { return m_editPrecision; }

signals:
    void precisionEntered();

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    void apply();
    QString summary() const;
    /// Says at which score before the factor exports let the species pass. With none, they leave it out.
    void showThresholdInForce(std::optional<double> cut);

    Context& m_context;
    const ReviewSession& m_session;
    ChartView* m_chart;
    QLabel* m_summary;
    QLabel* m_inForce;
    QDoubleSpinBox* m_precision;
    QAction* m_apply;
    QAction* m_editPrecision;
    QString m_className;
    ClassThreshold m_found;
};

} // namespace calltune
