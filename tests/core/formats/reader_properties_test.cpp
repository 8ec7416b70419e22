#include "core/exports/line_writer.h"
#include "core/formats/npy.h"
#include "tests/support/reader_properties.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QRandomGenerator>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

namespace {

using Check = QString (*)(const QByteArray&);

QByteArray mutated(QByteArray bytes, const QByteArray& other, QRandomGenerator& random)
{
    for (int count = random.bounded(1, 4); count > 0 && !bytes.isEmpty(); --count) {
        const qsizetype at = random.bounded(bytes.size());
        const QByteArray piece = other.mid(random.bounded(other.size()), random.bounded(1, 12));
        const QByteArray replacements[]{
            {}, piece, QByteArray(1, char(random.bounded(256))), QByteArray::number(random.bounded(100))};
        bytes.replace(at, random.bounded(3), replacements[random.bounded(4)]);
    }
    return bytes;
}

/// Text that needs quotes, with no space at either end.
std::string awkwardText(QRandomGenerator& random)
{
    const char* const pieces[]{"a", ",", ";", "\"", "\"\"", "\n", "x y", "é", "#", "1"};
    std::string text;
    for (int count = random.bounded(4); count > 0; --count)
        text += pieces[random.bounded(int(std::size(pieces)))];
    return text;
}

} // namespace

class ReaderPropertiesTest : public QObject
{
    Q_OBJECT

private slots:
    void holdOnMutatedSeeds_data()
    {
        QTest::addColumn<QString>("reader");
        for (const char* reader : {"delimited", "numpy", "recipe"})
            QTest::newRow(reader) << reader;
    }
    void holdOnMutatedSeeds()
    {
        QFETCH(QString, reader);
        const Check check = reader == "delimited" ? checkDelimited : reader == "numpy" ? checkNumpy : checkRecipe;
        QByteArrayList seeds;
        for (const QFileInfo& seed : QDir(CALLTUNE_FUZZ_CORPUS "/" + reader).entryInfoList(QDir::Files)) {
            QFile file(seed.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            seeds << file.readAll();
            QCOMPARE(check(seeds.back()), "");
        }
        QVERIFY(!seeds.isEmpty());
        QRandomGenerator random(1);
        for (int round = 0; round < 2000; ++round) {
            const QByteArray bytes = mutated(seeds[round % seeds.size()], seeds[random.bounded(seeds.size())], random);
            const QString broken = check(bytes);
            QVERIFY2(broken.isEmpty(), qPrintable(broken + ": " + bytes.toPercentEncoding()));
        }
    }

    void writtenFieldsAreReadBack()
    {
        QRandomGenerator random(2);
        for (int round = 0; round < 500; ++round) {
            const char separator = round % 2 == 0 ? ',' : ';';
            Lines lines(separator);
            std::vector<std::vector<std::string>> records(random.bounded(1, 5));
            for (std::vector<std::string>& record : records) {
                for (int count = random.bounded(1, 5); count > 0; --count)
                    lines.text(record.emplace_back(awkwardText(random)));
                lines.endLine();
            }
            Tokenizer tokenizer(lines.bytes(), {separator});
            std::vector<std::string_view> fields;
            std::vector<std::size_t> ends{0};
            for (const std::vector<std::string>& record : records) {
                QVERIFY(tokenizer.next(fields));
                QVERIFY(std::ranges::equal(fields, record));
                ends.push_back(tokenizer.position());
            }
            QVERIFY(!tokenizer.next(fields));
            const auto cut = std::size_t(random.bounded(int(lines.bytes().size())));
            QCOMPARE(wholeRecordsLength(lines.bytes().substr(0, cut), {separator}),
                     *std::prev(std::ranges::upper_bound(ends, cut)));
        }
    }

    void aFileOfManyBlocksGivesEveryDoubleAndLine()
    {
        QRandomGenerator random(3);
        Lines lines;
        lines.text("id").text("notes").text("owl").endLine();
        std::vector<double> scores;
        for (int row = 0; row < 60'000; ++row)
            lines.number(row).text(awkwardText(random)).number(scores.emplace_back(random.generateDouble())).endLine();
        const QByteArray text = QByteArrayView(lines.bytes()).toByteArray();
        Survey survey;
        survey.addScores(text);
        QVERIFY(survey.table().columns[0].data->values == scores);
        survey.write("scores.csv", text + "last,,oops\n");
        CALLTUNE_CONTAINS(survey.error(), QString("line %1,").arg(text.count('\n') + 1));
    }

    void aMatrixOfAnyShapeIsReadBack()
    {
        QRandomGenerator random(4);
        for (int round = 0; round < 30; ++round) {
            const int rows = random.bounded(1, 700);
            const int width = random.bounded(1, 9);
            std::vector<double> values(std::size_t(rows) * width);
            std::ranges::generate(values, [&] { return random.generateDouble(); });
            const QByteArray bytes =
                npyHeader("<f8", {rows, width}) + QByteArrayView(std::as_bytes(std::span(values))).toByteArray();
            const NpyArray array = parseNpy(bytes);
            for (int index = 0; index < rows * width; ++index)
                QVERIFY(array.columns[index % width][index / width] == values[index]);
            QVERIFY(!errorOf([&] { parseNpy(bytes.left(random.bounded(bytes.size()))); }).isEmpty());
        }
    }
};

CALLTUNE_TEST(ReaderPropertiesTest)
#include "reader_properties_test.moc"
