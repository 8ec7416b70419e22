#include "core/formats/sheet_reader.h"

#include "core/base/folders.h"
#include "core/base/parallel.h"
#include "core/formats/audacity_reader.h"
#include "core/formats/body_reader.h"
#include "core/formats/npy.h"
#include "core/formats/recognition.h"
#include "core/formats/text_file.h"
#include "core/formats/values.h"
#include "core/table/score_table.h"

#include <QSet>

#include <atomic>

namespace calltune {
namespace {

/// The names that the user supplies for matrices that have none.
struct MatrixNames {
    QStringList classes;
    QStringList rows;
};

Preview previewWith(const TextFile& file, const ReadOptions& options)
{
    return previewOf(file, [&](const Preview& preview) { return hasKnownHeader(preview, options); });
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

/// Adds the columns that BirdNET's clip names hold.
void expandClipNames(Sheet& sheet)
{
    const std::vector<ClipName> clips = sheet.parseDistinct(
        *sheet.find(Role::ClipName), "a clip name such as 0.92_1_site_3.0s_6.0s.wav", parseClipName);
    const std::vector<int> codes = sheet.find(Role::ClipName)->text.codes;
    const auto addText = [&](const char* name, Role role, std::string ClipName::* part) {
        SheetColumn& column = sheet.columns.emplace_back(SheetColumn{name, role});
        for (const int code : codes)
            column.text.append(clips[code].*part);
    };
    if (SheetColumn* recording = sheet.find(Role::Recording))
        recording->role = Role::Other;
    addText("recording", Role::Recording, &ClipName::recording);
    addText("start", Role::Start, &ClipName::start);
    addText("end", Role::End, &ClipName::end);
    if (sheet.find(Role::Score) == nullptr) {
        SheetColumn& scores = sheet.columns.emplace_back(SheetColumn{"score", Role::Score, {}, true});
        for (const int code : codes)
            scores.numbers.push_back(clips[code].score);
    }
}

/// Gives names to the columns of a matrix that only numbers them, and ids to rows that have none.
void nameMatrix(Sheet& sheet, const MatrixNames& names)
{
    std::vector<SheetColumn*> classes;
    bool numbered = true;
    for (SheetColumn& column : sheet.columns) {
        if (column.role == Role::ClassScore) {
            numbered = numbered && column.name == QString::number(classes.size());
            classes.push_back(&column);
        }
    }
    if (numbered && !classes.empty() && !names.classes.isEmpty()) {
        if (names.classes.size() != qsizetype(classes.size()))
            throw Error(sheet.path,
                        QString("has %1, and the list of classes has %2.")
                            .arg(counted(qint64(classes.size()), "column"), counted(names.classes.size(), "name")));
        for (std::size_t index = 0; index < classes.size(); ++index)
            classes[index]->name = classes[index]->className = names.classes[qsizetype(index)];
        sheet.hasHeader = true;
    }

    const bool placed = sheet.find(Role::Recording) != nullptr || sheet.find(Role::RowId) != nullptr ||
                        sheet.find(Role::Start) != nullptr;
    if (names.rows.isEmpty() || placed)
        return;
    if (names.rows.size() != sheet.rowCount)
        throw Error(sheet.path, QString("has %1, and the list of rows has %2.")
                                    .arg(counted(sheet.rowCount, "row"), counted(names.rows.size(), "id")));
    // BirdCLEF's ids repeat a recording's name before each end second; ids such as site_1 and site_2 step by one.
    const bool timed = std::ranges::all_of(names.rows, [](const QString& id) {
        const int second = id.section('_', -1).toInt();
        return id.contains('_') && second > 0 && second % 5 == 0 && second < 86'400 &&
               !id.section('_', -1).startsWith('0');
    });
    SheetColumn ids{timed ? "row_id" : "recording_id", timed ? Role::RowId : Role::Recording};
    for (const QString& id : names.rows)
        ids.text.append(id.toStdString());
    sheet.columns.insert(sheet.columns.begin(), std::move(ids));
    sheet.hasHeader = true;
}

Sheet readDelimited(const QString& path, Purpose purpose, const ReadOptions& options, const Task& task)
{
    TextFile file(path, options.encoding);
    const Preview preview = previewWith(file, options);
    if (options.columns.isEmpty() && isAudacityTrack(preview))
        return readAudacityTrack(file, preview, purpose);
    if (preview.header.empty())
        throw Error(path, "is empty.");
    if (preview.header.size() > 2 * maxClasses + 100)
        throw Error(path, QString("is over the limit of %1.").arg(counted(maxClasses, "class", "classes")));

    Sheet sheet = recognise(preview, purpose, options);
    if (sheet.layout == nullptr)
        throw unknownLayout(path, preview, purpose, options);
    sheet.path = path;
    readBody(file, preview, sheet, task);
    if (sheet.find(Role::ClipName) != nullptr)
        expandClipNames(sheet);
    return sheet;
}

Sheet sheetOfMatrix(const QString& path, NpyArray& array)
{
    static const Layout matrix{"NumPy matrix", Purpose::Scores, {}, {}, Layout::Wide};
    Sheet sheet{.path = path, .layout = &matrix, .rowCount = int(array.columns.front().size())};
    for (std::vector<double>& values : array.columns) {
        const QString name = QString::number(sheet.columns.size());
        if (const auto bad = std::ranges::find_if(values, [](double value) { return std::isnan(value); });
            bad != values.end())
            throw Error(path + QString(", row %1, column %2").arg(bad - values.begin()).arg(name),
                        "is NaN, and must be a number.");
        sheet.columns.push_back({name, Role::ClassScore, name, true, std::move(values)});
    }
    return sheet;
}

std::vector<Sheet> readMatrices(const QString& path, MatrixNames& names)
{
    std::vector<NpyArray> arrays = readNumpyFile(path);
    const auto isNamed = [](const NpyArray& array, const QStringList& words) {
        return words.contains(toQString(plainName(array.name.toStdString())));
    };
    for (const NpyArray& array : arrays) {
        if (names.classes.isEmpty() && isNamed(array, {"classes", "classnames", "species", "labels", "columns"}))
            names.classes = array.strings;
        if (names.rows.isEmpty() && isNamed(array, {"rows", "rowid", "rowids", "ids", "recordings", "filenames"}))
            names.rows = array.strings;
    }
    std::erase_if(arrays, [&](const NpyArray& array) { return array.columns.empty(); });
    const auto keepOnly = [&](const auto& wanted) {
        if (std::ranges::any_of(arrays, wanted))
            std::erase_if(arrays, std::not_fn(wanted));
    };
    keepOnly([](const NpyArray& array) { return array.shape.size() > 1; });
    keepOnly([&](const NpyArray& array) {
        return isNamed(array, {"scores", "logits", "probabilities", "probs", "predictions", "preds"});
    });
    if (arrays.empty())
        throw Error(path, "holds no array of numbers.");

    std::vector<Sheet> sheets;
    for (NpyArray& array : arrays) {
        if (array.columns.size() != arrays.front().columns.size() ||
            (arrays.size() > 1 && array.name.startsWith("arr_")))
            throw Error(path,
                        R"(holds several arrays. Name the one to read "scores", or name each after its recording.)");
        sheets.push_back(sheetOfMatrix(path, array));
        sheets.back().partName = arrays.size() > 1 ? array.name : QString();
    }
    return sheets;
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
        throw Error(path, "is a NumPy array, which is read as scores only.");
    for (Sheet& sheet : sheets) {
        if (purpose == Purpose::Scores)
            nameMatrix(sheet, names);
    }
    return sheets;
}

} // namespace

SheetFiles readSheets(const QStringList& paths, Purpose purpose, const ReadOptions& options, const Task& task)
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
    if (files.isEmpty())
        throw Error(someOf(paths), "holds no tables (.csv, .tsv, .txt, .npy or .npz).");

