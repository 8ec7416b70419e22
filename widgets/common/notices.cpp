#include "widgets/common/notices.h"

#include <QBoxLayout>
#include <QEvent>

namespace calltune {

Notices::Notices(QWidget* parent) : QWidget(parent)
{
    (new QVBoxLayout(this))->setContentsMargins({});
    hide();
}

void Notices::showNotice(const QString& topic, const Message& message)
{
    if (message.text.isEmpty() && !m_banners.contains(topic))
        return;
    Banner*& banner = m_banners[topic];
    if (banner == nullptr) {
        banner = new Banner(this);
        banner->setObjectName(topic);
        banner->installEventFilter(this);
        layout()->addWidget(banner);
    }
    banner->showMessage(message);
}

bool Notices::eventFilter(QObject* /*banner*/, QEvent* event)
{
    if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent)
        setHidden(std::ranges::all_of(std::as_const(m_banners), &QWidget::isHidden));
    return false;
}

} // namespace calltune
