#pragma once

#include <QCoreApplication>
#include <QDir>
#include <QProcess>

namespace calltune::test {

struct ProgramResult {
    int status; ///< -1 if it crashed or did not end.
    QByteArray output;
    QString messages;
};

inline QString builtProgram(const QString& name)
{
    return QDir(QCoreApplication::applicationDirPath()).filePath(name);
}

/// Runs a program in a folder, to its end.
inline ProgramResult runIn(const QString& folder, const QString& program, const QStringList& arguments)
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            QString::fromUtf8(process.readAllStandardError())};
}

/// `words` are parted by spaces.
inline ProgramResult runCliIn(const QString& folder, const QString& words)
{
    return runIn(folder, builtProgram("calltune-cli"), words.split(' ', Qt::SkipEmptyParts));
}

} // namespace calltune::test
