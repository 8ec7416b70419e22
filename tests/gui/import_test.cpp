#include "app/gui/dialogs/class_pairing_dialog.h"
#include "app/gui/dialogs/column_dialog.h"
#include "app/gui/dialogs/export_dialog.h"
#include "tests/gui/window_driver.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "widgets/recordings/recording_list.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>

using namespace calltune;
using namespace calltune::test;

/// The summary of a drop, its corrections, and detection lists in the window.
class ImportTest : public QObject
{
    Q_OBJECT

    static void choose(QComboBox& box, int index)
    {
        box.setCurrentIndex(index);
        emit box.activated(index);
    }

    static QTableWidget& tableOf(const QDialog& dialog)
    {
        return *dialog.findChild<QTableWidget*>(QString(), Qt::FindDirectChildrenOnly);
    }
    static QComboBox& kindBox(const ImportDialog& dialog, int row)
    {
        return *qobject_cast<QComboBox*>(tableOf(dialog).cellWidget(row, 1));
    }
    static QString findingsOf(const ImportDialog& dialog) { return dialog.findChild<QPlainTextEdit*>()->toPlainText(); }

    static QStringList writeBirdNetSurvey(const Scratch& folder)
    {
        const QByteArray header = "Start (s),End (s),Scientific name,Common name,Confidence\n";
        folder.write("birdnet/dawn.BirdNET.results.csv",
                     header + "0.0,3.0,Troglodytes troglodytes,Wren,0.9\n3.0,6.0,Troglodytes troglodytes,Wren,0.2\n"
                              "6.0,9.0,Strix aluco,<b>Owl</b>,0.6\n9.0,12.0,Troglodytes troglodytes,Wren,0.1\n");
        folder.write("birdnet/dusk.BirdNET.results.csv", header);
        return {folder.path("birdnet"),
                folder.write("truth.csv",
                             "file,start,end,species\ndawn.wav,0,6,Troglodytes troglodytes\ndawn.wav,6,9,Tawny\n")};
    }

private slots:
    void carriesADetectionListThroughSlidersAndExport()
    {
        const Scratch folder;
        WindowDriver user;
        user.open(writeBirdNetSurvey(folder));
        QCOMPARE(user.find<RecordingList>().model()->rowCount(), 2);
        QCOMPARE(user.tiles().front().title, "Micro F1");
        const int wren = user.rowOf("Wren");
        QVERIFY(!user.sliders().isColumnHidden(FactorRow::Recall));
        QCOMPARE(user.cell(wren, FactorRow::Recall), "0.50");
        QVERIFY(!user.sliders()
                     .model()
                     ->index(user.rowOf("<b>Owl</b>"), 0)
                     .data(Qt::ToolTipRole)
                     .toString()
                     .contains("<b>"));

        user.drag(wren, 6);
        QCOMPARE(user.cell(wren, FactorRow::Recall), "1.00");
        QCOMPARE(user.cell(wren, FactorRow::Precision), "1.00");
        // The floor is 0.1, which a factor of 9 lifts to the threshold.
        user.drag(wren, 900);
        QCOMPARE(float(user.slider(wren).factor), 9.0F);
        QCOMPARE(user.cell(wren, FactorRow::Precision), "0.67");

        user.exportTo(folder.path("out.csv"));
        const QList<QByteArray> lines = folder.read("out.csv").split('\n');
        QCOMPARE(lines.value(3), "6.0,9.0,Strix aluco,<b>Owl</b>,0.6,dawn");
        QVERIFY2(lines.value(2).startsWith("3.0,6.0,Troglodytes troglodytes,Wren,0.692307"), lines.value(2));
    }

    void takesALabelListForLabels()
    {
        const Scratch folder;
        WindowDriver user;
        user.open({folder.write("scores.csv", "row_id,wren,owl\nx_5,0.9,0.8\nx_10,0.2,0.1\n"),
                   folder.write("truth.csv", "row_id,birds\nx_5,wren owl\nx_10,owl\n")});
        QCOMPARE(user.tiles().front().value, "0.833");
    }

    void pairsNumberedFramesWithNamedColumns()
    {
        const Scratch folder;
        folder.write("all/frames/a.csv", "0,1\n0.9,0.1\n0.8,0.2\n");
        folder.write("all/oof/fold0.csv", "recording_id,s0,s1\na,0.9,0.1\nb,0.7,0.2\nc,0.1,0.2\n");
        folder.write("all/truth.csv", "recording_id,species_id,t_min,t_max\na,0,1,2\nb,1,1,2\n");
        WindowDriver user;
        user.open({folder.path("all")});
        QCOMPARE(user.cell(0, FactorRow::Name), "s0");
        QCOMPARE(user.results().labelled()->raw.analysis.evaluation().value(lwlrapMetric), 0.75);
    }

