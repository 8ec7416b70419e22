#include "core/exports/segments/segment_export.h"
#include "core/formats/npy.h"
#include "core/segments/queues.h"
#include "core/segments/sed_scores.h"
#include "core/segments/segment_edits.h"
#include "core/segments/training_pieces.h"
#include "tests/core/fit/synthetic_survey.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"

#include <QTest>

#include <random>

using namespace calltune;
using namespace calltune::test;

/// Pseudo-labels: the rule, edits, F1, queues and exports.
class SegmentsTest : public QObject
{
    Q_OBJECT

    /// Frames of a second of the recording "dawn". A digit is a score in tenths.
    static QByteArray frames(const QByteArray& owl, const QByteArray& wren = {})
    {
        QByteArray csv = "file,start,end,owl,wren\n";
        for (int second = 0; second < owl.size(); ++second)
            csv += QString("dawn,%1,%2,0.%3,0.%4\n")
                       .arg(second)
                       .arg(second + 1)
                       .arg(owl[second])
                       .arg(second < wren.size() ? wren[second] : '0')
                       .toUtf8();
        return csv;
    }

    static SegmentSource sourceOf(const Workspace& workspace, const SegmentRule& rule = {})
    {
        return segmentSourceOf(workspace, workspace.runs(Set::Tuning).front().table, rule);
    }

    static std::vector<Segment> allSegments(const SegmentSource& source)
    {
        const TableSegmenter segmenter(source);
        std::vector<Segment> all;
        for (int recording = 0; recording < source.table.rows->recordingCount(); ++recording)
            std::ranges::copy(segmenter.segmentsOf(recording), std::back_inserter(all));
        return all;
    }

    /// As in "owl 1-3, owl? 3-4, !wren 0-2".
    static QString listed(const SegmentSource& source)
    {
        QStringList parts;
        for (const Segment& s : allSegments(source))
            parts << QString("%1%2%3 %4-%5")
                         .arg(s.state == Presence::Absent ? "!" : "", source.table.classes[s.classIndex],
                              s.state == Presence::Unknown ? "?" : "")
                         .arg(s.span.start)
                         .arg(s.span.end);
        return parts.join(", ");
    }

    static QString queued(const char* kind, const Workspace& workspace)
    {
        QStringList parts;
        for (const QueueItem& item :
             queueOf(*queueKindNamed(kind), {sourceOf(workspace), workspace.tables(Set::Tuning), {}}).items)
            parts << QString("%1 %2-%3").arg(item.className).arg(item.span.start).arg(item.span.end);
        return parts.join(", ");
    }

    static qint64 write(const Workspace& workspace, const SegmentRequest& request)
    {
        return SegmentJob{workspace, sourceOf(workspace), request, {}}.write();
    }

    /// By trying every way to pair them.
    static int mostPairs(std::span<const Span> labelled, const std::vector<Span>& found)
    {
        if (labelled.empty())
            return 0;
        const Span label = labelled.front();
        int most = mostPairs(labelled.subspan(1), found);
        for (std::size_t index = 0; index < found.size(); ++index) {
            if (std::abs(found[index].start - label.start) > 0.2 + 1e-9 ||
                std::abs(found[index].end - label.end) > std::max(0.2, label.length() / 2) + 1e-9)
                continue;
            std::vector<Span> rest = found;
            rest.erase(rest.begin() + std::ptrdiff_t(index));
            most = std::max(most, 1 + mostPairs(labelled.subspan(1), rest));
        }
        return most;
    }

private slots:
    void ruleMakesSegments_data()
    {
        QTest::addColumn<QByteArray>("owl");
        QTest::addColumn<double>("bridge");
        QTest::addColumn<double>("shortest");
        QTest::addColumn<QString>("expected");
        QTest::newRow("thresholds are included")
            << QByteArray("0377620") << 0.0 << 0.0 << "owl? 1-2, owl 2-4, owl? 4-5";
        QTest::newRow("nothing") << QByteArray("012") << 0.0 << 0.0 << "";
        QTest::newRow("bridged") << QByteArray("90949009") << 1.0 << 0.0 << "owl 0-5, owl 7-8";
        QTest::newRow("short ones") << QByteArray("90494099") << 0.0 << 2.0 << "owl? 2-5, owl 6-8";
    }

    void ruleMakesSegments()
    {
        QFETCH(const QByteArray, owl);
        QFETCH(const double, bridge);
        QFETCH(const double, shortest);
        Survey survey;
        survey.addScores(frames(owl));
        QTEST(listed(sourceOf(survey.load(), {.bridgeSeconds = bridge, .shortestSeconds = shortest})), "expected");
    }

