#include "widgets/common/start_page.h"

#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace calltune {

StartPage::StartPage(const QList<QAction*>& actions, QWidget* parent) : QWidget(parent), m_recent(new QVBoxLayout)
{
    auto* icon = new QLabel;
    icon->setPixmap(QIcon(":/calltune.svg").pixmap(72));
    QLabel* title = plainLabel(tr("Drop scores, labels and recordings here"));
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.9);
    title->setFont(large);
    QLabel* hint = plainLabel(tr("Files or whole folders, as they are: competition tables, BirdNET output, Raven and "
                                 "Audacity labels, NumPy matrices, audio.\n"
                                 "Scores alone, or audio alone, will do."),
                              true);

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QAction* action : actions) {
        QToolButton* button = actionButton(action, action == actions.front());
        button->setMinimumSize(130, 36);
        buttons->addWidget(button);
    }
    buttons->addStretch();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(48, 48, 48, 48);
    layout->setSpacing(14);
    layout->addStretch(2);
    for (QLabel* label : {icon, title, hint}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addSpacing(8);
    layout->addLayout(buttons);
    layout->addSpacing(8);
    m_recent->setSpacing(2);
    layout->addLayout(m_recent);
    layout->addStretch(3);
}

void StartPage::setRecentProjects(const QStringList& paths)
{
    while (const std::unique_ptr<QLayoutItem> item{m_recent->takeAt(0)})
        item->widget()->deleteLater();
    if (!paths.isEmpty())
        m_recent->addWidget(new QLabel(tr("Recent projects")), 0, Qt::AlignCenter);
    for (const QString& path : paths) {
        auto* button = new QToolButton;
        button->setText(menuText(QFileInfo(path).completeBaseName()));
        button->setProperty("flat", true);
        describe(button, button->text(), path);
        connect(button, &QToolButton::clicked, this, [this, path] { emit projectChosen(path); });
        m_recent->addWidget(button, 0, Qt::AlignCenter);
    }
}

void StartPage::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(Theme::current().line, 2, Qt::DashLine));
    painter.setBrush(Theme::current().panel);
    painter.drawRoundedRect(rect().adjusted(24, 24, -24, -24), 12, 12);
}

} // namespace calltune
