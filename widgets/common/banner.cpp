#include "widgets/common/banner.h"

#include "widgets/common/controls.h"
#include "widgets/common/window_terms.h"
#include "widgets/theme/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace calltune {

Banner::Banner(QWidget* parent) : QWidget(parent), m_label(plainLabel()), m_remedy(new QToolButton)
{
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_label->setWordWrap(true);
    auto* close =
        actionButton(makeAction(this, "closeMessage", "×", tr("Close this message"), {}, [this] { showMessage({}); }));
    close->setProperty("flat", true);
    close->setAccessibleName(tr("Close this message"));
    connect(m_remedy, &QToolButton::clicked, this, [this] {
        const std::function<void()> remedy = m_message.remedy;
        showMessage({});
        remedy();
    });

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 4, 6, 4);
    layout->addWidget(m_label, 1);
    layout->addWidget(m_remedy);
    layout->addWidget(close);
    hide();
}

void Banner::showMessage(const Message& message)
{
    m_message = message;
    m_label->setText(inWindowTerms(message.text));
    m_remedy->setText(message.remedyTitle);
    describe(m_remedy, message.remedyTitle, message.remedyTitle);
    m_remedy->setVisible(bool(message.remedy));
    setVisible(!message.text.isEmpty());
    update();
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = Theme::current();
    const QColor colour = m_message.tone == Message::Tone::Problem ? theme.loss : theme.speciesColour(0);
    QPainter painter(this);
    painter.fillRect(rect(), theme.panel);
    painter.fillRect(rect(), withOpacity(colour, 0.14));
    painter.fillRect(0, 0, 3, height(), colour);
}

} // namespace calltune
