#pragma once

#include <QStringList>

#include <algorithm>

namespace calltune {

/// Sorts, and drops repeats.
template <typename List>
void sortDistinct(List& list)
{
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
}

/// The description of that name in a list of them, or of pointers to them; or null.
template <typename List>
auto namedIn(const List& list, const QString& name)
{
    const auto pointerTo = [](const auto& each) {
        if constexpr (std::is_pointer_v<std::remove_cvref_t<decltype(each)>>)
            return each;
        else
            return &each;
    };
    const auto found = std::ranges::find_if(list, [&](const auto& each) { return name == pointerTo(each)->name; });
    return found == list.end() ? nullptr : pointerTo(*found);
}

template <typename List>
QStringList namesOf(const List& list)
{
    QStringList names;
    for (const auto* each : list)
        names << each->name;
    return names;
}

} // namespace calltune
