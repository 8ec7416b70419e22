#pragma once

#include <QWidget>

namespace calltune {

/// A dock's title bar that takes little room: its title, or with none only a handle to drag it by.
class DockGrip : public QWidget
{
    Q_OBJECT

public:
    explicit DockGrip(QString title, QWidget* parent = nullptr);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_title;
};

} // namespace calltune
