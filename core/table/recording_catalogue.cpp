#include "core/table/recording_catalogue.h"

#include "core/base/lists.h"

#include <QSet>

#include <algorithm>

namespace calltune {
namespace {

/// The best of the values offered, and whether another is as good.
struct BestOffer {
    int value = -1;
    int from = -1;
    bool isTied = false;

    void offer(int newValue, int newFrom)
    {
        if (newValue > value)
            *this = {newValue, newFrom};
        else if (newValue == value && newFrom != from)
            isTied = true;
    }
};

} // namespace

/// The distinct names of the source being added.
struct RecordingCatalogue::Source {
    std::vector<const RecordingName*> names;
    std::vector<FolderPath> folders;
    std::vector<int> ids;
    std::vector<bool> taken; ///< By id.
};

std::vector<int> RecordingCatalogue::add(const std::vector<RecordingName>& names)
{
    Source source;
    IdsByName byStem;
    std::vector<int> distinctOf;
    QHash<QString, int> seen;
    bool namesRepeat = false;
    for (const RecordingName& name : names) {
        // Letter case tells ids apart within a source, as it does in base-64 ids.
        int& distinct = seen[name.stem + '/' + name.folders.join('/')];
        if (seen.size() > std::ssize(source.names)) {
            distinct = int(source.names.size());
            std::vector<int>& namesakes = byStem[comparableName(name.stem)];
            namesakes.push_back(distinct);
            namesRepeat = namesRepeat || namesakes.size() > 1;
            source.names.push_back(&name);
            source.folders.push_back(m_evidence.pathOf(name.folders));
        }
        distinctOf.push_back(distinct);
    }
    source.ids.assign(source.names.size(), -1);
    source.taken.assign(count(), false);
    m_evidence.beginSource(source.folders, namesRepeat);
    if (count() > 0) {
        for (const auto [stem, members] : byStem.asKeyValueRange())
            pairGroup(source, members, m_byStem.value(stem));
        pairByVariants(source);
    }

    for (std::size_t index = 0; index < source.names.size(); ++index) {
        const RecordingName& name = *source.names[index];
        int& id = source.ids[index];
        if (id < 0) {
            id = count();
            m_entries.emplace_back();
        }
        std::vector<Mention>& mentions = m_entries[id];
        const QString stem = comparableName(name.stem);
        if (std::ranges::none_of(mentions,
                                 [&](const Mention& other) { return comparableName(other.name.stem) == stem; }))
            m_byStem[stem].push_back(id);
        for (const QString& variant : name.variants)
            m_byVariant[comparableName(variant)].push_back(id);
        mentions.push_back({name, std::move(source.folders[index])});
    }
    m_ambiguous.sort();
    m_ambiguous.removeDuplicates();

    for (int& each : distinctOf)
        each = source.ids[each];
    return distinctOf;
}

void RecordingCatalogue::pairGroup(Source& source, const std::vector<int>& members, std::vector<int> candidates)
{
    std::erase_if(candidates, [&](int id) { return source.taken[id]; });
    sortDistinct(candidates);
    if (candidates.empty())
        return;
    // Among thousands of namesakes, only those that share a rare folder are worth comparing.
    constexpr std::size_t fewNamesakes = 200;
    QHash<int, std::vector<int>> byFolder;
    for (std::size_t index = 0; index < candidates.size() && candidates.size() > fewNamesakes; ++index) {
        for (const Mention& mention : m_entries[candidates[index]]) {
            for (const int folder : mention.folders) {
                if (std::vector<int>& ids = byFolder[folder]; ids.empty() || ids.back() != candidates[index])
                    ids.push_back(candidates[index]);
            }
        }
    }
    const auto worthComparing = [&](int member) {
        std::vector<int> ids = candidates.size() > fewNamesakes ? std::vector<int>() : candidates;
        for (const int folder : source.folders[member]) {
            if (const auto found = byFolder.constFind(folder);
                found != byFolder.cend() && found->size() <= fewNamesakes)
                ids.insert(ids.end(), found->begin(), found->end());
        }
        return ids;
    };

    std::vector<BestOffer> forMember(members.size());
    QHash<int, BestOffer> forCandidate;
    for (std::size_t index = 0; index < members.size(); ++index) {
        const int member = members[index];
        const FolderPath& folders = source.folders[member];
        const std::vector<int> ids = worthComparing(member);
        forMember[index].isTied = ids.empty();
        for (const int id : ids) {
            const auto isApart = [&](const Mention& other) { return m_evidence.keepsApart(folders, other.folders); };
            if (std::ranges::any_of(m_entries[id], isApart))
                continue;
            const int value = likeness(source.names[member]->stem, folders, id);
            forMember[index].offer(value, id);
            forCandidate[id].offer(value, member);
        }
    }
    for (std::size_t index = 0; index < members.size(); ++index) {
        const BestOffer ours = forMember[index];
        const BestOffer theirs = forCandidate.value(ours.from);
        if (ours.isTied || theirs.isTied) {
            m_ambiguous << source.names[members[index]]->stem;
        } else if (theirs.from == members[index]) {
            source.ids[members[index]] = ours.from;
            source.taken[ours.from] = true;
        }
    }
}

void RecordingCatalogue::pairByVariants(Source& source)
{
    IdsByName byVariant;
    IdsByName byStem;
    for (int member = 0; member < std::ssize(source.names); ++member) {
        const QString stem = source.ids[member] < 0 ? comparableName(source.names[member]->stem) : QString();
        if (stem.isEmpty() || m_byStem.contains(stem))
            continue;
        if (m_byVariant.contains(stem))
            byStem[stem].push_back(member);
        for (const QString& variant : source.names[member]->variants) {
            if (const QString key = comparableName(variant); m_byStem.contains(key))
                byVariant[key].push_back(member);
        }
    }
    for (const auto& [ours, theirs] : {std::tie(byVariant, m_byStem), std::tie(byStem, m_byVariant)}) {
        // The longest first, as it says the most.
        QStringList keys = ours.keys();
        std::ranges::sort(keys, {}, [](const QString& key) { return std::pair(-key.size(), key); });
        for (const QString& key : std::as_const(keys)) {
            std::vector<int> members = ours.value(key);
            std::erase_if(members, [&](int member) { return source.ids[member] >= 0; });
            sortDistinct(members);
            pairGroup(source, members, theirs.value(key));
        }
    }
}

int RecordingCatalogue::likeness(const QString& stem, const FolderPath& folders, int id) const
{
    int best = 0;
    for (const Mention& other : m_entries[id])
        best = std::max(best, 2 * FolderEvidence::likeness(folders, other.folders) + int(other.name.stem == stem));
    return best;
}

/// What was cut from a table's file name may have been part of the recording's; a source that spells it out knows.
const RecordingName& RecordingCatalogue::fullestName(int id) const
{
    return std::ranges::max_element(m_entries[id], {}, [](const Mention& each) { return !each.name.path.isEmpty(); })
        ->name;
}

QStringList RecordingCatalogue::uniqueNames() const
{
    QStringList names;
    for (int id = 0; id < count(); ++id)
        names << fullestName(id).stem;
    for (int depth = 0;; ++depth) {
        QHash<QString, int> uses;
        for (const QString& name : names)
            ++uses[name];
        if (uses.size() == names.size())
            return names;
        bool grew = false;
        for (int id = 0; id < count(); ++id) {
            const QStringList& folders = m_entries[id].front().name.folders;
            if (uses[names[id]] > 1 && depth < folders.size()) {
                names[id].prepend(folders[depth] + '/');
                grew = true;
            }
        }
        QHash<QString, int> numbers;
        for (int id = 0; id < count() && !grew; ++id) {
            if (const int number = ++numbers[names[id]]; number > 1)
                names[id] += QString(" (%1)").arg(number);
        }
    }
}

QString RecordingCatalogue::givenPath(int id) const
{
    return fullestName(id).path;
}

QStringList RecordingCatalogue::folders(int id) const
{
    const auto authority = [](const Mention& each) {
        return each.name.folders.isEmpty() ? 0 : 1 + int(!each.name.path.isEmpty());
    };
    return std::ranges::max_element(m_entries[id], {}, authority)->name.folders;
}

std::vector<int> RecordingCatalogue::matching(const RecordingName& name) const
{
    std::vector<int> ids = m_byStem.value(comparableName(name.stem));
    if (ids.empty())
        ids = m_byVariant.value(comparableName(name.stem));
    for (qsizetype index = 0; index < name.variants.size() && ids.empty(); ++index)
        ids = m_byStem.value(comparableName(name.variants[index]));

    const FolderPath folders = m_evidence.knownPathOf(name.folders);
    std::vector<int> best;
    int most = 0;
    for (const int id : ids) {
        const int value = likeness(name.stem, folders, id);
        if (value > most)
            best.clear();
        most = std::max(most, value);
        if (value == most)
            best.push_back(id);
    }
    // A folder that none of several namesakes lies in names some other site's recording.
    const bool isElsewhere = !folders.empty() && ids.size() > 1 && most <= 1;
    return isElsewhere ? std::vector<int>() : best;
}

} // namespace calltune
