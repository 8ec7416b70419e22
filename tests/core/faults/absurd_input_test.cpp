#include "tests/support/faults.h"
#include "tests/support/programs.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

using namespace calltune::test;

/// The real program, with 1 GB of memory and 5 s of processor time. Past either it would be killed.
class AbsurdInputTest : public QObject
{
    Q_OBJECT

private slots:
    void isRefusedWithItsCause_data()
    {
        QTest::addColumn<QString>("words");
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const char* words, const QByteArray& bytes, const char* cause) {
            QTest::newRow(name) << QString(words) + ' ' + name << bytes << cause;
        };
        const auto matrix = [](const QByteArray& shape) {
            const QByteArray head = "{'descr': '<f4', 'fortran_order': False, 'shape': " + shape + '}';
            return QByteArray("\x93NUMPY\x01\x00", 8) + char(head.size() % 256) + char(head.size() / 256) + head;
        };
        const auto recipe = [](const QByteArray& steps) {
            return R"({"format": "calltune-recipe", "version": 1, "steps": [)" + steps + "]}";
        };
        QByteArray header = "id";
        for (int column = 0; column < 40'000; ++column)
            header += ",c" + QByteArray::number(column);
        const char* scores = "info --scores";
        const char* applied = "apply --scores plain.csv -o out.csv --recipe";
        row("time.csv", scores, "filename,start,end,owl\na,0,1e300,0.5\n", "115 days");
        row("line.csv", scores, "id,owl\n" + QByteArray(18'000'000, 'a') + ",1\n", "over 16 MB");
        row("quote.csv", scores, "id,owl\n\"a" + QByteArray(",0.5\n").repeated(5'000'000), "never closed");
        row("wide.csv", scores, header + "\na" + QByteArray(",0.5").repeated(40'000) + '\n', "30,000 classes");
        row("huge.npy", scores, matrix("(4000000000, 4000000000)"), "cut short");
        row("empty.npy", scores, matrix("(400000000, 0)"), "empty array");
        row("nested.npy", scores, matrix(QByteArray(30'000, '(')), "no plain array");
        row("nested.json", applied, QByteArray(1'000'000, '['), "too deeply nested");
        row("nested.calltune", "info", QByteArray(R"({"a":)").repeated(100'000), "too deeply nested");
        row("hop.json", applied, recipe(R"({"step": "pool", "window": 5, "hop": 1e-9})"), "\"hop\"");
        row("window.json", applied, recipe(R"({"step": "pool", "window": 1e7, "hop": 0.01})"), "100 times its hop");
        row("steps.json", applied, recipe(QByteArray(R"({"step": "clip"},)").repeated(100'000) + "{}"), "100 steps");
        row("frames.csv", "segments --format masks -o masks --scores",
            "Start (s),End (s),Common name,Confidence\n0,0.02,Owl,0.5\n9000000,9000000.02,Owl,0.5\n", "memory");
    }
    void isRefusedWithItsCause()
    {
        if (!canCauseFaults())
            QSKIP("Needs Linux.");
        QFETCH(QString, words);
        QFETCH(QByteArray, bytes);
        QFETCH(QString, cause);
        const Scratch scratch;
        scratch.write("plain.csv", "filename,start,end,owl\na,0,1,0.5\na,9999990,9999991,0.5\n");
        scratch.write(QTest::currentDataTag(), bytes);
        const ProgramResult result =
            runIn(scratch.path(), "sh",
                  {"-c", "ulimit -d 1000000 && ulimit -t 5 && exec \"$0\" " + words, builtProgram("calltune-cli")});
        CALLTUNE_CONTAINS(result.messages, cause);
        QCOMPARE(result.status, 1);
    }
};

CALLTUNE_TEST(AbsurdInputTest)
#include "absurd_input_test.moc"
