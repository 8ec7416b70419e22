#pragma once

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

} // namespace calltune