    void presentWinsWhereWindowsOverlap()
    {
        Survey survey;
        survey.addScores("file,start,end,species,confidence\na,0,3,owl,0.9\na,1.5,4.5,owl,0.4\na,9,12,owl,0.8\n");
        const SegmentSource source = sourceOf(survey.load());
        QCOMPARE(listed(source), "owl 0-3, owl? 3-4.5, owl 9-12");
        QCOMPARE(allSegments(source)[1].peak, 0.4);
    }

    void editingOneRecordingGivesTheLabelsOfEditingAll()
    {
        Survey survey;
        survey.addLabels("file,start,end,label\nrec0,1,6,sp0\nrec1,2,4,sp1\n");
        const Workspace given = survey.load();
        // Labels of one span go by their classes' numbers, which depend on which was named first.
        const auto inAnyOrder = [](const Labels& labels) {
            QList<QStringList> recordings;
            for (const QString& recording : describe(labels).split(';'))
                recordings.emplace_back(QString(recording).replace(':', ',').split(',')).sort();
            return recordings;
        };
        Workspace edited = given;
        QRandomGenerator random(5);
        for (int round = 0; round < 300; ++round) {
            const QString recording = QString("rec%1").arg(random.bounded(4));
            QList<Annotation> list = edited.annotations.value(recording);
            list.resize(random.bounded(5) == 0 ? 0 : list.size());
            const double start = random.bounded(6);
            if (random.bounded(8) > 0)
                addAnnotation(list, {QString("sp%1").arg(random.bounded(4)),
                                     {start, start + 2},
                                     Presence(random.bounded(3)),
                                     Annotation::Kind(random.bounded(3))});
            edited = edited.reannotated({{recording, list}});
            QCOMPARE(edited.annotations.contains(recording), !list.isEmpty());
            QCOMPARE(inAnyOrder(edited.labels), inAnyOrder(given.annotated(edited.annotations).labels));
        }
    }

    void aShortQueueIsTheStartOfTheWhole()
    {
        Workspace workspace = SyntheticSurvey().make();
        workspace.givenLabels = workspace.labels;
        QueueSource source{sourceOf(workspace)};
        const Queue whole = queueOf(*queueKindNamed("uncertain"), source);
        QVERIFY(whole.length > 100 && whole.length == std::ssize(whole.items));
        QVERIFY(std::ranges::is_sorted(whole.items, std::greater(), &QueueItem::urgency));
        source.mostItems = 7;
        const Queue start = queueOf(*queueKindNamed("uncertain"), source);
        QCOMPARE(start.length, whole.length);
        QVERIFY(std::ranges::equal(start.items, std::span(whole.items).first(7)));
    }

    void speciesHaveOwnThresholds()
    {
        Survey survey;
        survey.addScores(frames("55", "55"));
        QCOMPARE(listed(sourceOf(survey.load(), {.byClass = {{"wren", {0.1, 0.5}}}})), "owl? 0-2, wren 0-2");
    }

    void weakLabelsLimitWhatIsPresent()
    {
        Survey survey;
        survey.addScores(frames("090", "994"));
        survey.addLabels("filename,primary_label,secondary_labels\ndawn,owl,[]\n");
        const Workspace workspace = survey.load();
        QCOMPARE(listed(sourceOf(workspace)), "wren? 0-3, owl 1-2");
        QCOMPARE(listed(sourceOf(workspace, {.followsWeakLabels = false})), "wren 0-2, owl 1-2, wren? 2-3");
        QCOMPARE(listed(sourceOf(workspace.annotated({{"dawn", {{"wren", {0, 1}}}}}))), "wren 0-1, owl 1-2, wren? 1-3");
    }

    void partialLabelsOverruleTheRule()
    {
        Survey survey;
        survey.addScores(frames("0990"));
        survey.addLabels("file,start,end,species,verdict\ndawn,1,2,owl,wrong\ndawn,3,4,wren,right\n");
        QCOMPARE(listed(sourceOf(survey.load())), "!owl 1-2, owl 2-3, wren 3-4");
    }

    void anEditReplacesTheVerdictThatItContradicts()
    {
        QList<Annotation> said{{"owl", {0, 3}, Presence::Present, Annotation::Kind::SampledVerdict}};
        addAnnotation(said, {"owl", {0, 3}});
        QCOMPARE(said.size(), 2);
        addAnnotation(said, {"owl", {0, 3}, Presence::Absent});
        QCOMPARE(said, (QList<Annotation>{{"owl", {0, 3}, Presence::Absent}}));
    }

