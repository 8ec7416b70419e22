#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace calltune {

/// Numbers distinct strings from 0, in the order of their first appearance.
class Dictionary
{
public:
    int intern(std::string_view text);
    int size() const { return int(m_offsets.size()) - 1; }
    /// Valid until the next `intern`.
    std::string_view operator[](int code) const
    {
        return {m_bytes.data() + m_offsets[code], m_offsets[code + 1] - m_offsets[code]};
    }
    void clear();

private:
    int& slotFor(std::string_view text);

    std::string m_bytes;
    std::vector<std::size_t> m_offsets{0};
    std::vector<int> m_slots; ///< Open addressing; -1 is free.
    int m_last = -1;
};

/// A column of text in which each distinct value is stored, and so later parsed, once.
struct TextColumn {
    Dictionary dictionary;
    std::vector<int> codes; ///< One a row.

    std::string_view operator[](int row) const { return dictionary[codes[row]]; }
    void append(std::string_view text) { codes.push_back(dictionary.intern(text)); }
};

} // namespace calltune
