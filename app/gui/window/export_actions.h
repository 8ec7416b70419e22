#pragma once

#include "app/gui/document/context.h"
#include "core/exports/export.h"

class QMenu;

namespace calltune {

class Timeline;

/// Exports the scores, and the timeline as a picture.
class ExportActions : public QObject
{
    Q_OBJECT

public:
    ExportActions(Context& context, Timeline& timeline, QWidget* window);

    void fillMenu(QMenu& menu);
    /// What only the sound task has a use for.
    QObjectList soundParts() const;
    QAction* exportScoresAction() const { return m_exportScores; }
    /// Opens the dialog of the scores, with a format that lists detections.
    void askForDetections();

    /// A PDF if the name says so, and otherwise a PNG at twice the screen's size. Throws Error.
    void exportView(const QString& path) const;

private:
    void followProject();
    void askForScores();
    void askForView();

    Context& m_context;
    Timeline& m_timeline;
    QWidget* m_window;
    QAction* m_exportScores;
    QAction* m_exportView;
    ExportRequest m_lastRequest;
    QStringList m_identity; ///< Tells one project from the next: its first input and its file.
};

} // namespace calltune
