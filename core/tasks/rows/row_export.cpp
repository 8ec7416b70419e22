#include "core/tasks/rows/row_export.h"

#include "core/exports/export_job.h"
#include "core/recipe/task_type.h"
#include "core/tasks/rows/row_run.h"

namespace calltune {
namespace {

/// All sheets get the columns of the first.
qint64 writeSheets(const ExportJob& job, const QList<SourceSheet>& sources)
{
    const ScoreTable& table = job.table;
    if (job.request.scale == Scale::Logit && table.scale != Scale::Probability)
        throw Error(QString("The %1 task has no logits to write.").arg(table.task->name));
    if (job.request.path.endsWith(".npy", Qt::CaseInsensitive))
        throw Error(job.request.path, "would have no ids. Write a .csv file.");
    const SourceSheet& first = sources.front();
    std::vector<int> written;
    QStringList header;
    for (int column = 0; column < std::ssize(first.sheet.columns); ++column) {
        const SheetColumn& own = first.sheet.columns[column];
        if (first.classes[column] >= 0 || (own.role != Role::ClassScore && !own.isStray())) {
            written.push_back(column);
            header << own.name;
        }
    }
    LineWriter file = job.openLike(first.sheet);
    file.writeHeader(header);
    qint64 count = 0;
    for (const SourceSheet& source : sources) {
        std::vector<const SheetColumn*> copied;
        for (const int column : written) {
            const SheetColumn& wanted = first.sheet.columns[column];
            const auto found = std::ranges::find(source.sheet.columns, wanted.name, &SheetColumn::name);
            copied.push_back(&source == &first                ? &wanted
                             : wanted.role == Role::Recording ? source.sheet.find(Role::Recording)
                             : found != source.sheet.columns.end() && !found->numeric ? &*found
                                                                                      : nullptr);
        }
        file.write(source.sheet.rowCount, int(header.size()), [&](qint64 line, Lines& lines) {
            const int row = source.rows[line];
            if (row < 0)
                return;
            for (std::size_t position = 0; position < written.size(); ++position) {
                const int index = first.classes[written[position]];
                if (index < 0)
                    lines.text(copied[position] != nullptr ? copied[position]->text[int(line)] : "");
                else if (const Column& column = *table.columns[index].data; !column.texts.isEmpty())
                    lines.text(column.texts[row]);
                else
                    lines.number(job.request.scale == Scale::Logit ? std::log(column.values[row]) : column.values[row]);
            }
            lines.endLine();
        });
        count += std::ranges::count_if(source.rows, [](int row) { return row >= 0; });
    }
    file.commit();
    return count;
}

} // namespace

qint64 writeRowsLikeSample(const ExportJob& job)
{
    const ScoreTable& table = job.table;
    IdTable sample(job.request.likePath, {.encoding = job.workspace.inputs.encoding()},
                   job.source.sources.front().sheet.find(Role::Recording)->name);
    sample.read(job.task);
    const QStringList ids = sample.texts(sample.idColumn);
    if (const QString lack =
            lackOfIds(ids, sample.sheet.path, [&](const QString& id) { return table.rows->indexOf(id) >= 0; });
        !lack.isEmpty())
        throw Error(table.origin, lack);

    std::vector<int> wanted;
    for (int column = 0; column < sample.columnCount(); ++column) {
        if (column != sample.idColumn && !sample.sheet.columns[column].name.isEmpty())
            wanted.push_back(column);
    }
    SourceSheet source{.classes = std::vector(sample.columnCount(), -1)};
    for (const int column : wanted) {
        const QString& name = sample.sheet.columns[column].className;
        // With one column on each side, the names need not agree.
        const bool isOnlyOne = wanted.size() == 1 && table.classCount() == 1;
        source.classes[column] = isOnlyOne ? 0 : int(table.classes.indexOf(job.workspace.classes.find(name)));
        if (source.classes[column] < 0)
            throw Error(sample.sheet.path, QString("asks for the column %1, which the scores lack.").arg(quoted(name)));
    }
    for (const QString& id : ids)
        source.rows.push_back(table.rows->indexOf(id));
    source.sheet = std::move(sample.sheet);
    return writeSheets(job, {source});
}

const ExportFormat sameRowsFormat{"same", "Same layout as it came in",
                                  "Every row, with the same ids, order and other columns, and the recipe's result.",
                                  "csv", [](const ExportJob& job) { return writeSheets(job, job.source.sources); }};

} // namespace calltune
