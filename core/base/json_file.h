#pragma once

#include <QJsonObject>

namespace calltune {

constexpr qint64 largestJsonMegabytes = 64;

/// Reads a file that holds one JSON object. Throws Error, with line and column for bad syntax.
QJsonObject readJsonFile(const QString& path);

/// Throws Error unless `object` says that it is of `format`, in a version up to `newestVersion`.
void requireFormat(const QJsonObject& object, const QString& format, int newestVersion);

/// Throws Error naming the first key of `object` that is not among `known`.
void requireKnownKeys(const QJsonObject& object, const QStringList& known);

} // namespace calltune
