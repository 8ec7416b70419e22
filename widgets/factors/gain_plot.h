#pragma once

#include "core/fit/difference.h"

#include <QWidget>

namespace calltune {

struct Metric;

/// A metric before and after a change, measured in several ways: a line for each, with the interval of its change drawn
/// against zero.
class GainPlot : public QWidget
{
    Q_OBJECT

public:
    struct Line {
        QString title;
        QString remark;
        Difference difference;
        /// It flatters the change, and gets no colour.
        bool isOptimistic = false;
    };

    explicit GainPlot(QWidget* parent = nullptr);

    void setLines(const Metric& metric, const QList<Line>& lines);
    const QList<Line>& lines() const { return m_lines; }
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int lineHeight() const { return 2 * fontMetrics().height() + 10; }

    const Metric* m_metric = nullptr;
    QList<Line> m_lines;
};

/// The interval of `after` minus `before`, which for a loss is the gain's mirrored.
Interval changeIntervalOf(const Metric& metric, const Difference& difference);
/// The same as "+0.021 to +0.054".
QString changeIntervalText(const Metric& metric, const Difference& difference);

} // namespace calltune
