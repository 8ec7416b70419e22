#include "app/gui/segments/segment_export_dialog.h"
#include "core/demo/demo.h"
#include "core/project/load_workspace.h"
#include "tests/gui/window_driver.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"
#include "widgets/timeline/lanes_strip.h"
#include "widgets/timeline/timeline.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QSlider>
#include <QTreeView>

using namespace calltune;
using namespace calltune::test;

/// The Segments tab and the bars under the lanes, through the real window.
class SegmentEditingTest : public QObject
{
    Q_OBJECT

    static void press(WindowDriver& user, const QString& keys)
    {
        for (const QString& key : keys.split(' ')) {
            QTest::keySequence(QApplication::focusWidget(), QKeySequence(key));
            user.settle();
        }
    }

    /// Twenty seconds in which an owl is present from 2 to 6 and from 10 to 12, and a wren is uncertain at 15.
    static void openSmall(WindowDriver& user, const Scratch& folder)
    {
        QByteArray csv = "file,start,end,owl,wren\n";
        for (int second = 0; second < 20; ++second)
            csv += QString("dawn,%1,%2,%3,%4\n")
                       .arg(second)
                       .arg(second + 1)
                       .arg((second >= 2 && second < 6) || second / 2 == 5 ? 0.9 : 0.1)
                       .arg(second == 15 ? 0.5 : 0.1)
                       .toUtf8();
        user.open({folder.write("scores.csv", csv)});
        user.trigger("showSegments");
        user.find<Timeline>().setFocus();
        user.settle();
    }

    static LanesStrip& lanes(WindowDriver& user) { return static_cast<LanesStrip&>(user.find<QWidget>("lanes")); }

    /// What the bar under a lane shows, as in "2-6 ?6-7 !10-12".
    static QString bar(WindowDriver& user, int position)
    {
        QStringList parts;
        for (const LaneSegment& s : lanes(user).barOf(position).segments)
            parts << QString("%1%2-%3")
                         .arg(s.state == LaneSegment::Uncertain  ? "?"
                              : s.state == LaneSegment::RuledOut ? "!"
                                                                 : "")
                         .arg(qRound(s.span.start))
                         .arg(qRound(s.span.end));
        return parts.join(' ');
    }

    static QPoint pointAt(WindowDriver& user, int position, double seconds)
    {
        const SegmentBar under = lanes(user).barOf(position);
        return {qRound(under.xOf(seconds)), under.rect.center().y()};
    }

    static void dragInBar(WindowDriver& user, int position, double from, double to)
    {
        QTest::mousePress(&lanes(user), Qt::LeftButton, {}, pointAt(user, position, from));
        for (const double seconds : {(from + to) / 2, to})
            QTest::mouseMove(&lanes(user), pointAt(user, position, seconds));
        QTest::mouseRelease(&lanes(user), Qt::LeftButton, {}, pointAt(user, position, to));
        user.settle();
    }

private slots:
    void keysEditAndUndo()
    {
        const Scratch folder;
        WindowDriver user;
        openSmall(user, folder);
        QCOMPARE(bar(user, 0), "2-6 10-12");
        press(user, "A");
        CALLTUNE_CONTAINS(user.message().text, "Choose a species first");

        press(user, ". S");
        QCOMPARE(bar(user, 0), "2-4 4-6 10-12");
        press(user, "J");
        QCOMPARE(bar(user, 0), "2-6 10-12");
        press(user, "J");
        QCOMPARE(bar(user, 0), "2-12");
        press(user, "M");
        QCOMPARE(bar(user, 0), "?2-12");
        press(user, "U . X");
        QCOMPARE(bar(user, 0), "2-6 !10-12");

        press(user, "D .");
        user.onNext<QInputDialog>([](QInputDialog& dialog) {
            dialog.findChild<QComboBox*>()->setEditText("OW");
            dialog.accept();
        });
        press(user, "C");
        QCOMPARE(bar(user, 0), "2-6 !10-12 15-16");
        QCOMPARE(bar(user, 1), "!15-16");
        QVERIFY(user.document().isModified());

        QCOMPARE(user.document().undoStack().count(), 7);
        user.document().undoStack().setIndex(0);
        user.settle();
        QCOMPARE(bar(user, 0), "2-6 10-12");
        QVERIFY(!user.document().isModified());
    }

