#pragma once

#include "app/gui/document/context.h"

namespace calltune {

/// Says when the inputs or the project's file are no longer what the window shows. It looks, in the background, each
/// time that the user comes back to the window. It also gives the document the fingerprints of what was loaded.
class FileWatch : public QObject
{
    Q_OBJECT

public:
    FileWatch(Context& context, QWidget* window);

    void look();

signals:
    void reloadRequested();
    /// The user wants to see what another window has saved.
    void mergeRequested();

protected:
    bool eventFilter(QObject* window, QEvent* event) override;

private:
    void showInputs(Fingerprints now);
    void showFile(ProjectFile::State state);
    /// Once: a notice that the user has closed stays closed until there is news.
    void post(const QString& topic, const Message& message);

    Context& m_context;
    bool m_knowsLoaded = false;
    bool m_looksAgain = false;
    Fingerprints m_latest;
    QHash<QString, QString> m_posted;
    LatestJob m_job;
};

} // namespace calltune
