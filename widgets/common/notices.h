#pragma once

#include "widgets/common/banner.h"

#include <QHash>

namespace calltune {

/// One banner a topic, for what stays true while other messages come and go.
class Notices : public QWidget
{
    Q_OBJECT

public:
    explicit Notices(QWidget* parent = nullptr);

    /// A message with no text takes the topic's away. The banner's object name is the topic.
    void showNotice(const QString& topic, const Message& message);

protected:
    bool eventFilter(QObject* banner, QEvent* event) override;

private:
    QHash<QString, Banner*> m_banners;
};

} // namespace calltune
