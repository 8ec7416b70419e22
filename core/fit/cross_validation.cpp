#include "core/fit/cross_validation.h"

#include "core/base/memory.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/fit/bootstrap.h"
#include "core/fit/folds.h"
#include "core/recipe/step_types.h"
#include "core/recipe/task_type.h"
#include "core/table/excerpt.h"

#include <numeric>

namespace calltune {
namespace {

constexpr int recordingFoldCount = 5;
/// Up to this many sites are left out one at a time.
constexpr int mostSiteFolds = 10;
/// With fewer, a gain in every one of them still has a chance above 5%.
constexpr int leastGroups = 5;

/// One way to part the scored recordings into folds.
struct Partition {
    QMap<QString, QString> groups;
    int foldCount = 0;
    std::vector<int> foldOfRecording;
    int firstWay = 0; ///< Of the trainings, the one that leaves out fold 0.
};

/// Whether what the step makes of one recording depends on the others.
bool readsWholeColumns(const Step& step)
{
    return step.enabled && (step.type == &normalizeStep || (step.type == &blendStep && step["method"] == "rank"));
}

/// Scores whose rows come from several fits.
class OutOfFold
{
public:
    OutOfFold(const Analysis& analysis, const Metric& metric)
        : m_truth(analysis.sharedTruth()),
          m_decides(metric.is(Metric::UsesThreshold) && metric.rowMean == nullptr),
          m_keepsScores(metric.rowMean != nullptr),
          m_scale(m_keepsScores ? analysis.table().scale : Scale::Logit),
          m_columns(analysis.table().classCount(), Column{.sparse = analysis.table().sparse || m_decides})
    {
    }

    void take(const ScoreTable& table, double threshold, std::span<const int> foldOfRecording, int fold)
    {
        std::vector<int> rows;
        for (int recording = 0; recording < std::ssize(foldOfRecording); ++recording) {
            const RowRange range = m_truth->rowsOf(recording);
            for (int row = range.begin; row < range.end && foldOfRecording[recording] == fold; ++row)
                rows.push_back(row);
        }
        parallelFor(table.classCount(), [&](qint64 index) {
            const ScoreColumn from = m_truth->select(table.columns[index], int(index));
            const double cut = from.calibration.cut(threshold);
            Column& to = m_columns[index];
            if (!to.sparse)
                to.values.resize(m_truth->rowCount());
            if (!from.data->texts.isEmpty()) {
                to.texts.resize(m_truth->rowCount());
                for (const int row : rows)
                    to.texts[row] = from.data->texts[row];
            }
            // Folds may differ in scale and in threshold, so they are joined as decisions, or else as logits.
            from.data->visitRows(rows, [&](int at, double score) {
                const double value = m_keepsScores  ? score
                                     : !m_decides   ? from.calibration.logit(score)
                                     : score >= cut ? 1
                                                    : -1;
                if (!to.sparse)
                    to.values[rows[at]] = value;
                else if (!m_decides || value > 0)
                    to.append(rows[at], value);
            });
        });
    }

    Scored finish() &&
    {
        Scored scored{m_truth};
        for (std::size_t index = 0; index < m_columns.size(); ++index) {
            Column column = m_truth->classes()[index].counts ? std::move(m_columns[index]) : Column{.sparse = true};
            scored.columns.push_back(
                {share(column.sparse ? sortedByRow(column) : std::move(column)), Calibration(m_scale)});
        }
        return scored;
    }

private:
    static Column sortedByRow(const Column& column)
    {
        std::vector<int> order(column.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](int position) { return column.rows[position]; });
        Column sorted{.sparse = true};
        for (const int position : order)
            sorted.append(column.rows[position], column.values[position]);
        return sorted;
    }

