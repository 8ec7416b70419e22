// Times the real window on a synthetic table. Usage: calltune-bench [ROWS [CLASSES [ACTION]]]
// ACTION opens a tab first: speciesCharts, lossCharts, shiftCharts or showRuns.

#include "core/base/atomic_file.h"
#include "core/exports/line_writer.h"
#include "tests/gui/paint_counter.h"
#include "tests/gui/window_driver.h"
#include "widgets/theme/theme.h"

#include <QElapsedTimer>
#include <QStandardPaths>
#include <QTemporaryDir>

#include <cstdio>
#include <random>

using namespace calltune;

namespace {

constexpr double frameMilliseconds = 16;

/// Ten-minute soundscapes with 1.5 species a window. Some species are far more common than others, and each one's
/// scores are off by its own factor.
QStringList writeSurvey(const QDir& folder, int rows, int classes)
{
    std::mt19937_64 random(1);
    std::normal_distribution normal;
    std::vector<double> shares;
    std::vector<double> shifts;
    QStringList header{"row_id"};
    for (int index = 0; index < classes; ++index) {
        shares.push_back(std::exp(1.4 * normal(random)));
        shifts.push_back(0.8 * normal(random) - 3);
        header << QString("sp%1").arg(index);
    }
    const double total = std::reduce(shares.begin(), shares.end());

    LineWriter scores(folder.filePath("scores.csv"), {});
    scores.writeHeader(header);
    QList<QByteArray> labels(rows);
    scores.write(rows, classes, [&, labelOf = labels.data()](qint64 row, Lines& lines) {
        std::mt19937 own(quint32(row + 2));
        std::normal_distribution noise(0.0, 1.3);
        const QString id = QString("rec%1_%2").arg(row / 120).arg(row % 120 * 5 + 5);
        lines.text(id);
        QStringList present;
        for (int index = 0; index < classes; ++index) {
            const bool isPresent = std::uniform_real_distribution()(own) < 1.5 * shares[index] / total;
            lines.number(std::round(1e8 * probabilityOf(noise(own) + 4 * int(isPresent) + shifts[index])) / 1e8);
            if (isPresent)
                present << header.at(index + 1);
        }
        lines.endLine();
        labelOf[row] = QString(id + ',' + (present.isEmpty() ? "nocall" : present.join(' '))).toUtf8();
    });
    scores.commit();
    writeFile(folder.filePath("labels.csv"), QByteArray("row_id,birds\n" + labels.join('\n')));
    return {folder.filePath("scores.csv"), folder.filePath("labels.csv")};
}

template <typename Work>
double millisecondsOf(const Work& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

double percentile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values[std::size_t(share * double(values.size() - 1))];
}

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    QStandardPaths::setTestModeEnabled(true);
    Theme::apply(Theme::Choice::Dark);
    const int rows = QApplication::arguments().value(1, "100000").toInt();
    const int classes = QApplication::arguments().value(2, "206").toInt();
    const QTemporaryDir folder;
    const QStringList files = writeSurvey(folder.path(), rows, classes);

    test::WindowDriver user;
    user.window.resize(1500, 940);
    const double opening = millisecondsOf([&] { user.open(files); });
    std::printf("%d rows by %d classes, synthetic. From the drop to everything drawn: %.0f ms\n", rows, classes,
                opening);

    if (user.results().labelled() == nullptr)
        qFatal("The labels did not pair");
    const Workspace& workspace = *user.document().workspace();
    const double afresh = millisecondsOf(
        [&] { Analysis(workspace.tables(Set::Tuning), workspace.labels, {}).measure(user.results().tileMetrics()); });

    if (const QString action = QApplication::arguments().value(3); !action.isEmpty()) {
        const double showing = millisecondsOf([&] {
            user.trigger(action);
            user.settle();
        });
        std::printf("Until %s is drawn: %.0f ms\n", qPrintable(action), showing);
    }

    test::PaintCounter paints(user.sliders().viewport());
    std::vector<double> steps;
    std::vector<double> curves;
    // The commonest species come first, and cost the most.
    for (const int row : {0, 1, 5, classes / 4, classes / 2, classes - 1}) {
        user.grab(row);
        user.settle();
        for (int step = 0; step < 100; ++step) {
            const int before = paints.count;
            steps.push_back(millisecondsOf([&] {
                user.moveTo(row, std::pow(10, (std::abs(step - 50) - 25.5) / 12));
                QApplication::processEvents();
            }));
            if (paints.count == before)
                qFatal("A step was not painted");
        }
        curves.push_back(millisecondsOf([&] {
            user.letGo();
            const auto isStale = [&](const QModelIndex& index) { return user.slider(index.row()).isCurveStale; };
            while (std::ranges::any_of(user.sliders().visibleRows(), isStale))
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }));
        user.settle();
    }

    const double median = percentile(steps, 0.5);
    const double slow = percentile(steps, 0.99);
    std::printf("A slider step, from mouse move to repainted window, over %zu steps:\n", steps.size());
    std::printf("  median %.2f ms, 99th percentile %.2f ms, slowest %.2f ms (a frame is %.0f ms)\n", median, slow,
                percentile(steps, 1), frameMilliseconds);
    std::printf("  %.0f times as fast as computing the tiles afresh (%.0f ms)\n", afresh / median, afresh);
    std::printf("The visible response curves after a release: median %.0f ms, slowest %.0f ms\n",
                percentile(curves, 0.5), percentile(curves, 1));
    return slow < frameMilliseconds ? 0 : 1;
}
