#include "core/fit/group_metrics.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/fit/known_cells.h"
#include "core/metrics/row_mean.h"

namespace calltune {
namespace {

/// Deals each class's known cells out to the groups.
class GroupSampler
{
public:
    GroupSampler(const Scored& scored, std::span<const int> groupOfRecording, int groupCount)
        : m_scored(scored), m_groupOfRow(scored.truth->byRow(groupOfRecording)), m_fullRows(groupCount)
    {
        for (const RowRange rows : scored.truth->fullRows()) {
            for (int row = rows.begin; row < rows.end; ++row)
                ++m_fullRows[m_groupOfRow[row]];
        }
    }

    void addClass(const Metric& metric, int classIndex, std::span<Tally> byGroup) const
    {
        const ScoreColumn& column = m_scored.columns[classIndex];
        const double cut = column.calibration.cut(m_scored.threshold);
        const auto detected = [cut](const std::vector<double>& scores) {
            return double(std::ranges::count_if(scores, [cut](double score) { return score >= cut; }));
        };
        std::vector<Cells> all = cellsOf(classIndex);
        for (std::size_t group = 0; group < all.size(); ++group) {
            auto& [scores, present, absent] = all[group];
            if (metric.ofConfusion != nullptr) {
                const double hits = detected(scores[1]);
                const double falseAlarms = detected(scores[0]);
                byGroup[group] += metric.ofConfusion({hits, falseAlarms, present - hits, absent - falseAlarms});
            } else {
                const ClassSample sample(std::move(scores[1]), std::move(scores[0]), present, absent,
                                         column.calibration.scale());
                byGroup[group] += metric.tally(sample, {&column.calibration, 1}, m_scored.threshold).front();
            }
        }
    }

private:
    struct Cells {
        std::array<std::vector<double>, 2> scores; ///< Absent, then present.
        double present = 0;
        double absent = 0;
    };

    std::vector<Cells> cellsOf(int classIndex) const
    {
        const Truth& truth = *m_scored.truth;
        const ClassTruth& known = truth.classes()[classIndex];
        std::vector<Cells> all(m_fullRows.size());
        for (std::size_t group = 0; group < all.size(); ++group)
            all[group].absent = m_fullRows[group];
        for (const int row : known.present) {
            ++all[m_groupOfRow[row]].present;
            all[m_groupOfRow[row]].absent -= int(truth.isFull(row));
        }
        for (const int row : known.absent)
            ++all[m_groupOfRow[row]].absent;
        for (const int row : known.unknown)
            --all[m_groupOfRow[row]].absent;
        forEachKnownCell(
            truth, classIndex, *m_scored.columns[classIndex].data,
            [&](int row, double score, bool isPresent) { all[m_groupOfRow[row]].scores[isPresent].push_back(score); });
        return all;
    }

    const Scored& m_scored;
    std::vector<int> m_groupOfRow;
    std::vector<int> m_fullRows; ///< By group.
};

} // namespace

RecordingGroups RecordingGroups::fromNames(const QStringList& nameOfRecording)
{
    RecordingGroups groups{nameOfRecording};
    groups.names.removeDuplicates();
    sortNaturally(groups.names);
    if (groups.names.removeOne(QString()))
        groups.names << QString();
    QHash<QString, int> indexOf;
    for (const QString& name : std::as_const(groups.names))
        indexOf.insert(name, int(indexOf.size()));
    groups.ofRecording.reserve(nameOfRecording.size());
    for (const QString& name : nameOfRecording)
        groups.ofRecording.push_back(indexOf.value(name));
    return groups;
}

std::vector<Tally> sumOverClasses(const Truth& truth, int size, const std::function<void(int, std::span<Tally>)>& add,
                                  const Task& task)
{
    constexpr int stripeCount = 32;
    std::vector stripes(stripeCount, std::vector<Tally>(size));
    parallelFor(stripeCount, [&](qint64 stripe) {
        for (auto index = int(stripe); index < std::ssize(truth.classes()); index += stripeCount) {
            task.check();
            if (truth.classes()[index].counts)
                add(index, stripes[stripe]);
        }
    });
    std::vector<Tally> sums(size);
    for (const std::vector<Tally>& stripe : stripes) {
        for (int index = 0; index < size; ++index)
            sums[index] += stripe[index];
    }
    return sums;
}

std::vector<Tally> tallyGroups(const Scored& scored, const Metric& metric, std::span<const int> groupOfRecording,
                               int groupCount, const Task& task, const RowMetric* ready)
{
    const Truth& truth = *scored.truth;
    if (metric.makeRowMetric == nullptr) {
        const GroupSampler sampler(scored, groupOfRecording, groupCount);
        return sumOverClasses(
            truth, groupCount, [&](int index, std::span<Tally> sums) { sampler.addClass(metric, index, sums); }, task);
    }
    std::vector<Tally> byGroup(groupCount);
    if (const RowMean* mean = metric.rowMean) {
        const auto [parts, counts] = sumByGroup(scored, *mean, groupOfRecording, groupCount);
        for (const std::vector<double>& sums : parts) {
            for (int group = 0; group < groupCount; ++group)
                byGroup[group] += counts[group] > 0 ? Tally{mean->finish(sums[group] / counts[group]), 1} : Tally();
        }
        return byGroup;
    }
    const std::unique_ptr<RowMetric> made = ready == nullptr ? metric.makeRowMetric(scored) : nullptr;
    const RowMetric* rows = ready == nullptr ? made.get() : ready;
    for (int recording = 0; recording < std::ssize(groupOfRecording); ++recording) {
        if (truth.rowsOf(recording).size() > 0)
            byGroup[groupOfRecording[recording]] += rows->rowTally(truth.rowsOf(recording));
    }
    return byGroup;
}

std::vector<GroupMeasures> measureGroups(const Scored& scored, const MetricList& metrics, const RecordingGroups& groups,
                                         const Task& task)
{
    const Truth& truth = *scored.truth;
    // Numbered anew, so that groups with no labels cost nothing. What is left out is a group until the end.
    std::vector<int> measuredOf(groups.names.size() + 1, -1);
    std::vector<int> ofRecording(groups.ofRecording.size());
    std::vector<GroupMeasures> measured;
    for (int recording = 0; recording < std::ssize(ofRecording); ++recording) {
        if (truth.rowsOf(recording).size() == 0)
            continue;
        int& index = measuredOf[groups.ofRecording[recording] + 1];
        if (index < 0) {
            index = int(measured.size());
            measured.push_back({groups.ofRecording[recording]});
        }
        ofRecording[recording] = index;
        ++measured[index].recordings;
        measured[index].rows += truth.rowsOf(recording).size();
    }
    for (const ClassTruth& known : truth.classes()) {
        for (const int row : known.present)
            ++measured[ofRecording[truth.recordingOf(row)]].present;
    }
    for (std::size_t done = 0; done < metrics.size(); ++done) {
        task.report("Measuring each group", double(done) / double(metrics.size()));
        const std::vector<Tally> tallies = tallyGroups(scored, *metrics[done], ofRecording, int(measured.size()), task);
        for (std::size_t index = 0; index < measured.size(); ++index)
            measured[index].values.push_back(tallies[index].value());
    }
    std::erase_if(measured, [](const GroupMeasures& each) { return each.group < 0; });
    std::ranges::sort(measured, {}, &GroupMeasures::group);
    return measured;
}

} // namespace calltune
