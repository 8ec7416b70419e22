#pragma once

#include "app/gui/rows/row_list_model.h"
#include "app/gui/rows/scene_job.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QMenu;
class QToolButton;
class QTableView;

namespace calltune {

class RowCardView;

/// The centre of a row task: its rows, the worst first, beside the chosen one in full.
class RowsPanel : public QWidget
{
    Q_OBJECT

public:
    explicit RowsPanel(Context& context, QWidget* parent = nullptr);

    /// Lists only these rows of the tuning set, under a title that says which they are.
    void showOnly(const QString& title, const std::vector<int>& rows);
    void fillMenu(QMenu& menu);

private:
    void showAll();
    void start(LatestJob& job);
    void showListing(std::optional<RowListing> listing);
    void fitColumns();
    void showCard();

    Context& m_context;
    RowListModel m_model;
    QLineEdit* m_search;
    QLabel* m_count;
    QAction* m_showAll;
    QToolButton* m_showAllButton;
    QTableView* m_list;
    RowCardView* m_card;
    std::optional<std::vector<int>> m_only;
    /// The row that the user chose, which stays chosen as the order changes. Empty: the first.
    QString m_chosenId;
    bool m_isFilling = false;
    SceneJob m_job;
};

} // namespace calltune
