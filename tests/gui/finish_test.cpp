#include "core/demo/demo.h"
#include "tests/gui/window_driver.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/support/tables.h"
#include "widgets/common/panel_tabs.h"
#include "widgets/common/window_terms.h"

#include <QComboBox>
#include <QPlainTextEdit>

using namespace calltune;
using namespace calltune::test;

/// What makes the window easy to read: its wording, its colours, and what it keeps in place.
class FinishTest : public QObject
{
    Q_OBJECT

private slots:
    void namesControlsInPlaceOfOptions_data()
    {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("shown");
        QTest::newRow("roles") << "Give their roles, as in --column recording=NAME --column class=NAME."
                               << "Give their roles under “Columns”.";
        QTest::newRow("scale") << "Give --scale logit." << "Give logits as the “Scale”.";
        QTest::newRow("times") << "Give its hop (--hop) and window length (--window)."
                               << "Give its “Hop” and “Window” in File ▸ Inputs.";
        QTest::newRow("no control") << "Pair them (--same-class)." << "Give them the same names in both files.";
        QTest::newRow("a file") << "a--hop.csv is empty." << "a--hop.csv is empty.";
    }
    void namesControlsInPlaceOfOptions()
    {
        QFETCH(QString, message);
        QFETCH(QString, shown);
        QCOMPARE(inWindowTerms(message), shown);
    }

    void keepsTheColourOfASpecies()
    {
        const Scratch folder;
        WindowDriver user;
        user.open({folder.write("scores.csv", "file,start,end,species,confidence\n"
                                              "one,0,3,owl,0.9\none,0,3,jay,0.8\ntwo,0,3,wren,0.9\n"
                                              "three,0,3,wren,0.9\nthree,0,3,jay,0.8\nthree,0,3,owl,0.7\n")});
        const auto colourIn = [&](const QString& recording, const QString& species) {
            user.document().setView(&View::recording, recording);
            user.settle();
            return user.window.context().lanes.colourOf(species).rgb();
        };
        const QList first{colourIn("one", "owl"), colourIn("one", "jay"), colourIn("two", "wren")};
        QCOMPARE(QSet(first.begin(), first.end()).size(), 3);
        QCOMPARE((QList{colourIn("three", "owl"), colourIn("three", "jay"), colourIn("three", "wren")}), first);
    }

    void fitsTheHeatMapToTheSpeciesThatWereDetected()
    {
        QByteArray csv = "file,start,end,species,confidence\none,0,3,owl,0.9\n";
        for (int species = 0; species < 500; ++species)
            csv += "two,0,3,moth " + QByteArray::number(species) + ",0.5\n";
        const Scratch folder;
        WindowDriver user;
        user.open({folder.write("scores.csv", csv)});
        user.document().setView(&View::recording, QString("one"));
        user.trigger("toggleHeatMap");
        user.settle();
        const QImage image = user.find<QWidget>("heatMap").grab().toImage();
        const int x = image.width() / 2;
        QCOMPARE(image.pixel(x, 12), image.pixel(x, 0));
        QVERIFY(image.pixel(x, 12) != image.pixel(x, image.height() - 1));
    }

    void opensAProjectOnItsTab()
    {
        const Scratch folder;
        const QString path = folder.path("rows.calltune");
        {
            WindowDriver user;
            user.open({folder.write("truth.csv", "id,x\na,1\nb,3\n"), folder.write("oof.csv", "id,x\na,1.5\nb,2.5\n")});
            user.trigger("showRuns");
            user.settle();
            user.chooseFileNext(path);
            user.trigger("saveProject");
            user.settle();
        }
        WindowDriver later;
        later.dropOnly({path});
        const auto& tabs = later.find<PanelTabs>();
        QCOMPARE(tabs.tabText(tabs.currentIndex()), "Runs");
        QVERIFY(!later.document().isModified());
    }