    std::shared_ptr<const Truth> m_truth;
    bool m_decides;
    bool m_keepsScores;
    Scale m_scale;
    std::vector<Column> m_columns;
};

class CrossValidation
{
public:
    CrossValidation(const FitJob& job, const Analysis& analysis, const Metric& metric,
                    const std::function<Recipe(const Training&)>& fitter)
        : m_job(job),
          m_analysis(analysis),
          m_rows(*analysis.table().rows),
          m_metric(metric),
          m_fitter(fitter),
          m_task(job.task.quiet()),
          m_before(scoredOf(analysis.table(), analysis.sharedTruth(), analysis.threshold())),
          m_recordings(partition(scoredRecordings(m_rows, analysis.truth()), recordingFoldCount)),
          m_sites(partition(findSites(), mostSiteFolds))
    {
        layOutTrainings();
    }

    FitResult run(const QString& what)
    {
        FitResult result{.recipe = m_job.recipe, .metric = &m_metric, .sites = m_sites.groups};
        for (int index = 0; index < m_analysis.table().classCount(); ++index) {
            if (const ClassTruth& known = m_analysis.truth().classes()[index];
                known.counts && known.present.empty() && !m_analysis.truth().hasValues())
                result.classesWithoutPositive << m_analysis.table().classes[index];
        }
        if (!hasScoredPositive() && !m_analysis.truth().hasValues())
            throw Error("No class is both labelled as present and scored, so there is nothing to fit. If the two sides "
                        "name classes differently, add a table of names (--names).");
        const bool bySite = m_job.request.forNewSites;
        if (bySite && m_sites.foldCount == 0)
            throw Error("Fitting for new sites needs labels from several sites. Say how to tell them apart (--sites).");
        const QString unit = bySite ? "site" : m_job.workspace.task().unit;
        if (const int count = groupCount((bySite ? m_sites : m_recordings).groups); count < leastGroups) {
            result.summary =
                QString("Nothing was changed: the labels cover %1, and it takes %2 to tell a gain from chance.")
                    .arg(counted(count, unit))
                    .arg(leastGroups);
            return result;
        }

        const Recipe fitted = fitWay(0);
        const Bootstrap bootstrap(m_recordings.groups, m_job.request.seed);
        const std::vector<double> before = bootstrap.values(m_before, m_rows, m_metric, m_task);
        result.fitted =
            bootstrap.difference(before, bootstrap.values(scoredWith(fitted), m_rows, m_metric, m_task), m_metric);
        result.heldOut = heldOut(m_recordings, bootstrap, before);
        if (m_sites.foldCount > 0) {
            const Bootstrap overSites(m_sites.groups, m_job.request.seed);
            result.newSites = heldOut(m_sites, overSites, overSites.values(m_before, m_rows, m_metric, m_task));
        }
        for (const QString& name : m_recordings.groups)
            result.folds.insert(name, m_recordings.foldOfRecording[m_rows.indexOf(name)]);

        const Difference& judged = bySite ? *result.newSites : *result.heldOut;
        const bool adopts =
            m_job.request.method->is(FitMethod::IsAChoice) || (judged.isClearGain() && result.fitted->gain > 0);
        if (adopts)
            result.recipe = fitted;
        result.summary = summaryOf(judged, adopts, fitted == m_job.recipe, what, unit);
        if (adopts && !bySite && result.newSites && result.newSites->gain < result.heldOut->gain / 2) {
            result.notes << QString("%1 of the gain is knowledge of these sites: on new ones %2 goes from %3 to %4.")
                                .arg(result.newSites->gain > 0 ? "Much" : "All", m_metric.title,
                                     digits(result.newSites->before), digits(result.newSites->after));
        }
        return result;
    }

private:
    static QString digits(double value) { return QString::number(value, 'f', std::abs(value) < 0.1 ? 4 : 3); }

    static int groupCount(const QMap<QString, QString>& groups)
    {
        return int(QSet(groups.begin(), groups.end()).size());
    }

    bool hasScoredPositive() const
    {
        for (std::size_t index = 0; index < m_before.columns.size(); ++index) {
            if (!m_analysis.truth().classes()[index].present.empty() && m_before.columns[index].data->size() > 0)
                return true;
        }
        return false;
    }

