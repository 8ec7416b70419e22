#pragma once

#include "app/gui/document/context.h"
#include "core/project/contenders.h"

namespace calltune {

/// The scores of the contender that the view overlays on the lanes, computed on a worker.
class RunOverlay : public QObject
{
    Q_OBJECT

public:
    explicit RunOverlay(Context& context);

    /// Null while there is none.
    const ScoreTable* table() const { return m_table ? &*m_table : nullptr; }
    QString name() const { return m_table ? m_name : QString(); }

signals:
    void changed();

private:
    void follow();
    void clear();

    const Document& m_document;
    std::optional<Variant> m_variant;
    std::optional<ScoreTable> m_table;
    QString m_name;
    LatestJob m_job;
};

} // namespace calltune
