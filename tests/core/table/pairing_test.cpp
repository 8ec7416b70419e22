#include "core/metrics/truth.h"
#include "core/table/recording_catalogue.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

using namespace calltune;
using namespace calltune::test;

namespace {

/// Paths that end in .txt are of tables, and others of recordings.
std::vector<RecordingName> namesFrom(const QStringList& paths)
{
    if (paths.front().endsWith(".txt"))
        return RecordingName::fromTableFiles(paths);
    std::vector<RecordingName> names;
    std::ranges::transform(paths, std::back_inserter(names), RecordingName::fromPath);
    return names;
}

/// A letter for each scored row of the first class: present, absent or unknown.
QString truthOf(const Survey& survey)
{
    const Workspace workspace = survey.load();
    const Truth truth(workspace.runs(Set::Tuning).front().table, workspace.labels);
    QString letters;
    for (int row = 0; row < truth.rowCount(); ++row)
        letters += "PAU"[int(truth.presenceAt(row, 0))];
    return letters;
}

} // namespace

class PairingTest : public QObject
{
    Q_OBJECT

private slots:
    void pairsRecordings_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("second");
        QTest::addColumn<QString>("partners"); // For each of the second, its index in the first, or a dash.
        const auto row = [](const char* title, const char* first, const char* second, const char* partners) {
            QTest::newRow(title) << first << second << partners;
        };
        row("slashes, case and extension", "D:\\x\\a.WAV b", "/y/B.flac /y/a.ogg /y/c.ogg", "10-");
        row("accents in two forms", "e\u0301t\u00e9", "\u00e9t\u00e9.wav", "0");
        row("case within a source", "aB Ab", "Ab aB", "10");
        row("tools' suffixes", "/s/a.BirdNET.selection.table.txt /s/b.txt",
            "/l/b.Table.2.selections.txt /l/a_labels.txt", "10");
        row("shared suffixes", "/s/a_m2.txt /s/b_m2.txt", "/l/b_by_Ana.txt /l/a_by_Ana.txt", "10");
        row("a suffix for each folder", "a b c", "/1/a_ana.txt /1/b_ana.txt /2/c_bo.txt", "012");
        row("a shared end of the real name", "a_north.wav a_south.wav b_north.wav", "/l/a_north.txt /l/b_north.txt",
            "02");
        row("a word that is no suffix", "a b", "/l/a_north.txt /l/b_south.txt", "--");
        row("tool words inside names", "x_raven_a x_raven_b x_frames_1",
            "/l/x_raven_b.txt /l/x_raven_a.txt /l/x_frames_1.txt", "102");
        row("BirdCLEF 2021", "7019_COR 7020_COR", "7020_COR_20190904.ogg", "1");
        row("sites", "s/A/x s/B/x", "/l/B/x.txt /l/A/x.txt", "10");
        row("sites further out", "A/x B/x", "/r/B/Data/x.wav /r/A/Data/x.wav", "10");
        row("a site that the other side lacks", "A/x B/x B/y", "A/x C/y", "0-");
        row("another site's namesake", "A/Data/x B/Data/y", "B/Data/x A/Data/y", "--");
        row("unique names in other folders", "A/x B/y", "train/x test/y", "01");
        row("ambiguous", "A/x B/x", "x", "-");
    }
    void pairsRecordings()
    {
        QFETCH(QString, first);
        QFETCH(QString, second);
        RecordingCatalogue catalogue;
        catalogue.add(namesFrom(first.split(' ')));
        const int known = catalogue.count();
        QCOMPARE(known, first.split(' ').size());
        QString partners;
        for (const int id : catalogue.add(namesFrom(second.split(' '))))
            partners += id < known ? QString::number(id) : "-";
        QTEST(partners, "partners");
        QCOMPARE(catalogue.ambiguous().size(), int(second == "x"));
        QCOMPARE(catalogue.uniqueNames().removeDuplicates(), 0);
    }

    void pairsThousandsOfNamesakesBySite()
    {
        QStringList scores;
        QStringList audio;
        for (int site = 0; site < 5000; ++site) {
            scores << QString("/scores/%1/site%2/x.txt").arg(2020 + site % 2).arg(site);
            audio.prepend(QString("/audio/%1/site%2/Data/x.wav").arg(2020 + site % 2).arg(site));
        }
        RecordingCatalogue catalogue;
        std::vector<int> ids = catalogue.add(namesFrom(scores));
        std::ranges::reverse(ids);
        QVERIFY(catalogue.add(namesFrom(audio)) == ids);
        QCOMPARE(catalogue.uniqueNames()[7], "site7/x");
    }

    void pairsBySiteColumnAndAcrossKindsOfTable()
    {
        Survey survey;
        survey.addScores("site,id,owl\nA,x,0.5\nB,x,0.25\nA,y,1\n");
        survey.add(
            Input::Kind::Labels,
            {{"B/x.txt", "1.0\t2.0\towl\n"}, {"A/y.txt", "1.0\t2.0\towl\n"}, {"more.csv", "id,species\ny,jay\n"}});
        const Workspace workspace = survey.load();
        QCOMPARE(describe(workspace.labels), "B/x: owl 1-2; y: jay, owl 1-2");
        QCOMPARE(workspace.unpairedClasses, QStringList{"jay"});
        QCOMPARE(workspace.files["y"].givenPath, "y");
        CALLTUNE_CONTAINS(workspace.notes.join('\n'), "no labels, left out of the metrics: A/x");
    }

    void keepsOnlyListedRecordingsAndClasses()
    {
        Survey survey;
        survey.addScores("file,owl,count\nA/x.wav,0.5,7\nB/x.wav,0.25,7\nA/y.wav,1,7\n");
        survey.inputs.ignoredClasses = {"Count"};
        survey.inputs.onlyFile = survey.write("only.txt", "B\\x\r\nY.flac\r\nC/x\r\n");
        QCOMPARE(describe(survey.table()), "B/x owl=0.25; y owl=1");
        CALLTUNE_CONTAINS(survey.load().notes.join('\n'), "that no input has: C/x");
        survey.write("only.txt", "z\n");
        CALLTUNE_CONTAINS(survey.error(), "only.txt: lists none of the recordings");
    }

    void pairsClasses_data()
    {
        QTest::addColumn<QByteArray>("names");
        QTest::addColumn<QByteArray>("column");
        QTest::addColumn<QByteArray>("label");
        const auto row = [](const char* title, const QByteArray& names, const QByteArray& column,
                            const QByteArray& label) { QTest::newRow(title) << names << column << label; };
        row("spelling", {}, "Tawny_Owl", "tawny  OWL");
        row("Rainforest", {}, "s3", "3.0");
        row("a code that looks missing", {}, "NA", "NA");
        row("BirdNET's own label", {}, "Strix aluco_Tawny Owl", "Strix aluco");
        row("eBird", "SPECIES_CODE,PRIMARY_COM_NAME,SCI_NAME\ntawowl1,Tawny Owl,Strix aluco\n", "tawowl1",
            "Strix aluco");
        row("BirdCLEF", "primary_label;scientific_name;common_name\n19;Strix aluco;Tawny Owl\n", "19", "Tawny Owl");
        row("BirdNET's list", "Strix aluco_Tawny Owl\n \nPica pica_Magpie\n", "Tawny Owl", "Strix aluco");
    }
    void pairsClasses()
    {
        QFETCH(QByteArray, names);
        QFETCH(QByteArray, column);
        QFETCH(QByteArray, label);
        Survey survey;
        survey.addScores("id," + column + "\na,0.5\nb,0.5\n");
        survey.add(Input::Kind::Labels,
                   {{"1.csv", "id,species\na," + label + '\n'}, {"2.csv", "id,birds\nb," + label + '\n'}});
        if (!names.isEmpty())
            survey.add(Input::Kind::Names, {{"names.txt", names}});
        QCOMPARE(truthOf(survey), "PP");
    }

    void laysLabelsOnRows_data()
    {
        QTest::addColumn<QByteArray>("labels");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* title, const QByteArray& labels, const char* expected) {
            QTest::newRow(title) << labels << expected;
        };
        const QByteArray events = "file,start,end,species\n";
        row("half a second", events + "a,4.5,10.49,owl\n", "PPA");
        row("half the label", events + "a,4.9,5.1,owl\na,9.89,10.1,owl\n", "PPA");
        row("a point", events + "a,5,5,owl\n", "APA");
        row("only listed windows", "row_id,birds\na_5,owl\na_15,nocall\nb_5,jay\n", "PAA");
        row("weak", "file,species\na,owl\nb,jay\n", "PA");
        row("an empty cell", "row_id,owl\na_5,\na_10,0\na_15,1\n", "UAP");
        row("present wins", "file,start,end,class,correct\na,0,5,owl,0\na,0,5,owl,1\na,5,10,owl,0\na,10,15,jay,1\n",
            "PAU");
    }
    void laysLabelsOnRows()
    {
        QFETCH(QByteArray, labels);
        Survey survey;
        survey.addScores("row_id,owl,jay\na_5,0,0\na_10,0,0\na_15,0,0\nb_5,0,0\n");
        survey.addLabels(labels);
        QTEST(truthOf(survey), "expected");
    }

    void absencesMakeLabelsPartial()
    {
        Survey survey;
        survey.addScores("id,owl,jay\na,0,0\nb,0,0\nc,0,0\nd,0,0\ne,0,0\n");
        survey.add(Input::Kind::Labels, {{"1.csv", "id,owl\na,1\nb,0\n"}, {"2.csv", "id,jay\nc,1\n"}});
        QCOMPARE(truthOf(survey), "PAA");
        survey.add(Input::Kind::Absences, {{"absent.csv", "id,species\nd,owl\n"}});
        QCOMPARE(truthOf(survey), "PAUA");
        survey.inputs.partialLabels = false;
        QCOMPARE(truthOf(survey), "PAAA");
    }
};

CALLTUNE_TEST(PairingTest)
#include "pairing_test.moc"
