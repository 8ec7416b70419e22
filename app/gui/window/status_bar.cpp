#include "app/gui/window/status_bar.h"

#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace calltune {

StatusBar::StatusBar(Activity& activity, QWidget* parent) : QStatusBar(parent)
{
    setSizeGripEnabled(false);
    QLabel* readOut = plainLabel();
    readOut->setObjectName("readOut");
    readOut->setWordWrap(false);
    readOut->setIndent(6);
    readOut->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    addWidget(readOut, 1);
    connect(&activity, &Activity::statusShown, readOut, &QLabel::setText);

    auto* progress = new QWidget;
    QLabel* title = plainLabel();
    title->setWordWrap(false);
    auto* bar = new QProgressBar;
    bar->setAccessibleName(tr("Progress"));
    bar->setTextVisible(false);
    bar->setFixedSize(140, 8);
    QToolButton* cancel =
        actionButton(makeAction(this, "cancelWork", tr("Cancel"), tr("Stops the work, and changes nothing"),
                                Qt::Key_Escape, [&activity] { activity.cancel(); }));
    cancel->setProperty("flat", true);
    auto* layout = new QHBoxLayout(progress);
    layout->setContentsMargins(0, 0, 6, 0);
    layout->addWidget(title);
    layout->addWidget(bar);
    layout->addWidget(cancel);
    addPermanentWidget(progress);
    setMinimumHeight(sizeHint().height());
    progress->hide();

    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    delay->setInterval(200);
    connect(delay, &QTimer::timeout, progress, &QWidget::show);
    connect(&activity, &Activity::progressed, this, [=, &activity](const QString& text, double fraction) {
        title->setText(text);
        bar->setValue(int(fraction * 100));
        cancel->setVisible(activity.canCancel());
        if (progress->isHidden() && !delay->isActive())
            delay->start();
    });
    connect(&activity, &Activity::finished, this, [=] {
        delay->stop();
        progress->hide();
    });
}

} // namespace calltune