    QString summaryOf(const Difference& judged, bool adopts, bool isSame, const QString& what,
                      const QString& unit) const
    {
        if (isSame)
            return QString("Nothing was changed: fitting %1 found nothing better for %2.").arg(what, m_metric.title);
        const QString figures =
            QString("On %1s that the fit had not seen, %2 goes from %3 to %4 (improvement %5, 95% interval %6 to %7)")
                .arg(unit, m_metric.title, digits(judged.before), digits(judged.after), digits(judged.gain),
                     digits(judged.gainInterval.low), digits(judged.gainInterval.high));
        if (adopts)
            return QString("Fitted %1. %2.").arg(what, figures);
        return QString("Nothing was changed, since fitting %1 %2. %3.")
            .arg(what, judged.isClearLoss() ? "does harm" : "gains nothing that stands clear of chance", figures);
    }

    QMap<QString, QString> findSites() const
    {
        if (!m_job.workspace.task().isSound() && m_job.request.sites.kind == SiteRule::Kind::Automatic)
            return {};
        const QStringList names = m_recordings.groups.keys();
        const QStringList found = sitesOf(m_job.workspace, names, m_job.request.sites);
        QMap<QString, QString> sites;
        for (qsizetype index = 0; index < names.size(); ++index)
            sites.insert(names[index], found[index]);
        return groupCount(sites) > 1 ? sites : QMap<QString, QString>();
    }

    Partition partition(const QMap<QString, QString>& groups, int mostFolds) const
    {
        if (groups.isEmpty())
            return {.foldOfRecording = std::vector(m_rows.recordingCount(), -1)};
        const int count = std::min(groupCount(groups), mostFolds);
        return {groups, count, foldsOfRecordings(m_rows, m_analysis.truth(), groups, count, m_job.request.seed)};
    }

    /// Each training is a weighting, of 1s and 0s, on units whose recordings share both their folds.
    void layOutTrainings()
    {
        m_recordings.firstWay = 1;
        m_sites.firstWay = 1 + m_recordings.foldCount;
        const int siteFolds = std::max(1, m_sites.foldCount);
        m_trainings = Weightings(m_recordings.foldCount * siteFolds, m_sites.firstWay + m_sites.foldCount);
        for (int unit = 0; unit < m_trainings.unitCount; ++unit) {
            for (int way = 0; way < m_trainings.count; ++way)
                m_trainings.at(unit, way) = double(way != m_recordings.firstWay + unit / siteFolds &&
                                                   way != m_sites.firstWay + unit % siteFolds);
        }
        QHash<QString, int> siteNumbers;
        for (int recording = 0; recording < m_rows.recordingCount(); ++recording) {
            const int fold = m_recordings.foldOfRecording[recording];
            m_unitOfRecording.push_back(fold < 0 ? -1
                                                 : fold * siteFolds + std::max(0, m_sites.foldOfRecording[recording]));
            const QString site =
                m_job.request.forNewSites ? m_sites.groups.value(m_rows.recordings()[recording]) : QString();
            m_siteOfRecording.push_back(*siteNumbers.insert(site, siteNumbers.value(site, int(siteNumbers.size()))));
        }
    }

    Pipeline pipelineWith(const Recipe& recipe) const { return {m_job.runs, recipe, m_task, &m_analysis.pipeline()}; }

    Scored scoredWith(const Recipe& recipe) const
    {
        return scoredOf(pipelineWith(recipe).output(), m_analysis.sharedTruth(), recipe.threshold);
    }

    double merit(const Recipe& recipe, int way)
    {
        auto known = std::ranges::find(m_tried, recipe, &Tried::recipe);
        if (known == m_tried.end())
            known = m_tried.insert(
                known, {recipe, weightedValues(scoredWith(recipe), m_metric, m_unitOfRecording, m_trainings, m_task)});
        return meritOf(m_metric, known->values[way]);
    }

