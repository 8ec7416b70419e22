#pragma once

#include <QWidget>

#include <functional>

class QLabel;
class QToolButton;

namespace calltune {

struct Message {
    enum class Tone { Information, Problem };

    Tone tone = Tone::Information;
    QString text;
    /// A button that may stand beside the text.
    QString remedyTitle;
    std::function<void()> remedy;
};

/// A strip that shows one message until it is closed or replaced, and holds nothing up.
class Banner : public QWidget
{
    Q_OBJECT

public:
    explicit Banner(QWidget* parent = nullptr);

    /// A message with no text hides the strip.
    void showMessage(const Message& message);
    const Message& message() const { return m_message; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Message m_message;
    QLabel* m_label;
    QToolButton* m_remedy;
};

} // namespace calltune
