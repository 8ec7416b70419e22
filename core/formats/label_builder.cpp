#include "core/formats/label_builder.h"

#include "core/formats/values.h"
#include "core/table/score_table.h"

#include <QRegularExpression>

namespace calltune {
namespace {

/// The names in "a b", "a;b" or "['a', 'b']". Spaces part names only in columns that are known to hold codes.
QStringList splitClassList(std::string_view cell, bool spacesPart)
{
    static const QRegularExpression marks("[;,|]");
    static const QRegularExpression quotedName(R"('([^']*)'|"([^"]*)\")");
    QString text = parseName(cell);
    QStringList names;
    if (text.startsWith('[') && text.endsWith(']')) {
        for (const QRegularExpressionMatch& match : quotedName.globalMatch(text))
            names << match.captured(match.lastCapturedIndex());
        text = text.sliced(1, text.size() - 2);
    }
    if (names.isEmpty())
        names = text.contains(marks) || !spacesPart ? text.split(marks) : text.split(' ');
    for (QString& name : names)
        name = name.trimmed();
    names.removeIf([](const QString& name) { return isMissing(name.toStdString()) || isNoCall(name); });
    return names;
}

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
        // The zeros of a wide table are stated absences, whatever holds for the unlisted.
        const bool statesAll = m_sheet.layout->is(Layout::Wide) && !m_listsAbsences;
        m_full = statesAll || !reading.partial.value_or(m_listsAbsences || m_sheet.layout->is(Layout::Partial));
        m_lowHz = frequenciesOf(Role::LowHz);
        m_highHz = frequenciesOf(Role::HighHz);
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
        const std::vector<double> byCode =
            m_sheet.parseDistinct(*column, "a frequency in Hz",
                                  [](std::string_view text) { return isMissing(text) ? 0 : parseNumber(text); });
        std::vector<double> byRow;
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
        m_recordings[m_placed.recordingAt(row)].labels.push_back({classIndex, m_placed.spanAt(row),
                                                                  m_listsAbsences ? Presence::Absent : presence,
                                                                  m_sheet.layout->is(Layout::Windows), rank, band});
    }

    void addWideTruth()
    {
        for (const SheetColumn& column : m_sheet.columns) {
            const int classIndex = column.role == Role::ClassTruth && !isNoCall(column.className)
                                       ? m_numbering.numberOf(column.className)
                                       : -1;
            if (classIndex < 0)
                continue;
            const std::vector<Presence> presences = presencesOf(column);
            for (int row = 0; row < m_sheet.rowCount; ++row) {
                if (const Presence presence = presences[column.text.codes[row]]; presence != Presence::Absent)
                    add(row, classIndex, presence);
            }
        }
    }

    void addLists(Role role, Label::Rank rank)
    {
        const SheetColumn* column = m_sheet.find(role);
        if (column == nullptr)
            return;
        const bool spacesPart = !column->name.contains("primary", Qt::CaseInsensitive);
        std::vector<std::optional<std::vector<int>>> byCode(column->text.dictionary.size());
        for (int row = 0; row < m_sheet.rowCount; ++row) {
            std::optional<std::vector<int>>& classes = byCode[column->text.codes[row]];
            if (!classes) {
                classes.emplace();
                const QStringList names = splitClassList(column->text[row], spacesPart);
                for (const QString& name : names)
                    classes->push_back(m_numbering.numberOf(
                        name, role == Role::ClassList && names.size() == 1 ? m_placed.speciesAt(row) : SpeciesName()));
                std::erase(*classes, -1);
            }
            for (const int classIndex : *classes)
                add(row, classIndex, Presence::Present, rank);
        }
    }

    void addEvents()
    {
        const auto numberOf = [&](const QString& name, const SpeciesName& others) {
            return isNoCall(name) || isMissing(name.toStdString()) ? -1 : m_numbering.numberOf(name, others);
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
                presence == Presence::Absent && m_sheet.layout->is(Layout::ClassInId) && m_full;
            if (classes[row] >= 0 && presence != Presence::Unknown && !goesWithoutSaying)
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
