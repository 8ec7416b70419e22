#include "core/formats/label_builder.h"

#include "core/formats/values.h"
#include "core/table/score_table.h"

#include <QRegularExpression>

namespace calltune {
namespace {

/// Whether a cell says that there is no class. NA and None may be the codes of classes all the same.
bool namesNoClass(const QString& name, const ClassNumbering& numbering)
{
    return isNoCall(name) || (isMissing(name.toStdString()) && !numbering.knows(name));
}

/// The names in "a b", "a;b" or "['a', 'b']". A name that is known stays whole, whatever it holds.
QStringList splitClassList(std::string_view cell, bool holdsCodes, const ClassNumbering& numbering)
{
    static const QRegularExpression marks("[;,|]");
    static const QRegularExpression quotedName(R"('([^']*)'|"([^"]*)\")");
    const auto isKnown = [&](const QString& name) { return numbering.knows(name); };
    QString text = parseName(cell).simplified();
    QStringList names;
    if (isKnown(text)) {
        names << text;
    } else if (text.startsWith('[') && text.endsWith(']')) {
        for (const QRegularExpressionMatch& match : quotedName.globalMatch(text))
            names << match.captured(match.lastCapturedIndex());
        text = text.sliced(1, text.size() - 2);
    }
    if (names.isEmpty()) {
        const QStringList words = text.split(' ');
        const bool spacesPart = !text.contains(marks) && (holdsCodes || std::ranges::all_of(words, isKnown));
        names = spacesPart ? words : text.split(marks);
    }
    for (QString& name : names)
        name = name.trimmed();
    names.removeIf([&](const QString& name) { return namesNoClass(name, numbering); });
    return names;
}

std::optional<double> weightOfChance(std::string_view text)
{
    const double chance = isMissing(text) ? 1 : parseNumber(text).value_or(-1);
    if (chance == 0)
        return 0;
    return chance >= 1.0 / maxRows && chance <= 1 ? std::optional(1 / chance) : std::nullopt;
}

/// The fast path of `splitClassList`, for two or more codes of letters and digits with a space between them. Most such
/// lists differ from each other, but their words do not, so it looks each word up once.
class CodeLists
{
public:
    explicit CodeLists(ClassNumbering& numbering) : m_numbering(numbering) {}

    /// The classes' numbers, or nothing if the cell may mean anything else.
    std::optional<std::vector<int>> numbersIn(std::string_view cell)
    {
        m_listed.clear();
        for (std::size_t first = 0, end = 0; first <= cell.size(); first = end + 1) {
            end = std::min(cell.find(' ', first), cell.size());
            m_listed.push_back(codeOf(cell.substr(first, end - first)));
            if (!m_words[m_listed.back()].isCode)
                return {};
        }
        if (m_listed.size() < 2 || m_numbering.catalogue().opensLongerName(m_words[m_listed.front()].folded))
            return {};
        std::vector<int> numbers = m_listed;
        for (int& number : numbers) {
            Word& word = m_words[number];
            if (!word.number)
                word.number = m_numbering.numberOf(word.name);
            number = *word.number;
        }
        return numbers;
    }

private:
    struct Word {
        QString name;
        QString folded;
        bool isCode;
        std::optional<int> number;
    };

    int codeOf(std::string_view text)
    {
        const int code = m_dictionary.intern(text);
        if (code == std::ssize(m_words)) {
            const QString name = toQString(text);
            const bool isPlain =
                std::ranges::all_of(name, [](QChar c) { return c.unicode() < 0x80 && c.isLetterOrNumber(); });
            m_words.push_back({name, folded(name), isPlain && !isMissing(text) && !isNoCall(name), {}});
        }
        return code;
    }

    ClassNumbering& m_numbering;
    Dictionary m_dictionary;
    std::vector<Word> m_words;
    std::vector<int> m_listed;
};

class LabelAdder
{
public:
    LabelAdder(const PlacedSheet& placed, LabelReading reading, ClassNumbering& numbering,
               std::vector<RecordingLabels>& recordings)
        : m_placed(placed),
          m_sheet(placed.sheet),
          m_listsAbsences(reading.listsAbsences),
          m_numbering(numbering),
          m_recordings(recordings)
    {
        m_full = !reading.partial.value_or(m_listsAbsences || m_sheet.layout->is(Layout::Partial));
        m_lowHz = frequenciesOf(Role::LowHz);
        m_highHz = frequenciesOf(Role::HighHz);
        m_holdsVerdicts = m_sheet.find(Role::Verdict) != nullptr && m_sheet.layout->is(Layout::Partial);
        m_chances = m_holdsVerdicts ? m_sheet.find(Role::Chance) : nullptr;
        if (m_chances != nullptr)
            m_weightsByCode = m_sheet.parseDistinct(*m_chances, "a chance from 0 to 1", weightOfChance);
    }

    bool isFull() const { return m_full; }

    void addAll()
    {
        addCoverage();
        if (m_sheet.layout->is(Layout::Wide)) {
            addWideTruth();
        } else if (m_sheet.find(Role::ClassList) != nullptr && m_sheet.find(Role::Verdict) == nullptr) {
            const bool isRanked = m_sheet.find(Role::Secondary) != nullptr ||
                                  (m_placed.timing() == Rows::Timing::Whole &&
                                   m_sheet.find(Role::ClassList)->name.contains("primary", Qt::CaseInsensitive));
            addLists(Role::ClassList, isRanked ? Label::Rank::Primary : Label::Rank::None);
        } else {
            addEvents();
        }
        addLists(Role::Secondary, Label::Rank::Secondary);
    }

private:
    std::vector<double> frequenciesOf(Role role) const
    {
        const SheetColumn* column = m_sheet.find(role);
        if (column == nullptr)
            return {};
        m_sheet.requireClearMarks(*column);
        const std::vector<double> byCode = m_sheet.parseDistinct(
            *column, "a frequency in Hz", [](std::string_view text) { return isMissing(text) ? 0 : parseHertz(text); });
        std::vector<double> byRow;
        byRow.reserve(m_sheet.rowCount);
        for (const int code : column->text.codes)
            byRow.push_back(std::clamp(byCode[code], 0.0, 1e7));
        return byRow;
    }

    std::vector<Presence> presencesOf(const SheetColumn& column) const
    {
        return m_sheet.parseDistinct(column, "1 or 0 (or true or false, yes or no, or empty for unknown)",
                                     parsePresence);
    }

    void addCoverage()
    {
        const bool weak = m_placed.timing() == Rows::Timing::Whole;
        if (m_sheet.layout->is(Layout::Windows)) {
            for (int row = 0; row < m_sheet.rowCount; ++row)
                m_recordings[m_placed.recordingAt(row)].coverage.push_back({m_placed.spanAt(row), m_full, weak});
            return;
        }
        for (const int recording : m_placed.recordings())
            m_recordings[recording].coverage.push_back({wholeRecording, m_full, weak});
    }

    void add(int row, int classIndex, Presence presence = Presence::Present, Label::Rank rank = Label::Rank::None)
    {
        if (m_listsAbsences && presence != Presence::Present)
            return;
        const Band band = m_lowHz.empty() || m_highHz.empty() ? Band() : Band{m_lowHz[row], m_highHz[row]};
        const double weight = m_chances != nullptr ? m_weightsByCode[m_chances->text.codes[row]] : 1;
        m_recordings[m_placed.recordingAt(row)].labels.push_back(
            {classIndex, m_placed.spanAt(row), m_listsAbsences ? Presence::Absent : presence,
             m_sheet.layout->is(Layout::Windows), rank, band, weight, m_holdsVerdicts});
    }

    void addWideTruth()
    {
        const Presence unstated = m_full ? Presence::Absent : Presence::Unknown;
        for (const SheetColumn& column : m_sheet.columns) {
            const int classIndex = column.role == Role::ClassTruth && !isNoCall(column.className)
                                       ? m_numbering.numberOf(column.className)
                                       : -1;
            if (classIndex < 0)
                continue;
            const std::vector<Presence> presences = presencesOf(column);
            for (int row = 0; row < m_sheet.rowCount; ++row) {
                if (const Presence presence = presences[column.text.codes[row]]; presence != unstated)
                    add(row, classIndex, presence);
            }
        }
    }

    void addLists(Role role, Label::Rank rank)
    {
        const SheetColumn* column = m_sheet.find(role);
        if (column == nullptr)
            return;
        bool holdsCodes = !column->name.contains("primary", Qt::CaseInsensitive);
        for (int code = 0; code < column->text.dictionary.size() && holdsCodes; ++code)
            holdsCodes = std::ranges::none_of(column->text.dictionary[code],
                                              [](char c) { return c == ';' || c == ',' || c == '|'; });
        CodeLists codeLists(m_numbering);
        std::vector<std::optional<std::vector<int>>> byCode(column->text.dictionary.size());
        for (int row = 0; row < m_sheet.rowCount; ++row) {
            std::optional<std::vector<int>>& classes = byCode[column->text.codes[row]];
            if (!classes && holdsCodes)
                classes = codeLists.numbersIn(column->text[row]);
            if (!classes) {
                classes.emplace();
                const QStringList names = splitClassList(column->text[row], holdsCodes, m_numbering);
                for (const QString& name : names)
                    classes->push_back(m_numbering.numberOf(
                        name, role == Role::ClassList && names.size() == 1 ? m_placed.speciesAt(row) : SpeciesName()));
            }
            std::erase(*classes, -1);
            for (const int classIndex : *classes)
                add(row, classIndex, Presence::Present, rank);
        }
    }

    void addEvents()
    {
        const auto numberOf = [&](const QString& name, const SpeciesName& others) {
            return namesNoClass(name, m_numbering) ? -1 : m_numbering.numberOf(name, others);
        };
        std::vector<int> classes;
        if (m_sheet.layout->is(Layout::ClassInId)) {
            for (int row = 0; row < m_sheet.rowCount; ++row)
                classes.push_back(numberOf(toQString(m_placed.classesInIds()[row]), {}));
        } else {
            classes = m_placed.classesByRow(numberOf);
        }
        const SheetColumn* verdicts = m_sheet.find(Role::Verdict);
        const std::vector<Presence> presences = verdicts != nullptr ? presencesOf(*verdicts) : std::vector<Presence>();
        for (int row = 0; row < m_sheet.rowCount; ++row) {
            const Presence presence = verdicts != nullptr ? presences[verdicts->text.codes[row]] : Presence::Present;
            const bool goesWithoutSaying =
                presence == Presence::Unknown
                    ? !m_full
                    : presence == Presence::Absent && m_sheet.layout->is(Layout::ClassInId) && m_full;
            if (classes[row] >= 0 && !goesWithoutSaying)
                add(row, classes[row], presence);
            else if (classes[row] == PlacedSheet::unnamed && m_sheet.layout->is(Layout::Selections))
                add(row, Label::noClass);
        }
    }

    const PlacedSheet& m_placed;
    const Sheet& m_sheet;
    bool m_listsAbsences;
    bool m_full;
    ClassNumbering& m_numbering;
    std::vector<RecordingLabels>& m_recordings;
    std::vector<double> m_lowHz;
    std::vector<double> m_highHz;
    bool m_holdsVerdicts;
    const SheetColumn* m_chances;
    std::vector<double> m_weightsByCode;
};

} // namespace

bool addLabels(const PlacedSheet& placed, LabelReading reading, ClassNumbering& numbering,
               std::vector<RecordingLabels>& recordings)
{
    LabelAdder adder(placed, reading, numbering, recordings);
    adder.addAll();
    return !adder.isFull();
}

} // namespace calltune
