#include "core/formats/dictionary.h"

#include <algorithm>

namespace calltune {

int Dictionary::intern(std::string_view text)
{
    // Tables are mostly sorted, so a value often repeats the one above it.
    if (m_last >= 0 && (*this)[m_last] == text)
        return m_last;
    if (m_offsets.size() * 3 > m_slots.size()) {
        m_slots.assign(std::max<std::size_t>(8, m_slots.size() * 4), -1);
        for (int code = 0; code < size(); ++code)
            slotFor((*this)[code]) = code;
    }
    int& slot = slotFor(text);
    if (slot < 0) {
        slot = size();
        m_bytes += text;
        m_offsets.push_back(m_bytes.size());
    }
    return m_last = slot;
}

void Dictionary::clear()
{
    m_bytes.clear();
    m_offsets.resize(1);
    std::ranges::fill(m_slots, -1);
    m_last = -1;
}

int& Dictionary::slotFor(std::string_view text)
{
    const std::size_t mask = m_slots.size() - 1;
    std::size_t index = std::hash<std::string_view>()(text) & mask;
    while (m_slots[index] >= 0 && (*this)[m_slots[index]] != text)
        index = (index + 1) & mask;
    return m_slots[index];
}

} // namespace calltune
