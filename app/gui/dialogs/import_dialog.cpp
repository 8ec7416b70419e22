#include "app/gui/dialogs/import_dialog.h"

#include "app/gui/dialogs/class_pairing_dialog.h"
#include "app/gui/dialogs/file_choosers.h"
#include "app/gui/dialogs/read_options_form.h"
#include "core/project/file_guess.h"
#include "core/project/load_workspace.h"
#include "core/project/proposal.h"
#include "core/recipe/task_type.h"
#include "core/tasks/rows/row_workspace.h"
#include "widgets/common/controls.h"
#include "widgets/common/window_terms.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QHeaderView>
#include <QLabel>
#include <QListView>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTableWidget>

namespace calltune {
namespace {

enum InputColumn { FilesColumn, KindColumn, FindingColumn };

bool isUsed(const Input& input)
{
    return input.kind != Input::Kind::Skipped;
}

} // namespace

ImportDialog::ImportDialog(const Inputs& current, const QStringList& paths, QWidget* parent)
    : QDialog(parent),
      m_inputs(current),
      m_table(new QTableWidget(0, 3)),
      m_form(new ReadOptionsForm),
      m_task(new QComboBox),
      m_taskRemark(plainLabel({}, true)),
      m_sharedIds(new QCheckBox(tr("Score only the &shared ids"))),
      m_labelOptions(new QWidget),
      m_unlisted(new QComboBox),
      m_pairButton(new QPushButton(tr("&Pair Names…"))),
      m_findings(new QPlainTextEdit),
      m_progress(new QProgressBar),
      m_startsNew(new QCheckBox(tr("Start a &new project with only the new files")))
{
    setWindowTitle(tr("Inputs"));
    setAttribute(Qt::WA_DeleteOnClose);
    setAcceptDrops(true);
    layOut();
    m_startsNew->setVisible(!current.list.isEmpty() && !paths.isEmpty());

    connect(m_startsNew, &QCheckBox::toggled, this,
            [=, this](bool startsNew) { add(startsNew ? Inputs() : current, paths); });
    connect(m_table, &QTableWidget::currentCellChanged, this, &ImportDialog::showCurrentInput);
    connect(m_form, &ReadOptionsForm::edited, this, [this](const ReadOptions& options) {
        correct([&](Inputs& inputs) { inputs.list[m_table->currentRow()].options = options; });
    });
    connect(m_form, &ReadOptionsForm::failed, this,
            [this](const QString& message) { m_findings->setPlainText(inWindowTerms(message)); });
    connect(m_unlisted, &QComboBox::activated, this, [this](int index) {
        correct([&](Inputs& inputs) { inputs.partialLabels = index == 0 ? std::nullopt : std::optional(index == 2); });
    });
    connect(m_task, &QComboBox::activated, this, [this](int index) { sortAnew({.task = taskTypes()[index]}); });
    connect(m_sharedIds, &QCheckBox::clicked, this, [this](bool on) {
        sortAnew({.partialLabels = on ? std::optional(true) : std::nullopt, .task = m_inputs.task});
    });
    connect(m_pairButton, &QPushButton::clicked, this, &ImportDialog::pairClasses);
    connect(&m_job, &LatestJob::runningChanged, this, &ImportDialog::showBusy);
    connect(&m_job, &LatestJob::failed, this, [this](const QString& message) { showInputs({.problem = message}); });
    connect(&m_job, &LatestJob::progressed, this, [this](const QString& activity, double fraction) {
        m_progress->setFormat(activity);
        m_progress->setValue(int(fraction * 100));
    });
    connect(this, &QDialog::rejected, &m_job, &LatestJob::cancel);
    showInputs({});
    add(current, paths);
}

void ImportDialog::layOut()
{
    m_table->setAccessibleName(tr("Inputs"));
    m_table->setHorizontalHeaderLabels({tr("Files"), tr("Taken for"), tr("Found")});
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->horizontalHeader()->setStretchLastSection(true);
    m_table->setColumnWidth(FilesColumn, 30 * fontMetrics().horizontalAdvance('0'));
    m_table->setColumnWidth(KindColumn, 22 * fontMetrics().horizontalAdvance('0'));
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 8);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setTabKeyNavigation(false);
    m_table->setShowGrid(false);
    m_table->setProperty("flat", true);
    m_findings->setReadOnly(true);
    m_findings->setFrameShape(QFrame::NoFrame);
    m_findings->setTabChangesFocus(true);
    m_findings->setAccessibleName(tr("What paired, and what did not"));
    m_unlisted->addItems({tr("As each layout implies"), tr("Absent"), tr("Unknown")});
    describe(m_unlisted, tr("Unlisted species"),
             tr("Absent suits labels that list every call. Unknown suits spot checks and verdicts."));
    m_pairButton->setObjectName("pairNames");
    describe(m_pairButton, tr("Pair names"), tr("Says which scored species an unpaired labelled one is"));
    m_startsNew->setObjectName("startsNew");
    describe(m_startsNew, tr("Start a new project"), tr("Otherwise the new files join the open project"));

