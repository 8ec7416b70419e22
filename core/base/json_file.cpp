#include "core/base/json_file.h"

#include "core/base/error.h"
#include "core/base/text.h"

#include <QFile>
#include <QJsonDocument>
#include <QTextStream>

namespace calltune {

QJsonObject readJsonFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw readError(path, file);
    if (file.size() > largestJsonMegabytes << 20)
        throw Error(path, QString("is over %1 MB, so it is no recipe or project.").arg(largestJsonMegabytes));

    const QByteArray text = QTextStream(&file).read(largestJsonMegabytes << 20).toUtf8();
    QJsonParseError problem;
    const QJsonDocument document = QJsonDocument::fromJson(text, &problem);
    if (problem.error != QJsonParseError::NoError) {
        const QByteArray before = text.left(problem.offset);
        const QString place =
            QString(", line %1, column %2").arg(before.count('\n') + 1).arg(before.size() - before.lastIndexOf('\n'));
        throw Error(path + place, QString("is not valid JSON (%1).").arg(problem.errorString()));
    }
    if (!document.isObject())
        throw Error(path, "must hold one JSON object.");
    return document.object();
}

void requireFormat(const QJsonObject& object, const QString& format, int newestVersion)
{
    if (object["format"] != format)
        throw Error(QString(R"(The field "format" must be "%1".)").arg(format));
    const int version = object["version"].toInt();
    if (version < 1)
        throw Error(R"(The field "version" must be a whole number from 1.)");
    if (version > newestVersion) {
        throw Error(QString("This is version %1, and this CallTune reads up to version %2. Update CallTune.")
                        .arg(version)
                        .arg(newestVersion));
    }
}

void requireKnownKeys(const QJsonObject& object, const QStringList& known)
{
    for (const QString& key : object.keys()) {
        if (!known.contains(key))
            throw Error(QString("The field %1 is unknown. Known fields: %2.").arg(quoted(key), known.join(", ")));
    }
}

} // namespace calltune
