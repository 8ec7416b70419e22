#include "app/gui/dialogs/class_values_dialog.h"
#include "app/gui/fitting/fit_dialog.h"
#include "core/fit/comparison.h"
#include "core/fit/probes.h"
#include "core/project/load_workspace.h"
#include "tests/gui/window_driver.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "widgets/common/controls.h"
#include "widgets/factors/gain_plot.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>
#include <QTreeWidget>

#include <random>

using namespace calltune;
using namespace calltune::test;

/// Fitting with labels and without, through the real window.
class FittingTest : public QObject
{
    Q_OBJECT

    static inline const QStringList species{"owl", "wren", "frog", "swift"};
    static constexpr std::array prevalences{0.4, 0.3, 0.2, 0.1};

    /// Sixty recordings at six sites. The scores are true chances but for `bias` on their logits. No moth is ever
    /// there.
    QStringList writeSurvey(const QString& name, const std::array<double, 4>& bias) const
    {
        std::mt19937 random(7);
        std::normal_distribution noise;
        QString scores = "recording,start,end," + species.join(',') + ",moth\n";
        QString labels = "recording,start,end,label\n";
        for (int row = 0; row < 600; ++row) {
            const QString place = QString("%1_r%2,%3,%4,")
                                      .arg(QString("site") + QChar('A' + row / 100))
                                      .arg(row / 10)
                                      .arg(row % 10 * 5)
                                      .arg(row % 10 * 5 + 5);
            scores += place;
            for (int index = 0; index < species.size(); ++index) {
                const bool isPresent = std::bernoulli_distribution(prevalences[index])(random);
                const double logit = logitOf(prevalences[index]) + 2 * (noise(random) + (isPresent ? 1 : -1));
                scores += QString::number(probabilityOf(logit + bias[index]), 'g', 8) + ',';
                labels += isPresent ? place + species[index] + '\n' : QString();
            }
            scores += QString::number(probabilityOf(noise(random) - 12), 'g', 8) + '\n';
        }
        return {m_folder.write(name + "/scores.csv", scores.toUtf8()),
                m_folder.write(name + "/labels.csv", labels.toUtf8())};
    }

    static void click(WindowDriver& user, const QString& name)
    {
        QTest::mouseClick(&user.find<QAbstractButton>(name), Qt::LeftButton);
        user.settle();
    }

    static void run(WindowDriver& user, const QString& action)
    {
        user.trigger(action);
        user.settle();
    }

    static void type(WindowDriver& user, const QString& values)
    {
        auto& dialog = user.find<ClassValuesDialog>();
        dialog.findChild<QPlainTextEdit*>()->setPlainText(values);
        user.accept(dialog);
    }

    static void choose(WindowDriver& user, const QString& action, const QString& path)
    {
        user.chooseFileNext(path);
        run(user, action);
        user.activate();
    }

    static bool leads(WindowDriver& user, const QString& button)
    {
        return user.find<QToolButton>(button).property("primary").toBool() &&
               user.find<QToolButton>(button).isVisible();
    }

    static void undo(WindowDriver& user)
    {
        user.document().undoStack().undo();
        user.settle();
    }

    Scratch m_folder;
    QStringList m_biased;

private slots:
    void initTestCase() { m_biased = writeSurvey("biased", {-3, 0, 2, 4}); }

    void autoTuneIsOneUndoStepAndRespectsLocks()
    {
        WindowDriver user;
        user.open(m_biased);
        QVERIFY(leads(user, "autoTune"));
        Work work{.locked = {"wren"}};
        work.recipe.setFactor("wren", 1.25);
        user.document().edit("Lock", work);
        click(user, "autoTune");

        const FitResult direct = fit(*user.document().workspace(), work.recipe, {.locked = work.locked});
        QVERIFY(direct.changed);
        QCOMPARE(user.document().recipe(), direct.recipe);
        QCOMPARE(user.document().recipe().factor("wren"), 1.25);
        QVERIFY(user.message().text.startsWith(direct.summary));
        // The fit did not start from raw, as the tile's change does.
        QCOMPARE(user.tiles().front().remark, "last fit: held out " + changeText(direct.heldOut->gain));
        undo(user);
        QCOMPARE(user.document().work(), work);
    }