    Analysis analysisOf(std::span<const int> siteOfRecording, qint64 mostCells) const
    {
        std::vector<int> recordings;
        double cells = 0;
        for (int recording = 0; recording < m_rows.recordingCount(); ++recording) {
            if (siteOfRecording[recording] >= 0) {
                recordings.push_back(recording);
                cells += m_analysis.truth().rowsOf(recording).size();
            }
        }
        cells *= double(m_analysis.table().cellCount()) / m_rows.count();
        const auto count = std::size_t(std::ceil(double(recordings.size()) * std::min(1.0, double(mostCells) / cells)));

        const Labels& all = m_job.workspace.labels;
        Labels labels{all.classes};
        for (std::size_t index = 0; index < count; ++index) {
            const QString& name = m_rows.recordings()[recordings[index * recordings.size() / count]];
            labels.recordings.insert(name, *all.of(name));
        }
        if (m_analysis.pipeline().endsWithSliders() || !m_job.workspace.task().isSound() ||
            std::ssize(labels.recordings) * 2 > m_rows.recordingCount() ||
            std::ranges::any_of(m_job.recipe.steps, readsWholeColumns))
            return m_analysis.withLabels(labels);
        // Each trial of a factor runs the later steps again, so they must not have the rest of the table to work on.
        const QSet<QString> names(labels.recordings.keyBegin(), labels.recordings.keyEnd());
        std::vector<ScoreTable> excerpts;
        excerpts.reserve(m_job.runs.size());
        for (const ScoreTable& run : m_job.runs)
            excerpts.push_back(excerptOf(run, names));
        return {excerpts, labels, m_job.recipe, m_task};
    }

    Recipe fitWay(int way)
    {
        m_job.task.report("Fitting", double(way) / m_trainings.count);
        std::vector<int> sites = m_siteOfRecording;
        for (int recording = 0; recording < m_rows.recordingCount(); ++recording) {
            if (const int unit = m_unitOfRecording[recording]; unit < 0 || m_trainings.at(unit, way) == 0)
                sites[recording] = -1;
        }
        return m_fitter({[&](qint64 mostCells) { return analysisOf(sites, mostCells); },
                         [&](const Recipe& recipe) { return merit(recipe, way); }, sites, m_task});
    }

    Difference heldOut(const Partition& partition, const Bootstrap& bootstrap, std::span<const double> before)
    {
        // Where the folds' parts add up, their scores need not be joined into a second table.
        if (!m_metric.is(Metric::UsesThreshold) && !m_metric.is(Metric::MeanOfClasses) && m_metric.rowMean == nullptr) {
            const auto scoredOfFold = [&](int fold) { return scoredWith(fitWay(partition.firstWay + fold)); };
            return bootstrap.difference(
                before, bootstrap.valuesByFold(scoredOfFold, partition.foldOfRecording, m_rows, m_metric, m_task),
                m_metric);
        }
        if (!m_metric.is(Metric::UsesThreshold))
            requireMemory(double(m_analysis.table().cellCount()) * sizeof(double), "The fit");
        OutOfFold after(m_analysis, m_metric);
        for (int fold = 0; fold < partition.foldCount; ++fold) {
            const Recipe recipe = fitWay(partition.firstWay + fold);
            after.take(pipelineWith(recipe).output(), recipe.threshold, partition.foldOfRecording, fold);
        }
        return bootstrap.difference(before, bootstrap.values(std::move(after).finish(), m_rows, m_metric, m_task),
                                    m_metric);
    }

    struct Tried {
        Recipe recipe;
        std::vector<double> values; ///< By training.
    };

    const FitJob& m_job;
    const Analysis& m_analysis;
    const Rows& m_rows;
    const Metric& m_metric;
    const std::function<Recipe(const Training&)>& m_fitter;
    Task m_task;
    Scored m_before;
    Partition m_recordings;
    Partition m_sites;
    Weightings m_trainings{0, 0}; ///< The first has every recording.
    std::vector<int> m_unitOfRecording;
    std::vector<int> m_siteOfRecording;
    std::vector<Tried> m_tried;
};

} // namespace

FitResult crossValidate(const FitJob& job, const Analysis& analysis, const Metric& metric, const QString& what,
                        const std::function<Recipe(const Training&)>& fitter)
{
    return CrossValidation(job, analysis, metric, fitter).run(what);
}

} // namespace calltune
