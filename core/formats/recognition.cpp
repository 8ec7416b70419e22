#include "core/formats/recognition.h"

#include "core/formats/values.h"

#include <QRegularExpression>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace calltune {
namespace {

/// What the first values of a column look like.
struct Look {
    bool empty = true; ///< No value at all.
    bool someNumber = false;
    bool allPresence = true; ///< Such as 0 and 1, or true and false.
    bool allDigits = true;

    bool isNumeric() const { return empty || someNumber; }
};

/// A name such as true__wren or wren_pred, split into the role that it announces and the class.
std::pair<Role, std::string> splitMarked(const std::string& name)
{
    static const std::unordered_set<std::string> truthWords{"true", "truth", "target", "label",
                                                            "gt",   "y",     "ytrue",  "actual"};
    static const std::unordered_set<std::string> scoreWords{"pred",  "preds", "prediction",  "predicted",
                                                            "prob",  "proba", "probability", "score",
                                                            "logit", "p",     "ypred",       "oof"};
    const auto roleOf = [](const std::string& word) {
        const std::string plain = plainName(word);
        return truthWords.contains(plain)   ? Role::ClassTruth
               : scoreWords.contains(plain) ? Role::ClassScore
                                            : Role::Other;
    };
    constexpr const char* joints = "_ .:-";
    const std::size_t first = name.find_first_of(joints);
    if (first == std::string::npos)
        return {Role::Other, name};
    for (const std::size_t end : {name.find_first_of(joints, first + 1), first}) {
        const std::size_t rest = name.find_first_not_of(joints, end);
        if (const Role role = roleOf(name.substr(0, end)); role != Role::Other && rest != std::string::npos)
            return {role, name.substr(rest)};
    }
    const std::size_t last = name.find_last_of(joints);
    const std::size_t restEnd = name.find_last_not_of(joints, last);
    if (const Role role = roleOf(name.substr(last)); role != Role::Other && restEnd != std::string::npos)
        return {role, name.substr(0, restEnd + 1)};
    return {Role::Other, name};
}

class Recogniser
{
public:
    Recogniser(const Preview& preview, Purpose purpose, const ReadOptions& options)
        : m_preview(preview), m_purpose(purpose)
    {
        m_sheet.dialect = preview.dialect;
        m_sheet.hasHeader = preview.hasHeader;
        for (const std::string& name : preview.header) {
            m_indexOf.emplace(m_plain.emplace_back(plainName(name)), count());
            m_looks.push_back(lookOf(count()));
            m_sheet.columns.push_back({.name = toQString(name)});
        }
        m_chosen.assign(count(), false);
        for (auto choice = options.columns.cbegin(); choice != options.columns.cend(); ++choice) {
            if (const int column = indexOf(plainName(choice.key().toStdString())); column >= 0) {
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

    Look lookOf(int column) const
    {
        Look look;
        for (std::size_t row = 0; row < m_preview.rows.size(); ++row) {
            const std::string_view cell = m_preview.cell(row, column);
            if (isMissing(cell))
                continue;
            look.empty = false;
            look.someNumber = look.someNumber || parseNumber(cell) ||
                              (cell.ends_with('%') && parseNumber(trimmed(cell.substr(0, cell.size() - 1))));
            look.allPresence = look.allPresence && parsePresence(cell);
            look.allDigits = look.allDigits && isDigits(cell);
        }
        return look;
    }

    template <typename Holds>
    bool allCells(int column, const Holds& holds) const
    {
        for (std::size_t row = 0; row < m_preview.rows.size(); ++row) {
            if (!holds(m_preview.cell(row, column)))
                return false;
        }
        return !m_preview.rows.empty();
    }

    void assignByName()
    {
        // What a person typed in Kaleidoscope is the label; what it matched is the detection.
        if (const int manual = indexOf("manualid");
            m_purpose == Purpose::Labels && manual >= 0 && !has(Role::Class) && isFree(manual))
            roleAt(manual) = Role::Class;
        for (const RoleInfo& info : roles()) {
            if (info.columnNames.empty() || has(info.role))
                continue;
            int best = -1;
            for (const std::string_view name : info.columnNames) {
                const int column = indexOf(name);
                if (column >= 0 && isFree(column) && (best < 0 || (m_looks[best].empty && !m_looks[column].empty)))
                    best = column;
            }
            if (best >= 0)
                roleAt(best) = info.role;
        }
    }

    void assignByValues()
    {
        const auto endsInSecond = [](std::string_view id) {
            const std::size_t joint = id.rfind('_');
            return joint != std::string_view::npos && joint > 0 && parseSeconds(id.substr(joint + 1));
        };
        for (int column = 0; column < count(); ++column) {
            if (m_chosen[column])
                continue;
            Role& role = roleAt(column);
            const Look& look = m_looks[column];
            const bool isText = !look.isNumeric();
            if (isText && !has(Role::ClipName) && !has(Role::Start) && allCells(column, parseClipName))
                role = Role::ClipName;
            else if (role == Role::RowId && has(Role::Start) && has(Role::Recording))
                role = Role::Other;
            else if (role == Role::RowId && !look.empty && !endsInSecond(m_preview.cell(0, column)))
                role = has(Role::Recording) ? Role::Other : Role::Recording;
            else if (m_plain[column] == "id" && look.allDigits && has(Role::Start) && namesClass())
                role = Role::Other; // It counts the detections.
            else if (m_plain[column].empty() && column == 0 && isText && !has(Role::Recording) && !has(Role::RowId))
                role = Role::Recording; // The index of a data frame.
            else if (role == Role::Class && look.allPresence && !look.empty && m_plain[column] == "label" &&
                     has(Role::Score) && !has(Role::Verdict))
                role = Role::Verdict;
        }
        if (indexOf("begintimes") >= 0 && !namesClass())
            assignRavenAnnotation();
    }

    /// Raven's own measurements have their unit in brackets; the first other column of text is the annotation.
    void assignRavenAnnotation()
    {
        for (int column = 0; column < count(); ++column) {
            const bool isMeasure = m_sheet.columns[column].name.endsWith(')') || m_plain[column].starts_with("begin") ||
                                   m_plain[column].starts_with("end");
            if (isFree(column) && !isMeasure && !describesRow(m_plain[column]) &&
                !(m_looks[column].someNumber && !m_looks[column].allDigits)) {
                roleAt(column) = Role::Class;
                return;
            }
        }
    }

    void assignClassColumns()
    {
        std::vector<int> candidates;
        for (int column = 0; column < count(); ++column) {
            m_sheet.columns[column].className = m_sheet.columns[column].name;
            const Look& look = m_looks[column];
            const bool isUnnamed = m_plain[column].starts_with("unnamed");
            if (isFree(column) && !isUnnamed && !describesRow(m_plain[column]) &&
                (look.isNumeric() || (look.allPresence && m_purpose == Purpose::Labels) ||
                 splitMarked(m_preview.header[column]).first == Role::ClassTruth))
                candidates.push_back(column);
        }
        if (has(Role::Score) && !namesClass()) {
            // One class's scores, beside a column of 0s and 1s that is named after the class.
            if (candidates.size() == 1 && !has(Role::Verdict) && m_looks[candidates[0]].allPresence) {
                roleAt(candidates[0]) = Role::Verdict;
                m_verdictNamesClass = true;
                return;
            }
            if (!has(Role::Verdict) && indexOf("begintimes") < 0)
                m_sheet.find(Role::Score)->role = Role::ClassScore;
        }
        if (!assignPairs(candidates)) {
            for (const int column : candidates) {
                if (m_purpose == Purpose::Scores || m_looks[column].allPresence || m_looks[column].allDigits)
                    roleAt(column) = m_purpose == Purpose::Scores ? Role::ClassScore : Role::ClassTruth;
                else
                    m_hasScores = true;
            }
        }
    }

    /// Finds columns such as true__wren and pred__wren. Either of a pair may be the bare name.
    bool assignPairs(const std::vector<int>& candidates)
    {
        std::vector<std::pair<Role, std::string>> parts;
        std::unordered_map<std::string, std::vector<Role>> rolesByClass;
        for (const int column : candidates) {
            const auto& [role, name] = parts.emplace_back(splitMarked(m_preview.header[column]));
            rolesByClass[name].push_back(role);
        }
        const auto isPair = [](const std::vector<Role>& roles) { return roles.size() == 2 && roles[0] != roles[1]; };
        if (std::ranges::none_of(rolesByClass, [&](const auto& entry) { return isPair(entry.second); }))
            return false;
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            auto [role, name] = parts[index];
            const std::vector<Role>& roles = rolesByClass[name];
            if (role == Role::Other && isPair(roles))
                role = std::ranges::count(roles, Role::ClassScore) > 0 ? Role::ClassTruth : Role::ClassScore;
            roleAt(candidates[index]) = role;
            m_sheet.columns[candidates[index]].className = toQString(name);
        }
        return true;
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
            return std::ranges::any_of(m_sheet.columns, [&](const SheetColumn& c) {
                return c.role == Role::ClassScore && isChosenOrLabelled(c);
            });
        return !(layout.is(Layout::Wide) && m_hasScores);
    }

    bool isChosenOrLabelled(const SheetColumn& column) const
    {
        if (m_chosen[&column - m_sheet.columns.data()])
            return true;
        const SheetColumn* label = has(Role::ClassList) ? m_sheet.find(Role::ClassList) : m_sheet.find(Role::Class);
        const std::string name = column.className.toStdString();
        return label != nullptr &&
               !allCells(int(label - m_sheet.columns.data()),
                         [&](std::string_view cell) { return cell.find(name) == std::string_view::npos; }) &&
               !m_preview.rows.empty();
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
            if (!(wide && isOfClass) && !(column.role == Role::Verdict && m_verdictNamesClass))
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
    std::vector<Look> m_looks;
    std::vector<bool> m_chosen;
    bool m_verdictNamesClass = false;
    bool m_hasScores = false;
};

} // namespace

Sheet recognise(const Preview& preview, Purpose purpose, const ReadOptions& options)
{
    return Recogniser(preview, purpose, options).run();
}

bool hasKnownHeader(const Preview& preview, const ReadOptions& options)
{
    // A title such as "File: run 4, 2026" has the words of a header, but not the table's width.
    const auto filled = [](const Preview::Record& record) {
        return std::ranges::count_if(record, [](const std::string& cell) { return !cell.empty(); });
    };
    for (const Purpose purpose : {Purpose::Scores, Purpose::Labels}) {
        const Sheet sheet = recognise(preview, purpose, options);
        const auto places = [](const SheetColumn& column) {
            return column.role > Role::Other && column.role <= Role::Index;
        };
        if (sheet.layout == nullptr || std::ranges::none_of(sheet.columns, places))
            continue;
        if (!sheet.layout->is(Layout::Wide) || preview.rows.empty())
            return true;
        const auto isNoWider = [&](const Preview::Record& row) {
            return filled(row) <= filled(preview.header) + 1 && row.size() > 1;
        };
        if (filled(preview.header) > 2 || std::ranges::all_of(preview.rows, isNoWider))
            return true;
    }
    return false;
}

std::optional<ClipName> parseClipName(std::string_view text)
{
    if (text.find("s_") == std::string_view::npos)
        return {};
    static const QRegularExpression form(R"((?:^|[/\\])([01]\.\d+)_\d+_([^/\\]+)_([\d.]+)s_([\d.]+)s(?:\.\w+)?$)");
    const QRegularExpressionMatch match = form.match(toQString(text));
    if (!match.hasMatch())
        return {};
    return ClipName{match.captured(1).toDouble(), match.captured(2).toStdString(), match.captured(3).toStdString(),
                    match.captured(4).toStdString()};
}

} // namespace calltune
