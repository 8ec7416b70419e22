#include "widgets/rows/row_card_view.h"

#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QEvent>
#include <QScrollBar>
#include <QTextTable>

namespace calltune {
namespace {

/// `number` counts the marks of one text, and gives each named one a colour of its own.
QTextCharFormat formatOfMark(MarkedText::Kind kind, int number)
{
    const Theme& theme = Theme::current();
    QTextCharFormat format;
    if (kind == MarkedText::Kind::True) {
        format.setFontUnderline(true);
        format.setForeground(theme.gain);
        return format;
    }
    const bool isDropped = kind == MarkedText::Kind::Dropped;
    const QColor colour = isDropped ? theme.loss : theme.speciesColour(kind == MarkedText::Kind::Named ? number : 0);
    format.setBackground(withOpacity(colour, isDropped ? 0.22 : 0.3));
    format.setFontWeight(isDropped ? QFont::Normal : QFont::Bold);
    return format;
}

/// A long passage from a little before its first mark to a little after its last, within limits.
MarkedText excerptOf(MarkedText whole)
{
    constexpr int margin = 300;
    constexpr int longest = 20'000;
    if (whole.text.size() <= 4 * margin)
        return whole;
    int begin = whole.marks.isEmpty() ? 0 : std::ranges::min(whole.marks, {}, &MarkedText::Mark::begin).begin;
    int end = whole.marks.isEmpty() ? longest : std::ranges::max(whole.marks, {}, &MarkedText::Mark::end).end;
    begin = begin > margin ? int(whole.text.lastIndexOf(' ', begin - margin)) + 1 : 0;
    end = std::min(int(whole.text.indexOf(' ', end + margin)), int(whole.text.size()));
    const bool isCut = end >= 0;
    const QString lead = begin > 0 ? "… " : "";
    whole.text = lead + whole.text.mid(begin, isCut ? end - begin : -1) + (isCut ? " …" : "");
    for (MarkedText::Mark& mark : whole.marks)
        mark = {mark.kind, mark.begin - begin + int(lead.size()), mark.end - begin + int(lead.size()), mark.name};
    return whole;
}

void insertMarked(QTextCursor& cursor, MarkedText marked, const QTextCharFormat& plain)
{
    const int start = cursor.position();
    // One character for one, so that the marks stay where they are.
    cursor.insertText(marked.text.replace('\r', ' ').replace('\n', QChar::LineSeparator), plain);
    for (int number = 0; number < marked.marks.size(); ++number) {
        const MarkedText::Mark& mark = marked.marks.at(number);
        QTextCursor part = cursor;
        part.setPosition(start + mark.begin);
        part.setPosition(start + mark.end, QTextCursor::KeepAnchor);
        part.mergeCharFormat(formatOfMark(mark.kind, number));
    }
    // From the last to the first, since each name moves what follows it.
    std::ranges::sort(marked.marks, std::greater(), &MarkedText::Mark::end);
    QTextCharFormat raised = plain;
    raised.setVerticalAlignment(QTextCharFormat::AlignSuperScript);
    raised.setFontWeight(QFont::Bold);
    for (const MarkedText::Mark& mark : std::as_const(marked.marks)) {
        if (mark.name.isEmpty())
            continue;
        QTextCursor end = cursor;
        end.setPosition(start + mark.end);
        end.insertText(QChar::Nbsp + mark.name, raised);
    }
}

} // namespace

RowCardView::RowCardView(QWidget* parent) : QTextEdit(parent)
{
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setWordWrapMode(QTextOption::WordWrap);
    setFrameShape(QFrame::NoFrame);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    document()->setDocumentMargin(10);
    describe(this, tr("The chosen row"), tr("Each run's prediction, the result, the truth and any text"));
}

void RowCardView::setCard(const QString& title, RowCard card)
{
    const int scrolled = std::exchange(m_title, title) == title ? verticalScrollBar()->value() : 0;
    m_card = std::move(card);
    fill();
    verticalScrollBar()->setValue(scrolled);
}

void RowCardView::changeEvent(QEvent* event)
{
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        fill();
}

void RowCardView::fill()
{
    const Theme& theme = Theme::current();
    QTextCharFormat faint;
    faint.setForeground(theme.faintText);
    QTextCharFormat prose;
    prose.setFontPointSize(1.12 * font().pointSizeF());
    QTextCharFormat heading = prose;
    heading.setFontWeight(QFont::Bold);

    document()->clear();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    cursor.insertText(m_title, heading);
    if (!m_card.table.isEmpty()) {
        QTextTableFormat shape;
        shape.setBorder(0);
        shape.setCellSpacing(0);
        shape.setTopMargin(4);
        shape.setBottomMargin(8);
        QTextTableCellFormat padding;
        padding.setPadding(2);
        padding.setLeftPadding(0);
        padding.setRightPadding(10);
        padding.setVerticalAlignment(QTextCharFormat::AlignMiddle);
        QTextTable* table = cursor.insertTable(int(m_card.table.size()), int(m_card.table.front().size()), shape);
        for (int line = 0; line < table->rows(); ++line) {
            for (int column = 0; column < table->columns(); ++column) {
                QTextTableCell cell = table->cellAt(line, column);
                cell.setFormat(padding);
                QTextCursor inside = cell.firstCursorPosition();
                insertMarked(inside, m_card.table[line].value(column),
                             line == 0 || column == 0 ? faint : QTextCharFormat());
            }
        }
        cursor.movePosition(QTextCursor::End);
    }
    QTextBlockFormat spaced;
    spaced.setTopMargin(8);
    const auto startParagraph = [&] {
        if (cursor.atBlockStart())
            cursor.setBlockFormat(spaced);
        else
            cursor.insertBlock(spaced);
    };
    if (!m_card.legend.isEmpty()) {
        startParagraph();
        cursor.insertText(tr("Words:"), faint);
    }
    for (const MarkedText& entry : std::as_const(m_card.legend)) {
        cursor.insertText("   ", faint);
        insertMarked(cursor, entry, QTextCharFormat());
    }
    for (const auto& [title, passage] : std::as_const(m_card.passages)) {
        startParagraph();
        cursor.insertText(title, faint);
        cursor.insertBlock(QTextBlockFormat());
        insertMarked(cursor, excerptOf(passage), prose);
    }
    cursor.endEditBlock();
    moveCursor(QTextCursor::Start);
}

} // namespace calltune
