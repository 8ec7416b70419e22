#pragma once

#include "app/gui/document/context.h"
#include "core/project/draft.h"

#include <QThreadPool>
#include <QTimer>

namespace calltune {

/// Keeps a draft on disk while the document has unsaved work, from a thread of its own. A write that fails is shown
/// and tried again. Unless it is discarded, the draft outlives this object, which first writes what is left.
class Autosave : public QObject
{
    Q_OBJECT

public:
    explicit Autosave(Context& context);

    /// Nothing is kept before this.
    void start(const QString& folder);
    const QString& folder() const { return m_folder; }
    /// Goes on in the draft that the document was recovered from.
    void adopt(std::shared_ptr<Draft> draft);
    /// Removes the draft, and keeps no other: the user has let the work go.
    void discard();

private:
    struct Outbox;

    void follow();
    void post(bool keeps);
    void report(const QString& problem);

    Context& m_context;
    QString m_folder;
    std::shared_ptr<Outbox> m_outbox;
    QString m_problem;
    QTimer m_retry;
    QThreadPool m_writer; ///< Last, so that it is waited for first.
};

} // namespace calltune
