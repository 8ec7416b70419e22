#include "core/formats/recognition.h"

#include "core/formats/class_columns.h"
#include "core/formats/column_look.h"
#include "core/formats/values.h"

#include <algorithm>
#include <unordered_map>

namespace calltune {
namespace {

class Recogniser
{
public:
    Recogniser(const Preview& preview, Purpose purpose, const ReadOptions& options)
        : m_preview(preview), m_purpose(purpose)
    {
        m_sheet.dialect = preview.dialect;
        m_sheet.hasHeader = preview.hasHeader;
        m_sheet.columns.reserve(preview.header.size());
        for (const std::string& name : preview.header) {
            m_indexOf.emplace(m_plain.emplace_back(plainName(name)), count());
            m_looks.emplace_back(preview, count());
            m_sheet.columns.push_back({.name = toQString(name)});
        }
        m_chosen.assign(count(), false);
        for (auto choice = options.columns.cbegin(); choice != options.columns.cend(); ++choice) {
            if (const int column = preview.columnNamed(choice.key()); column >= 0) {
                roleAt(column) = choice.value();
                m_chosen[column] = true;
            }
        }
    }

    Sheet run()
    {
        assignByName();
        assignByValues();
        assignClassColumns();
        const auto found = std::ranges::find_if(layouts(), [&](const Layout& layout) { return fits(layout); });
        if (found != layouts().end() && !hasStrayId())
            settleOn(*found);
        return std::move(m_sheet);
    }

private:
    int count() const { return int(m_sheet.columns.size()); }
    Role& roleAt(int column) { return m_sheet.columns[column].role; }
    bool has(Role role) const { return m_sheet.find(role) != nullptr; }
    bool namesClass() const
    {
        return has(Role::Class) || has(Role::Common) || has(Role::Scientific) || has(Role::ClassList);
    }
    bool isFree(int column) const { return !m_chosen[column] && m_sheet.columns[column].role == Role::Other; }

    int indexOf(std::string_view plain) const
    {
        const auto found = m_indexOf.find(std::string(plain));
        return found == m_indexOf.end() ? -1 : found->second;
    }

    /// Words such as "stop", "frame" or "run" name classes too. What they describe is never a fraction, or for an end,
    /// not without a start.
    bool holdsScoresDespiteName(int column) const
    {
        if (m_looks[column].fractions == 0)
            return false;
        return m_plain[column] == "stop" ? !has(Role::Start) : !describesByFractions(m_plain[column]);
    }

    bool suits(int column, Role role) const
    {
        if (role == Role::Score) // Annotators have a confidence too: high or low.
            return m_looks[column].isNumeric();
        return role == Role::Recording || !holdsScoresDespiteName(column);
    }

    void assignByName()
    {
        // What a person typed in Kaleidoscope is the label; every other name is the model's.
        const int manual = m_purpose == Purpose::Labels && !has(Role::Class) ? indexOf("manualid") : -1;
        const bool isManual = manual >= 0 && isFree(manual) && !m_looks[manual].isEmpty();
        if (isManual)
            roleAt(manual) = Role::Class;
        for (const RoleInfo& info : roles()) {
            if (has(info.role) || (isManual && (info.role == Role::Common || info.role == Role::Scientific)))
                continue;
            // An empty column yields to another of its meaning; but beside an onset, the offset is the end.
            const bool mayYield = info.role != Role::Start;
            int best = -1;
            for (const std::string_view name : info.columnNames) {
                const int column = indexOf(name);
                if (column >= 0 && isFree(column) && suits(column, info.role) &&
                    (best < 0 || (mayYield && m_looks[best].isEmpty() && !m_looks[column].isEmpty())))
                    best = column;
            }
            if (best >= 0)
                roleAt(best) = info.role;
        }
    }

    void assignByValues()
    {
        for (int column = 0; column < count(); ++column) {
            if (!m_chosen[column])
                roleAt(column) = roleByValues(column);
        }
        if (indexOf("begintimes") >= 0 && !namesClass())
            assignRavenAnnotation();
    }

