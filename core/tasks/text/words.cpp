#include "core/tasks/text/text_answers.h"

#include "core/base/lists.h"

#include <numeric>

namespace calltune::answers {
namespace {

/// Whether the character that this code unit is a part of is punctuation or space.
bool isLoose(QStringView text, qsizetype at)
{
    const qsizetype first = at > 0 && text[at].isLowSurrogate() ? at - 1 : at;
    const bool isPair = text[first].isHighSurrogate() && first + 1 < text.size();
    const char32_t letter = isPair ? QChar::surrogateToUcs4(text[first], text[first + 1]) : text[at].unicode();
    return QChar::isPunct(letter) || QChar::isSpace(letter);
}

} // namespace

QList<QStringView> wordsOf(QStringView text)
{
    const auto isSpace = [](QChar letter) { return letter.isSpace(); };
    QList<QStringView> words;
    for (const auto* first = text.begin(); (first = std::find_if_not(first, text.end(), isSpace)) != text.end();)
        first = words.emplace_back(first, std::find_if(first, text.end(), isSpace)).end();
    return words;
}

QStringList wordSetOf(QStringView text)
{
    QStringList words;
    for (const QStringView word : wordsOf(text))
        words << word.toString().toLower();
    sortDistinct(words);
    return words;
}

double jaccardOf(QStringView a, QStringView b)
{
    if (a == b)
        return 1;
    const QStringList ours = wordSetOf(a);
    const QStringList theirs = wordSetOf(b);
    const auto both =
        std::ranges::count_if(ours, [&](const QString& word) { return std::ranges::binary_search(theirs, word); });
    const qsizetype either = ours.size() + theirs.size() - both;
    return either == 0 ? 1 : double(both) / double(either);
}

QStringView stripped(QStringView text)
{
    qsizetype begin = 0;
    qsizetype end = text.size();
    while (begin < end && isLoose(text, begin))
        ++begin;
    while (begin < end && isLoose(text, end - 1))
        --end;
    // Pairs nest, and come from the inside out, so one that is kept brings in no half of an earlier one.
    const qsizetype firstLetter = begin;
    const qsizetype pastLetters = end;
    const auto stays = [&](qsizetype at) { return at >= firstLetter && at < pastLetters; };
    std::vector<qsizetype> open;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at].category() == QChar::Punctuation_Open && text[at].hasMirrored()) {
            open.push_back(at);
        } else if (!open.empty() && text[at] == text[open.back()].mirroredChar()) {
            if (stays(open.back()) || stays(at)) {
                begin = std::min(begin, open.back());
                end = std::max(end, at + 1);
            }
            open.pop_back();
        }
    }
    return text.sliced(begin, end - begin);
}

QString vote(const QStringList& answers, std::span<const double> weights)
{
    // Runs mostly agree, and then every word wins.
    if (answers.count(answers.front()) == answers.size() && !QStringView(answers.front()).trimmed().isEmpty())
        return answers.front().simplified();
    std::vector<int> order(answers.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](int run) { return weights[run] == 0; });
    std::vector<QStringList> sets(answers.size());
    QHash<QString, double> support;
    for (const int run : order) {
        sets[run] = wordSetOf(answers[run]);
        for (const QString& word : std::as_const(sets[run]))
            support[word] += weights[run];
    }
    // Shares that sum to a half may do so only nearly.
    const auto wins = [&](const QString& word) { return support.value(word) > 0.5 + 1e-9; };
    std::vector<qsizetype> wonBy(answers.size());
    for (const int run : order)
        wonBy[run] = std::ranges::count_if(sets[run], wins);
    std::ranges::sort(order, {}, [&](int run) { return std::tuple(-wonBy[run], -weights[run], run); });
    if (wonBy[order.front()] == 0)
        return answers[order.front()];

    QStringList kept;
    for (const int run : order) {
        for (const QStringView word : wordsOf(answers[run])) {
            if (wins(word.toString().toLower()))
                kept << word.toString();
        }
        for (const QString& word : std::as_const(sets[run]))
            support.remove(word);
    }
    return kept.join(' ');
}

} // namespace calltune::answers