    void showsTheHeldOutFigureOnlyForTheFittedRecipe()
    {
        WindowDriver user;
        user.open(m_biased);
        click(user, "autoTune");
        const QString heldOut = "held out " + changeText(user.document().work().fit->figures().heldOut->gain);
        QCOMPARE(user.tiles().front().remark, heldOut);

        const int row = user.rowOf("owl");
        user.grab(row);
        user.moveTo(row, 3);
        QCOMPARE(user.tiles().front().remark, "on the rows it was tuned on");
        user.letGo();
        user.settle();
        const SetResults& set = *user.results().labelled();
        const Difference sameRows = compare(set.raw.analysis, set.calibrated.analysis, lwlrapMetric).difference;
        QCOMPARE(user.tiles().front().remark, "same rows: " + changeIntervalText(lwlrapMetric, sameRows));
        undo(user);
        QCOMPARE(user.tiles().front().remark, heldOut);

        user.saveAs(m_folder.path("fitted.calltune"));
        WindowDriver later;
        later.dropOnly({m_folder.path("fitted.calltune")});
        QCOMPARE(later.document().work(), user.document().work());
        QCOMPARE(later.tiles().front().remark, heldOut);

        // The same recipe on other scores.
        later.document().setWorkspace(
            loadWorkspace({{{Input::Kind::Scores, {writeSurvey("other", {0, 1, 0, 0}).front()}},
                            {Input::Kind::Labels, {m_biased[1]}}}}));
        later.settle();
        QVERIFY(later.tiles().front().remark.startsWith("same rows"));
    }

    void saysWhyItChangedNothing()
    {
        WindowDriver user;
        user.open(writeSurvey("calibrated", {0, 0, 0, 0}));
        click(user, "autoTune");
        QVERIFY2(user.message().text.startsWith("Nothing was changed"), qPrintable(user.message().text));
        QCOMPARE(user.document().undoStack().count(), 0);
    }

    void dropsAFitThatIsCancelledOrStale()
    {
        WindowDriver user;
        user.open(m_biased);
        user.trigger("fit-tune");
        run(user, "cancelWork");
        QCOMPARE(user.document().work(), Work());

        user.trigger("fit-tune");
        Work work;
        work.recipe.setFactor("owl", 2);
        user.document().edit("Move", work);
        user.settle();
        QCOMPARE(user.document().work(), work);
        QVERIFY(user.message().text.contains("stopped"));
    }

    void fitsOnlyTheSelection()
    {
        WindowDriver user;
        user.open(m_biased);
        run(user, "takePrevalences");
        run(user, "fitSelected");
        user.sliders().clearSelection();
        run(user, "fit-prior-match");
        QCOMPARE(user.message().tone, Message::Tone::Problem);

        user.sliders().setCurrentIndex(user.sliders().model()->index(user.rowOf("swift"), 0));
        run(user, "fit-prior-match");
        QCOMPARE(user.document().recipe().factors().keys(), QStringList{"swift"});
        QVERIFY(user.document().work().locked.isEmpty());
        const FactorRow swift = user.slider(user.rowOf("swift"));
        QVERIFY(std::abs(swift.predicted - swift.reference) < 1e-6);
    }

