#pragma once

#include "app/gui/rows/scene_job.h"

#include <QWidget>

class QMenu;

namespace calltune {

class ChartView;

/// A row task's own charts, and the metric split by a column.
class RowChartsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit RowChartsPanel(Context& context, QWidget* parent = nullptr);

    /// The buttons, for the caller to place and own.
    QWidget* tools() const { return m_tools; }
    void fillMenu(QMenu& menu);
    QSize sizeHint() const override { return {600, 12 * fontMetrics().height()}; }

signals:
    /// The rows of the tuning set behind a mark.
    void rowsPicked(const QString& title, const std::vector<int>& rows);

protected:
    bool event(QEvent* event) override;

private:
    /// The chosen one, or the likeliest. Empty if there is none.
    QString splitColumn() const;
    void start(LatestJob& job);
    void showPlots(std::vector<RowPlot> plots, const QString& whyNone = {});

    Context& m_context;
    QWidget* m_tools;
    QMenu* m_columns;
    QString m_column;
    QList<ChartView*> m_views;
    std::vector<RowPlot> m_plots;
    SceneJob m_job;
};

} // namespace calltune
