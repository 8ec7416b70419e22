#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace calltune {

/// Numbers distinct strings from 0, in the order of their first appearance. An empty one is only a pointer, since each
/// column of each file has one and most hold numbers.
class Dictionary
{
public:
    Dictionary() = default;
    Dictionary(const Dictionary& other) : m_words(other.m_words ? std::make_unique<Words>(*other.m_words) : nullptr) {}
    Dictionary(Dictionary&&) noexcept = default;
    Dictionary& operator=(Dictionary other) noexcept
    {
        m_words = std::move(other.m_words);
        return *this;
    }

    int intern(std::string_view text);
    int size() const { return m_words ? m_words->size() : 0; }
    /// Valid until the next `intern`.
    std::string_view operator[](int code) const { return m_words->at(code); }
    void clear();
    /// Gives up the memory that only `intern` needs, which it then has to build anew.
    void shrink();

private:
    struct Words {
        std::string bytes;
        std::vector<std::size_t> offsets{0};
        std::vector<int> codes; ///< Open addressing; -1 is free.
        int last = -1;

        int size() const { return int(offsets.size()) - 1; }
        std::string_view at(int code) const
        {
            return {bytes.data() + offsets[code], offsets[code + 1] - offsets[code]};
        }
        int& slotFor(std::string_view text);
    };

    std::unique_ptr<Words> m_words;
};

/// A column of text in which each distinct value is stored, and so later parsed, once.
struct TextColumn {
    Dictionary dictionary;
    std::vector<int> codes; ///< One a row.

    std::string_view operator[](int row) const { return dictionary[codes[row]]; }
    void append(std::string_view text) { codes.push_back(dictionary.intern(text)); }
    /// Returns what each of the other's codes has become.
    std::vector<int> append(const TextColumn& other);
};

} // namespace calltune
