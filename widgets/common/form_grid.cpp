#include "widgets/common/form_grid.h"

#include <QLabel>

namespace calltune {

FormGrid::FormGrid(Titles titles, QWidget* parent) : QGridLayout(parent), m_place(titles)
{
    setAlignment(Qt::AlignTop);
    setColumnStretch(int(titles == Titles::Beside), 1);
}

void FormGrid::addRow(const QString& title, QWidget* field)
{
    const bool isBeside = m_place == Titles::Beside;
    const int row = rowCount();
    if (!title.isEmpty()) {
        auto* label = new QLabel(title);
        label->setBuddy(field);
        addWidget(label, row, 0);
        m_titles.insert(field, label);
    }
    addWidget(field, isBeside ? row : row + 1, int(isBeside));
}

void FormGrid::setRowVisible(QWidget* field, bool visible)
{
    field->setVisible(visible);
    if (QWidget* title = m_titles.value(field))
        title->setVisible(visible);
}

} // namespace calltune
