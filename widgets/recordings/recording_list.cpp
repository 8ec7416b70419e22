#include "widgets/recordings/recording_list.h"

#include "widgets/theme/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace calltune {
namespace {

class RecordingDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& theme = Theme::current();
        painter->save();
        painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? theme.selection : theme.panel);
        QRect room = option.rect.adjusted(8, 3, -4, -3);
        painter->setPen(theme.text);
        const bool fits = option.fontMetrics.horizontalAdvance(index.data().toString()) <= room.width();
        const QString name = index.data(fits ? int(Qt::DisplayRole) : RecordingList::ShortNameRole).toString();
        painter->drawText(room, Qt::AlignTop, option.fontMetrics.elidedText(name, Qt::ElideMiddle, room.width()));

        if (index.data(RecordingList::HasAudioRole).toBool()) {
            for (const int height : {4, 10, 6, 8}) {
                painter->fillRect(room.right() - 2, room.bottom() - 6 - height / 2, 2, height, theme.speciesColour(0));
                room.setRight(room.right() - 3);
            }
        }
        QFont small = option.font;
        small.setPointSizeF(small.pointSizeF() * 0.88);
        painter->setFont(small);
        painter->setPen(theme.faintText);
        painter->drawText(room, Qt::AlignBottom,
                          painter->fontMetrics().elidedText(index.data(RecordingList::DetailRole).toString(),
                                                            Qt::ElideRight, room.width() - 3));
        painter->restore();
    }
};

} // namespace

RecordingList::RecordingList(QWidget* parent) : QTableView(parent)
{
    setAccessibleName(tr("Recordings"));
    setProperty("flat", true);
    setItemDelegate(new RecordingDelegate(this));
    setShowGrid(false);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    horizontalHeader()->hide();
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 8);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

} // namespace calltune
