#pragma once

#include "app/gui/document/activity.h"

#include <QStatusBar>

namespace calltune {

/// The read-out on the left, and on the right the progress of work that takes long enough to notice.
class StatusBar : public QStatusBar
{
    Q_OBJECT

public:
    explicit StatusBar(Activity& activity, QWidget* parent = nullptr);
};

} // namespace calltune
