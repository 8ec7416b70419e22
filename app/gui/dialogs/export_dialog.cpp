#include "app/gui/dialogs/export_dialog.h"

#include "app/gui/dialogs/file_choosers.h"
#include "core/recipe/blend.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"
#include "widgets/common/form_grid.h"
#include "widgets/common/window_terms.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>

namespace calltune {
namespace {

/// What the user may take to be in the file, and is not.
QStringList remarksOnAnnotations(const Annotations& annotations, const ExportFormat& format)
{
    const auto has = [&](bool verdict) {
        return std::ranges::any_of(annotations, [&](const QList<Annotation>& list) {
            return std::ranges::count(list, verdict, &Annotation::isVerdict) > 0;
        });
    };
    QStringList remarks;
    if (format.listsDetections && has(true))
        remarks << ExportDialog::tr("The sliders' thresholds apply. One from Review counts only after “Set slider”.");
    if (has(false))
        remarks << ExportDialog::tr("For your edited segments, use Segments ▸ Export Segments.");
    return remarks;
}

} // namespace

ExportDialog::ExportDialog(const Document& document, const ExportRequest& earlier, QWidget* parent)
    : QDialog(parent),
      m_document(document),
      m_form(new FormGrid(FormGrid::Titles::Beside)),
      m_set(new QComboBox),
      m_format(new QComboBox),
      m_description(plainLabel({}, true)),
      m_sample(new QLineEdit),
      m_onlyConfirmed(new QCheckBox(tr("Only the &confirmed detections"))),
      m_withoutThreshold(new QCheckBox(tr("Also the species with &no threshold"))),
      m_leftOut(plainLabel({}, true)),
      m_scale(new QComboBox),
      m_path(new QLineEdit),
      m_problem(plainLabel()),
      m_progress(new QProgressBar)
{
    setWindowTitle(tr("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    const Workspace& workspace = *document.workspace();
    listScores();
    const std::vector<const ExportFormat*>& formats = workspace.task().exports;
    for (const ExportFormat* format : formats)
        m_format->addItem(format->title);
    m_format->addItem(tr("Like a sample submission"));
    m_scale->addItems({tr("Probabilities"), tr("Logits"), tr("Probabilities, even where they tie")});
    m_sample->setText(earlier.likePath.isEmpty() ? workspace.inputs.sampleSubmission() : earlier.likePath);
    // Whoever brought a sample submission wants the target set in its form.
    const bool isLike = !earlier.likePath.isEmpty() ||
                        (earlier.path.isEmpty() && !m_sample->text().isEmpty() && workspace.exportSet() == Set::Target);
    m_format->setCurrentIndex(!isLike ? int(std::ranges::find(formats, earlier.format) - formats.begin()) %
                                            int(formats.size())
                                      : m_format->count() - 1);
    m_scale->setCurrentIndex(!earlier.scale || !workspace.task().isSound() ? 0 : earlier.scale == Scale::Logit ? 1 : 2);
    m_onlyConfirmed->setChecked(earlier.onlyConfirmed);
    layOut();
    m_form->setRowVisible(m_scale, workspace.task().isSound());

    connect(m_withoutThreshold, &QCheckBox::toggled, this, &ExportDialog::followChoices);
    connect(m_set, &QComboBox::currentIndexChanged, this, &ExportDialog::followChoices);
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::followChoices);
    connect(&m_job, &LatestJob::runningChanged, m_progress, &QWidget::setVisible);
    connect(&m_job, &LatestJob::runningChanged, m_exportButton, &QWidget::setDisabled);
    connect(&m_job, &LatestJob::progressed, this,
            [this](const QString&, double fraction) { m_progress->setValue(int(fraction * 100)); });
    connect(&m_job, &LatestJob::failed, this, [this](const QString& message) { showProblem(inWindowTerms(message)); });
    connect(this, &QDialog::rejected, &m_job, &LatestJob::cancel);
    followChoices();
}

/// What is in view of each set comes first, and then the other runs and the blends.
void ExportDialog::listScores()
{
    const Workspace& workspace = *m_document.workspace();
    const auto add = [&](Set set, std::optional<int> run) {
        const std::vector<Run>& runs = workspace.runs(set);
        const bool isBlend = workspace.tables(set, run).size() > 1;
        const Run& first = runs[isBlend || runs.size() == 1 ? 0 : *run];
        const QString title = tr("%1: %2, %3")
                                  .arg(set == Set::Target ? tr("Target set") : tr("Tuning set"),
                                       isBlend ? tr("blend of %1 runs").arg(runs.size()) : first.name,
                                       counted(first.table.rows->recordingCount(), workspace.task().unit));
        m_set->addItem(title, int(set));
        m_runs.push_back(run);
    };
    const std::optional<int> viewed = m_document.view().run;
    for (const Set set : {Set::Target, Set::Tuning}) {
        if (!workspace.runs(set).empty())
            add(set, viewed);
    }
    for (const Set set : {Set::Target, Set::Tuning}) {
        const auto count = int(workspace.runs(set).size());
        if (count < 2)
            continue;
        if (workspace.tables(set, viewed).size() == 1 && blendProblem(workspace.tables(set)).isEmpty())
            add(set, std::nullopt);
        for (int run = 0; run < count; ++run) {
            if (run != viewed)
                add(set, run);
        }
    }
}

void ExportDialog::layOut()
{
    const auto addRow = [this](const char* name, const QString& title, const QString& tip, QWidget* editor,
                               QWidget* row) {
        editor->setObjectName(name);
        describe(editor, title, tip);
        m_form->addRow(title, row);
    };
    addRow("set", tr("Scores"), tr("Which set and which run to write, after the recipe"), m_set, m_set);
    addRow("format", tr("Format"), tr("The layout of the file"), m_format, m_format);
    m_form->addRow(QString(), m_description);
    m_onlyConfirmed->setObjectName("onlyConfirmed");
    describe(m_onlyConfirmed, tr("Only the confirmed detections"),
             tr("Those that a verdict or a label says are right"));
    m_form->addRow(QString(), m_onlyConfirmed);
    m_withoutThreshold->setObjectName("withoutThreshold");
    describe(m_withoutThreshold, tr("Also the species with no threshold"),
             tr("They pass at the recipe's common threshold, with no known precision"));
    m_form->addRow(QString(), m_withoutThreshold);
    m_leftOut->setObjectName("leftOut");
    m_form->addRow(QString(), m_leftOut);
    addRow("sample", tr("Sample"), tr("The competition's sample submission"), m_sample,
           withBrowseButton(m_sample, [this] { return chooseFile(this, tr("Sample Submission")); }));
    addRow("scale", tr("Values"), tr("Logits keep apart scores that are too near 0 or 1 for probabilities"), m_scale,
           m_scale);
    addRow("path", tr("File"), tr("It is replaced only once the new one is whole, and never if it is an input"), m_path,
           withBrowseButton(
               m_path, [this] { return m_confirmedPath = chooseFileToWrite(this, tr("Export"), m_path->text()); }));
    m_description->setObjectName("description");
    m_description->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_description->setAlignment(Qt::AlignTop);
    m_problem->setObjectName("problem");
    m_problem->setStyleSheet("color: " + Theme::current().loss.name());
    m_progress->hide();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_exportButton = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    m_exportButton->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(m_form);
    layout->addWidget(m_problem, 1);
    layout->addWidget(m_progress);
    layout->addWidget(buttons);
    resize(640, sizeHint().height());
    m_path->setFocus();
}

QWidget* ExportDialog::withBrowseButton(QLineEdit* line, const std::function<QString()>& browse)
{
    auto* button = new QPushButton(tr("Browse…"));
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, [line, browse] {
        if (const QString path = browse(); !path.isEmpty())
            line->setText(path);
    });
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(line);
    layout->addWidget(button);
    return row;
}

ExportRequest ExportDialog::request() const
{
    ExportRequest request{.path = QDir(outputFolder()).absoluteFilePath(m_path->text().trimmed()),
                          .set = Set(m_set->currentData().toInt()),
                          .run = m_runs[m_set->currentIndex()],
                          .otherInputs = {m_document.path()}};
    if (const auto& formats = m_document.workspace()->task().exports; m_format->currentIndex() < std::ssize(formats))
        request.format = formats[m_format->currentIndex()];
    else
        request.likePath = m_sample->text().trimmed();
    if (m_scale->currentIndex() > 0)
        request.scale = m_scale->currentIndex() == 1 ? Scale::Logit : Scale::Probability;
    request.onlyConfirmed = m_onlyConfirmed->isChecked();
    request.withoutThreshold = m_withoutThreshold->isChecked();
    return request;
}

void ExportDialog::followChoices()
{
    const ExportRequest chosen = request();
    const bool isLike = m_format->currentIndex() == m_format->count() - 1;
    m_form->setRowVisible(m_sample->parentWidget(), isLike);
    m_description->setText(
        (QStringList(isLike ? tr("The sample's rows and columns in its order. Nothing is written if any is missing.")
                            : chosen.format->description) +
         remarksOnAnnotations(m_document.annotations(), *chosen.format))
            .join('\n'));
    const QStringList leftOut = classesLeftOut(*m_document.workspace(), m_document.recipe(), chosen);
    QStringList names;
    for (const QString& className : leftOut)
        names << m_document.displayName(className);
    m_leftOut->setText(tr("Left out: %1.").arg(someOf(names, 8)));
    m_form->setRowVisible(m_onlyConfirmed, chosen.format->listsDetections);
    m_form->setRowVisible(m_withoutThreshold, chosen.format->listsDetections && m_document.recipe().fromVerdicts);
    m_form->setRowVisible(m_leftOut, !leftOut.isEmpty());
    showProblem({});

    const QString suffix = isLike || !m_document.workspace()->task().isSound() ? "submission"
                           : chosen.format == exportFormats().front()          ? "calibrated"
                                                                               : chosen.format->name;
    const std::vector<Run>& runs = m_document.workspace()->runs(chosen.set);
    const QString name = runs.size() == 1                               ? runs.front().name
                         : chosen.run && *chosen.run < std::ssize(runs) ? runs[*chosen.run].name
                                                                        : "blend";
    const QString suggestion =
        QDir(outputFolder()).filePath(QString("%1_%2.%3").arg(name, suffix, chosen.format->extension));
    if (m_path->text() == std::exchange(m_suggestedPath, suggestion))
        m_path->setText(suggestion);
}

void ExportDialog::showProblem(const QString& problem)
{
    m_problem->setText(problem);
    // Rows come and go, and a dialog does not shrink by itself.
    layout()->activate();
    resize(width(), heightForWidth(width()));
}

bool ExportDialog::mayReplace(const QString& path)
{
    if (!QFileInfo::exists(path) || path == m_confirmedPath)
        return true;
    QMessageBox question(QMessageBox::Question, tr("Export"),
                         (QFileInfo(path).isDir() ? tr("%1 exists. Replace the files in it that have the same names?")
                                                  : tr("%1 exists. Replace it?"))
                             .arg(path),
                         QMessageBox::Yes | QMessageBox::No, this);
    question.setTextFormat(Qt::PlainText);
    return question.exec() == QMessageBox::Yes;
}

void ExportDialog::accept()
{
    const ExportRequest chosen = request();
    const bool lacksSample = m_format->currentIndex() == m_format->count() - 1 && chosen.likePath.isEmpty();
    showProblem(lacksSample                          ? tr("Choose the sample submission.")
                : m_path->text().trimmed().isEmpty() ? tr("Name the file to write.")
                                                     : QString());
    if (m_job.isRunning() || !m_problem->text().isEmpty() || !mayReplace(chosen.path))
        return;
    m_job.start([workspace = m_document.workspace(), recipe = m_document.recipe(),
                 chosen](const Task& task) { return exportScores(*workspace, recipe, chosen, task); },
                [this, chosen](qint64 rows) {
                    writeNextBeside(chosen.path);
                    emit exported(chosen, rows);
                    QDialog::accept();
                });
}

} // namespace calltune
