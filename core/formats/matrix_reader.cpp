#include "core/formats/matrix_reader.h"

#include "core/formats/npy.h"

namespace calltune {
namespace {

Sheet sheetOfMatrix(const QString& path, NpyArray& array)
{
    static const Layout matrix{"NumPy matrix", Purpose::Scores, {}, {}, Layout::Wide};
    Sheet sheet{.path = path, .layout = &matrix, .rowCount = int(array.columns.front().size())};
    for (std::vector<double>& values : array.columns) {
        const QString name = QString::number(sheet.columns.size());
        if (const auto bad = std::ranges::find_if(values, [](double value) { return std::isnan(value); });
            bad != values.end())
            throw Error(sheet.place(bad - values.begin() + 1, name), "is NaN, and must be a number.");
        sheet.columns.push_back({name, Role::ClassScore, name, true, std::move(values)});
    }
    return sheet;
}

} // namespace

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
    if (!sheet.partName.isEmpty())
        throw Error(sheet.path, R"(holds several arrays and one list of rows. Name the one to read "scores".)");
    if (names.rows.size() != sheet.rowCount)
        throw Error(sheet.path, QString("has %1, and the list of rows has %2.")
                                    .arg(counted(sheet.rowCount, "row"), counted(names.rows.size(), "id")));
    sheet.idsWereSupplied = true;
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

} // namespace calltune
