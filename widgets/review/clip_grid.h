#pragma once

#include <QListView>

namespace calltune {

/// Small spectrograms in rows. The model gives each a QImage as its decoration, a short text, and a verdict.
class ClipGrid : public QListView
{
    Q_OBJECT

public:
    /// A Presence as an int, or no value.
    static constexpr int verdictRole = Qt::UserRole;

    explicit ClipGrid(QWidget* parent = nullptr);

    /// Makes a row of the model current, with the line after it in view too.
    void goTo(int row);

    /// The first row of the model that is in view, and how many fit from there.
    int firstInView() const;
    int countInView() const;

signals:
    void viewMoved();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    /// Letters are the keys of the review, and no search.
    void keyboardSearch(const QString& /*search*/) override {}

private:
    int m_columns = 1;
};

} // namespace calltune