    void reportsSitesAndFitsForNewOnes()
    {
        WindowDriver user;
        user.open(m_biased);
        run(user, "showFit");
        auto& sites = user.find<QComboBox>("sites");
        QCOMPARE(sites.currentText(), "Automatic: part 1 of the name");
        user.find<QCheckBox>("forNewSites").click();
        click(user, "startFit");
        const QList<GainPlot::Line> lines = user.find<GainPlot>().lines();
        QCOMPARE(lines.size(), 3);
        QCOMPARE(lines[1].difference.unitCount, 60);
        QCOMPARE(lines[2].difference.unitCount, 6);
        QCOMPARE(user.tiles().front().remark, "new sites " + changeText(lines[2].difference.gain));
        QCOMPARE(user.find<QTreeWidget>("fittedSpecies").topLevelItem(0)->text(0), "moth");

        choose(user, "exportFolds", m_folder.path("folds.csv"));
        QCOMPARE(m_folder.read("folds.csv").count(",siteC"), 10);

        QTest::keyClick(&sites, Qt::Key_End);
        click(user, "startFit");
        QCOMPARE(user.find<QLabel>("fitTitle").text(), "Nothing was fitted");
        QVERIFY2(user.message().text.contains("tell them apart under “Sites”"), qPrintable(user.message().text));
    }

    void reachesEveryMethodFromTheMenuAndItsStep()
    {
        WindowDriver user;
        user.open(m_biased);
        QList<QAction*> entries = user.window.menuBar()->actions();
        for (qsizetype index = 0; index < entries.size(); ++index)
            entries << (entries[index]->menu() != nullptr ? entries[index]->menu()->actions() : QList<QAction*>());
        for (const FitMethod* method : fitMethods())
            QVERIFY2(entries.contains(&user.find<QAction>(QString("fit-") + method->name)), method->name);
        QVERIFY(!user.find<QAction>("fit-blend").isEnabled());
        QVERIFY(user.find<QAction>("fit-blend").toolTip().contains("two runs"));

        run(user, "smooth");
        const Recipe before = user.document().recipe();
        click(user, "fitStep-smooth");
        const FitResult direct = fit(*user.document().workspace(), before, {.method = fitMethodNamed("smooth")});
        QVERIFY(direct.changed);
        QCOMPARE(user.document().recipe(), direct.recipe);
    }

    void setsFactorsFromPastedPrevalences()
    {
        WindowDriver user;
        user.open({m_biased.front()});
        QVERIFY(leads(user, "fromPriors"));
        QVERIFY(!user.find<QToolButton>("autoTune").isEnabled());
        auto& slider = user.find<QSlider>("trainOdds");
        QVERIFY(!slider.isVisible());
        user.trigger("fit-prior");
        type(user, "owl 50%\nwren\t0.2");
        QVERIFY(user.document().recipe().steps.front().is("normalize"));
        QCOMPARE(user.document().recipe().factor("wren"), 0.25);
        QCOMPARE(user.slider(user.rowOf("owl")).reference, 0.5);
        const double gap = std::abs(user.slider(user.rowOf("owl")).predicted - 0.5) +
                           std::abs(user.slider(user.rowOf("wren")).predicted - 0.2);
        QVERIFY(std::abs(user.tiles().back().value.toDouble() - 50 * gap) < 0.051);

        const Work before = user.document().work();
        QVERIFY(slider.isVisible());
        slider.setSliderDown(true);
        slider.setValue(slider.pageStep());
        user.settle();
        QCOMPARE(user.document().recipe().factor("wren"), 0.125);
        slider.setValue(slider.pageStep() + 3);
        slider.setValue(2 * slider.pageStep());
        slider.setSliderDown(false);
        user.settle();
        QCOMPARE(user.document().recipe().factor("wren"), 0.0625);
        QVERIFY(!user.document().isAdjusting());
        undo(user);
        QCOMPARE(user.document().work(), before);
        QCOMPARE(slider.value(), 0);
    }

    void findsPrevalencesByProbes()
    {
        WindowDriver user;
        user.open({m_biased.front()});
        QDir().mkpath(m_folder.path("probes"));
        choose(user, "exportProbes", m_folder.path("probes"));
        QCOMPARE(QDir(m_folder.path("probes")).entryList(QDir::Files).size(), 6);

        const std::vector<double> scores = expectedProbeScores(std::array{0.4, 0.3, 0.2, 0.1, 0.05});
        QString text;
        for (int index = 0; index < std::ssize(scores); ++index)
            text += species.value(index, "moth") + '\t' + QString::number(scores[index], 'g', 12) + '\n';
        user.trigger("fit-probe");
        type(user, text);
        QVERIFY(std::abs(user.document().recipe().factor("frog") - 0.25) < 0.02);
        run(user, "showFit");
        click(user, "useAsTargets");
        QVERIFY(std::abs(user.document().work().prevalences["owl"] - 0.4) < 0.02);
    }

