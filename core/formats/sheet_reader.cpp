#include "core/formats/sheet_reader.h"

#include "core/base/folders.h"
#include "core/base/memory.h"
#include "core/base/ordered_pipeline.h"
#include "core/formats/audacity_reader.h"
#include "core/formats/body_reader.h"
#include "core/formats/clip_name.h"
#include "core/formats/matrix_reader.h"
#include "core/formats/npy.h"
#include "core/formats/recognition.h"
#include "core/formats/text_file.h"
#include "core/formats/values.h"
#include "core/table/score_table.h"

#include <QFileInfo>
#include <QSet>

namespace calltune {
namespace {

Preview previewWith(const TextFile& file, const ReadOptions& options)
{
    return previewOf(file, [&](const Preview& preview) { return recogniseByHeader(preview, options).has_value(); });
}

UnknownLayout unknownLayout(const QString& path, const Preview& preview, Purpose purpose, const ReadOptions& options)
{
    const bool wantsScores = purpose == Purpose::Scores;
    if (const Layout* other = recognise(preview, wantsScores ? Purpose::Labels : Purpose::Scores, options).layout) {
        return {
            path,
            QString(
                wantsScores
                    ? "holds labels (%1) and no scores. Open it as labels, or name its scores with --column score=NAME."
                    : "holds scores (%1) and no labels. Open it as scores; labels in a wide table are 0 or 1.")
                .arg(other->title)};
    }
    QStringList names;
    for (const std::string& name : preview.header)
        names << quoted(toQString(name));
    return {path, QString("has columns of no known layout (%1). Give their roles, as in --column recording=NAME "
                          "--column class=NAME%2.")
                      .arg(someOf(names, 8), wantsScores ? " --column score=NAME" : "")};
}

void requireOneColumnARole(const Sheet& sheet, const Preview& preview)
{
    for (const RoleInfo& info : roles()) {
        const SheetColumn* used = info.columnNames.empty() ? nullptr : sheet.find(info.role);
        for (std::size_t other = 0; other < sheet.columns.size() && used != nullptr; ++other) {
            for (std::size_t row = 0; row < preview.rows.size() && sheet.columns[other].name == used->name; ++row) {
                if (preview.cell(row, other) != preview.cell(row, used - sheet.columns.data()))
                    throw Error(sheet.place(preview.bodyLine - 1, used->name),
                                "stands twice, with different values. Rename or remove one of the two.");
            }
        }
    }
}

Sheet readDelimited(const QString& path, Purpose purpose, const ReadOptions& options, const Task& task)
{
    TextFile file(path, options.encoding);
    std::optional<Sheet> known;
    const Preview preview =
        previewOf(file, [&](const Preview& each) { return (known = recogniseByHeader(each, options)).has_value(); });
    // Only a label track has no header to leave behind when there is nothing to list.
    if (preview.header.empty() && !path.endsWith(".txt", Qt::CaseInsensitive))
        throw Error(path, "is empty.");
    const auto isInFile = [&](const QString& name) { return preview.columnNamed(name) >= 0; };
    if (std::ranges::none_of(options.columns.keys(), isInFile) && isAudacityTrack(preview))
        return readAudacityTrack(file, preview, purpose);
    if (preview.header.size() > 2 * maxClasses + 100)
        throw Error(path, QString("is over the limit of %1.").arg(counted(maxClasses, "class", "classes")));

    Sheet sheet = known && known->layout->purpose == purpose ? std::move(*known) : recognise(preview, purpose, options);
    if (sheet.layout == nullptr)
        throw unknownLayout(path, preview, purpose, options);
    sheet.path = path;
    requireOneColumnARole(sheet, preview);
    readBody(file, preview, sheet, task);
    if (sheet.find(Role::ClipName) != nullptr)
        expandClipNames(sheet);
    return sheet;
}

std::vector<Sheet> readOneFile(const QString& path, Purpose purpose, const ReadOptions& options, MatrixNames names,
                               const Task& task)
{
    std::vector<Sheet> sheets;
    if (!isNumpyFile(path))
        sheets.push_back(readDelimited(path, purpose, options, task));
    else if (purpose == Purpose::Scores)
        sheets = readMatrices(path, names);
    else
        throw UnknownLayout(path, "is a NumPy array, which is read as scores only.");
    for (Sheet& sheet : sheets) {
        if (purpose == Purpose::Scores)
            nameMatrix(sheet, names);
    }
    return sheets;
}

/// Refuses early the files that will not all fit in memory.
class FileTally
{
public:
    explicit FileTally(const QStringList& files) : m_files(files) {}

