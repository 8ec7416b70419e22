#pragma once

#include <QEvent>
#include <QWidget>

namespace calltune::test {

class PaintCounter : public QObject
{
public:
    explicit PaintCounter(QWidget* widget) { widget->installEventFilter(this); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        count += int(event->type() == QEvent::Paint);
        return false;
    }

    int count = 0;
};

} // namespace calltune::test
