#pragma once

#include "app/gui/rows/scene_job.h"
#include "widgets/factors/factor_row.h"

#include <QAbstractTableModel>

namespace calltune {

/// A row task's knobs, for a FactorView. Each knob's range is laid on that view's scale of factors, with its neutral
/// value at 1.
class KnobModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    explicit KnobModel(Context& context);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    const Knob& knobAt(const QModelIndex& index) const { return m_knobs[m_shown[index.row()]]; }
    void setFilter(const QString& text);
    /// Only these get curves.
    void setVisibleRows(const QModelIndexList& rows);

    /// Part of a gesture, which `Document::finishAdjusting` ends. With `steps`, a knob with stops goes to the next one
    /// that way, however little the factor moved.
    void adjust(const QModelIndex& index, double factor, bool steps);
    /// Of those in `rows`, or of all, those that are not locked.
    void reset(const std::optional<QModelIndexList>& rows = {});

private:
    struct Curve {
        std::shared_ptr<const ResponseCurve> shape;
        double best = 0;
        quint64 revision = 0;
    };

    void makeKnobs();
    void showKnobs();
    void showValues();
    void startCurves(LatestJob& job);
    bool isLocked(const Knob& knob) const;
    double valueOf(const Knob& knob) const;
    /// The recipe with that value, unless it cannot work; then the reason is shown.
    std::optional<Recipe> checked(const Knob& knob, double value) const;

    Context& m_context;
    std::vector<Knob> m_knobs;
    std::optional<std::pair<const Workspace*, QStringList>> m_source; ///< The workspace and the runs that they are of.
    QString m_filter;
    std::vector<int> m_shown;
    std::vector<int> m_visible;
    QHash<int, Curve> m_curves; ///< By index into `m_knobs`.
    SceneJob m_job;
};

} // namespace calltune
