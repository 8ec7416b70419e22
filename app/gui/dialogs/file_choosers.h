#pragma once

#include <QStringList>

class QWidget;

// File dialogs that start in the folder that was used last. Each returns nothing if the user cancels.

namespace calltune {

QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filter = {});
QString chooseFile(QWidget* parent, const QString& title, const QString& filter = {});
/// One folder, as a list like that of `chooseFiles`.
QStringList chooseFolder(QWidget* parent, const QString& title);
/// `suggestion` is a name or a path. A name that is typed with no extension gets the suggestion's.
QString chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggestion, const QString& filter = {});

/// Where a new file goes unless the user says otherwise.
QString lastFolder();
void rememberFolderOf(const QString& path);

} // namespace calltune
