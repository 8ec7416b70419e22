#pragma once

#include <QGridLayout>

namespace calltune {

/// A form whose rows can be hidden. QFormLayout in Qt 6.4 writes past the end of an array once rows are hidden beside
/// text that wraps.
class FormGrid : public QGridLayout
{
public:
    enum class Titles { Beside, Above };

    explicit FormGrid(Titles titles, QWidget* parent = nullptr);

    /// The title may be empty.
    void addRow(const QString& title, QWidget* field);
    void setRowVisible(QWidget* field, bool visible);

private:
    Titles m_place;
    QHash<const QWidget*, QWidget*> m_titles;
};

} // namespace calltune
