#include "core/formats/dictionary.h"

#include <algorithm>
#include <bit>

namespace calltune {

int Dictionary::intern(std::string_view text)
{
    if (!m_words)
        m_words = std::make_unique<Words>();
    Words& words = *m_words;
    // Tables are mostly sorted, so a value often repeats the one above it.
    if (words.last >= 0 && words.at(words.last) == text)
        return words.last;
    if (words.offsets.size() * 3 > words.codes.size()) {
        words.codes.assign(std::bit_ceil(words.offsets.size() * 8), -1);
        for (int code = 0; code < words.size(); ++code)
            words.slotFor(words.at(code)) = code;
    }
    int& slot = words.slotFor(text);
    if (slot < 0) {
        slot = words.size();
        words.bytes += text;
        words.offsets.push_back(words.bytes.size());
    }
    return words.last = slot;
}

void Dictionary::clear()
{
    if (!m_words)
        return;
    m_words->bytes.clear();
    m_words->offsets.resize(1);
    std::ranges::fill(m_words->codes, -1);
    m_words->last = -1;
}

void Dictionary::shrink()
{
    if (!m_words)
        return;
    m_words->codes = std::vector<int>();
    m_words->bytes.shrink_to_fit();
    m_words->offsets.shrink_to_fit();
}

int& Dictionary::Words::slotFor(std::string_view text)
{
    const std::size_t mask = codes.size() - 1;
    std::size_t index = std::hash<std::string_view>()(text) & mask;
    while (codes[index] >= 0 && at(codes[index]) != text)
        index = (index + 1) & mask;
    return codes[index];
}

std::vector<int> TextColumn::append(const TextColumn& other)
{
    std::vector<int> ownCodes(other.dictionary.size());
    for (int code = 0; code < other.dictionary.size(); ++code)
        ownCodes[code] = dictionary.intern(other.dictionary[code]);
    const auto before = std::ssize(codes);
    codes.resize(before + other.codes.size());
    std::ranges::transform(other.codes, codes.begin() + before, [&](int code) { return ownCodes[code]; });
    return ownCodes;
}

} // namespace calltune
