#pragma once

#include <QStringList>

class QDropEvent;
class QImage;
class QWidget;

// How the window comes by files, and where it puts them. Each dialog returns nothing if the user cancels.

namespace calltune {

QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filter = {});
QString chooseFile(QWidget* parent, const QString& title, const QString& filter = {});
/// One folder, as a list like that of `chooseFiles`.
QStringList chooseFolder(QWidget* parent, const QString& title);
/// `suggestion` is a name or a path. A name that is typed with no extension gets the suggestion's.
QString chooseFileToWrite(QWidget* parent, const QString& title, const QString& suggestion, const QString& filter = {});

/// Where a new file goes unless the user says otherwise. Reading a file does not move it.
QString outputFolder();
/// Makes the folder of `path` the output folder. If that is empty or cannot be written to, the one used last serves.
void writeNextBeside(const QString& path);

/// Accepts a drag of local files and folders, as a copy, and returns their paths.
QStringList takeDroppedPaths(QDropEvent& event);

/// Writes an image as PNG, whole or not at all. Throws Error.
void writePng(const QString& path, const QImage& image, const QStringList& inputs = {});

} // namespace calltune
