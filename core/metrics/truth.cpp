#include "core/metrics/truth.h"

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/recipe/task_type.h"

#include <mutex>

namespace calltune {
namespace {

/// Labels without times can be scored only against whole recordings, unless there are full ones with times too.
bool needsWholeRecordings(const Rows& rows, const Labels& labels)
{
    if (rows.timing() != Rows::Timing::Timed)
        return rows.timing() == Rows::Timing::Indexed;
    bool someWeak = false;
    for (const QString& name : rows.recordings()) {
        const RecordingLabels* recording = labels.of(name);
        for (const Coverage& covered :
             recording != nullptr ? std::span(recording->coverage) : std::span<const Coverage>()) {
            if (!covered.weak && covered.full)
                return false;
            someWeak = someWeak || covered.weak;
        }
    }
    return someWeak;
}

template <typename Visit>
void forEachMarkedRow(const Rows& rows, int recording, Span span, bool isWindow, const Visit& visit)
{
    const bool marksAll = span == wholeRecording || rows.timing() == Rows::Timing::Whole;
    if (const int same = isWindow && !marksAll ? rows.find(recording, span) : -1; same >= 0) {
        visit(same);
        return;
    }
    const RowRange range = marksAll ? rows.of(recording) : rows.near(recording, span);
    for (int row = range.begin; row < range.end; ++row) {
        if (marksAll || marks(span, rows.span(recording, row)))
            visit(row);
    }
}

} // namespace

double ClassTruth::weightAt(int scoredRow) const
{
    const auto found = std::ranges::lower_bound(sampled, scoredRow, {}, &SampledRow::row);
    return found != sampled.end() && found->row == scoredRow ? found->weight : 1;
}

/// The last selection from each class of a detection list. A fit asks for the same one hundreds of times.
struct Truth::Selections {
    struct Entry {
        std::weak_ptr<const Column> source;
        ColumnPtr chosen;
    };

