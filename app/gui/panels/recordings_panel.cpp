#include "app/gui/panels/recordings_panel.h"

#include "app/gui/season/place_filter_button.h"
#include "widgets/common/controls.h"
#include "widgets/recordings/recording_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace calltune {

RecordingsPanel::RecordingsPanel(Context& context, QWidget* parent)
    : QWidget(parent),
      m_context(context),
      m_model(context),
      m_list(new RecordingList),
      m_search(searchField(tr("Search"),
                           tr("Shows the recordings with this text in their name or top species (Ctrl+Shift+F)")))
{
    const QStringList orders{tr("By name"), tr("By top species"), tr("Most errors first"), tr("Most uncertain first"),
                             tr("Most changed first")};
    auto* menu = new QMenu(tr("Sort &Recordings"), this);
    m_orderButton =
        menuButton(menu, tr("Sort recordings"), tr("The order of the list. By name, those with audio come first."));
    m_orderButton->setProperty("flat", true);
    setMenuButtonText(m_orderButton, orders.front());
    fillOnOpening(menu, [=, this] {
        for (int order = 0; order < orders.size(); ++order) {
            addChoice(menu, orders[order], order == int(m_model.order()), [=, this] {
                m_model.setOrder(RecordingModel::Order(order));
                setMenuButtonText(m_orderButton, orders[order]);
            });
        }
    });

    QLabel* count = plainLabel({}, true);
    count->setWordWrap(false);
    auto* sorting = new QHBoxLayout;
    sorting->addWidget(m_orderButton);
    sorting->addStretch();
    sorting->addWidget(count);
    auto* head = new QVBoxLayout;
    head->setContentsMargins(6, 2, 6, 0);
    head->addWidget(m_search);
    head->addWidget(new PlaceFilterButton(context));
    head->addLayout(sorting);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addLayout(head);
    layout->addWidget(m_list);

    m_list->setModel(&m_model);
    connect(m_search, &QLineEdit::textChanged, &m_model, &RecordingModel::setFilter);
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        m_list->setFocus();
        m_list->setCurrentIndex(m_model.index(0));
    });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& row) {
        if (row.isValid())
            m_context.document.setView(&View::recording, m_model.recordingAt(row.row()));
    });
    connect(&m_model, &RecordingModel::modelReset, this, [this, count] {
        count->setText(QLocale(QLocale::English).toString(m_model.rowCount()));
        if (m_model.rowCount() > 0 && !m_model.contains(m_context.document.view().recording))
            m_context.document.setView(&View::recording, m_model.recordingAt(0));
        showCurrent();
    });
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.recording != m_context.document.view().recording)
            showCurrent();
    });
}

void RecordingsPanel::fillMenu(QMenu& menu)
{
    menu.addAction(makeAction(this, "nextRecording", tr("&Next Recording"), tr("Shows the next recording of the list"),
                              tr("Ctrl+Down"), [this] { step(1); }));
    menu.addAction(makeAction(this, "previousRecording", tr("&Previous Recording"), tr("Shows the one before"),
                              tr("Ctrl+Up"), [this] { step(-1); }));
    menu.addAction(makeAction(this, "findRecording", tr("&Find Recording"), tr("Goes to the search above the list"),
                              tr("Ctrl+Shift+F"), [this] {
                                  m_search->setFocus();
                                  m_search->selectAll();
                              }));
    menu.addAction(findChild<PlaceFilterButton*>()->openAction());
    menu.addMenu(m_orderButton->menu());
}

void RecordingsPanel::showCurrent()
{
    const QString& recording = m_context.document.view().recording;
    if (m_model.recordingAt(m_list->currentIndex().row()) != recording)
        m_list->setCurrentIndex(m_model.indexOf(recording));
}

void RecordingsPanel::step(int rows)
{
    if (const QModelIndex next = m_model.index(m_list->currentIndex().row() + rows); next.isValid())
        m_list->setCurrentIndex(next);
}

} // namespace calltune