    void pairsANameByHand()
    {
        const Scratch folder;
        WindowDriver user;
        ImportDialog& summary = user.drop(writeBirdNetSurvey(folder));
        QVERIFY2(findingsOf(summary).contains("Tawny"), qPrintable(findingsOf(summary)));
        summary.findChild<QPushButton*>("pairNames")->click();
        auto& pairing = user.find<ClassPairingDialog>();
        tableOf(pairing).item(0, 1)->setText("Strix aluco");
        pairing.accept();
        user.accept(summary);
        QCOMPARE(user.cell(user.rowOf("<b>Owl</b>"), FactorRow::Recall), "1.00");
        QVERIFY(user.document().isModified());
    }

    void asksForTheColumnsOfAnUnknownLayout()
    {
        const Scratch folder;
        WindowDriver user;
        ImportDialog& summary = user.drop(
            {folder.write("odd.csv", "tape,von,bis,vogel,wert\nsoundscape,0,3,wren,0.9\nsoundscape,3,6,owl,0.4\n")});
        QCOMPARE(kindBox(summary, 0).currentIndex(), int(Input::Kind::Skipped));
        choose(kindBox(summary, 0), int(Input::Kind::Scores));
        auto& chooser = user.find<ColumnDialog>();
        QCOMPARE(tableOf(chooser).item(2, 3)->text(), "owl");
        int column = 0;
        for (const Role role : {Role::Recording, Role::Start, Role::End, Role::Class, Role::Score})
            choose(*qobject_cast<QComboBox*>(tableOf(chooser).cellWidget(0, column++)), int(role));
        chooser.accept();
        user.accept(summary);
        QCOMPARE(user.results().viewed()->raw.analysis.table().classes, (QStringList{"owl", "wren"}));
        QCOMPARE(user.tiles().front().value, "1");
    }

    void takesAScaleAndAHop()
    {
        const Scratch folder;
        WindowDriver user;
        ImportDialog& summary = user.drop({folder.write("night.csv", "wren,owl\n2.5,0.5\n0.1,3\n")});
        QVERIFY(tableOf(summary).item(0, 2)->text().contains("above 1"));
        choose(kindBox(summary, 0), int(Input::Kind::Scores));
        choose(*summary.findChild<QComboBox*>("scale"), 2);
        summary.findChild<QDoubleSpinBox*>("hop")->setValue(1.5);
        user.accept(summary);
        const ScoreTable& table = user.results().viewed()->raw.analysis.table();
        QCOMPARE(table.scale, Scale::Logit);
        QCOMPARE(table.rows->span(0, 1), (Span{1.5, 3}));
    }

    void keepsTheProjectAndTheExportAfterBadInput()
    {
        const Scratch folder;
        WindowDriver user;
        const QString good = folder.write("good.csv", "recording_id,wren,owl\na,0.9,0.1\nb,0.2,0.7\n");
        user.open({good});
        user.drag(0, 10);
        const Project before = user.document().project();

        ImportDialog& summary = user.drop({folder.write("bad.csv", "recording_id,wren,owl\na,0.9,0.1\nb,0.2,oops\n")});
        QCOMPARE(tableOf(summary).item(1, 2)->text(), R"(bad.csv, line 3, column "owl": "oops" is not a number.)");
        summary.reject();
        user.dropOnly({folder.write(
            "bad.json",
            R"({"format": "calltune-recipe", "version": 1, "steps": [{"step": "odds", "factors": {"emu": 2}}]})")});
        QVERIFY(user.message().text.contains("emu"));
        QVERIFY(user.document().project() == before);

        auto& dialog = user.askToExport(folder.write("earlier.csv", "earlier work"));
        user.find<QComboBox>("format").setCurrentIndex(user.find<QComboBox>("format").count() - 1);
        user.find<QLineEdit>("sample").setText(folder.write("sample.csv", "recording_id,wren,owl\na,0,0\nz,0,0\n"));
        user.onNext<QMessageBox>([](QMessageBox& box) { box.button(QMessageBox::Yes)->click(); });
        dialog.accept();
        QTRY_VERIFY(user.find<QLabel>("problem").text().contains("\"z\""));
        QCOMPARE(folder.read("earlier.csv"), "earlier work");
    }

    void addsToTheProjectOrStartsANewOne()
    {
        const Scratch folder;
        WindowDriver user;
        user.open({folder.write("one/scores.csv", "recording_id,wren,owl\na,0.9,0.1\nb,0.2,0.7\n")});
        QVERIFY(user.results().labelled() == nullptr);
        user.open({folder.write("one/truth.csv", "recording_id,wren,owl\na,1,0\nb,0,1\n")});
        QCOMPARE(user.tiles().front().value, "1.000");
        user.open({folder.write("one/later.csv", "recording_id,wren,owl\nc,0.9,0.1\n")});
        QCOMPARE(user.document().workspace()->runs(Set::Target).size(), 1);

        ImportDialog& summary = user.drop({folder.write("two/scores.csv", "recording_id,emu\nx,0.5\n")});
        summary.findChild<QCheckBox*>("startsNew")->click();
        user.accept(summary);
        QCOMPARE(user.document().project().inputs.list.size(), 1);
        QCOMPARE(user.cell(0, FactorRow::Name), "emu");
    }
};

CALLTUNE_TEST(ImportTest)
#include "import_test.moc"
