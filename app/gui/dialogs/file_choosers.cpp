#include "app/gui/dialogs/file_choosers.h"

#include <QFileDialog>
#include <QSettings>

namespace calltune {
namespace {

constexpr auto lastFolderKey = "lastFolder";

QStringList choose(QFileDialog& dialog)
{
    if (dialog.exec() != QDialog::Accepted)
        return {};
    rememberFolderOf(dialog.selectedFiles().value(0));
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
    QFileDialog dialog(parent, title, QDir(lastFolder()).filePath(suggestion), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    return choose(dialog).value(0);
}

QString lastFolder()
{
    const QString folder = QSettings().value(lastFolderKey).toString();
    return QFileInfo(folder).isDir() ? folder : QDir::currentPath();
}

void rememberFolderOf(const QString& path)
{
    QSettings().setValue(lastFolderKey, QFileInfo(path).absolutePath());
}

} // namespace calltune