    Role roleByValues(int column) const
    {
        const Role role = m_sheet.columns[column].role;
        const ColumnLook& look = m_looks[column];
        const std::string& name = m_plain[column];
        if (look.most(look.clipNames) && !has(Role::ClipName) && !has(Role::Start))
            return Role::ClipName;
        if (role == Role::RowId && has(Role::Recording) && (has(Role::Start) || !look.most(look.rowIds)))
            return Role::Other;
        if (role == Role::RowId && !look.isEmpty() && 2 * look.rowIds < look.values)
            return Role::Recording;
        if (name == "id" && look.digits == look.values && has(Role::Start) && namesClass())
            return Role::Other; // It counts the detections.
        const bool isFrameIndex = column == 0 && (name.empty() || name == "unnamed0") && !look.isNumeric();
        if (role == Role::Other && (isFrameIndex || look.all(look.audioFiles)) && !has(Role::Recording) &&
            !has(Role::RowId))
            return Role::Recording;
        if (name == "state" && look.all(look.presences) && has(Role::Start) && !has(Role::Verdict) && !has(Role::Score))
            return Role::Verdict;
        if (name == "label" && look.all(look.presences) && has(Role::Score) && !has(Role::Verdict))
            return Role::Verdict;
        return role;
    }

    /// Raven's own measurements have their unit in brackets; the first other column of text is the annotation.
    void assignRavenAnnotation()
    {
        for (int column = 0; column < count(); ++column) {
            const bool isMeasure = m_sheet.columns[column].name.endsWith(')') || m_plain[column].starts_with("begin") ||
                                   m_plain[column].starts_with("end");
            if (isFree(column) && !isMeasure && !describesRow(m_plain[column]) && m_looks[column].fractions == 0 &&
                m_plain[column] != "confidence") {
                roleAt(column) = Role::Class;
                return;
            }
        }
    }

    bool mayBeClass(int column) const
    {
        const ColumnLook& look = m_looks[column];
        if (!isFree(column) || m_plain[column].empty() || m_plain[column].starts_with("unnamed"))
            return false;
        if (describesRow(m_plain[column]))
            return holdsScoresDespiteName(column);
        return look.isNumeric() || (m_purpose == Purpose::Labels && look.most(look.presences)) ||
               splitMarkedName(m_preview.header[column]).role == Role::ClassTruth;
    }

    void assignClassColumns()
    {
        std::vector<int> candidates;
        std::vector<std::string> names;
        for (int column = 0; column < count(); ++column) {
            m_sheet.columns[column].className = parseName(m_preview.header[column]);
            if (mayBeClass(column)) {
                candidates.push_back(column);
                names.push_back(m_preview.header[column]);
            }
        }
        if (has(Role::Score) && !namesClass() && !has(Role::Verdict)) {
            // One class's scores, beside a column of 0s and 1s that is named after the class.
            if (candidates.size() == 1 && m_looks[candidates[0]].presences == m_looks[candidates[0]].values) {
                roleAt(candidates[0]) = Role::Verdict;
                m_verdictNamesClass = true;
                return;
            }
            if (indexOf("begintimes") < 0)
                m_sheet.find(Role::Score)->role = Role::ClassScore;
        }

        const std::vector<ClassColumn> pairs = pairClassColumns(names);
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            SheetColumn& column = m_sheet.columns[candidates[index]];
            if (!pairs.empty()) {
                column.role = pairs[index].role;
                column.className = toQString(pairs[index].className);
            } else if (m_purpose == Purpose::Scores) {
                column.role = Role::ClassScore;
            } else if (m_looks[candidates[index]].fractions == 0) {
                column.role = Role::ClassTruth;
            } else {
                m_hasScores = true;
            }
        }
    }

    bool fits(const Layout& layout) const
    {
        const auto hasAny = [&](const std::vector<Role>& roles) {
            return std::ranges::any_of(roles, [&](Role role) { return has(role); });
        };
        if (layout.purpose != m_purpose || !std::ranges::all_of(layout.needs, hasAny) ||
            !std::ranges::all_of(layout.signature, [&](std::string_view name) { return indexOf(name) >= 0; }))
            return false;
        if (layout.is(Layout::ClassInId))
            return std::ranges::count(m_sheet.columns, Role::ClassTruth, &SheetColumn::role) == 1;
        // Numbers beside a label's name, such as Raven's measurements, are no scores of classes.
        if (layout.is(Layout::Wide) && m_purpose == Purpose::Scores && namesClass() && !has(Role::ClassTruth))
            return hasChosenOrLabelledClass();
        return !(layout.is(Layout::Wide) && m_hasScores);
    }

