#include "app/gui/panels/recording_model.h"

#include "core/season/recording_places.h"
#include "widgets/common/controls.h"
#include "widgets/recordings/recording_list.h"
#include "widgets/theme/theme.h"

#include <QCollator>

namespace calltune {

/// What the worker needs, as values.
struct RecordingModel::Source {
    std::shared_ptr<const Workspace> workspace;
    View view;
    Order order;
    std::shared_ptr<const RecordingPlaces> places;
    std::optional<ScoreTable> table;
    ScoreTable raw;
    std::optional<Scored> scored;
    double threshold = 0;
};

RecordingModel::RecordingModel(Context& context) : m_context(context)
{
    context.activity.track(m_job, Activity::Visibility::Patient);
    connect(&context.results, &Results::settled, this, &RecordingModel::relist);
    // The cores are needed for the drag.
    connect(&context.results, &Results::factorChanged, &m_job, &LatestJob::cancel);
    connect(&context.document, &Document::workspaceChanged, this, [this] {
        m_job.cancel();
        m_entries.clear();
        applyFilter();
    });
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.names != m_context.document.view().names || before.filter != m_context.document.view().filter)
            relist();
    });
    connect(&context.places, &PlaceIndex::changed, this, [this] {
        if (m_context.places.places() && m_context.document.view().filter.isNarrowing())
            relist();
    });
}

void RecordingModel::relist()
{
    Source source{m_context.document.workspace(), m_context.document.view(), m_order, m_context.places.places()};
    if (const SetResults* set = m_context.results.viewed()) {
        const Analysis& analysis = set->calibrated.analysis;
        source.table = analysis.table();
        source.raw = set->raw.analysis.table();
        source.threshold = analysis.threshold();
        if (analysis.isLabelled())
            source.scored = analysis.evaluation().scored();
    }
    m_job.start([source](const Task& task) { return list(source, task); },
                [this](std::vector<Entry> entries) {
                    const bool isSameOrder = std::ranges::equal(entries, m_entries, [](const Entry& a, const Entry& b) {
                        return a.passes == b.passes && a.name == b.name;
                    });
                    m_entries = std::move(entries);
                    m_sharedPrefixLength = sharedPrefixLength();
                    if (!isSameOrder || !m_filter.isEmpty())
                        applyFilter();
                    else if (rowCount() > 0)
                        emit dataChanged(index(0), index(rowCount() - 1));
                });
}