    void offersEachProjectItsOwnFolderAndEveryRun()
    {
        const Scratch folder;
        WindowDriver user;
        for (const QString& name : QStringList{"first", "second"}) {
            user.open({folder.write(name + "/a.csv", "recording_id,owl\none,0.25\n"),
                       folder.write(name + "/b.csv", "recording_id,owl\none,0.75\n")});
            user.trigger("exportScores");
            auto& dialog = user.find<ExportDialog>();
            dialog.findChild<QComboBox*>("set")->setCurrentText("Tuning set: b, 1 recording");
            user.accept(dialog);
            QCOMPARE(folder.read(name + "/b_calibrated.csv"), "recording_id,owl\none,0.75\n");
            user.trigger("closeProject");
        }
    }

    void takesPrevalencesAndTheSampleFromADrop()
    {
        const Scratch folder;
        WindowDriver user;
        ImportDialog& summary = user.drop({folder.write("scores.csv", "recording_id,owl,jay\none,0.25,0.5\n"),
                                           folder.write("shares.csv", "class,prevalence\nowl,0.125\n"),
                                           folder.write("sample_submission.csv", "recording_id,owl,jay\none,0,0\n")});
        QStringList uses;
        for (const QComboBox* box : summary.findChildren<QComboBox*>())
            uses << box->currentText();
        QVERIFY2(uses.contains("Prevalences") && uses.contains("Sample submission"), qPrintable(uses.join(", ")));
        user.accept(summary);
        QCOMPARE(user.document().work().prevalences.value("owl"), 0.125);
    }

    void saysThatNoNameMatches()
    {
        const Scratch folder;
        WindowDriver user;
        ImportDialog& summary =
            user.drop({folder.write("scores.csv", "file,start,end,species,confidence\none,0,3,owl,0.9\n"),
                       folder.write("labels.csv", "file,start,end,species\none,0,3,Strix aluco\n")});
        CALLTUNE_CONTAINS(summary.findChild<QPlainTextEdit*>()->toPlainText(), "No name in the labels matches");
        user.accept(summary);
        CALLTUNE_CONTAINS(user.message().text, "BirdNET's label list");
    }

    void startsOnReviewWithDetectionsAndAudio()
    {
        const Scratch folder;
        const QString audio = QDir(writeDemo(folder.path("demo")).audio).entryInfoList(QDir::Files).front().filePath();
        const QString line = QFileInfo(audio).fileName() + ",0,3,owl,0.9\n";
        WindowDriver user;
        user.open({audio, folder.write("found.csv", "file,start,end,species,confidence\n" + line.toUtf8())});
        QCOMPARE(user.document().view().tab, "Review");
        QVERIFY(user.find<QWidget>("thresholdSummary").isVisible());
    }

    void leadsFromTheQueueToTheHop()
    {
        const Scratch folder;
        WindowDriver user;
        user.open({folder.write("scores.csv", "patch,recording_id,owl,jay\n0,one,0.25,0.5\n1,one,0.75,0.5\n")});
        user.trigger("showSegments");
        user.settle();
        auto* button = qobject_cast<QToolButton*>(user.find<QAction>("queueInputs").associatedObjects().value(0));
        QVERIFY(button->isVisible());
        button->click();
        QVERIFY(user.find<ImportDialog>().isVisible());
    }

    void fitsTheExportDialogToItsRows()
    {
        const Scratch folder;
        WindowDriver user;
        user.open({folder.write("scores.csv", "filename,start,end,owl,jay\none,0,3,0.9,0.2\n")});
        user.trigger("exportScores");
        const auto& dialog = user.find<ExportDialog>();
        auto& format = *dialog.findChild<QComboBox*>("format");
        const int withoutSample = dialog.height();
        format.setCurrentIndex(format.count() - 1);
        CALLTUNE_TRY_VERIFY(dialog.height() > withoutSample);
        format.setCurrentIndex(0);
        CALLTUNE_TRY_COMPARE(dialog.height(), withoutSample);
    }
};

CALLTUNE_TEST(FinishTest)
#include "finish_test.moc"
