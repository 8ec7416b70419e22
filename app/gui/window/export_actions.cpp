#include "app/gui/window/export_actions.h"

#include "app/gui/dialogs/export_dialog.h"
#include "app/gui/dialogs/file_choosers.h"
#include "app/gui/project/demo_folder.h"
#include "core/base/atomic_file.h"
#include "widgets/common/controls.h"
#include "widgets/timeline/timeline.h"

#include <QBuffer>
#include <QMenu>
#include <QPdfWriter>

namespace calltune {

ExportActions::ExportActions(Context& context, Timeline& timeline, QWidget* window)
    : QObject(window),
      m_context(context),
      m_timeline(timeline),
      m_window(window),
      m_exportScores(makeAction(this, "exportScores", tr("&Export Scores…"), tr("Writes the scores after the recipe"),
                                tr("Ctrl+E"), [this] { askForScores(); })),
      m_exportView(makeAction(this, "exportView", tr("Export &View…"), tr("Saves the timeline as PNG or PDF"),
                              tr("Ctrl+Shift+E"), [this] { askForView(); }))
{
    m_exportScores->setIconText(tr("Export…"));
    const auto enable = [this] {
        const Workspace& workspace = *m_context.document.workspace();
        m_exportScores->setEnabled(!workspace.runs(workspace.exportSet()).empty());
        m_exportView->setEnabled(!m_context.document.isEmpty());
    };
    connect(&context.document, &Document::workspaceChanged, this, enable);
    connect(&context.document, &Document::workspaceChanged, this, &ExportActions::followProject);
    enable();
}

void ExportActions::fillMenu(QMenu& menu)
{
    menu.addActions({m_exportScores, m_exportView});
}

QObjectList ExportActions::soundParts() const
{
    return {m_exportView};
}

/// What was chosen for one project's exports must not be offered for the next.
void ExportActions::followProject()
{
    const Document& document = m_context.document;
    const Inputs& inputs = document.project().inputs;
    const auto scores = std::ranges::find_if(inputs.list, &Input::isScores);
    const QString first = (scores != inputs.list.end() ? *scores : inputs.list.value(0)).paths.value(0);
    if (const QStringList identity{first, document.path()}; std::exchange(m_identity, identity) == identity)
        return;
    m_lastRequest = {};
    writeNextBeside(!document.path().isEmpty() ? document.path() : isDemo(inputs) ? QString() : first);
}

void ExportActions::askForScores()
{
    auto* dialog = new ExportDialog(m_context.document, m_lastRequest, m_window);
    connect(dialog, &ExportDialog::exported, this, [this](const ExportRequest& request, qint64 rows) {
        m_lastRequest = request;
        m_context.document.recordExport(request.run, request.path);
        const qsizetype leftOut =
            classesLeftOut(*m_context.document.workspace(), m_context.document.recipe(), request).size();
        m_context.activity.inform(
            tr("Wrote %1 of the %2 set to %3")
                .arg(counted(rows, "row"), request.set == Set::Target ? tr("target") : tr("tuning"), request.path) +
            (leftOut > 0 ? tr(". Left out %1 with no threshold.").arg(counted(leftOut, "species", "species"))
                         : QString()));
    });
    dialog->open();
}

void ExportActions::askForDetections()
{
    if (!m_lastRequest.format->listsDetections)
        m_lastRequest = {.format = exportFormatNamed("detections")};
    askForScores();
}

void ExportActions::askForView()
{
    const QString name = QString(m_context.document.view().recording).replace('/', '_');
    const QString path = chooseFileToWrite(m_window, tr("Export View"), name + ".png", tr("Pictures (*.png *.pdf)"));
    if (!path.isEmpty() && m_context.activity.attempt([&] { exportView(path); }))
        m_context.activity.inform(tr("Wrote the view to %1").arg(path));
}

void ExportActions::exportView(const QString& path) const
{
    const QStringList inputs = m_context.document.workspace()->inputFiles();
    const auto paint = [&](QPaintDevice& device) {
        if (!m_timeline.paintView(device))
            throw Error(path, tr("cannot be made: the picture is empty or too large."));
    };
    if (!path.endsWith(".pdf", Qt::CaseInsensitive)) {
        QImage image(m_timeline.size() * 2, QImage::Format_RGB32);
        paint(image);
        writePng(path, image, inputs);
        return;
    }
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter pdf(&buffer);
        pdf.setTitle(m_context.document.view().recording);
        pdf.setPageSize(QPageSize(m_timeline.size(), {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        paint(pdf);
    }
    writeFile(path, buffer.data(), inputs);
}

} // namespace calltune