std::vector<RecordingModel::Entry> RecordingModel::list(const Source& source, const Task& task)
{
    const Workspace& workspace = *source.workspace;
    const std::vector<RecordingSummary> summaries =
        source.table ? summariseRecordings(*source.table, source.raw, source.scored ? &*source.scored : nullptr,
                                           source.threshold, task)
                     : std::vector<RecordingSummary>();
    const auto isScoredIn = [&](Set set, const QString& name) {
        return std::ranges::any_of(workspace.runs(set),
                                   [&](const Run& run) { return run.table.rows->indexOf(name) >= 0; });
    };

    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    const auto passes = source.places ? source.places->testOf(source.view.filter) : nullptr;
    std::vector<std::pair<QCollatorSortKey, Entry>> named;
    for (const QString& name : workspace.recordings) {
        task.check();
        Entry entry{name, !workspace.files[name].audio.isEmpty()};
        entry.passes = !passes || passes(source.places->of(name));
        const RecordingLabels* labels = workspace.labels.of(name);
        entry.labelCount = labels != nullptr ? int(labels->labels.size()) : 0;
        if (const int index = source.table ? source.table->rows->indexOf(name) : -1; index >= 0) {
            entry.summary = summaries[index];
            entry.topSpecies =
                workspace.classes.displayName(source.table->classes.value(entry.summary->topClass), source.view.names);
        }
        // What has no scores in either set can still be heard, or read, from both.
        const bool isLoose =
            !isScoredIn(Set::Tuning, name) && !isScoredIn(Set::Target, name) && (entry.hasAudio || !source.table);
        if (isScoredIn(source.view.set, name) || isLoose)
            named.emplace_back(collator.sortKey(name), std::move(entry));
    }
    std::ranges::sort(named, [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<Entry> entries;
    entries.reserve(named.size());
    for (auto& each : named)
        entries.push_back(std::move(each.second));

    std::ranges::stable_sort(entries, {}, [&](const Entry& entry) {
        const RecordingSummary summary = entry.summary.value_or(RecordingSummary());
        const std::array<double, 5> ranks{-double(entry.hasAudio) * (entry.summary ? 2 : 1), -summary.topProbability,
                                          -double(summary.errors), -summary.uncertainty, -summary.change};
        const bool bySpecies = source.order == Order::TopSpecies;
        return std::tuple(bySpecies && entry.topSpecies.isEmpty(),
                          bySpecies ? QStringView(entry.topSpecies) : QStringView(), ranks[int(source.order)]);
    });
    return entries;
}

/// How much of their start all names have in common, in whole words.
qsizetype RecordingModel::sharedPrefixLength() const
{
    QStringView shared = m_entries.size() > 1 ? QStringView(m_entries.front().name) : QStringView();
    for (const Entry& entry : m_entries)
        shared.truncate(std::ranges::mismatch(shared, entry.name).in1 - shared.begin());
    while (!shared.isEmpty() && shared.back().isLetterOrNumber())
        shared.chop(1);
    return shared.size();
}

void RecordingModel::setFilter(const QString& text)
{
    m_filter = text.trimmed();
    applyFilter();
}

void RecordingModel::setOrder(Order order)
{
    m_order = order;
    relist();
}

void RecordingModel::applyFilter()
{
    beginResetModel();
    m_shown.clear();
    for (int index = 0; index < totalCount(); ++index) {
        const Entry& entry = m_entries[index];
        if (entry.passes && (entry.name.contains(m_filter, Qt::CaseInsensitive) ||
                             entry.topSpecies.contains(m_filter, Qt::CaseInsensitive)))
            m_shown.push_back(index);
    }
    endResetModel();
}

QModelIndex RecordingModel::indexOf(const QString& recording) const
{
    return index(
        int(std::ranges::find(m_shown, recording, [&](int shown) -> const QString& { return m_entries[shown].name; }) -
            m_shown.begin()));
}

bool RecordingModel::contains(const QString& recording) const
{
    return std::ranges::find(m_entries, recording, &Entry::name) != m_entries.end();
}

int RecordingModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_shown.size());
}

QString RecordingModel::detailOf(const Entry& entry) const
{
    if (!entry.summary)
        return entry.labelCount > 0 ? counted(entry.labelCount, "label") : tr("no scores");
    const RecordingSummary& summary = *entry.summary;
    QString top = entry.topSpecies.isEmpty() ? tr("nothing detected")
                                             : QString::number(summary.topProbability, 'f', 2) + ' ' + entry.topSpecies;
    if (m_order == Order::Uncertainty)
        return tr("uncertainty %1 · %2").arg(shortNumber(summary.uncertainty), top);
    if (m_order == Order::Change)
        return tr("changed by %1 · %2").arg(QString::number(summary.change, 'f', 2), top);
    if (m_order == Order::TopSpecies || summary.errors < 0)
        return top;
    return counted(summary.errors, "error") + " · " + counted(summary.speciesCount, "species", "species");
}

QVariant RecordingModel::data(const QModelIndex& index, int role) const
{
    const Entry& entry = m_entries[m_shown[index.row()]];
    switch (role) {
    case Qt::DisplayRole:
        return entry.name;
    case RecordingList::ShortNameRole:
        return entry.name.mid(m_sharedPrefixLength);
    case RecordingList::DetailRole:
    case Qt::AccessibleDescriptionRole:
        return detailOf(entry);
    case RecordingList::HasAudioRole:
        return entry.hasAudio;
    case Qt::ToolTipRole:
        return plainToolTip(
            QStringList{entry.name, detailOf(entry),
                        entry.hasAudio ? m_context.document.workspace()->files[entry.name].audio : tr("No audio")}
                .join('\n'));
    default:
        return {};
    }
}

} // namespace calltune
