#pragma once

#include "app/gui/fitting/fit_actions.h"

#include <QWidget>

class QDoubleSpinBox;
class QHBoxLayout;
class QSlider;
class QToolButton;

namespace calltune {

/// The row of buttons over the sliders, led by the fit that suits the data. After a fit that depends on the odds of
/// presence in training, a slider for them stands under it.
class FitBar : public QWidget
{
    Q_OBJECT

public:
    /// `others` end the row.
    FitBar(Context& context, FitActions& actions, const QList<QToolButton*>& others, QWidget* parent = nullptr);

private:
    QWidget* makeOddsRow();
    void showLead();
    void showOdds();

    Context& m_context;
    FitActions& m_actions;
    QHBoxLayout* m_buttons;
    QToolButton* m_tune;
    QToolButton* m_thresholds;
    QToolButton* m_priors;
    QSlider* m_oddsSlider;
    QDoubleSpinBox* m_oddsField;
    QWidget* m_oddsRow;
};

} // namespace calltune
