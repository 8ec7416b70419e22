#include "core/formats/npy.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QFloat16>
#include <QRandomGenerator>
#include <QStringEncoder>
#include <QTest>
#include <QtEndian>

#include <zip.h>

using namespace calltune;
using namespace calltune::test;

namespace {

const QByteArray ravenColumns =
    "Selection\tView\tChannel\tBegin Time (s)\tEnd Time (s)\tLow Freq (Hz)\tHigh Freq (Hz)\t";
const QByteArray birdNetColumns = "Start (s),End (s),Scientific name,Common name,Confidence";

template <typename Value>
QByteArray npyOf(const char* type, int rows, std::vector<Value> values)
{
    return npyHeader(type, {rows, std::ssize(values) / rows}) +
           QByteArrayView(std::as_bytes(std::span(values))).toByteArray();
}

void addFileColumns()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("expected");
}

void fileRow(const char* title, const QByteArray& text, const QString& expected, const QString& name = "dawn.csv")
{
    QTest::newRow(title) << name << text << expected;
}

} // namespace

class LayoutsTest : public QObject
{
    Q_OBJECT

private slots:
    void readsScores_data()
    {
        addFileColumns();
        fileRow("by recording", "fname,owl,wren\na.wav,0.25,1\n", "a owl=0.25 wren=1");
        fileRow("numbers for classes, id last", "116,23,row_id\n0.25,0.5,a_5\n", "a 0-5 116=0.25 23=0.5");
        fileRow("BirdCLEF", "row_id,owl\n7_COR_10,0.5\n7_COR_5,0.25\n", "7_COR 0-5 owl=0.25; 7_COR 5-10 owl=0.5");
        fileRow("plain row ids", "row_id,owl\na,0.5\n", "a owl=0.5");
        fileRow("timed", "file,start_time,end_time,owl\nx/a.wav,0,3,-2\nx/a.wav,1.5,4.5,4\n",
                "a 0-3 owl=-2; a 1.5-4.5 owl=4");
        fileRow("indexed", "patch,recording_id,fold,hour,owl\n0,a,2,7,0.5\n1,a,2,7,1\n", "a 0-1 owl=0.5; a 1-2 owl=1");
        fileRow("classes named like roles", "id,stop,run,frame,go\na,0.1,0.2,0.3,0.4\n",
                "a frame=0.3 go=0.4 run=0.2 stop=0.1");
        fileRow("with truth", "row_id,epoch,true__owl,pred__owl\na_5,3,1,0.75\n", "a 0-5 owl=0.75");
        fileRow("with bare truth", "id,owl,owl_pred\na,1,0.75\n", "a owl=0.75");
        fileRow("with a label", "id,primary_label,owl,wren\na,owl,0.75,0.5\n", "a owl=0.75 wren=0.5");
        fileRow("frames", "onset\toffset\towl\n0\t0.064\t0.5\n", "dawn 0-0.064 owl=0.5");
        fileRow("numbered frames", "0,1\n0.5,0.25\n", "dawn 0-1 0=0.5 1=0.25");
        fileRow("bare frames", "0.5\t0.25\n0.1\t0.2\n", "dawn 0-1 0=0.5 1=0.25; dawn 1-2 0=0.1 1=0.2");
        fileRow("a data frame's index", ",owl\na,0.5\n", "a owl=0.5");
        fileRow("float16", npyOf<qfloat16>("<f2", 1, {qfloat16(0.5F), qfloat16(1.0F)}), "dawn 0-1 0=0.5 1=1",
                "dawn.npy");
        fileRow("float32", npyOf<float>("<f4", 2, {0.5, 0.25}), "dawn 0-1 0=0.5; dawn 1-2 0=0.25", "dawn.npy");
        fileRow("float64, big-endian", npyOf<double>(">f8", 1, {qToBigEndian(0.1)}), "dawn 0-1 0=0.1", "dawn.npy");
        fileRow("columns first", npyOf<float>("<f4", 2, {0, 0.25, 0.5, 1}).replace("False", "True "),
                "dawn 0-1 0=0 1=0.5; dawn 1-2 0=0.25 1=1", "dawn.npy");
        fileRow("BirdNET", birdNetColumns + "\n3.0,6.0,Strix aluco,Tawny Owl,1\n", "dawn 3-6 Tawny Owl=1",
                "dawn.BirdNET.results.csv");
        fileRow("BirdNET, no detections", birdNetColumns + "\n", "");
        fileRow("BirdNET, comma in a path", birdNetColumns + ",File\n0,3,S a,Owl,0.5,C:\\x, y\\a,b.wav\n",
                "a,b 0-3 Owl=0.5");
        fileRow("BirdNET for R",
                "filepath,start,end,scientific_name,common_name,confidence,lat,overlap\na.wav,0,3,S a,Owl,0.5,-1,0\n",
                "a 0-3 Owl=0.5");
        fileRow("Raven, combined",
                ravenColumns + "Common Name\tSpecies Code\tConfidence\tBegin Path\tFile Offset (s)\n"
                               "1\tS\t1\t0\t3\t0\t9\tnocall\tnocall\t1.0\ta.wav\t0\n"
                               "2\tS\t1\t66.5\t69.5\t0\t9\tOwl\towl1\t0.5\tb.wav\t6\n",
                "b 6-9 Owl=0.5");
        fileRow("Audacity", "0\t3.0\tStrix aluco, Owl\t0.5\n", "dawn 0-3 Owl=0.5", "dawn.txt");
        fileRow("early Audacity", "0\t3.0\tStrix aluco, Owl, 0.5\n", "dawn 0-3 Owl=0.5", "dawn.txt");
        fileRow("Kaleidoscope", "INDIR,FOLDER,IN FILE,OFFSET,DURATION,TOP1MATCH*,score\nC:\\x,y,a.wav,3,3,owl,0.5\n",
                "a 3-6 owl=0.5");
        fileRow("Hoplite", "filename,window_start,window_end,label,logits\na.wav,5,10,owl,2\n", "a 5-10 owl=2");
        fileRow("files under an unknown name", "take,start,end,class,score\na.wav,0,3,owl,0.5\nb.wav,0,3,owl,1\n",
                "a 0-3 owl=0.5; b 0-3 owl=1");
        fileRow("clip names", "clip,correct\n0.9_1_a_b_3.0s_6.0s.wav,1\n0.5_2_c_0.0s_3.0s,0\n",
                "a_b 3-6 owl=0.9; c 0-3 owl=0.5", "owl.csv");
        fileRow("exact repeats", "id,owl\na,0.5\na,0.5\n", "a owl=0.5");
    }
    void readsScores()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        Survey survey;
        survey.addScores(text, name);
        QCOMPARE(survey.error(), "");
        QTEST(describe(survey.table()), "expected");
    }

    void readsLabels_data()
    {
        addFileColumns();
        fileRow("Rainforest", "recording_id,species_id,songtype_id,t_min,f_min,t_max,f_max\na,3,1,1,100,2,900\n",
                "a (partial): 3 1-2 100-900Hz");
        fileRow("lists", "row_id,birds\na_5,owl\u00a0wren\na_5,owl wren\nb_5,nocall\n", "a: owl 0-5, wren 0-5; b:");
        fileRow("timed lists", "filename,start,end,primary_label\na.ogg,00:01:00,00:01:05,1;2\n",
                "a: 1 60-65, 2 60-65");
        fileRow("clips", "primary_label,secondary_labels,filename\nowl,\"['jay', 'tit']\",x/a.ogg\nowl,[],b.ogg\n",
                "a: owl, jay, tit; b: owl");
        fileRow("lists with spaces in names", "fname,labels\na,\"Tawny Owl,Jay\"\nb,Tawny Owl\n",
                "a: Tawny Owl, Jay; b: Tawny Owl");
        fileRow("wide", "id,owl,wren\na,TRUE,\nb,false,1\n", "a: owl, ?wren; b: wren");
        fileRow("beside scores", "row_id,true__owl,pred__owl\na_5,1,0.75\na_10,0,0.5\n", "a: owl 0-5");
        fileRow("BirdCLEF 2022", "row_id,target\ns_1_owl_5,True\ns_1_jay_5,False\n", "s_1: owl 0-5");
        fileRow("Raven",
                ravenColumns + "Peak Freq (Hz)\tConfidence\tCall\tNotes\n1\tWaveform 1\t1\t1\t2\t\t\t\thigh\towl\n"
                               "1\tSpectrogram 1\t1\t1\t2\t10\t90\t50\thigh\towl\n2\tSpectrogram 1\t1\t3\t4\n",
                "dawn: owl 1-2 10-90Hz, box 3-4", "dawn.Table.1.selections.txt");
        fileRow("points with fine digits", "start,species\n1.0000000001,owl\n", "dawn: owl 1.0000000001-1.0000000001");
        fileRow("Raven, no calls", ravenColumns + "Species\n", "dawn:");
        fileRow("Audacity", "1.0\t2.0\t\"Chip\" call\n\\\t10\t90\n3.0\t3.0\twren, 2\n",
                "dawn: \"Chip\" call 1-2 10-90Hz, wren, 2 3-3", "dawn.txt");
        fileRow("Audacity, numbers", "1.5\t2.5\t7\n", "dawn: 7 1.5-2.5", "dawn.txt");
        fileRow("Audacity, an edited export", "0\t3\towl, 0.75\n4.5\t5\twren\n", "dawn: owl 0-3, wren 4.5-5",
                "dawn.txt");
        fileRow("Audacity, no calls", "", "dawn:", "dawn.txt");
        fileRow("DCASE", "filename\tonset\toffset\tevent_label\na.wav\t0\t2\tDog\nb.wav\t\t\t\n", "a: Dog 0-2; b:");
        fileRow("Kaleidoscope", "IN FILE,OFFSET,DURATION,common_name,MANUAL ID\na.wav,3,1,Jay,owl\na.wav,6,1,Jay,\n",
                "a: owl 3-4");
        fileRow("verdicts",
                "file,start,end,species,score,observed\na,0,3,owl,0.5,yes\na,3,6,owl,0.5,0\na,6,9,owl,0.5,?\n",
                "a (partial): owl 0-3, !owl 3-6");
        fileRow("verdicts named after the class", "file,start_time,end_time,frog,score\na,0,2,1,0.5\n",
                "a (partial): frog 0-2");
        fileRow("clip names", "full_id,correct,\n0.9_1_a_3.0s_6.0s.wav,0,\n", "a (partial): !owl 3-6", "owl.csv");
    }
    void readsLabels()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        Survey survey;
        survey.addLabels(text, name);
        QCOMPARE(survey.error(), "");
        QTEST(describe(survey.load().labels), "expected");
    }

    /// Two spaces between the names leave a list to the general reader.
    void readsListsOfCodesAsAnyOtherList()
    {
        QRandomGenerator random(1);
        const QByteArrayList words{"owl", "Owl", "fish", "crow", "jay", "s3", "3", "NA", "nocall", "a_b"};
        QByteArray lists = "row_id,birds\n";
        for (int row = 1; row < 400; ++row) {
            QByteArrayList listed;
            for (int count = random.bounded(5); count > 0; --count)
                listed << words[random.bounded(words.size())];
            lists += "a_" + QByteArray::number(5 * row) + ',' + listed.join(' ') + '\n';
        }
        const auto read = [](const QByteArray& text) {
            Survey survey;
            survey.addScores("row_id,Fish Crow,fish,crow,s3\na_5,0.5,0.5,0.5,0.5\n");
            survey.addLabels(text + "a_9000,fish crow\n");
            return describe(survey.load().labels);
        };
        QCOMPARE(read(lists), read(QByteArray(lists).replace(' ', "  ")));
        CALLTUNE_CONTAINS(read(lists), "Fish Crow 8995-9000");
    }

    void readsFilesAsPeopleSaveThem_data()
    {
        const QByteArray clean = "file,start,end,mésange\na,1500,1501.5,0.25\n";
        const auto row = [](const char* title, const QByteArray& text) { QTest::newRow(title) << text; };
        QTest::addColumn<QByteArray>("text");
        row("clean", clean);
        row("UTF-8 mark", "\xEF\xBB\xBF" + clean);
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(QString(clean)));
        row("CRLF", QByteArray(clean).replace("\n", "\r\n"));
        row("CR", QByteArray(clean).replace("\n", "\r"));
        row("tabs, no last line end", QByteArray(clean).replace(',', '\t').trimmed());
        row("decimal commas", "sep=;\nfile;start;end;mésange\na;1500;1501,5;0,25\n");
        row("quotes", "\"file\", \"start\", \"end\", \"mésange\"\n\"a\", \"1500\", \"1501,5\", \"0,25\"\n");
        row("titles and comments", "Run 4, by file\n\n# made today\n" + clean + ",,,\n# end\n");
        row("joined files", clean + clean);
        row("index, order and case", ",mésange, END ,Start,File,Notes,\n0,2.5E-1,1501.5,+1500,a,\"x,\ny\",\n");
        row("clock times", "file,Start（s）,End (s),mésange\na,00:25:00,25:01.5,25%\n");
        row("thousands and units", "file;start;end;mésange\na;1\u00a0500 s;1.501,5;0,25\n");
    }
    void readsFilesAsPeopleSaveThem()
    {
        QFETCH(QByteArray, text);
        Survey survey;
        survey.addScores(text);
        QCOMPARE(survey.error(), "");
        QCOMPARE(describe(survey.table()), "a 1500-1501.5 mésange=0.25");
    }

    void refusesBadScores_data()
    {
        addFileColumns();
        fileRow("empty cell", "id,owl\n\na,0.5\nb,\n", R"(dawn.csv, line 4, column "owl": is empty)");
        fileRow("NaN", "id,notes,owl\na,\"x\ny\",0.5\nb,,nan\n", R"(line 4, column "owl": "nan" is not a number)");
        fileRow("NaN in a matrix", npyOf<float>("<f4", 2, {0, NAN}), R"(line 2, column "0": is NaN)");
        fileRow("cut matrix", npyOf<float>("<f4", 2, {0, 1}).chopped(1), "is cut short");
        fileRow("two scores", "id,owl\na,0.5\na,0.25\n",
                R"(line 3, column "owl": 0.25 is a second score for "owl" in "a", after 0.5 at dawn.csv, line 2)");
        fileRow("two detections", "start,end,class,score\n0,3,owl,0.5\n0,3,owl,1\n",
                R"(line 3, column "score": 1 is a second)");
        fileRow("ambiguous scale", "id,owl\na,0\nb,1.0000001\n", R"(line 3, column "owl": 1.0000001 is above 1)");
        fileRow("thousands or decimals", "file,start,end,owl\na,\"1,500\",\"1,503\",0.5\n",
                R"(column "start": "1,500" is not clear)");
        fileRow("decimals or thousands", "file;start;end;owl\na;1.500;1.503;0,5\n",
                R"(column "start": "1.500" is not clear)");
        fileRow("bare decimal commas", "id,owl\na,0,5\n", "line 2: has 3 fields, and the header has 2");
        fileRow("open quote", "id,owl\na,0.5\n\"b,0.5\nc,0.5\n", "line 3: has a quote that is never closed");
        fileRow("end before start", "file,start,end,owl\na,5,3,0.5\n",
                R"(line 2, column "end": lies before the start)");
        fileRow("time past the limit", "file,start,end,owl\na,0,1e9,0.5\n", "115 days");
        fileRow("no ends", "file,start,owl\na,0,0.5\n", "--window");
        fileRow("no class", "start,end,class,score\n0,3,,0.5\n", "line 2: has a score but names no class");
        fileRow("a class twice", "id,owl,owl\na,0.5,0.5\n", R"(two columns for the class "owl")");
        fileRow("a role twice", "start,end,class,score,score\n0,3,owl,0.5,1\n", R"(column "score": stands twice)");
        fileRow("unknown id", "take,owl\na,0.5\n", "--column recording=NAME");
        fileRow("labels", "row_id,birds\na_5,owl\n", "holds labels");
        fileRow("other encoding", "id,owl\nm\xE9sange,0.5\n", "line 2: is not UTF-8");
        fileRow("workbook", QByteArray("PK\3\4\0\0", 6), "Save a workbook as CSV");
        fileRow("no rows", "id,owl\n", "has a header but no rows");
        fileRow("empty", "\n", "dawn.csv: is empty");
        fileRow("too many columns", "id" + QByteArray(",c").repeated(70'000) + '\n', "limit of 30,000 classes");
    }
    void refusesBadScores()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        Survey survey;
        survey.addScores(text, name);
        CALLTUNE_CONTAINS(survey.error(), expected);
    }

    void refusesBadLabels_data()
    {
        addFileColumns();
        fileRow("a typo in wide truth", "id,owl,jay\na,yes,no\nb,yse,no\nc,no,no\n",
                R"(line 3, column "owl": "yse" is not 1 or 0)");
        fileRow("a count", "id,owl\na,2\n", R"(line 2, column "owl": "2" is not 1 or 0)");
        fileRow("no time", "filename,onset,offset,event_label\na,,2,Dog\n", R"(line 2, column "onset": is empty)");
        fileRow("no starts", "file,from,end,species\na,1,2,owl\n", "no start times");
        fileRow("scores", "id,owl\na,0.5\n", "holds scores");
    }
    void refusesBadLabels()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        Survey survey;
        survey.addLabels(text);
        CALLTUNE_CONTAINS(survey.error(), expected);
    }

    void takesTheUsersWord()
    {
        Survey survey;
        survey.addScores("take,what,sure\na,m\xE9sange,2\n").options = {
            .scale = Scale::Logit,
            .encoding = "ISO-8859-1",
            .columns = {{"Take", Role::Recording}, {"what", Role::Class}, {"sure", Role::Score}, {"typo", Role::End}}};
        survey.addLabels("1.0\t2.0\towl\n", "a.txt");
        survey.inputs.list[1].options = survey.inputs.list[0].options;
        QCOMPARE(describe(survey.table()), "a mésange=2");
        QCOMPARE(survey.table().scale, Scale::Logit);
        CALLTUNE_CONTAINS(survey.load().notes.join('\n'), R"("typo" was given a role, but no table has it)");
    }

    void namesABareMatrix()
    {
        Survey survey;
        ReadOptions& options = survey.addScores(npyOf<float>("<f4", 2, {0, 0.25, 0.5, 1}), "dawn.npy").options;
        options = {.hopSeconds = 2,
                   .windowSeconds = 3,
                   .classesFile = survey.write("classes.txt", "# species\nowl,,\n\nwren\n")};
        QCOMPARE(describe(survey.table()), "dawn 0-3 owl=0 wren=0.25; dawn 2-5 owl=0.5 wren=1");
        options = {.rowsFile = survey.write("rows.txt", "a_5\na_10\n")};
        QCOMPARE(describe(survey.table()), "a 0-5 0=0 1=0.25; a 5-10 0=0.5 1=1");
        options.classesFile = survey.write("classes.txt", "owl\n");
        CALLTUNE_CONTAINS(survey.error(), "has 2 columns, and the list of classes has 1 name");
    }

    void readsArraysAndNamesFromAnArchive()
    {
        Survey survey;
        const QList<std::pair<const char*, QByteArray>> entries{
            {"dawn.npy", npyOf<float>("<f4", 1, {0.5, 1})},
            {"dusk.npy", npyOf<float>("<f4", 1, {0.25, 0})},
            {"classes.npy", npyOf<char32_t>("<U1", 2, {U'é', U'x'})}};
        zip_t* archive = zip_open(survey.path("all.npz").toUtf8(), ZIP_CREATE, nullptr);
        for (const auto& [name, bytes] : entries)
            zip_file_add(archive, name, zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
        QCOMPARE(zip_close(archive), 0);
        survey.addScores(survey.read("all.npz"), "all.npz");
        QCOMPARE(describe(survey.table()), "dawn 0-1 x=1 é=0.5; dusk 0-1 x=0 é=0.25");
        survey.write("all.npz", survey.read("all.npz").chopped(30));
        CALLTUNE_CONTAINS(survey.error(), "all.npz: is damaged");
    }

    void joinsOrAveragesTheFilesOfARun()
    {
        Survey survey;
        survey.add(Input::Kind::Scores, {{"1.csv", "id,owl,jay\na,0.25,1\n"}, {"2.csv", "jay,owl,id\n0,0.75,a\n"}});
        QCOMPARE(describe(survey.table()), "a jay=0.5 owl=0.5");
        CALLTUNE_CONTAINS(survey.load().notes.join('\n'), "2 files hold the same rows, and were averaged");
        survey.write("2.csv", "jay,owl,id\n0,-1,b\n");
        QCOMPARE(describe(survey.table()), "a jay=1 owl=0.25; b jay=0 owl=-1");
        QCOMPARE(survey.table().scale, Scale::Logit);
        survey.write("2.csv", "owl,id\n1,b\n");
        CALLTUNE_CONTAINS(survey.error(), R"(2.csv: has no column "jay", which 1.csv)");
    }

    void givesADetectionListAllItsWindows_data()
    {
        QTest::addColumn<QByteArray>("lines");
        QTest::addColumn<int>("rows");
        QTest::newRow("up to the last label") << QByteArray("3,6,owl,0.5\n") << 4;
        QTest::newRow("up to the last score") << QByteArray("15,18,owl,0.5\n") << 6;
        QTest::newRow("no detections") << QByteArray() << 4;
        QTest::newRow("overlap") << QByteArray("1.5,4.5,owl,0.5\n") << 6;
        QTest::newRow("short last windows") << QByteArray("1,4,owl,0.5\n10,12,owl,0.5\n11,12,owl,0.5\n") << 12;
        QTest::newRow("events of any length") << QByteArray("0.25,1,owl,0.5\n4,6,owl,0.5\n") << 2;
    }
    void givesADetectionListAllItsWindows()
    {
        QFETCH(QByteArray, lines);
        Survey survey;
        survey.addScores("start,end,class,score\n" + lines, "a.scores.csv");
        survey.addLabels("9.5\t10\twren\n", "a.txt");
        QTEST(survey.table().rows->count(), "rows");
        QVERIFY(survey.table().classes.contains("wren"));
        QCOMPARE(survey.load().notes.join('\n').contains("no one length"), lines.startsWith("0.25"));
    }

    void saysWhatItAssumed_data()
    {
        addFileColumns();
        fileRow("a lost time", "file,from,species\na,1,owl\n", R"("from" is not used)");
        fileRow("scores as labels", birdNetColumns + "\n0,3,S a,Owl,0.1\n", "whatever its score");
        fileRow("times that run on",
                "Begin Time (s)\tEnd Time (s)\tSpecies\tBegin File\n1\t2\towl\ta.wav\n61\t62\towl\tb.wav\n",
                "seem to run on");
        fileRow("both verdicts", "file,start,end,class,correct\na,0,3,owl,1\na,0,3,owl,0\n", "both right and wrong");
    }
    void saysWhatItAssumed()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        Survey survey;
        survey.addLabels(text);
        CALLTUNE_CONTAINS(survey.load().notes.join('\n'), expected);
    }
};

CALLTUNE_TEST(LayoutsTest)
#include "layouts_test.moc"
