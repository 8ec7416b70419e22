#include "app/gui/dialogs/file_choosers.h"

#include "core/base/atomic_file.h"
#include "core/base/error.h"

#include <QBuffer>
#include <QDropEvent>
#include <QFileDialog>
#include <QMimeData>
#include <QSettings>

namespace calltune {
namespace {

constexpr auto lastFolderKey = "lastFolder";

QString lastFolder()
{
    const QString folder = QSettings().value(lastFolderKey).toString();
    return QFileInfo(folder).isDir() ? folder : QDir::currentPath();
}

/// Not a setting, since each running program has a project of its own.
QString& chosenOutputFolder()
{
    static QString folder;
    return folder;
}

QStringList choose(QFileDialog& dialog)
{
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const QString path = dialog.selectedFiles().value(0);
    QSettings().setValue(lastFolderKey, QFileInfo(path).absolutePath());
    if (dialog.acceptMode() == QFileDialog::AcceptSave)
        writeNextBeside(path);
    return dialog.selectedFiles();
}

QStringList chooseExisting(QWidget* parent, const QString& title, const QString& filter, QFileDialog::FileMode mode)
{
    QFileDialog dialog(parent, title, lastFolder(), filter);
    dialog.setFileMode(mode);
    return choose(dialog);
}

} // namespace

QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filter)
{
    return chooseExisting(parent, title, filter, QFileDialog::ExistingFiles);
}

QString chooseFile(QWidget* parent, const QString& title, const QString& filter)
{
    return chooseExisting(parent, title, filter, QFileDialog::ExistingFile).value(0);
}

QStringList chooseFolder(QWidget* parent, const QString& title)
{
    return chooseExisting(parent, title, {}, QFileDialog::Directory);
}

QString chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggestion, const QString& filter)
{
    QFileDialog dialog(parent, title, QDir(outputFolder()).filePath(suggestion), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    return choose(dialog).value(0);
}

QString outputFolder()
{
    const QFileInfo folder(chosenOutputFolder());
    return folder.isDir() && folder.isWritable() ? folder.filePath() : lastFolder();
}

void writeNextBeside(const QString& path)
{
    chosenOutputFolder() = path.isEmpty() ? QString() : QFileInfo(path).absolutePath();
}

QStringList takeDroppedPaths(QDropEvent& event)
{
    QStringList paths;
    for (const QUrl& url : event.mimeData()->urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    // Never as a move, after which a file manager would delete the originals.
    event.setDropAction(Qt::CopyAction);
    event.setAccepted(!paths.isEmpty() && event.dropAction() == Qt::CopyAction);
    return event.isAccepted() ? paths : QStringList();
}

void writePng(const QString& path, const QImage& image, const QStringList& inputs)
{
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        throw Error(path, QObject::tr("cannot be made: the picture is empty or too large."));
    writeFile(path, buffer.data(), inputs);
}

} // namespace calltune