    const QSet<QString> asked(paths.begin(), paths.end());
    std::vector<std::vector<Sheet>> byFile(files.size());
    std::vector<std::exception_ptr> unknown(files.size());
    std::atomic<int> done = 0;
    parallelFor(files.size(), [&](qint64 index) {
        try {
            byFile[index] =
                readOneFile(files.at(index), purpose, options, names, files.size() == 1 ? task : task.quiet());
        } catch (const UnknownLayout&) {
            if (asked.contains(files.at(index)))
                throw;
            unknown[index] = std::current_exception();
        }
        task.report("Reading " + counted(files.size(), "table"), ++done / double(files.size()));
    });
    for (qsizetype index = 0; index < files.size(); ++index) {
        std::ranges::move(byFile[index], std::back_inserter(read.sheets));
        if (unknown[index])
            read.skipped << files[index];
    }
    if (read.sheets.empty())
        std::rethrow_exception(unknown.front());
    return read;
}

Sheet readSample(const QString& path, const Task& task)
{
    TextFile file(path);
    const Preview preview = previewWith(file, {});
    Sheet sheet = recognise(preview, Purpose::Labels, {});
    if (sheet.layout == nullptr || !(sheet.layout->is(Layout::ClassInId) || (sheet.find(Role::ClassList) != nullptr &&
                                                                             sheet.find(Role::Verdict) == nullptr))) {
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