    void aRowThatOnlyOverlapsACallIsMasked()
    {
        Survey survey;
        survey.addScores("file,start,end,owl\na,0,5,0.01\na,1,6,0.9\na,2,7,0.01\na,6,11,0.01\n");
        write(survey.load(), {survey.path("masks"), &masksFormat});
        QCOMPARE(parseNpy(survey.read("masks/a.targets.npy")).columns.front(), (std::vector<double>{0, 1, 0, 0}));
        QCOMPARE(parseNpy(survey.read("masks/a.mask.npy")).columns.front(), (std::vector<double>{0, 1, 0, 1}));
    }

    void equalsFrameByFrameTwin()
    {
        std::mt19937 random(5);
        for (int round = 0; round < 60; ++round) {
            QByteArray digits(40, '0');
            std::ranges::generate(digits, [&] { return char('0' + random() % 10); });
            std::vector<Presence> expected;
            for (const char digit : std::as_const(digits))
                expected.push_back(digit >= '7'   ? Presence::Present
                                   : digit >= '3' ? Presence::Unknown
                                                  : Presence::Absent);
            QList<Annotation> said;
            for (int edit = 0; edit < 8; ++edit) {
                const int start = int(random() % 35);
                const int end = start + 1 + int(random() % 5);
                const auto state = Presence(random() % 3);
                addAnnotation(said, {"owl", {double(start), double(end)}, state, Annotation::Kind(random() % 3)});
                std::fill(expected.begin() + start, expected.begin() + end, state);
            }
            Survey survey;
            survey.addScores(frames(digits));
            std::vector<Presence> found(expected.size(), Presence::Absent);
            double last = 0;
            for (const Segment& segment : allSegments(sourceOf(survey.load().annotated({{"dawn", said}})))) {
                QVERIFY(std::exchange(last, segment.span.end) <= segment.span.start);
                std::fill(found.begin() + int(segment.span.start), found.begin() + int(segment.span.end),
                          segment.state);
            }
            QVERIFY(found == expected);
        }
    }

    void editsOutliveTheRule()
    {
        Survey survey;
        survey.addScores(frames("0999909900"));
        const Workspace workspace = survey.load();
        const SegmentEditor editor("owl", allSegments(sourceOf(workspace)));
        const auto after = [&](const QList<Annotation>& edits, const SegmentRule& rule = {}) {
            return listed(sourceOf(workspace.annotated({{"dawn", edits}}), rule));
        };
        QCOMPARE(after(editor.split({1, 5}, 2)), "owl 1-2, owl 2-5, owl 6-8");
        QCOMPARE(after(editor.split({1, 5}, 1), {{0.95, 0.95}}), "owl 1-3, owl 3-5");
        QCOMPARE(after(editor.merged({1, 5})), "owl 1-8");
        QCOMPARE(after(editor.resized({1, 5}, {2, 5.5})), "!owl 1-2, owl 2-5.5, owl 6-8");
        QCOMPARE(after(editor.relabelled({6, 8}, {}, "wren")), "owl 1-5, !owl 6-8, wren 6-8");
        QCOMPARE(after(editor.reverted(editor.merged({1, 5}), {2, 3})), "owl 1-5, owl 6-8");
        CALLTUNE_CONTAINS(errorOf([&] { editor.merged({6, 8}); }), "No later present segment");
        CALLTUNE_CONTAINS(errorOf([&] { editor.split({8, 9}, 0); }), "no present or uncertain segment");
    }

    void editsCorrectLabelsButMakeNone()
    {
        const Annotations edits{{"dawn", {{"owl", {2, 3}, Presence::Absent}, {"wren", {0, 1}}}}};
        Survey survey;
        survey.addScores(frames("0000"));
        QVERIFY(survey.load().annotated(edits).labels.isEmpty());
        survey.addLabels("file,start,end,species\ndawn,1,4,owl\n");
        const Labels labels = survey.load().annotated(edits).labels;
        QCOMPARE(describe(labels), "dawn: wren 0-1, owl 1-2, !owl 2-3, owl 3-4");
        QCOMPARE(describe(survey.load().annotated({{"dawn", {{"owl", {2, 5}}}}}).labels), "dawn: owl 1-5");
        QCOMPARE(annotationsFromJson(annotationsToJson(edits)), edits);
    }