    void note(const QString& file, const Sheet& sheet)
    {
        if (m_isJudged)
            return;
        m_memory += sheet.rowCount * sheet.bytesPerRow();
        m_bytes += sheet.partName.isEmpty() ? double(QFileInfo(file).size()) : std::nan("");
        constexpr double tellingMemory = 20e6;
        if (m_memory < tellingMemory)
            return;
        m_isJudged = true;
        double allBytes = 0;
        for (const QString& each : m_files)
            allBytes += double(QFileInfo(each).size());
        // The other threads have read some of the rest already, so this errs to the low side.
        if (const double rest = allBytes / m_bytes - workerCount(); rest > 0)
            requireMemory(m_memory * rest, "Reading " + counted(m_files.size(), "table"));
    }

private:
    const QStringList& m_files;
    double m_memory = 0;
    double m_bytes = 0;
    bool m_isJudged = false;
};

} // namespace

SheetFiles readSheets(const QStringList& paths, Purpose purpose, const ReadOptions& options,
                      const std::function<void(PlacedSheet)>& take, const Task& task)
{
    const auto linesOf = [&](const QString& path) {
        return path.isEmpty() ? QStringList() : readLines(path, options.encoding);
    };
    const MatrixNames names{linesOf(options.classesFile), linesOf(options.rowsFile)};
    SheetFiles read;
    QStringList& files = read.files;
    for (const QString& path : paths)
        files << filesAt(path, isTableFileName, task);
    files.removeDuplicates();
    // They may lie beside the matrices that they describe.
    for (const QString& list : {options.classesFile, options.rowsFile})
        files.removeIf([&](const QString& file) { return !list.isEmpty() && QFileInfo(file) == QFileInfo(list); });
    if (files.isEmpty())
        throw Error(someOf(paths), "holds no tables (.csv, .tsv, .txt, .npy or .npz).");

    const QSet<QString> asked(paths.begin(), paths.end());
    struct File {
        qsizetype index = 0;
        std::vector<PlacedSheet> sheets;
        std::exception_ptr unknown;
    };
    qsizetype next = 0;
    const auto fetch = [&](File& file) {
        file = {next++};
        return file.index < files.size();
    };
    const auto readFile = [&](File& file) {
        const QString& path = files.at(file.index);
        try {
            for (Sheet& sheet : readOneFile(path, purpose, options, names, files.size() == 1 ? task : task.quiet()))
                file.sheets.emplace_back(std::move(sheet), options);
        } catch (const UnknownLayout&) {
            if (asked.contains(path))
                throw;
            file.unknown = std::current_exception();
        }
    };
    FileTally tally(files);
    std::exception_ptr firstUnknown;
    const QString activity = "Reading " + counted(files.size(), "table");
    orderedPipeline<File>(int(std::min<qsizetype>(files.size(), workerCount())), fetch, readFile, [&](File& file) {
        if (file.unknown) {
            read.skipped << files.at(file.index);
            firstUnknown = firstUnknown ? firstUnknown : file.unknown;
        }
        for (PlacedSheet& placed : file.sheets) {
            tally.note(files.at(file.index), placed.sheet);
            take(std::move(placed));
        }
        task.report(activity, double(file.index + 1) / double(files.size()));
    });
    if (read.skipped.size() == files.size())
        std::rethrow_exception(firstUnknown);
    return read;
}

Sheet readSample(const QString& path, const QString& encoding, const Task& task)
{
    TextFile file(path, encoding);
    const Preview preview = previewWith(file, {});
    Sheet sheet = recognise(preview, Purpose::Labels, {});
    const bool listsClasses = sheet.find(Role::ClassList) != nullptr && sheet.find(Role::Verdict) == nullptr;
    const bool wantsAnswers = sheet.layout != nullptr && (listsClasses || sheet.layout->is(Layout::ClassInId));
    if (!wantsAnswers) {
        sheet = recognise(preview, Purpose::Scores, {});
        if (sheet.layout == nullptr || !sheet.layout->is(Layout::Wide) ||
            (sheet.find(Role::Recording) == nullptr && sheet.find(Role::RowId) == nullptr))
            throw Error(path, "is no sample submission. One has a column of ids, and a column for each class, a list "
                              "of birds or a target.");
    }
    sheet.path = path;
    for (SheetColumn& column : sheet.columns)
        column.numeric = false;
    readBody(file, preview, sheet, task);
    if (sheet.rowCount == 0)
        throw Error(path, "has a header but no rows.");
    std::erase_if(sheet.columns, std::mem_fn(&SheetColumn::isStray));
    return sheet;
}

bool isTableFileName(const QString& path)
{
    static const QStringList extensions{"csv", "tsv", "tab", "txt", "npy", "npz"};
    return extensions.contains(path.section('.', -1), Qt::CaseInsensitive);
}

Preview previewOf(const QString& path, const ReadOptions& options)
{
    return previewWith(TextFile(path, options.encoding), options);
}

} // namespace calltune
