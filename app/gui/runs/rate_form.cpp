#include "app/gui/runs/rate_form.h"

#include "core/base/text.h"
#include "core/formats/values.h"
#include "widgets/common/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>

namespace calltune {

RateForm::RateForm(Context& context, QWidget* parent)
    : QWidget(parent), m_context(context), m_byLeaderboard(new QCheckBox(tr("Leaderboard")))
{
    m_byLeaderboard->setObjectName("byLeaderboard");
    describe(m_byLeaderboard, tr("Plot the leaderboard score"),
             tr("Plots the leaderboard score in place of the metric"));
    connect(m_byLeaderboard, &QCheckBox::toggled, this, &RateForm::sourceChanged);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 0, 0, 0);
    layout->addWidget(new QLabel(tr("A gain of")));
    layout->addWidget(makeField("rateScore", tr("The gain that the time is worth"), &RunBook::rateScore));
    layout->addWidget(new QLabel(tr("is worth")));
    layout->addWidget(makeField("rateMinutes", tr("The minutes that the gain is worth"), &RunBook::rateMinutes));
    layout->addWidget(new QLabel(tr("minutes")));
    layout->addStretch();
    layout->addWidget(m_byLeaderboard);
}

bool RateForm::isByLeaderboard() const
{
    return m_byLeaderboard->isChecked();
}

QLineEdit* RateForm::makeField(const char* name, const QString& title, double RunBook::* member)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setFixedWidth(7 * fontMetrics().horizontalAdvance('0'));
    describe(field, title, title);
    Document& document = m_context.document;
    const auto showValue = [=, &document] {
        if (const QString text = QString::number(document.work().runs.*member); text != field->text())
            field->setText(text);
    };
    connect(&document, &Document::workChanged, field, showValue);
    connect(&document, &Document::workspaceChanged, field, showValue);
    connect(field, &QLineEdit::editingFinished, this, [=, this, &document] {
        if (!field->isModified())
            return;
        field->setModified(false);
        Work work = document.work();
        work.runs.*member = parseNumber(field->text().trimmed().toStdString()).value_or(0);
        if (std::isnormal(work.runs.*member) && work.runs.*member > 0)
            document.edit(tr("Set the Rate"), work);
        else
            m_context.activity.complain(tr("%1 is no rate. Type a number above 0.").arg(quoted(field->text())));
        showValue();
    });
    showValue();
    return field;
}

} // namespace calltune
