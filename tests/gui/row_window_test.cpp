#include "app/gui/dialogs/export_dialog.h"
#include "core/recipe/task_type.h"
#include "tests/gui/window_driver.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"
#include "widgets/charts/chart_view.h"
#include "widgets/rows/row_card_view.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTableWidget>
#include <QTextBlock>

using namespace calltune;
using namespace calltune::test;

/// Multi-class, regression and text answers in the window, from a drop to an export.
class RowWindowTest : public QObject
{
    Q_OBJECT

    static FactorView& knobsOf(const WindowDriver& user) { return user.find<FactorView>("knobs"); }
    static QAbstractItemModel& rowsOf(const WindowDriver& user) { return *user.find<QTableView>("rows").model(); }
    static MetricTile leadOf(const WindowDriver& user) { return user.find<MetricTiles>("rowTiles").tiles().value(0); }

    static QModelIndex choose(WindowDriver& user, const QString& title)
    {
        const QAbstractItemModel& model = *knobsOf(user).model();
        const QModelIndex knob = model.match(model.index(0, 0), Qt::DisplayRole, title, 1, Qt::MatchExactly).value(0);
        knobsOf(user).setFocus();
        knobsOf(user).setCurrentIndex(knob);
        user.settle();
        return knob;
    }

    static void press(WindowDriver& user, Qt::Key key)
    {
        QTest::keyClick(&knobsOf(user), key);
        user.settle();
    }

    static QByteArray exported(WindowDriver& user, const Scratch& folder)
    {
        user.exportTo(folder.path("out.csv"));
        return folder.read("out.csv");
    }

private slots:
    void roundsARegressionAndShowsTheCost()
    {
        const Scratch folder;
        WindowDriver user;
        ImportDialog& summary = user.drop({folder.write("truth.csv", "id,x\na,1\nb,3\nc,5\n"),
                                           folder.write("oof.csv", "id,x\nc,4.875\nb,3.625\na,1.125\n")});
        QCOMPARE(summary.findChild<QComboBox*>("task")->currentText(), "Regression");
        user.accept(summary);
        const QAbstractItemModelTester rowsTester(&rowsOf(user));
        const QAbstractItemModelTester knobsTester(knobsOf(user).model());
        QCOMPARE(rowsOf(user).index(0, 0).data(), "b");
        QCOMPARE(leadOf(user).value, "0.375");
        QCOMPARE(user.message().text, QString());

        const QModelIndex round = choose(user, "Round to");
        QTest::mouseClick(knobsOf(user).viewport(), Qt::LeftButton, {}, knobsOf(user).sliderPoint(round.row(), 1e9));
        user.settle();
        QCOMPARE(leadOf(user).change, "+0.202");
        QCOMPARE(leadOf(user).tone, MetricTile::Tone::Loss);
        press(user, Qt::Key_Left);
        QCOMPARE(exported(user, folder), "id,x\nc,5\nb,3.5\na,1\n");
        user.document().undoStack().setIndex(0);
        QVERIFY(user.document().recipe() == Recipe());
    }

    void marksTheWordsThatAVoteKeeps()
    {
        const Scratch folder;
        WindowDriver user;
        user.open(
            {folder.write("train.csv", "id,context,answer_text\nq,<b>उस दिन श्री महात्मा गांधी। सब आए,महात्मा गांधी\n"),
             folder.write("a.csv", "id,PredictionString\nq,श्री महात्मा गांधी।\n"),
             folder.write("b.csv", "id,PredictionString\nq,महात्मा गांधी।\n")});
        QCOMPARE(leadOf(user).value, "0.333");
        choose(user, "Strip punctuation");
        press(user, Qt::Key_Right);
        QCOMPARE(leadOf(user).value, "1.000");

        const QTextDocument& card = *user.find<RowCardView>().document();
        const int passage = card.find("<b>उस दिन").selectionStart();
        QVERIFY(passage > 0);
        const QTextCharFormat dropped = card.find("श्री", passage).charFormat();
        QVERIFY(dropped.hasProperty(QTextFormat::BackgroundBrush) && dropped.fontWeight() == QFont::Normal);
        QCOMPARE(card.find("गांधी", passage).charFormat().fontWeight(), QFont::Bold);
        QCOMPARE(card.find("in the result").charFormat().background(),
                 card.find("गांधी", passage).charFormat().background());
        QCOMPARE(card.find("dropped").charFormat().background(), dropped.background());
        QVERIFY(choose(user, "Strip punctuation").data(FactorRow::role).value<FactorRow>().curve->isStepped);
        QCOMPARE(exported(user, folder), "id,PredictionString\nq,महात्मा गांधी\n");
    }

