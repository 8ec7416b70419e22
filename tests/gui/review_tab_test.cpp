#include "app/gui/dialogs/export_dialog.h"
#include "app/gui/review/review_panel.h"
#include "app/gui/review/sample_dialog.h"
#include "tests/gui/window_driver.h"
#include "tests/support/recordings.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"
#include "widgets/charts/chart_view.h"
#include "widgets/review/clip_grid.h"
#include "widgets/review/clip_view.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QLabel>
#include <QMenu>
#include <QSpinBox>

using namespace calltune;
using namespace calltune::test;

class ReviewTabTest : public QObject
{
    Q_OBJECT

    const ReviewSession& session() const { return m_driver->find<ReviewPanel>().session(); }
    const ShownClip& shown() const { return m_driver->find<ClipView>().clip(); }
    QString text(const QString& label) const { return m_driver->find<QLabel>(label).text(); }

    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget(), key, modifiers);
    }

    void review(const QStringList& paths)
    {
        m_driver = std::make_unique<WindowDriver>();
        m_driver->open(paths);
        m_driver->trigger("showReview");
        m_driver->settle();
    }

    /// Right above a score of a half, but for every seventh clip.
    void judgeAll()
    {
        for (int left = int(session().clips().size()) - session().judgedCount(); left > 0; --left)
            press((session().current()->score > 0.5) != (left % 7 == 0) ? Qt::Key_Y : Qt::Key_N);
        m_driver->settle();
    }

    Scratch m_scratch;
    QString m_scores;
    QString m_audio;
    std::unique_ptr<WindowDriver> m_driver;

