#include "core/fit/folds.h"

#include "core/base/lists.h"
#include "core/fit/shuffle.h"

namespace calltune {

std::vector<int> stratifiedFolds(int itemCount, const std::vector<std::vector<int>>& itemsOfClass, int foldCount,
                                 quint64 seed)
{
    std::mt19937_64 random(seed);
    std::vector<std::vector<int>> classesOfItem(itemCount);
    std::vector<int> unplaced;
    for (int classIndex = 0; classIndex < std::ssize(itemsOfClass); ++classIndex) {
        unplaced.push_back(int(itemsOfClass[classIndex].size()));
        for (const int item : itemsOfClass[classIndex])
            classesOfItem[item].push_back(classIndex);
    }

    std::vector<int> folds(itemCount, -1);
    std::vector<int> sizes(foldCount);
    std::vector placed(itemsOfClass.size(), std::vector<int>(foldCount));
    const auto place = [&](int item, std::span<const int> classByFold) {
        if (folds[item] >= 0)
            return;
        const int fold = folds[item] = std::ranges::min(shuffledIndices(foldCount, random), {}, [&](int each) {
            return std::pair(classByFold[each], sizes[each]);
        });
        ++sizes[fold];
        for (const int classIndex : classesOfItem[item]) {
            ++placed[classIndex][fold];
            --unplaced[classIndex];
        }
    };

    const auto rarity = [](int count) { return count > 0 ? count : std::numeric_limits<int>::max(); };
    while (true) {
        const auto rarest = std::ranges::min_element(unplaced, {}, rarity);
        if (rarest == unplaced.end() || *rarest == 0)
            break;
        const std::vector<int>& items = itemsOfClass[rarest - unplaced.begin()];
        for (const int index : shuffledIndices(int(items.size()), random))
            place(items[index], placed[rarest - unplaced.begin()]);
    }
    for (const int item : shuffledIndices(itemCount, random))
        place(item, sizes);
    return folds;
}

std::vector<int> foldsOfRecordings(const Rows& rows, const Truth& truth, const QMap<QString, QString>& groups,
                                   int foldCount, quint64 seed)
{
    QHash<QString, int> itemOfGroup;
    std::vector<int> items(rows.recordingCount(), -1);
    for (auto entry = groups.begin(); entry != groups.end(); ++entry) {
        const int item = itemOfGroup.value(*entry, int(itemOfGroup.size()));
        itemOfGroup.insert(*entry, item);
        items[rows.indexOf(entry.key())] = item;
    }

    std::vector<std::vector<int>> itemsOfClass;
    for (const ClassTruth& known : truth.classes()) {
        if (known.present.empty())
            continue;
        std::vector<int>& own = itemsOfClass.emplace_back();
        for (const int row : known.present)
            own.push_back(items[truth.recordingOf(row)]);
        sortDistinct(own);
    }

    const std::vector<int> folds = stratifiedFolds(int(itemOfGroup.size()), itemsOfClass, foldCount, seed);
    for (int& item : items)
        item = item < 0 ? -1 : folds[item];
    return items;
}

} // namespace calltune
