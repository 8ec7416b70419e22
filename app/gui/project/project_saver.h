#pragma once

#include "app/gui/document/context.h"

#include <QFutureWatcher>

namespace calltune {

/// Saves the document, one save at a time. A failure is shown, and leaves the work unsaved.
class ProjectSaver : public QObject
{
    Q_OBJECT

public:
    explicit ProjectSaver(Context& context);

    /// Returns whether it was saved.
    bool saveNow(const QString& path);
    /// On a worker if the project is large, so that the user can go on. What changes meanwhile stays unsaved.
    void saveSoon(const QString& path);
    /// Waits for any save that is under way.
    void finish();

signals:
    /// With the notes of ProjectFile::save.
    void saved(const QString& path, const QStringList& notes);

private:
    struct Saving {
        Project project;
        ProjectFile file;
        QString path;
        QStringList inputFiles;
        QStringList notes;
        QString problem;
    };

    Saving begin(const QString& path);
    static Saving written(Saving saving);
    bool take(const Saving& saving);

    Context& m_context;
    QFutureWatcher<Saving> m_watcher;
    bool m_isUnderWay = false;
};

} // namespace calltune
