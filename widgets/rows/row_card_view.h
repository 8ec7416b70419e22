#pragma once

#include "core/tasks/rows/row_views.h"

#include <QTextEdit>

namespace calltune {

/// Shows a RowCard, whose text can be selected and is never taken for markup. Kept words are bold on a tint, dropped
/// ones plain on another, and the truth is underlined. Striking through would make Devanagari unreadable.
class RowCardView : public QTextEdit
{
    Q_OBJECT

public:
    explicit RowCardView(QWidget* parent = nullptr);

    /// Under the same title it stays scrolled as it is.
    void setCard(const QString& title, RowCard card);

protected:
    void changeEvent(QEvent* event) override;

private:
    void fill();

    QString m_title;
    RowCard m_card;
};

} // namespace calltune