    std::mutex mutex;
    std::vector<Entry> byClass;
};

Truth::Truth(const ScoreTable& table, const Labels& labels)
    : m_tableRows(table.rows), m_perRecording(needsWholeRecordings(*table.rows, labels)), m_classes(table.classCount())
{
    m_selections = std::make_shared<Selections>();
    m_selections->byClass.resize(table.classCount());
    m_rows = m_perRecording ? std::make_shared<Rows>(table.rows->recordings()) : table.rows;
    for (int index = 0; index < table.classCount(); ++index)
        m_classes[index].counts = !table.task->isSound() || !isNoCall(table.classes[index]);
    const std::vector<int> classOfLabel = labels.indicesIn(table.classes);

    for (int recording = 0; recording < m_rows->recordingCount(); ++recording) {
        m_offsets.push_back(rowCount());
        const RecordingLabels* labelled = labels.of(m_rows->recordings()[recording]);
        if (labelled == nullptr || (!table.sparse && table.rows->of(recording).size() == 0))
            continue;
        addRecording(recording, *labelled, classOfLabel);
        m_scoredRecordings += int(rowsOf(recording).size() > 0 || m_rows->of(recording).size() == 0);
    }
    parallelFor(table.classCount(), [&](qint64 index) { settle(m_classes[index]); });

    qint64 known = 0;
    for (const ClassTruth& truth : m_classes)
        known += truth.knownCount();
    const qint64 cells = qint64(rowCount()) * countedClassCount();
    m_hasUnknownCells = known < cells;
    m_partial = rowCount() > 0 && (m_fullRows.empty() || 2 * known < cells);
}

void Truth::addRecording(int recording, const RecordingLabels& labels, const std::vector<int>& classOfLabel)
{
    enum Cover : char { None, Partial, Full };
    const RowRange all = m_rows->of(recording);
    const bool isWhole = m_rows->timing() == Rows::Timing::Whole;
    std::vector<Cover> covers(all.size(), None);
    for (const Coverage& covered : labels.coverage) {
        if (isWhole || !covered.weak) {
            forEachMarkedRow(*m_rows, recording, covered.span, true, [&](int row) {
                covers[row - all.begin] = std::max(covers[row - all.begin], covered.full ? Full : Partial);
            });
        }
    }

    std::vector<int> scoredOf(all.size(), -1);
    for (int row = all.begin; row < all.end; ++row) {
        if (covers[row - all.begin] == None)
            continue;
        const int scored = scoredOf[row - all.begin] = m_offsets.back()++;
        if (m_stretches.empty() || m_stretches.back().tableRows.end != row)
            m_stretches.push_back({{row, row}, scored});
        ++m_stretches.back().tableRows.end;
        if (covers[row - all.begin] != Full)
            continue;
        if (m_fullRows.empty() || m_fullRows.back().end != scored)
            m_fullRows.push_back({scored, scored});
        ++m_fullRows.back().end;
    }

    for (std::size_t index = 0; index < labels.values.size(); ++index) {
        if (classOfLabel[index] >= 0)
            m_classes[classOfLabel[index]].values.resize(rowCount(), labels.values[index]);
    }
    for (qsizetype index = 0; index < labels.texts.size(); ++index) {
        if (classOfLabel[index] >= 0)
            m_classes[classOfLabel[index]].texts.resize(rowCount(), labels.texts[index]);
    }

    for (const Label& label : labels.labels) {
        const int classIndex = label.classIndex == Label::noClass ? -1 : classOfLabel[label.classIndex];
        // That a recording holds a call somewhere says nothing of a frame; that it holds none does.
        if (classIndex < 0 || (label.isWeak() && !isWhole && label.presence != Presence::Absent))
            continue;
        m_hasVerdicts = m_hasVerdicts || label.isVerdict;
        m_hasOtherLabels = m_hasOtherLabels || (!label.isVerdict && label.weight > 0);
        // Nor does one wrong detection say that the rest of its recording has no call.
        if (m_perRecording && label.isVerdict && !label.isWeak() && label.presence == Presence::Absent)
            continue;
        ClassTruth& truth = m_classes[classIndex];
        std::vector<int>& rows = label.presence == Presence::Present  ? truth.present
                                 : label.presence == Presence::Absent ? truth.absent
                                                                      : truth.unknown;
        forEachMarkedRow(*m_rows, recording, label.span, label.isWindow, [&](int row) {
            const Cover cover = covers[row - all.begin];
            if (cover == None || (cover == Partial && label.weight == 0))
                return;
            rows.push_back(scoredOf[row - all.begin]);
            if (cover == Partial && label.weight > 1 && label.presence != Presence::Unknown && !m_perRecording)
                truth.sampled.push_back({rows.back(), label.weight});
        });
    }
}

void Truth::settle(ClassTruth& truth) const
{
    if (!truth.counts) {
        truth = {.counts = false};
        return;
    }
    sortDistinct(truth.present);
    sortDistinct(truth.absent);
    sortDistinct(truth.unknown);
    std::ranges::sort(truth.sampled, {}, [](SampledRow each) { return std::pair(each.row, -each.weight); });
    truth.sampled.erase(std::ranges::unique(truth.sampled, {}, &SampledRow::row).begin(), truth.sampled.end());
    const auto isPresent = [&](int row) { return std::ranges::binary_search(truth.present, row); };
    std::erase_if(truth.unknown, [&](int row) {
        return isPresent(row) || !isFull(row) || std::ranges::binary_search(truth.absent, row);
    });
    std::erase_if(truth.absent, [&](int row) { return isPresent(row) || isFull(row); });

    truth.absentCount = std::ssize(truth.absent) - std::ssize(truth.unknown) -
                        std::ranges::count_if(truth.present, [&](int row) { return isFull(row); });
    for (const RowRange range : m_fullRows)
        truth.absentCount += range.size();
}

bool Truth::hasValues() const
{
    return !m_classes.empty() && !(m_classes.front().values.empty() && m_classes.front().texts.isEmpty());
}

bool Truth::isFull(int scoredRow) const
{
    const auto range = std::ranges::upper_bound(m_fullRows, scoredRow, {}, &RowRange::end);
    return range != m_fullRows.end() && range->begin <= scoredRow;
}

int Truth::recordingOf(int scoredRow) const
{
    return int(std::ranges::upper_bound(m_offsets, scoredRow) - m_offsets.begin()) - 1;
}

std::vector<int> Truth::byRow(std::span<const int> byRecording) const
{
    std::vector<int> values;
    values.reserve(rowCount());
    for (std::size_t recording = 0; recording < byRecording.size(); ++recording)
        values.resize(m_offsets[recording + 1], byRecording[recording]);
    return values;
}

Span Truth::spanOf(int scoredRow) const
{
    const Stretch& stretch = *std::prev(std::ranges::upper_bound(m_stretches, scoredRow, {}, &Stretch::firstScored));
    return m_rows->span(recordingOf(scoredRow), stretch.tableRows.begin + scoredRow - stretch.firstScored);
}

int Truth::countedClassCount() const
{
    return int(std::ranges::count_if(m_classes, &ClassTruth::counts));
}

Presence Truth::presenceAt(int scoredRow, int classIndex) const
{
    const ClassTruth& truth = m_classes[classIndex];
    if (std::ranges::binary_search(truth.present, scoredRow))
        return Presence::Present;
    const bool absent = isFull(scoredRow) ? !std::ranges::binary_search(truth.unknown, scoredRow)
                                          : std::ranges::binary_search(truth.absent, scoredRow);
    return absent && truth.counts ? Presence::Absent : Presence::Unknown;
}

ColumnPtr Truth::selectListed(const ColumnPtr& column, int classIndex) const
{
    std::mutex& mutex = m_selections->mutex;
    Selections::Entry& last = m_selections->byClass[classIndex];
    if (const std::scoped_lock lock(mutex); last.source.lock() == column)
        return last.chosen;

    // Each side leaps to the other, since a rare class has far fewer scores than there are stretches.
    const Column& all = *column;
    Column chosen{.sparse = true};
    auto stretch = m_stretches.begin();
    for (auto listed = all.rows.begin(); listed != all.rows.end();) {
        const int row = m_perRecording ? m_tableRows->recordingOf(*listed) : *listed;
        stretch = std::ranges::upper_bound(stretch, m_stretches.end(), row, {},
                                           [](const Stretch& each) { return each.tableRows.end; });
        if (stretch == m_stretches.end())
            break;
        const int first = stretch->tableRows.begin;
        if (row < first) {
            listed = std::lower_bound(listed, all.rows.end(), m_perRecording ? m_tableRows->of(first).begin : first);
            continue;
        }
        const int scored = stretch->firstScored + row - first;
        const double score = all.values[listed++ - all.rows.begin()];
        if (chosen.rows.empty() || chosen.rows.back() != scored)
            chosen.append(scored, score);
        chosen.values.back() = std::max(chosen.values.back(), score);
    }
    const std::scoped_lock lock(mutex);
    last = {column, share(std::move(chosen))};
    return last.chosen;
}

ScoreColumn Truth::select(const ScoreColumn& column, int classIndex) const
{
    const Column& all = *column.data;
    if (!m_classes[classIndex].counts)
        return {share({.sparse = true}), column.calibration};
    if (!m_perRecording && rowCount() == m_rows->count())
        return column;
    if (all.sparse)
        return {selectListed(column.data, classIndex), column.calibration};

    Column chosen;
    chosen.values.reserve(rowCount());
    for (const Stretch& stretch : m_stretches) {
        const int shift = stretch.firstScored - stretch.tableRows.begin;
        if (m_perRecording) {
            for (int recording = stretch.tableRows.begin; recording < stretch.tableRows.end; ++recording) {
                if (const std::span scores = all.valuesIn(m_tableRows->of(recording)); !scores.empty())
                    chosen.append(recording + shift, std::ranges::max(scores));
            }
        } else {
            const RowRange positions = all.positions(stretch.tableRows);
            const std::span scores = all.valuesIn(stretch.tableRows);
            chosen.values.insert(chosen.values.end(), scores.begin(), scores.end());
            if (!all.texts.isEmpty())
                chosen.texts << all.texts.mid(positions.begin, positions.size());
        }
    }
    return {share(std::move(chosen)), column.calibration};
}

} // namespace calltune
