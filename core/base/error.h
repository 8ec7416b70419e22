#pragma once

#include <QIODevice>
#include <QString>

#include <stdexcept>

namespace calltune {

/// Bad input or a failed write. The message is plain text for the user: it names the cause and, where known, the cure.
class Error : public std::runtime_error
{
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}

    /// "file: problem"
    Error(const QString& file, const QString& problem) : Error(file + ": " + problem) {}

    QString message() const { return QString::fromUtf8(what()); }
};

/// For a file that failed to open or to be read.
inline Error readError(const QString& path, const QIODevice& device)
{
    return {path, QString("cannot be read (%1).").arg(device.errorString())};
}

} // namespace calltune
