#include "tests/support/reader_properties.h"

#include "core/formats/npy.h"
#include "core/project/load_workspace.h"
#include "core/recipe/pipeline.h"
#include "core/workspace/workspace.h"
#include "tests/support/scratch.h"

namespace calltune::test {
namespace {

QString asFile(const QString& name, const QByteArray& bytes)
{
    static const Scratch scratch;
    // Some file systems flush a file that is truncated, which would slow a fuzzer down.
    QFile::remove(scratch.path(name));
    return scratch.write(name, bytes);
}

QString checkTable(const ScoreTable& table)
{
    if (table.classes.size() != table.classCount() ||
        QSet(table.classes.begin(), table.classes.end()).size() != table.classCount())
        return "each column has a class of its own";
    for (const ScoreColumn& column : table.columns) {
        const Column& data = *column.data;
        if (data.sparse ? data.rows.size() != data.values.size() : data.size() != table.rows->count())
            return "a column has a value for each of its rows";
        if (std::ranges::adjacent_find(data.rows, std::greater_equal()) != data.rows.end() ||
            (!data.rows.empty() && (data.rows.front() < 0 || data.rows.back() >= table.rows->count())))
            return "listed rows ascend within the table";
        if (!std::ranges::all_of(data.values, [&](double score) { return column.calibration.probability(score) >= 0; }))
            return "no probability is negative or NaN";
    }
    return {};
}

QString checkLabels(const Labels& labels)
{
    for (const RecordingLabels& recording : labels.recordings) {
        for (const Label& label : recording.labels) {
            const bool hasSpan = 0 <= label.span.start && label.span.start <= label.span.end;
            if (!hasSpan || label.classIndex < Label::noClass || label.classIndex >= labels.classes.size())
                return "a label has a span and a class";
        }
    }
    return {};
}

QString checkLoading(const QString& path, Input::Kind kind)
{
    Workspace workspace;
    const QString error = errorOf([&] { workspace = loadWorkspace({{Input{kind, {path}}}}); });
    if (!error.isEmpty())
        return error.contains(path) ? QString() : "an error names the file: " + error;
    return kind == Input::Kind::Scores ? checkTable(workspace.runs(Set::Tuning).front().table)
                                       : checkLabels(workspace.labels);
}

QString checkBlocks(std::string_view text, Dialect dialect)
{
    const std::size_t length = wholeRecordsLength(text, dialect);
    Tokenizer tokenizer(text, dialect);
    std::vector<std::string_view> fields;
    while (tokenizer.position() < length && tokenizer.next(fields)) {
        if (tokenizer.hadOpenQuote())
            return {};
    }
    if (tokenizer.position() != length)
        return "a block ends where a record does";
    return tokenizer.linesRead() == std::ranges::count(text.substr(0, length), dialect.newline) ? QString()
                                                                                                : "lines are counted";
}

ScoreTable smallTable(Scale scale, bool sparse)
{
    ScoreTable table{std::make_shared<Rows>(QStringList{"a", "b", "c"}, std::vector{0, 4, 4, 6}, Rows::Grid{5, 2.5}),
                     {"wren", "owl"}};
    table.scale = scale;
    table.sparse = sparse;
    for (const std::vector<double>& chances : {std::vector{0.0, 0.2, 1.0, 0.2, 0.7, 0.0}, std::vector(6, 0.5)}) {
        Column column{.sparse = sparse};
        for (int row = 0; row < std::ssize(chances); ++row) {
            if (!sparse || chances[row] > 0)
                column.append(row, scale == Scale::Logit ? logitOf(chances[row]) : chances[row]);
        }
        table.columns.push_back({share(std::move(column)), Calibration(scale)});
    }
    return table;
}

} // namespace

QString checkDelimited(const QByteArray& bytes)
{
    QString broken;
    for (const char separator : {',', '\t'})
        broken += checkBlocks({bytes.data(), std::size_t(bytes.size())}, {separator});
    const QString path = asFile("table.txt", bytes);
    return broken + checkLoading(path, Input::Kind::Scores) + checkLoading(path, Input::Kind::Labels) +
           checkLoading(path, Input::Kind::Names);
}

QString checkNumpy(const QByteArray& bytes)
{
    const QString path = asFile("matrix.npz", bytes);
    return isNumpyFile(path) ? checkLoading(path, Input::Kind::Scores) : QString();
}

QString checkRecipe(const QByteArray& bytes)
{
    const QString path = asFile("recipe.json", bytes);
    Recipe recipe;
    if (const QString error = errorOf([&] { recipe = Recipe::load(path); }); !error.isEmpty())
        return error.contains(path) ? QString() : "an error names the file: " + error;
    if (Recipe::fromJson(recipe.toJson()) != recipe)
        return "a recipe comes back equal";

    QString broken;
    for (const Scale scale : {Scale::Probability, Scale::Logit}) {
        for (const bool sparse : {false, true}) {
            const std::vector runs{smallTable(scale, sparse), smallTable(Scale::Probability, sparse)};
            errorOf([&] { broken += checkTable(Pipeline(runs, recipe).output()); });
        }
    }
    return broken;
}

} // namespace calltune::test
