#include "core/table/recording_catalogue.h"

#include <algorithm>

namespace calltune {
namespace {

QString comparable(const QString& name)
{
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

QString parentOf(const RecordingName& name)
{
    return comparable(name.folders.value(0));
}

/// A run of equal innermost folders counts most; then any folder in common, as a site column has with a path.
int folderLikeness(const QStringList& ours, const QStringList& theirs)
{
    const auto same = [](const QString& a, const QString& b) { return a.compare(b, Qt::CaseInsensitive) == 0; };
    const auto run = std::ranges::mismatch(ours, theirs, same).in1 - ours.begin();
    const auto common =
        std::ranges::count_if(ours, [&](const QString& f) { return theirs.contains(f, Qt::CaseInsensitive); });
    return int(common * 1000 + run);
}

/// The index of the one highest value, or -1 on a tie.
int clearWinner(const std::vector<int>& values)
{
    const auto best = std::ranges::max_element(values);
    return std::ranges::count(values, *best) == 1 ? int(best - values.begin()) : -1;
}

void addOnce(std::vector<int>& ids, int id)
{
    if (std::ranges::find(ids, id) == ids.end())
        ids.push_back(id);
}

} // namespace

/// The distinct names of the source being added.
struct RecordingCatalogue::Source {
    std::vector<const RecordingName*> names;
    std::vector<int> ids;
    QHash<QString, std::vector<int>> byStem;
    QSet<QString> parents;
    QSet<int> taken;
};

std::vector<int> RecordingCatalogue::add(const std::vector<RecordingName>& names)
{
    Source source;
    std::vector<int> distinctOf;
    QHash<QString, int> seen;
    for (const RecordingName& name : names) {
        // Letter case tells ids apart within a source, as it does in base-64 ids.
        const QString place = name.stem + '/' + name.folders.join('/');
        if (!seen.contains(place)) {
            seen.insert(place, int(source.names.size()));
            source.byStem[comparable(name.stem)].push_back(int(source.names.size()));
            source.names.push_back(&name);
            source.parents << parentOf(name);
        }
        distinctOf.push_back(seen[place]);
    }
    source.ids.assign(source.names.size(), -1);

    if (!m_entries.empty()) {
        for (auto group = source.byStem.cbegin(); group != source.byStem.cend(); ++group)
            pairGroup(source, *group, m_byStem.value(group.key()));
        pairByVariants(source);
    }

    for (std::size_t index = 0; index < source.names.size(); ++index) {
        const RecordingName& name = *source.names[index];
        int& id = source.ids[index];
        if (id < 0) {
            id = count();
            m_entries.emplace_back();
        }
        m_entries[id].push_back(name);
        addOnce(m_byStem[comparable(name.stem)], id);
        for (const QString& variant : name.variants)
            m_byVariant[comparable(variant)].push_back(id);
    }
    m_parents += source.parents;
    m_ambiguous.sort();
    m_ambiguous.removeDuplicates();

    for (int& each : distinctOf)
        each = source.ids[each];
    return distinctOf;
}

void RecordingCatalogue::pairGroup(Source& source, const std::vector<int>& members, std::vector<int> candidates)
{
    std::erase_if(candidates, [&](int id) { return source.taken.contains(id); });
    if (candidates.empty())
        return;

    std::vector<std::vector<int>> byMember(members.size());
    std::vector<std::vector<int>> byCandidate(candidates.size());
    for (std::size_t m = 0; m < members.size(); ++m) {
        for (std::size_t c = 0; c < candidates.size(); ++c) {
            const RecordingName& name = *source.names[members[m]];
            const int value = contradicts(source, name, candidates[c]) ? -1 : likeness(name, candidates[c]);
            byMember[m].push_back(value);
            byCandidate[c].push_back(value);
        }
    }
    for (std::size_t m = 0; m < members.size(); ++m) {
        const int best = clearWinner(byMember[m]);
        if (std::ranges::max(byMember[m]) < 0)
            continue;
        if (best >= 0 && clearWinner(byCandidate[best]) == int(m)) {
            source.ids[members[m]] = candidates[best];
            source.taken << candidates[best];
        } else if (best < 0 || clearWinner(byCandidate[best]) < 0) {
            m_ambiguous << source.names[members[m]]->stem;
        }
    }
}

void RecordingCatalogue::pairByVariants(Source& source)
{
    const auto pairRest = [&](const QHash<QString, std::vector<int>>& ours,
                              const QHash<QString, std::vector<int>>& theirs) {
        // The longest first, as it says the most.
        QStringList keys = ours.keys();
        std::ranges::sort(keys, {}, [](const QString& key) { return std::pair(-key.size(), key); });
        for (const QString& key : keys) {
            std::vector<int> members = ours[key];
            std::erase_if(members, [&](int member) { return source.ids[member] >= 0; });
            std::vector<int> candidates = theirs.value(key);
            std::ranges::sort(candidates);
            candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
            if (!members.empty())
                pairGroup(source, members, candidates);
        }
    };
    QHash<QString, std::vector<int>> byVariant;
    QHash<QString, std::vector<int>> byStem;
    for (std::size_t index = 0; index < source.names.size(); ++index) {
        if (source.ids[index] >= 0)
            continue;
        const QString stem = comparable(source.names[index]->stem);
        if (m_byStem.contains(stem))
            continue;
        if (m_byVariant.contains(stem))
            byStem[stem].push_back(int(index));
        for (const QString& variant : source.names[index]->variants) {
            if (const QString key = comparable(variant); m_byStem.contains(key))
                byVariant[key].push_back(int(index));
        }
    }
    pairRest(byVariant, m_byStem);
    pairRest(byStem, m_byVariant);
}

/// Two recordings of one name are not the same if each lies in a folder that the other's side has too: two sites.
bool RecordingCatalogue::contradicts(const Source& source, const RecordingName& name, int id) const
{
    const QString ours = parentOf(name);
    if (ours.isEmpty() || !m_parents.contains(ours))
        return false;
    const auto& others = m_entries[id];
    const auto isOurs = [&](const RecordingName& other) { return parentOf(other) == ours; };
    const auto isOtherSite = [&](const RecordingName& other) {
        return !other.folders.isEmpty() && source.parents.contains(parentOf(other));
    };
    return std::ranges::none_of(others, isOurs) && std::ranges::any_of(others, isOtherSite);
}

int RecordingCatalogue::likeness(const RecordingName& name, int id) const
{
    int best = 0;
    for (const RecordingName& other : m_entries[id])
        best = std::max(best, 2 * folderLikeness(name.folders, other.folders) + int(other.stem == name.stem));
    return best;
}

QStringList RecordingCatalogue::uniqueNames() const
{
    QStringList names;
    for (const auto& entry : m_entries)
        names << entry.front().stem;
    for (int depth = 0;; ++depth) {
        QHash<QString, int> uses;
        for (const QString& name : names)
            ++uses[name];
        if (uses.size() == names.size())
            return names;
        bool grew = false;
        for (int id = 0; id < count(); ++id) {
            const QStringList& folders = m_entries[id].front().folders;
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
    const auto named =
        std::ranges::find_if(m_entries[id], [](const RecordingName& name) { return !name.path.isEmpty(); });
    return named == m_entries[id].end() ? QString() : named->path;
}

QStringList RecordingCatalogue::folders(int id) const
{
    const auto authority = [](const RecordingName& name) {
        return name.folders.isEmpty() ? 0 : 1 + int(!name.path.isEmpty());
    };
    return std::ranges::max_element(m_entries[id], {}, authority)->folders;
}

std::vector<int> RecordingCatalogue::matching(const RecordingName& name) const
{
    std::vector<int> ids = m_byStem.value(comparable(name.stem), m_byVariant.value(comparable(name.stem)));
    int best = 0;
    for (const int id : ids)
        best = std::max(best, likeness(name, id));
    std::erase_if(ids, [&](int id) { return likeness(name, id) < best; });
    return ids;
}

} // namespace calltune
