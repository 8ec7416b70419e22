#include "core/tasks/rows/row_demo.h"

#include "core/demo/reproducible.h"
#include "core/exports/line_writer.h"
#include "core/tasks/rows/row_task.h"

#include <QDir>

#include <map>

namespace calltune {

QStringList writeRowDemo(const TaskType& type, const QString& folder, std::uint64_t seed)
{
    const RowDemo& plan = type.rows->demo;
    std::map<QString, Lines> files;
    const auto add = [&](const QString& name, const QStringList& header, const QString& id, const QStringList& fields) {
        const auto [file, isNew] = files.try_emplace(QDir(folder).filePath(name + ".csv"));
        for (const QStringList& line : isNew ? QList{QStringList("id") + header, QStringList(id) + fields}
                                             : QList<QStringList>{QStringList(id) + fields}) {
            for (const QString& field : line)
                file->second.text(field);
            file->second.endLine();
        }
    };
    demo::Random random(seed);
    for (int index = 0; index < plan.rowCount + plan.rowCount / 4; ++index) {
        const bool isTuning = index < plan.rowCount;
        const DemoRow row = plan.draw(random);
        const QString id = QString("synthetic-%1").arg(index + 1, 4, 10, QChar('0'));
        if (isTuning)
            add("train", plan.header.details + plan.header.truth, id, row.details + row.truth);
        else
            add("test", plan.header.details, id, row.details);
        for (int run = 0; run < row.runs.size(); ++run)
            add(QString(isTuning ? "model_%1" : "model_%1_test").arg(QChar('a' + run)), plan.header.runs.front(), id,
                row.runs[run]);
    }

    QStringList paths;
    for (const auto& [path, lines] : files) {
        if (QFile file(path); file.open(QIODevice::ReadOnly) && file.readAll().toStdString() != lines.bytes())
            throw Error(path, "exists, and is not this demo's. Choose another folder.");
        paths << path;
    }
    if (!QDir().mkpath(folder))
        throw Error(folder, "cannot be made.");
    for (const auto& [path, lines] : files)
        writeFile(path, QByteArrayView(lines.bytes().data(), qsizetype(lines.bytes().size())));
    return paths;
}

} // namespace calltune
