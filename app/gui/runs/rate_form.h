#pragma once

#include "app/gui/document/context.h"

#include <QWidget>

class QCheckBox;
class QLineEdit;

namespace calltune {

/// Edits what time is worth, and chooses the score that is set against it.
class RateForm : public QWidget
{
    Q_OBJECT

public:
    explicit RateForm(Context& context, QWidget* parent = nullptr);

    bool isByLeaderboard() const;

signals:
    void sourceChanged();

private:
    QLineEdit* makeField(const char* name, const QString& title, double RunBook::* member);

    Context& m_context;
    QCheckBox* m_byLeaderboard;
};

} // namespace calltune