    m_task->setObjectName("task");
    describe(m_task, tr("Task"),
             tr("The kind of experiment, as the files suggest it. Another choice sorts them anew."));
    for (const TaskType* type : taskTypes())
        m_task->addItem(type->title);
    m_sharedIds->setObjectName("sharedIds");
    describe(m_sharedIds, tr("Score only the shared ids"),
             tr("Otherwise an id that the predictions or the truth lack is an error"));

    auto* task = new QHBoxLayout;
    task->addWidget(new QLabel(tr("Task")));
    task->addWidget(m_task);
    task->addWidget(m_taskRemark, 1);
    auto* unlisted = new QHBoxLayout(m_labelOptions);
    unlisted->setContentsMargins({});
    unlisted->addWidget(new QLabel(tr("A species that the labels do not list is")));
    unlisted->addWidget(m_unlisted);
    unlisted->addWidget(m_pairButton);
    auto* labels = new QHBoxLayout;
    labels->addWidget(m_labelOptions);
    labels->addWidget(m_sharedIds);
    labels->addStretch();
    labels->addWidget(m_startsNew);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_openButton = buttons->addButton(tr("Open"), QDialogButtonBox::AcceptRole);
    m_openButton->setDefault(true);
    QPushButton* addFiles = buttons->addButton(tr("Add &Files…"), QDialogButtonBox::ResetRole);
    QPushButton* addFolder = buttons->addButton(tr("Add Fol&der…"), QDialogButtonBox::ResetRole);
    for (QPushButton* button : {addFiles, addFolder, m_pairButton, buttons->button(QDialogButtonBox::Cancel)})
        button->setAutoDefault(false);
    connect(addFiles, &QPushButton::clicked, this, [this] { add(m_inputs, chooseFiles(this, tr("Add Files"))); });
    connect(addFolder, &QPushButton::clicked, this, [this] { add(m_inputs, chooseFolder(this, tr("Add Folder"))); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addLayout(task);
    layout->addWidget(m_table, 5);
    layout->addWidget(m_form);
    layout->addLayout(labels);
    layout->addWidget(m_findings, 2);
    layout->addWidget(m_progress);
    layout->addWidget(buttons);
    resize(980, 640);
}

bool ImportDialog::startsNewProject() const
{
    return m_startsNew->isChecked();
}

void ImportDialog::add(const Inputs& inputs, const QStringList& paths)
{
    load([=](const Task& task) { return importPaths(inputs, paths, {}, task); });
}

void ImportDialog::sortAnew(Inputs settings)
{
    QStringList paths;
    for (const Input& input : std::as_const(m_inputs.list))
        paths << input.paths;
    settings.onlyFile = m_inputs.onlyFile;
    m_corrected = true;
    load([settings, paths, encoding = m_inputs.encoding()](const Task& task) {
        return importPaths(settings, paths, {.encoding = encoding}, task);
    });
}

void ImportDialog::correct(const std::function<void(Inputs&)>& change)
{
    change(m_inputs);
    m_corrected = true;
    showCurrentInput();
    load([inputs = m_inputs](const Task& task) { return loadWorkspace(inputs, task); });
}

void ImportDialog::load(std::function<Workspace(const Task&)> loader)
{
    m_workspace.reset();
    const auto work = [loader = std::move(loader)](const Task& task) -> Outcome {
        try {
            return {loader(task)};
        } catch (const UnpairedIdsError& error) {
            return {{}, error.message(), error.input, error.inputs};
        } catch (const InputError& error) {
            return {{}, error.message(), error.input};
        }
    };
    m_job.start(work, [this](Outcome outcome) {
        m_inputs = outcome.workspace ? outcome.workspace->inputs : outcome.proposal.value_or(m_inputs);
        showInputs(outcome);
        m_workspace = std::move(outcome.workspace);
        showBusy();
        if (std::exchange(m_acceptsOnceLoaded, false))
            accept();
    });
}

void ImportDialog::setKind(int row, Input::Kind kind)
{
    m_table->setCurrentCell(row, FilesColumn);
    correct([&](Inputs& inputs) {
        inputs.list[row].kind = kind;
        inputs.list[row].note.clear();
    });
    m_form->chooseColumns(true);
}

void ImportDialog::pairClasses()
{
    auto* dialog = new ClassPairingDialog(*m_workspace, this);
    connect(dialog, &ClassPairingDialog::pairingAccepted, this,
            [this](const QMap<QString, QString>& aliases, const QStringList& ignored) {
                correct([&](Inputs& inputs) {
                    inputs.classAliases = aliases;
                    inputs.ignoredClasses = ignored;
                });
            });
    dialog->open();
}

void ImportDialog::showInputs(const Outcome& outcome)
{
    const Theme& theme = Theme::current();
    const TaskType& type = m_inputs.taskType();
    m_task->setCurrentIndex(m_task->findText(type.title));
    m_taskRemark->setText(type.description);
    m_labelOptions->setVisible(type.isSound());
    m_sharedIds->setVisible(!type.isSound());
    m_sharedIds->setChecked(m_inputs.partialLabels.value_or(false));
    m_form->setTask(type);
    const int current = m_table->currentRow();
    m_table->setRowCount(int(m_inputs.list.size()));
    for (int row = 0; row < m_inputs.list.size(); ++row) {
        const Input& input = m_inputs.list[row];
        const InputReport report = outcome.workspace ? outcome.workspace->reports[row] : InputReport();
        const qsizetype fileCount = std::max(report.files.size(), input.paths.size());
        const QString finding = row == outcome.faultyInput ? outcome.problem
                                : !isUsed(input)           ? input.note
                                                           : report.layout + '\n' + report.contents;
        const QString folder = commonFolder(input.paths) + '/';
        for (const auto& [column, text] :
             {std::pair(FilesColumn, input.title() + (fileCount > 1 ? '\n' + counted(fileCount, "file") : QString())),
              {FindingColumn, inWindowTerms(finding).remove(folder)}}) {
            auto* item = new QTableWidgetItem(text);
            item->setToolTip(plainToolTip(column == FilesColumn ? someOf(input.paths, 5) : inWindowTerms(finding)));
            item->setForeground(row == outcome.faultyInput ? theme.loss : isUsed(input) ? theme.text : theme.faintText);
            m_table->setItem(row, column, item);
        }
        if (m_table->cellWidget(row, KindColumn) == nullptr) {
            auto* box = new QComboBox;
            describe(box, tr("Taken for"), tr("What these files are used as"));
            for (const InputKindInfo& kind : inputKinds())
                box->addItem(kind.title);
            connect(box, &QComboBox::activated, this, [this, row](int kind) { setKind(row, Input::Kind(kind)); });
            m_table->setCellWidget(row, KindColumn, box);
        }
        auto* kinds = static_cast<QComboBox*>(m_table->cellWidget(row, KindColumn));
        const QString sideUse = sideUseOf(input, m_inputs);
        kinds->setItemText(int(Input::Kind::Skipped),
                           sideUse.isEmpty() ? inputKinds()[int(Input::Kind::Skipped)].title : sideUse);
        kinds->setCurrentIndex(int(input.kind));
        for (const InputKindInfo& kind : inputKinds())
            static_cast<QListView*>(kinds->view())->setRowHidden(int(kind.kind), !takes(type, kind.kind));
    }
    const auto firstUsed = int(std::ranges::find_if(m_inputs.list, isUsed) - m_inputs.list.begin());
    m_table->setCurrentCell(outcome.faultyInput >= 0 ? outcome.faultyInput
                            : current >= 0 && current < m_table->rowCount()
                                ? current
                                : firstUsed % std::max(1, m_table->rowCount()),
                            FilesColumn);
    m_unlisted->setCurrentIndex(m_inputs.partialLabels ? int(*m_inputs.partialLabels) + 1 : 0);
    showCurrentInput();

    QStringList findings{outcome.problem};
    if (outcome.workspace) {
        findings = outcome.workspace->pairing + outcome.workspace->notes;
        // A table that could not be joined must not go unnoticed in a long list.
        for (const Input& input : std::as_const(m_inputs.list)) {
            if (!type.isSound() && !isUsed(input) && input.note.contains(input.title()))
                findings << tr("Not used. %1").arg(input.note);
        }
        if (std::ranges::none_of(m_inputs.list, isUsed))
            findings << (m_inputs.list.isEmpty()
                             ? tr("There are no tables or recordings here.")
                             : tr("Nothing here could be used as it is. Say what a file is under “Taken for”."));
    }
    m_findings->setStyleSheet(outcome.problem.isEmpty() ? QString()
                                                        : "QPlainTextEdit { color: " + theme.loss.name() + " }");
    m_findings->setPlainText(inWindowTerms(findings.join('\n')));
}

void ImportDialog::showCurrentInput()
{
    m_form->setInput(m_inputs.list.value(m_table->currentRow()));
}

void ImportDialog::showBusy()
{
    const bool isReady = m_workspace && std::ranges::any_of(m_inputs.list, isUsed);
    m_progress->setVisible(isLoading());
    m_openButton->setEnabled(isLoading() || isReady);
    m_pairButton->setEnabled(isReady && !(m_workspace->unpairedClasses.isEmpty() && m_inputs.classAliases.isEmpty() &&
                                          m_inputs.ignoredClasses.isEmpty()));
}

void ImportDialog::accept()
{
    m_acceptsOnceLoaded = isLoading();
    if (m_workspace && std::ranges::any_of(m_inputs.list, isUsed))
        QDialog::accept();
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event)
{
    takeDroppedPaths(*event);
}

void ImportDialog::dropEvent(QDropEvent* event)
{
    add(m_inputs, takeDroppedPaths(*event));
}

} // namespace calltune