    void sedScoresEqualTwin()
    {
        std::mt19937 random(9);
        const auto steps = [&](int most) { return 0.05 * double(random() % most); };
        for (int round = 0; round < 400; ++round) {
            std::vector<Span> labelled(random() % 6);
            for (Span& label : labelled) {
                label.start = steps(30);
                label.end = label.start + 0.05 + steps(10);
            }
            std::ranges::sort(labelled);
            SpanSet found;
            for (double start = steps(5); start < 2;) {
                found.push_back({start, start + 0.05 + steps(5)});
                start = found.back().end + 0.05 + steps(6);
            }

            SedCounts seconds;
            for (int second = 0; second < 4; ++second) {
                const auto reaches = [&](Span event) { return event.overlap({double(second), second + 1.0}) > 1e-9; };
                const bool isLabelled = std::ranges::any_of(labelled, reaches);
                const bool isFound = std::ranges::any_of(found, reaches);
                seconds += {isLabelled && isFound, isLabelled, isFound};
            }
            const SedScore score = sedScoreOf(labelled, found);
            QVERIFY(score.seconds == seconds);
            QCOMPARE(score.events.matched, mostPairs(labelled, found));
        }
    }

    void sedScoresNeedFullLabelsWithTimes()
    {
        Survey survey;
        survey.addScores(frames("0990090"));
        QVERIFY(!sedScoresOf(sourceOf(survey.load())));
        survey.addLabels("file,start,end,species\ndawn,1.1,3.5,owl\n");
        const SedScore score = sedScoresOf(sourceOf(survey.load()))->all;
        QCOMPARE(score.seconds.f1(), 2.0 * 2 / (3 + 3));
        QCOMPARE(score.events.f1(), 2.0 * 1 / (1 + 2));
    }

    void queuesPutLikelyMistakesFirst()
    {
        Survey survey;
        survey.addScores(frames("8009499009", "0100050200"));
        survey.addScores(frames("8000000009", "0100050200"), "other.csv");
        CALLTUNE_CONTAINS(errorOf([&] { queued("missed", survey.load()); }), "needs labels with times");
        survey.addLabels("file,start,end,species\ndawn,9,10,owl\ndawn,7,8,wren\ndawn,1,2,wren\n");
        const Workspace workspace = survey.load();
        QCOMPARE(queued("unlabelled", workspace), "owl 3-7, owl 0-1");
        QCOMPARE(queued("missed", workspace), "wren 1-2, wren 7-8");
        QCOMPARE(queued("disputed", workspace), "owl 3-7");
        QCOMPARE(queued("uncertain", workspace), "wren 5-6");
        QCOMPARE(queued("unlabelled", workspace.annotated({{"dawn", {{"owl", {3, 7}, Presence::Absent}}}})), "owl 0-1");

        Survey weak;
        weak.addScores(frames("0141", "0090"));
        weak.addLabels("filename,primary_label,secondary_labels\ndawn,owl,[]\n");
        QCOMPARE(queued("primary", weak.load()), "owl 2-3");
        QCOMPARE(queued("unlabelled", weak.load()), "wren 2-3");
    }

    void listsComeBackAsLabels_data()
    {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("expected");
        QTest::newRow("csv") << "csv" << "dawn: owl 1-3, ?owl 3-4, wren 4-5";
        QTest::newRow("raven") << "raven" << "dawn: owl 1-3 0-15000Hz, ?owl 3-4 0-15000Hz, wren 4-5 0-15000Hz";
        QTest::newRow("audacity") << "audacity" << "dawn: owl 1-3, ?owl 3-4, wren 4-5";
        QTest::newRow("labels") << "labels" << "dawn: owl 0-2, wren 4-5; dusk:";
    }

    void listsComeBackAsLabels()
    {
        QFETCH(const QString, format);
        Survey survey;
        survey.addScores(frames("09940"));
        survey.addLabels("file,start,end,species\ndawn,0,2,owl\ndusk,0,0,nocall\n");
        const Workspace workspace = survey.load().annotated({{"dawn", {{"wren", {4, 5}}}}});
        write(workspace, {survey.path("dawn.txt"), segmentFormatNamed(format)});
        survey.inputs.list.back().paths = {survey.path("dawn.txt")};
        QTEST(describe(survey.load().labels), "expected");
        CALLTUNE_CONTAINS(errorOf([&] { write(workspace, {survey.path("scores.csv"), segmentFormatNamed(format)}); }),
                          "input");
    }