private slots:
    void initTestCase()
    {
        QString scores = "file,start,end,class,score\ndawn.wav,0,1,jay,0.8\ndawn.wav,1,2,jay,0.6\n";
        for (int start = 0; start < 200; ++start)
            scores +=
                QString("dawn.wav,%1,%2,owl,%3\n").arg(start).arg(start + 1).arg(0.1 + 0.0044 * (start * 77 % 200));
        m_scores = m_scratch.write("scores.csv", scores.toUtf8());
        m_audio = encodeRecording(m_scratch, "dawn.wav", sineTone(500, 4000, 200), 4000);
    }

    void cleanup() { m_driver.reset(); }

    void goesFromTheDataToTheFilesByKeysAlone()
    {
        review({m_scores, m_audio});
        const QAbstractItemModelTester tester(m_driver->find<ClipGrid>().model());
        QCOMPARE(session().clips().size(), 96U);
        judgeAll();
        QCOMPARE(m_driver->document().undoStack().count(), 96);
        CALLTUNE_CONTAINS(text("reviewProgress"), "96 of 96");
        CALLTUNE_CONTAINS(text("thresholdSummary"), "Threshold 0.");
        QCOMPARE(text("thresholdInForce"), "Exports use 0.5 until you set it.");
        QCOMPARE(m_driver->tiles().front().title, "Precision");
        for (const MetricTile& tile : m_driver->tiles())
            QVERIFY(!tile.title.contains("Recall") && !tile.title.contains("F1"));

        press(Qt::Key_T);
        m_driver->settle();
        QVERIFY(m_driver->document().recipe().factor("owl") < 1);
        QVERIFY(text("thresholdInForce").startsWith("Exports use 0.") && !text("thresholdInForce").contains("until"));
        const QString precision = m_driver->tiles().front().value;

        for (const auto& [key, name] : {std::pair(Qt::Key_V, "verdicts.csv"), {Qt::Key_H, "thresholds.csv"}}) {
            m_driver->chooseFileNext(m_scratch.path(name));
            press(key);
            m_driver->activate();
            m_driver->settle();
        }
        QCOMPARE(m_scratch.read("verdicts.csv").count('\n'), 97);
        CALLTUNE_CONTAINS(QString(m_scratch.read("thresholds.csv")), "\nowl,");

        press(Qt::Key_D);
        auto& dialog = m_driver->find<ExportDialog>();
        CALLTUNE_CONTAINS(text("leftOut"), "jay");
        m_driver->find<QCheckBox>("onlyConfirmed").click();
        m_driver->find<QLineEdit>("path").setText(m_scratch.path("passed.csv"));
        m_driver->accept(dialog);
        const QByteArray passed = m_scratch.read("passed.csv");
        QVERIFY(passed.count(",right\n") > 0);
        QCOMPARE(passed.count(",right\n"), passed.count('\n') - 1);

        const Recipe recipe = m_driver->document().recipe();
        review({m_scores, m_audio, m_scratch.path("verdicts.csv")});
        m_driver->document().editRecipe("Load", recipe);
        m_driver->settle();
        QCOMPARE(session().judgedCount(), 96);
        QCOMPARE(m_driver->tiles().front().value, precision);
        press(Qt::Key_M);
        m_driver->settle();
        QCOMPARE(session().clips().size(), 128U);
        QCOMPARE(session().position(), 96);
    }

    void hasTheNextClipReadyAndGoesBack()
    {
        review({m_scores, m_audio});
        const ShownClip first = shown();
        QVERIFY(!first.picture.isNull());
        QVERIFY(!m_driver->find<ClipGrid>().model()->index(1, 0).data(Qt::DecorationRole).value<QImage>().isNull());
        // No event is handled in between, so no worker can have delivered it.
        m_driver->find<QAction>("judgeRight").trigger();
        QVERIFY(shown().window != first.window && !shown().picture.isNull());

        press(Qt::Key_3);
        QCOMPARE(session().verdictAt(1), Presence::Unknown);
        press(Qt::Key_Backspace);
        press(Qt::Key_Left);
        QCOMPARE(shown().verdict, Presence::Present);
        press(Qt::Key_N);
        QCOMPARE(session().position(), 2);
        press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(session().position(), 0);
        QCOMPARE(shown().verdict, Presence::Present);

        QKeyEvent held(QEvent::KeyPress, Qt::Key_N, {}, "n", true);
        QApplication::sendEvent(QApplication::focusWidget(), &held);
        QCOMPARE(shown().verdict, Presence::Present);
    }

    void changesSpeciesAndSample()
    {
        review({m_scores});
        CALLTUNE_CONTAINS(shown().emptyText, "no audio");
        press(Qt::Key_PageDown);
        m_driver->settle();
        QCOMPARE(session().current()->className, "jay");
        QCOMPARE(m_driver->document().view().species, "jay");
        judgeAll();
        CALLTUNE_CONTAINS(text("thresholdSummary"), "none is left to review");
        const Annotations judged = m_driver->document().annotations();
        press(Qt::Key_U);
        QCOMPARE(m_driver->document().annotations(), judged);
        press(Qt::Key_Backspace);
        m_driver->sliders().setFocus();
        press(Qt::Key_U);
        QCOMPARE(session().verdictAt(1), Presence::Unknown);

        press(Qt::Key_S);
        QTest::keyClicks(QApplication::focusWidget(), "owl");
        QTest::keyClick(&m_driver->find<QWidget>("reviewedSpecies"), Qt::Key_Return);
        m_driver->settle();
        QCOMPARE(session().current()->className, "owl");

        m_driver->trigger("sampleOptions");
        m_driver->find<QSpinBox>("sampleCount").setValue(10);
        m_driver->accept(m_driver->find<SampleDialog>());
        QCOMPARE(session().clips().size(), 10U);
    }

    void takesAQueueThatCorrectsTheLabels()
    {
        review(
            {m_scratch.write("queue/scores.csv", "row_id,owl\ndawn_5,0.1\ndawn_10,0.85\ndawn_15,0.95\ndawn_20,0.1\n"),
             m_scratch.write("queue/labels.csv",
                             "row_id,birds\ndawn_5,owl\ndawn_10,nocall\ndawn_15,nocall\ndawn_20,nocall\n"),
             m_audio});
        auto& menu = m_driver->find<QMenu>("reviewSources");
        emit menu.aboutToShow();
        menu.actions()[2]->trigger();
        m_driver->settle();
        QCOMPARE(session().clips(), (std::vector<ReviewClip>{{"dawn", "owl", {10, 15}, 0.95}}));
        press(Qt::Key_Y);
        m_driver->settle();
        QCOMPARE(m_driver->document().annotations()["dawn"].front().kind, Annotation::Kind::QueuedVerdict);
        QCOMPARE(m_driver->results().labelled()->raw.analysis.evaluation().value(precisionMetric), 0.5);
        CALLTUNE_CONTAINS(text("thresholdSummary"), "stay out of estimates");
    }

    void saysWhatIsMissing()
    {
        review({m_audio});
        CALLTUNE_CONTAINS(shown().emptyText, "no detections");
        review({m_scratch.write("late/scores.csv", "file,start,end,class,score\ndawn.wav,300,303,owl,0.8\n"), m_audio});
        CALLTUNE_CONTAINS(shown().emptyText, "before this detection");
    }
};

CALLTUNE_TEST(ReviewTabTest)
#include "review_tab_test.moc"
