#pragma once

#include "app/gui/document/context.h"
#include "core/segments/sed_scores.h"

#include <QWidget>

class QCheckBox;
class QDoubleSpinBox;
class QGridLayout;
class QLabel;
class QSlider;

namespace calltune {

/// The settings that make pseudo-labels of scores, and how well these agree with the labels.
class RuleForm : public QWidget
{
    Q_OBJECT

public:
    explicit RuleForm(Context& context, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    using Level = double SegmentRule::Levels::*;

    void addLevel(QGridLayout& grid, const char* name, const QString& title, const QString& tip, Level level);
    QDoubleSpinBox* makeSeconds(const char* name, const QString& title, const QString& tip,
                                double SegmentRule::* member);
    void change(const QString& title, const std::function<void(SegmentRule&)>& edit, bool isDragging = false);
    void setLevel(Level level, double value, bool isDragging);
    void showRule();
    void measure();
    void showScores();

    Context& m_context;
    QCheckBox* m_own;
    QCheckBox* m_weak;
    QLabel* m_scoreLabel;
    /// Each shows one field of the rule.
    std::vector<std::function<void(const SegmentRule&)>> m_fields;
    std::optional<SedScores> m_scores;
    QStringList m_scoredClasses;
    QString m_floorNote;
    bool m_isStale = false;
    LatestJob m_job;
};

} // namespace calltune
