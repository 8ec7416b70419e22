#include "app/gui/dialogs/read_options_form.h"

#include "app/gui/dialogs/column_dialog.h"
#include "app/gui/dialogs/file_choosers.h"
#include "core/base/folders.h"
#include "core/formats/audacity_reader.h"
#include "core/formats/recognition.h"
#include "core/formats/sheet_reader.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace calltune {

ReadOptionsForm::ReadOptionsForm(QWidget* parent)
    : QWidget(parent),
      m_columns(new QPushButton(tr("Choose…"))),
      m_scale(new QComboBox),
      m_hop(secondsBox("hop", tr("Hop"), tr("The time from one window to the next, for tables that only number them"),
                       &ReadOptions::hopSeconds)),
      m_window(secondsBox("window", tr("Window"), tr("The length of a window, if it is not the hop"),
                          &ReadOptions::windowSeconds)),
      m_classes(fileButton(tr("Class names"), tr("A file with one name a line, for a matrix whose columns have none"),
                           &ReadOptions::classesFile)),
      m_rows(fileButton(tr("Row ids"), tr("A file with one id a line, for a matrix whose rows have none"),
                        &ReadOptions::rowsFile)),
      m_encoding(new QComboBox)
{
    describe(m_columns, tr("Columns"), tr("Shows the first rows, and lets you say what each column holds"));
    m_columns->setAutoDefault(false);
    connect(m_columns, &QPushButton::clicked, this, [this] { chooseColumns(); });

    describe(m_scale, tr("Scale"), tr("Unless you say otherwise, a negative score means logits"));
    m_scale->setObjectName("scale");
    m_scale->addItems({tr("Automatic"), tr("Probabilities"), tr("Logits")});
    connect(m_scale, &QComboBox::activated, this, [this](int index) {
        m_input.options.scale = index == 0 ? std::nullopt : std::optional(Scale(index - 1));
        emit edited(m_input.options);
    });

    describe(m_encoding, tr("Encoding"), tr("For text that is neither UTF-8 nor marked as UTF-16"));
    m_encoding->addItems({"Unicode", "windows-1252", "windows-1250", "windows-1251", "macintosh", "Shift_JIS",
                          "GB18030", "Big5", "EUC-KR", "UTF-16LE"});
    connect(m_encoding, &QComboBox::activated, this, [this](int index) {
        m_input.options.encoding = index == 0 ? QString() : m_encoding->currentText();
        emit edited(m_input.options);
    });

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    int column = 0;
    for (QWidget* editor :
         std::initializer_list<QWidget*>{m_columns, m_scale, m_hop, m_window, m_classes, m_rows, m_encoding}) {
        grid->addWidget(plainLabel(editor->accessibleName(), true), 0, column);
        grid->addWidget(editor, 1, column++);
    }
}

QDoubleSpinBox* ReadOptionsForm::secondsBox(const char* name, const QString& title, const QString& tip,
                                            std::optional<double> ReadOptions::* member)
{
    auto* box = new QDoubleSpinBox;
    describe(box, title, tip);
    box->setObjectName(name);
    box->setDecimals(4);
    box->setMaximum(3600);
    box->setSuffix(" s");
    box->setSpecialValueText(tr("Not set"));
    box->setKeyboardTracking(false);
    connect(box, &QDoubleSpinBox::valueChanged, this, [this, member](double seconds) {
        m_input.options.*member = seconds > 0 ? std::optional(seconds) : std::nullopt;
        emit edited(m_input.options);
    });
    return box;
}

QPushButton* ReadOptionsForm::fileButton(const QString& title, const QString& tip, QString ReadOptions::* member)
{
    auto* button = new QPushButton;
    describe(button, title, tip);
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [this, title, member] {
        QString& path = m_input.options.*member;
        path = path.isEmpty() ? chooseFile(this, title) : QString();
        emit edited(m_input.options);
    });
    return button;
}

void ReadOptionsForm::setTask(const TaskType& task)
{
    m_task = &task;
    auto* grid = static_cast<QGridLayout*>(layout());
    for (int column = 0; column < grid->columnCount(); ++column) {
        const QWidget* editor = grid->itemAtPosition(1, column)->widget();
        for (const int row : {0, 1})
            grid->itemAtPosition(row, column)
                ->widget()
                ->setVisible(task.isSound() || editor == m_columns || editor == m_scale || editor == m_encoding);
    }
}

void ReadOptionsForm::setInput(const Input& input)
{
    m_input = input;
    const ReadOptions& options = input.options;
    const bool isTable = input.isScores() || input.kind == Input::Kind::Labels || input.kind == Input::Kind::Absences ||
                         input.kind == Input::Kind::Details;
    for (const auto& [box, seconds] : {std::pair(m_hop, options.hopSeconds), {m_window, options.windowSeconds}}) {
        const QSignalBlocker blocker(box);
        if (box->value() != seconds.value_or(0))
            box->setValue(seconds.value_or(0));
        box->setEnabled(isTable);
    }
    for (const auto& [button, path] : {std::pair(m_classes, options.classesFile), {m_rows, options.rowsFile}}) {
        button->setText(path.isEmpty() ? tr("Choose…") : menuText(QFileInfo(path).fileName().left(14)) + "  ×");
        button->setEnabled(input.isScores());
    }
    m_columns->setEnabled(isTable);
    m_scale->setCurrentIndex(options.scale ? int(*options.scale) + 1 : 0);
    m_scale->setEnabled(input.isScores());
    if (!options.encoding.isEmpty() && m_encoding->findText(options.encoding) < 0)
        m_encoding->addItem(options.encoding);
    m_encoding->setCurrentIndex(std::max(0, m_encoding->findText(options.encoding)));
    m_encoding->setEnabled(isTable || input.kind == Input::Kind::Names);
}

void ReadOptionsForm::chooseColumns(bool onlyIfNeeded)
{
    if (!m_columns->isEnabled())
        return;
    try {
        const QString path = filesAt(m_input.paths.front(), isTableFileName).value(0);
        const Purpose purpose = m_input.isScores() ? Purpose::Scores : Purpose::Labels;
        Preview preview = previewOf(path, m_input.options);
        if (onlyIfNeeded && (isAudacityTrack(preview) ||
                             recogniseFor(*m_task, path, preview, purpose, m_input.options).layout != nullptr))
            return;
        auto* dialog = new ColumnDialog(path, std::move(preview), purpose, m_input.options, *m_task, this);
        connect(dialog, &QDialog::accepted, this, [this, dialog] {
            m_input.options.columns = dialog->columns();
            emit edited(m_input.options);
        });
        dialog->open();
    } catch (const Error& error) {
        if (!onlyIfNeeded)
            emit failed(error.message());
    }
}

} // namespace calltune
