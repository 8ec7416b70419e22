#include "core/exports/export.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QRandomGenerator>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

/// Small files with the same columns share one sheet, which must change nothing that a user sees.
class ManyFilesTest : public QObject
{
    Q_OBJECT

    using Files = QList<std::pair<QString, QByteArray>>;

    static QByteArray exportOf(const Survey& survey)
    {
        exportScores(survey.load(), {}, {.path = survey.path("out.csv")});
        return survey.read("out.csv");
    }

private slots:
    void equalOneFile_data()
    {
        QTest::addColumn<QByteArray>("header");
        QTest::addColumn<QString>("line"); // Of a recording, a start, an end, a species and a score.
        QTest::newRow("row ids") << QByteArray("row_id,owl,wren\n") << "rec{r}_{e},{p},0.5\n";
        QTest::newRow("times") << QByteArray("file,start,end,owl,note\n") << "rec{r},{s},{e},{p},{c}\n";
        QTest::newRow("detections") << QByteArray("file,start,end,species,confidence\n") << "rec{r},{s},{e},{c},{p}\n";
    }
    void equalOneFile()
    {
        QFETCH(QByteArray, header);
        QFETCH(QString, line);
        QRandomGenerator random(7);
        QByteArray whole = header;
        Files files;
        for (int file = 0; file < 40; ++file) {
            QByteArray body;
            for (int row = random.bounded(3), end = row + random.bounded(5); row < end; ++row) {
                body += QString(line)
                            .replace("{r}", QString::number(2 * file + row / 4))
                            .replace("{s}", QString::number(5 * row))
                            .replace("{e}", QString::number(5 * row + 5))
                            .replace("{c}", "sp" + QString::number(random.bounded(4)))
                            .replace("{p}", QString::number((1 + random.bounded(99)) / 100.0))
                            .toUtf8();
            }
            if (!body.isEmpty())
                files.emplace_back(QString("part%1.csv").arg(100 + file), header + body);
            whole += body;
        }
        Survey one;
        one.addScores(whole);
        Survey many;
        many.add(Input::Kind::Scores, files);
        QCOMPARE(many.load().runs(Set::Tuning).front().sources.size(), 1);
        QCOMPARE(describe(many.table()), describe(one.table()));
        QCOMPARE(exportOf(many), exportOf(one));
    }

    void keepTheirOwnNamesAndFrames()
    {
        Survey survey;
        survey.add(Input::Kind::Scores,
                   {{"dawn.csv", "owl,wren\n0.1,0.2\n0.3,0.4\n"}, {"dusk.csv", "owl,wren\n0.5,0.6\n"}});
        QCOMPARE(exportOf(survey), "owl,wren,file,frame\n0.1,0.2,dawn,0\n0.3,0.4,dawn,1\n0.5,0.6,dusk,0\n");
    }

    void keepASilentRecording()
    {
        const QByteArray header = "file,start,end,species,confidence\n";
        Survey survey;
        survey.add(Input::Kind::Scores,
                   {{"a.csv", header + "a,0,3,owl,0.5\n"}, {"b.csv", header}, {"c.csv", header + "c,3,6,jay,0.25\n"}});
        QCOMPARE(survey.load().recordings, QStringList({"a", "b", "c"}));
        QCOMPARE(describe(survey.table()), "a 0-3 owl=0.5; c 3-6 jay=0.25");
    }

    void nameAClassAsTheFirstOfThemDoes()
    {
        const QByteArray header = "Start (s),End (s),Scientific name,Common name,Confidence\n";
        Survey survey;
        survey.add(Input::Kind::Scores, {{"a.csv", header + "0,3,Strix aluco,,0.5\n"},
                                         {"b.csv", header + "0,3,Strix aluco,Tawny Owl,0.25\n"}});
        QCOMPARE(survey.table().classes, QStringList("Strix aluco"));
    }

    void areAveragedWhereAllHoldTheSameRows()
    {
        Survey survey;
        survey.add(Input::Kind::Scores,
                   {{"fold1.csv", "row_id,owl\na_5,0.25\nb_5,1\n"}, {"fold2.csv", "row_id,owl\nb_5,0.5\na_5,0.75\n"}});
        QCOMPARE(survey.load().runs(Set::Tuning).front().averagedFiles, 2);
        QCOMPARE(exportOf(survey), "row_id,owl\na_5,0.5\nb_5,0.75\n");
    }

    void areNamedInErrors()
    {
        Survey survey;
        survey.add(Input::Kind::Scores, {{"one.csv", "row_id,owl\na_5,0.25\n"},
                                         {"two.csv", "row_id,owl\nb_5,0.5\n\nb_10,0.5\n"},
                                         {"three.csv", "row_id,owl\nc_5,0.5\nb_10,0.75\n"}});
        CALLTUNE_CONTAINS(survey.error(), "three.csv, line 3");
        CALLTUNE_CONTAINS(survey.error(), "two.csv, line 4");
    }
};

CALLTUNE_TEST(ManyFilesTest)
#include "many_files_test.moc"