    void masksAgreeWithSegments()
    {
        Survey survey;
        survey.addScores(frames("09940", "40009"));
        write(survey.load(), {survey.path("masks"), &masksFormat});
        using Columns = std::vector<std::vector<double>>;
        QCOMPARE(parseNpy(survey.read("masks/dawn.targets.npy")).columns, (Columns{{0, 1, 1, 0, 0}, {0, 0, 0, 0, 1}}));
        QCOMPARE(parseNpy(survey.read("masks/dawn.mask.npy")).columns, (Columns{{1, 1, 1, 0, 1}, {0, 1, 1, 1, 1}}));
        QCOMPARE(parseNpy(survey.read("masks/dawn.frames.npy")).columns, (Columns{{0, 1, 2, 3, 4}, {1, 2, 3, 4, 5}}));
        QCOMPARE(survey.read("masks/classes.txt"), "owl\nwren\n");
    }

    void everySegmentHasAChunk()
    {
        std::mt19937 random(3);
        std::uniform_real_distribution<double> unit;
        for (int round = 0; round < 200; ++round) {
            std::vector<Segment> segments(6);
            for (Segment& segment : segments) {
                const double start = 45 * unit(random);
                segment = {.span = {start, start + 15 * std::pow(unit(random), 3) + 0.01},
                           .state = Presence(random() % 2)};
            }
            const std::vector<Span> chunks = trainingChunks(segments, 60.01, 5);
            for (const Segment& segment : segments)
                QVERIFY(std::ranges::any_of(chunks, [&](Span chunk) { return chunkHolds(chunk, segment.span); }));
            for (const Span chunk : chunks) {
                QVERIFY(chunk.start >= 0 && chunk.end <= 60.011 && std::abs(chunk.length() - 5) < 1e-8);
                QVERIFY(std::ranges::any_of(segments, [&](const Segment& s) { return chunkHolds(chunk, s.span); }));
            }
        }
    }

    void chunksAndNoiseHaveCrops()
    {
        Survey survey;
        survey.addScores(frames("000990000000", "000004000000"));
        const SegmentRequest chunks{survey.path("set"), &chunksFormat, 4, true, true};
        CALLTUNE_CONTAINS(errorOf([&] { write(survey.load(), chunks); }), "Crops need audio");
        QCOMPARE(QDir(survey.path()).entryList(QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot), QStringList());

        const Samples sound = sineTone(441.3, 8000, 12);
        survey.inputs.list << Input{Input::Kind::Audio, {encodeRecording(survey, "dawn.wav", sound, 8000)}};
        QCOMPARE(write(survey.load(), chunks), 1);
        QCOMPARE(survey.read("set/chunks.csv"), "recording,start,end,present,uncertain,absent,audio,mel\n"
                                                "dawn,2,6,owl,wren,,chunks/dawn_2.000.wav,chunks/dawn_2.000.npy\n");
        QVERIFY(survey.read("set/targets.npy").endsWith(QByteArray("\0\0\1\0\1\0\0\0", 8)));
        QVERIFY(survey.read("set/mask.npy").endsWith(QByteArray("\1\1\1\1\1\1\1\0", 8)));
        QCOMPARE(readWhole(probeAudio(survey.path("set/chunks/dawn_2.000.wav"))),
                 Samples(sound.begin() + 16000, sound.begin() + 48000));
        QCOMPARE(parseNpy(survey.read("set/chunks/dawn_2.000.npy")).shape, (std::vector<qint64>{384, 251}));

        survey.write("set/chunks/mine_1.000.wav", "not ours");
        write(survey.load(), {survey.path("set"), &chunksFormat, 2, true});
        QCOMPARE(QDir(survey.path("set/chunks")).entryList(QDir::Files),
                 (QStringList{"dawn_3.000.wav", "mine_1.000.wav"}));

        QCOMPARE(write(survey.load(), {survey.path("set"), &noiseFormat, 2}), 2);
        QCOMPARE(survey.read("set/noise.csv"), "recording,start,end\ndawn,0,2.5\ndawn,6.5,12\n");
    }

    void aClipWhoseCallWasNotFoundIsNoNoise()
    {
        Survey survey;
        survey.addScores(frames("0000000000"));
        survey.addLabels("filename,primary_label\ndawn,owl\n");
        QCOMPARE(write(survey.load(), {survey.path("noise"), &noiseFormat}), 0);
    }
};

CALLTUNE_TEST(SegmentsTest)
#include "segments_test.moc"
