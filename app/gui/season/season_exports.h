#pragma once

#include "app/gui/season/season_source.h"
#include "core/season/season_export.h"

class QMenu;

namespace calltune {

/// Writes the season's tables, of the recordings that pass the view's filter.
class SeasonExports : public QObject
{
    Q_OBJECT

public:
    SeasonExports(Context& context, SeasonSource& source, QWidget* window);

    QMenu* menu() const { return m_menu; }

private:
    void exportCounts(SeasonSplit split, SeasonLayout layout);
    void exportMetrics(SeasonSplit split);
    QString askForPath(const QString& stem, SeasonSplit split) const;
    /// `write` gets the files that it must not replace, and returns how many rows it wrote.
    void start(const QString& path, std::function<qint64(const QStringList& inputs, const Task&)> write,
               const QString& remark = {});

    Context& m_context;
    SeasonSource& m_source;
    QWidget* m_window;
    QMenu* m_menu;
    LatestJob m_job;
};

} // namespace calltune
