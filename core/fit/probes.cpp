#include "core/fit/probes.h"

#include "core/base/staged_folder.h"
#include "core/base/text.h"
#include "core/exports/export.h"
#include "core/exports/line_writer.h"

#include <QDir>
#include <QRegularExpression>

#include <Eigen/Cholesky>

#include <numeric>
#include <random>

namespace calltune {
namespace {

constexpr int mostProbes = 1000;

void requireProbeCount(qint64 count)
{
    if (count < 3 || count > mostProbes)
        throw Error(QString("Probing takes one submission a class, for 3 to %1 classes, and there are %2.")
                        .arg(mostProbes)
                        .arg(count));
}

Eigen::VectorXd probeErrors(const Eigen::VectorXd& prevalences, std::span<const double> scores)
{
    using Values = Eigen::Map<const Eigen::VectorXd>;
    const std::vector<double> expected = expectedProbeScores({prevalences.data(), scores.size()});
    return Values(expected.data(), prevalences.size()) - Values(scores.data(), prevalences.size());
}

void writeProbeScoreForm(const QString& path, const QStringList& classes, const QStringList& files)
{
    LineWriter writer(path, {});
    writer.markForSpreadsheets();
    writer.writeHeader({"class", "file", "score"});
    writer.write(classes.size(), 3, [&](qint64 index, Lines& lines) {
        lines.name(classes[index]).text(QFileInfo(files[index]).fileName()).text("").endLine();
    });
    writer.commit();
}

} // namespace

std::vector<double> expectedProbeScores(std::span<const double> prevalences)
{
    const auto count = double(prevalences.size());
    const double sum = std::accumulate(prevalences.begin(), prevalences.end(), 0.0);
    const double squares = std::inner_product(prevalences.begin(), prevalences.end(), prevalences.begin(), 0.0);
    // Over the ranks from 2 on, which the other classes take with equal chances: the means of 1 / rank, and of the
    // share of the rest that come before, over the rank.
    double alone = 0;
    double preceded = 0;
    for (int rank = 2; rank <= count; ++rank) {
        alone += 1 / (count - 1) / rank;
        preceded += (rank - 2) / (count - 2) / (count - 1) / rank;
    }
    std::vector<double> scores;
    for (const double own : prevalences) {
        const double others = sum - own;
        const double pairs = others * others - (squares - own * own);
        scores.push_back((own + (1 + own) * others * alone + pairs * preceded) / sum);
    }
    return scores;
}

std::vector<double> prevalencesFromProbes(std::span<const double> scores, const Task& task)
{
    requireProbeCount(std::ssize(scores));
    constexpr double least = 1e-9;
    constexpr double nudge = 1e-7;
    const auto count = Eigen::Index(scores.size());
    Eigen::VectorXd prevalences = Eigen::VectorXd::Constant(count, std::min(0.5, 2.0 / double(count)));
    Eigen::VectorXd errors = probeErrors(prevalences, scores);

    // Levenberg and Marquardt's method, in which a prevalence that pushes against a bound stays there.
    double damping = 1e-3;
    for (int step = 0; step < 500 && damping < 1e6; ++step) {
        task.check();
        Eigen::MatrixXd slopes(count, count);
        for (Eigen::Index index = 0; index < count; ++index) {
            slopes.col(index) =
                (probeErrors(prevalences + nudge * Eigen::VectorXd::Unit(count, index), scores) - errors) / nudge;
            if (const double push = slopes.col(index).dot(errors);
                (prevalences[index] <= least && push > 0) || (prevalences[index] >= 1 && push < 0))
                slopes.col(index).setZero();
        }
        Eigen::MatrixXd normal = slopes.transpose() * slopes;
        normal.diagonal().array() += damping;
        const Eigen::VectorXd tried =
            (prevalences - normal.llt().solve(slopes.transpose() * errors)).cwiseMax(least).cwiseMin(1);
        const Eigen::VectorXd triedErrors = probeErrors(tried, scores);
        const bool isBetter = triedErrors.squaredNorm() < errors.squaredNorm();
        damping *= isBetter ? 0.3 : 10;
        if (isBetter) {
            prevalences = tried;
            errors = triedErrors;
        }
    }
    return {prevalences.begin(), prevalences.end()};
}

QStringList writeProbes(const Workspace& workspace, const ProbeRequest& request, const Task& task)
{
    const Set set = workspace.exportSet();
    if (workspace.runs(set).empty())
        throw Error("Probes take their rows and columns from scores, and there are none.");
    Workspace probing = workspace;
    probing.sets[int(set)].resize(1);
    ScoreTable& table = probing.sets[int(set)].front().table;
    requireDense(table, "A probe");
    QStringList classes = table.classes;
    classes.removeIf(isNoCall);
    requireProbeCount(classes.size());
    const QDir folder(request.folder);
    if (!folder.mkpath("."))
        throw Error(request.folder, "cannot be made as a folder.");
    StagedFolder stage(request.folder, workspace.inputFiles() << request.likePath);

    std::mt19937_64 random(request.seed);
    table.scale = Scale::Probability;
    for (int index = 0; index < table.classCount(); ++index) {
        Column noise{std::vector<double>(table.rows->count())};
        if (!isNoCall(table.classes[index]))
            std::ranges::generate(noise.values, [&] { return double(1 + random() % 899'999) / 1e6; });
        table.columns[index] = {share(std::move(noise)), Calibration()};
    }

    static const QRegularExpression unsafe(R"([^\p{L}\p{N}-]+)");
    const ColumnPtr ones = share({std::vector<double>(table.rows->count(), 1)});
    QStringList files;
    for (const QString& name : std::as_const(classes)) {
        task.report("Writing probes", double(files.size()) / double(classes.size()));
        files << folder.filePath(QString("probe_%1_%2.csv")
                                     .arg(files.size() + 1, 3, 10, QChar('0'))
                                     .arg(name.left(60).replace(unsafe, "_")));
        ColumnPtr& column = table.columns[table.classes.indexOf(name)].data;
        const ColumnPtr noise = std::exchange(column, ones);
        exportScores(probing, {},
                     {.path = stage.pathOf(QFileInfo(files.back()).fileName()),
                      .set = set,
                      .likePath = request.likePath,
                      .scale = Scale::Probability},
                     task.quiet());
        column = noise;
    }
    if (const QString form = "probe_scores.csv"; !folder.exists(form))
        writeProbeScoreForm(stage.pathOf(form), classes, files);
    stage.commit();
    return files;
}

} // namespace calltune
