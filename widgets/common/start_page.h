#pragma once

#include <QWidget>

class QVBoxLayout;

namespace calltune {

/// What an empty window shows: a place to drop files, the ways to open some, and recent projects.
class StartPage : public QWidget
{
    Q_OBJECT

public:
    /// The first action is the main one.
    explicit StartPage(const QList<QAction*>& actions, QWidget* parent = nullptr);

    void setRecentProjects(const QStringList& paths);

signals:
    void projectChosen(const QString& path);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QVBoxLayout* m_recent;
};

} // namespace calltune