    void leadsWithPriorsWhereLabelsArePartial()
    {
        WindowDriver user;
        user.open(m_biased +
                  QStringList(m_folder.write("absent.csv", "recording,start,end,label\nsiteA_r0,0,5,moth\n")));
        QVERIFY(leads(user, "fromPriors") && !leads(user, "autoTune"));
        QVERIFY(!user.find<QAction>("takePrevalences").isEnabled());
        const QAction& tune = user.find<QAction>("fit-tune");
        QVERIFY(!tune.isEnabled() && tune.toolTip().contains("partial"));
        user.trigger("showFit");
        user.find<QComboBox>("method").setCurrentText("Auto-tune");
        click(user, "startFit");
        QVERIFY(user.message().text.contains("“From priors”") && !user.message().text.contains("--"));
        QCOMPARE(user.document().work(), Work());

        run(user, "fit-estimate");
        QCOMPARE(user.tiles().front().remark, "partial labels cannot judge");
        QVERIFY(user.find<QLabel>("recipeCaveat").isVisible());
        QCOMPARE(user.tiles().front().tone, MetricTile::Tone::Plain);
    }

    void leadsWithThresholdsForVerdicts()
    {
        QString table = "recording,start_s,end_s,common_name,confidence,correct\n";
        for (int row = 0; row < 160; ++row)
            table +=
                QString("r%1,0,3,Owl,%2,%3\n").arg(row).arg(0.15 + row * 0.005).arg(int(row * 37 % 100 < row - 20));
        WindowDriver user;
        user.open({m_folder.write("verdicts.csv", table.toUtf8())});
        QVERIFY(leads(user, "fitThresholds"));
        QVERIFY(user.sliders().isColumnHidden(FactorRow::Recall));
        QCOMPARE(user.tiles().back().title, "Detections");
        click(user, "fitThresholds");
        const double threshold = *user.document().work().fit->result().thresholds["Owl"].threshold;
        QVERIFY(std::abs(1 / (1 + user.document().recipe().factor("Owl")) - threshold) < 1e-9);
        user.message().remedy();
        QCOMPARE(user.find<QTreeWidget>("fittedSpecies").topLevelItem(0)->text(3), metricText(threshold));
        choose(user, "exportThresholds", m_folder.path("thresholds.csv"));
        QVERIFY(m_folder.read("thresholds.csv").contains("\nOwl,"));
    }

    void exportsFactorsAndTakesThemBack()
    {
        WindowDriver user;
        user.open(m_biased);
        run(user, "fit-platt");
        const Recipe fitted = user.document().recipe();
        QVERIFY(!fitted.steps.front()["slopes"].toObject().isEmpty());
        choose(user, "exportFactors", m_folder.path("factors.csv"));
        undo(user);
        user.dropOnly({m_folder.path("factors.csv")});
        QCOMPARE(user.document().recipe(), fitted);

        user.document().edit("Lock", {.locked = {"owl"}});
        choose(user, "loadFactors", m_folder.path("factors.csv"));
        QCOMPARE(user.document().recipe().factor("owl"), 1);
        QCOMPARE(user.document().recipe().factor("frog"), fitted.factor("frog"));

        const Work before = user.document().work();
        user.dropOnly({m_folder.write("bad.csv", "class,factor\nfrog,2\nwren,-1\n")});
        QVERIFY(user.message().text.contains("line 3"));
        QCOMPARE(user.document().work(), before);
        user.dropOnly({m_folder.write("shares.csv", "class,prevalence\nfrog,0.2\n")});
        QCOMPARE(user.document().work().prevalences, (ClassValues{{"frog", 0.2}}));
    }
};

CALLTUNE_TEST(FittingTest)
#include "fitting_test.moc"