    void givesRoundedPredictionsCellsOfTheirStep()
    {
        const Scratch folder;
        WindowDriver user;
        user.open(
            {folder.write("truth.csv", "id,x\na,1\nb,3\nc,5\n"), folder.write("oof.csv", "id,x\na,1.5\nb,2\nc,4.5\n")});
        QPointF size;
        for (const ChartView* view : user.window.findChildren<ChartView*>()) {
            if (const Chart& chart = view->chart(); chart.title == "Predicted against true")
                size = chart.series.front().marks.front().to - chart.series.front().marks.front().at;
        }
        QCOMPARE(size, QPointF(2, 0.5));
    }

    void namesTheWordsThatColumnsPlace()
    {
        const Scratch folder;
        WindowDriver user;
        user.open({folder.write("truth.csv", "id,text,A,A-offset,B,B-offset,label\n"
                                             "x,Then Ann met Bea and she left,Bea,13,Ann,5,A\n"),
                   folder.write("oof.csv", "id,A,B\nx,0.75,0.25\n")});
        const QTextDocument& card = *user.find<RowCardView>().document();
        CALLTUNE_CONTAINS(card.toPlainText(), "Then Ann B met Bea A and she left");
        QVERIFY(card.find("Ann").charFormat().background() != card.find("Bea").charFormat().background());
    }

    void givesTheChangeOfALossWithOneSign()
    {
        WindowDriver user;
        user.trigger("openDemo-multiclass");
        user.settle();
        user.trigger("fit-tune");
        user.settle();
        user.trigger("showFit");
        const QString summary = user.find<QLabel>("fitSummary").text();
        QVERIFY2(summary.contains("goes from") && !summary.contains("(gain"), qPrintable(summary));
    }

    void tunesTheMultiClassDemoAndGoesFromAChartToItsRows()
    {
        WindowDriver user;
        user.trigger("openDemo-multiclass");
        user.settle();
        const QString raw = leadOf(user).value;
        choose(user, "Clip");
        press(user, Qt::Key_B);
        QVERIFY(leadOf(user).value < raw);
        user.trigger("resetKnobs");
        user.trigger("fit-tune");
        user.settle();
        QVERIFY2(leadOf(user).remark.startsWith("held out"), qPrintable(user.message().text));

        QTest::keyClick(&user.window, Qt::Key_2, Qt::ControlModifier);
        user.settle();
        QMap<QString, ChartView*> charts;
        for (ChartView* view : user.window.findChildren<ChartView*>())
            charts[view->chart().title] = view;
        QCOMPARE(charts.value("Log loss by pronoun")->chart().y.rows.size(), 2);
        ChartView& matrix = *charts.value("Confusion matrix");
        const ChartMark& mistakes = matrix.chart().series.front().marks[1];
        QTest::mouseClick(&matrix, Qt::LeftButton, {}, matrix.centreOf(mistakes));
        user.settle();
        QCOMPARE(rowsOf(user).rowCount(), mistakes.label.toInt());
        QCOMPARE(rowsOf(user).index(0, 3).data(), "first");
    }

    void hidesWhatIsAboutSoundAndBringsItBack()
    {
        const Scratch folder;
        WindowDriver user;
        const auto showsSound = [&] {
            return QList{user.find<QDockWidget>("recordings").isVisible(), user.find<QAction>("exportView").isEnabled(),
                         user.find<QAction>("findSpecies").isEnabled(), user.find<QAction>("fit-prior").isVisible()};
        };
        user.open({folder.write("p.csv", "id,a,b\nx,0.25,0.75\n")});
        QCOMPARE(showsSound(), QList<bool>(4, false));
        user.trigger("showInputs");
        user.settle();
        auto* task = user.find<ImportDialog>().findChild<QComboBox*>("task");
        emit task->activated(0);
        user.accept(user.find<ImportDialog>());
        QCOMPARE(showsSound(), QList<bool>(4, true));
        QVERIFY(!user.find<QAction>("findKnob").isEnabled());
    }

    void namesAMissingIdUntilItIsAllowed()
    {
        const Scratch folder;
        WindowDriver user;
        ImportDialog& summary =
            user.drop({folder.write("truth.csv", "id,x\na,2\nb,3\n"), folder.write("oof.csv", "id,x\na,2.5\n")});
        QVERIFY(summary.findChild<QPlainTextEdit*>()->toPlainText().contains(R"(lacks 1 id that truth.csv has: "b")"));
        QCOMPARE(summary.findChild<QTableWidget*>()->findChildren<QComboBox*>().size(), 2);
        for (const QComboBox* kind : summary.findChild<QTableWidget*>()->findChildren<QComboBox*>())
            QVERIFY(kind->currentIndex() != int(Input::Kind::Skipped));
        summary.accept();
        QVERIFY(summary.isVisible() && user.document().isEmpty());
        summary.findChild<QCheckBox*>("sharedIds")->click();
        user.accept(summary);
        QCOMPARE(leadOf(user).value, "0.500");
    }
};

CALLTUNE_TEST(RowWindowTest)
#include "row_window_test.moc"
