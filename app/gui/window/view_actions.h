#pragma once

#include "app/gui/document/context.h"

class QMenu;
class QToolButton;

namespace calltune {

/// Chooses the set, the run, the kind of species name and the theme.
class ViewActions : public QObject
{
    Q_OBJECT

public:
    ViewActions(Context& context, QWidget* window);

    void fillMenu(QMenu& menu);
    QList<QWidget*> makeToolButtons();
    /// What only the sound task has a use for.
    QObjectList soundParts() const;

private:
    const std::vector<Run>& runs() const;
    QString runTitle(std::optional<int> run) const;
    void switchSet();
    void nextRun();

    Document& m_document;
    QMenu* m_sets;
    QMenu* m_runs;
    QMenu* m_names;
};

/// Applies the theme that the user chose last.
void restoreTheme();

} // namespace calltune