    void mouseSelectsDrawsAndMovesEdges()
    {
        const Scratch folder;
        WindowDriver user;
        openSmall(user, folder);
        QTest::mouseClick(&lanes(user), Qt::LeftButton, {}, pointAt(user, 0, 3));
        QVERIFY(user.find<Timeline>().selectedSpan() == (Span{2, 6}));
        user.trigger("splitSegment");
        dragInBar(user, 0, 6, 8);
        dragInBar(user, 0, 10, 11);
        dragInBar(user, 1, 9, 7);
        QCOMPARE(bar(user, 0), "2-3 3-8 !10-11 11-12");
        QCOMPARE(bar(user, 1), "7-9 ?15-16");

        user.trigger("showRecipe");
        dragInBar(user, 0, 15, 17);
        QCOMPARE(user.document().undoStack().count(), 4);
    }

    void barsFollowThresholdsAndFactorsAtOnce()
    {
        const Scratch folder;
        WindowDriver user;
        openSmall(user, folder);
        press(user, ". A");
        auto& high = user.find<QSlider>("high");
        high.setSliderDown(true);
        high.setValue(40);
        QCOMPARE(bar(user, 1), "15-16");
        high.setValue(95);
        QCOMPARE(bar(user, 0), "2-6 ?10-12");
        high.setSliderDown(false);
        QCOMPARE(user.document().undoStack().count(), 2);

        const int row = user.rowOf("owl");
        user.grab(row);
        user.moveTo(row, 0.02);
        QCOMPARE(bar(user, 0), "2-6");
        user.letGo();

        user.saveAs(folder.path("work.calltune"));
        const Project stored = ProjectFile::read(folder.path("work.calltune")).project();
        QVERIFY(stored.annotations == user.document().annotations() && stored.work.segments.levels.high == 0.95);
    }

    void theDemosMissingLabelsAreFoundFixedAndExported()
    {
        const Scratch folder;
        const DemoFiles demo = writeDemo(folder.path("demo"));
        WindowDriver user;
        user.open({folder.path("demo")});
        user.dropOnly({demo.recipe});
        const qint64 before = user.document().workspace()->labels.eventCount();
        const QString lwlrap = user.tiles().front().value;

        press(user, "N");
        const QAbstractItemModelTester tester(user.find<QTreeView>("queue").model());
        const QString f1 = user.find<QLabel>("sedScores").text().section('\n', 0, 0);
        const QStringList missing = QString(folder.read("demo/README.txt")).split('\n').filter(".wav");
        for (qsizetype found = 0; found < missing.size(); ++found) {
            const View view = user.document().view();
            const QStringList line =
                missing.filter(view.recording).filter(view.species).value(0).simplified().split(' ');
            QVERIFY2(line.size() > 2, qPrintable(view.recording + ' ' + view.species));
            QVERIFY(user.find<Timeline>().selectedSpan()->overlap({line[1].toDouble(), line[2].toDouble()}) > 1);
            press(user, "A");
        }
        press(user, "X M");
        const QAbstractItemModel& queue = *user.find<QTreeView>("queue").model();
        QString marks;
        for (int row = int(missing.size()) - 1; row < missing.size() + 3; ++row)
            marks += queue.index(row, 0).data().toString();
        QCOMPARE(marks, "✓✗?");
        user.document().undoStack().setIndex(user.document().undoStack().index() - 2);
        user.settle();
        QVERIFY(user.tiles().front().value > lwlrap);
        QVERIFY(user.find<QLabel>("sedScores").text().section('\n', 0, 0) > f1);

        press(user, "Ctrl+Shift+X");
        auto& dialog = user.find<SegmentExportDialog>();
        QTest::keyClicks(dialog.findChild<QComboBox*>(), "C");
        user.chooseFileNext(folder.path("fixed.csv"));
        user.accept(dialog);
        QCOMPARE(loadWorkspace({{{Input::Kind::Labels, {folder.path("fixed.csv")}}}}).labels.eventCount(),
                 before + missing.size());
    }
};

CALLTUNE_TEST(SegmentEditingTest)
#include "segment_editing_test.moc"