    /// Whether the user, or the label of one of the first rows, names a column of scores as a class.
    bool hasChosenOrLabelledClass() const
    {
        const SheetColumn* label = has(Role::ClassList) ? m_sheet.find(Role::ClassList) : m_sheet.find(Role::Class);
        std::string labelled;
        for (std::size_t row = 0; row < m_preview.rows.size() && label != nullptr; ++row)
            labelled.append(m_preview.cell(row, label - m_sheet.columns.data())).append(" ");
        for (int column = 0; column < count(); ++column) {
            if (m_sheet.columns[column].role == Role::ClassScore &&
                (m_chosen[column] || labelled.find(m_preview.header[column]) != std::string::npos))
                return true;
        }
        return false;
    }

    /// With no column to say where a row belongs, a column of text may be the id under a name that we do not know.
    bool hasStrayId() const
    {
        if (has(Role::Recording) || has(Role::RowId) || has(Role::Start) || has(Role::ClipName))
            return false;
        for (int column = 0; column < count(); ++column) {
            if (isFree(column) && !m_looks[column].isNumeric() && !describesRow(m_plain[column]))
                return true;
        }
        return false;
    }

    /// Drops the roles that the layout has no use for.
    void settleOn(const Layout& layout)
    {
        m_sheet.layout = &layout;
        const bool wide = layout.is(Layout::Wide);
        for (SheetColumn& column : m_sheet.columns) {
            const bool isOfClass = column.role == Role::ClassScore || column.role == Role::ClassTruth;
            if (layout.is(Layout::ClassInId) && column.role == Role::ClassTruth)
                column.role = Role::Verdict;
            else if (wide ? column.role >= Role::LowHz && !isOfClass : isOfClass || column.role == Role::Index)
                column.role = Role::Other;
            const bool namesItsClass = column.role == Role::Verdict ? m_verdictNamesClass : wide && isOfClass;
            if (!namesItsClass)
                column.className.clear();
            column.numeric =
                m_purpose == Purpose::Scores && (column.role == Role::Score || column.role == Role::ClassScore);
        }
    }

    const Preview& m_preview;
    Purpose m_purpose;
    Sheet m_sheet;
    std::vector<std::string> m_plain;
    std::unordered_map<std::string, int> m_indexOf;
    std::vector<ColumnLook> m_looks;
    std::vector<bool> m_chosen;
    bool m_verdictNamesClass = false;
    bool m_hasScores = false;
};

} // namespace

Sheet recognise(const Preview& preview, Purpose purpose, const ReadOptions& options)
{
    return Recogniser(preview, purpose, options).run();
}

std::optional<Sheet> recogniseByHeader(const Preview& preview, const ReadOptions& options)
{
    // A row of data may hold a column's name, such as a recording called "soundscape". A header holds no fraction.
    const auto isFraction = [](const std::string& cell) {
        const double number = parseNumber(cell).value_or(0);
        return number != std::floor(number) && std::abs(number) < 1;
    };
    if (std::ranges::any_of(preview.header, isFraction))
        return {};
    // A title such as "File: run 4, 2026" has the words of a header, but not the table's width.
    const auto filled = [](const Preview::Record& record) {
        return std::ranges::count_if(record, [](const std::string& cell) { return !cell.empty(); });
    };
    for (const Purpose purpose : {Purpose::Scores, Purpose::Labels}) {
        Sheet sheet = recognise(preview, purpose, options);
        const auto places = [](const SheetColumn& column) {
            return column.role > Role::Other && column.role <= Role::Index;
        };
        if (sheet.layout == nullptr || std::ranges::none_of(sheet.columns, places))
            continue;
        if (!sheet.layout->is(Layout::Wide) || preview.rows.empty())
            return sheet;
        const auto isNoWider = [&](const Preview::Record& row) {
            return filled(row) <= filled(preview.header) + 1 && row.size() > 1;
        };
        if (filled(preview.header) > 2 || std::ranges::all_of(preview.rows, isNoWider))
            return sheet;
    }
    return {};
}

} // namespace calltune
