#include "core/formats/sheet_notes.h"

namespace calltune {
namespace {

/// The columns that were not used, and that may have mattered.
QStringList unusedColumns(const PlacedSheet& placed, const ReadOptions& options)
{
    const Sheet& sheet = placed.sheet;
    // A list with many columns of its own is usual, unless it seems to lack a time or a recording.
    const bool mayMatter = sheet.layout->is(Layout::Wide) || placed.timing() == Rows::Timing::Whole ||
                           (placed.isNamedByFile() && sheet.layout->signature.empty() && sheet.hasHeader);
    QStringList names;
    for (const SheetColumn& column : sheet.columns) {
        if (mayMatter && column.role == Role::Other && sheet.rowCount > 0 && !options.columns.contains(column.name) &&
            !describesRow(plainName(column.name.toStdString())))
            names << quoted(column.name);
    }
    return names;
}

} // namespace

void SheetNotes::note(const PlacedSheet& placed, const ReadOptions& options)
{
    const Sheet& sheet = placed.sheet;
    const auto find = [&](const QString& finding) { m_pathsByFinding[finding] << sheet.path; };
    if (const QStringList unused = unusedColumns(placed, options); !unused.isEmpty())
        find(QString("The %1 %2 not used (--column gives a role)")
                 .arg(unused.size() == 1 ? "column" : "columns",
                      someOf(unused, 6) + (unused.size() == 1 ? " is" : " are")));
    if (placed.timesMayRunOn())
        find(
            R"(With no column "File Offset", times are taken as counted within each recording, though they seem to run on)");
    if (sheet.layout->purpose == Purpose::Labels && sheet.hasHeader && sheet.find(Role::Score) != nullptr &&
        sheet.find(Role::Verdict) == nullptr && sheet.rowCount > 0)
        find("Every row is taken as a true label, whatever its score");

    for (const QString& name : options.columns.keys()) {
        const auto plain = [](const SheetColumn& column) { return plainName(column.name.toStdString()); };
        bool& isFound = m_chosenColumns[name];
        isFound =
            isFound || std::ranges::find(sheet.columns, plainName(name.toStdString()), plain) != sheet.columns.end();
    }
}

void SheetNotes::noteSkipped(const QStringList& paths, Purpose purpose)
{
    if (!paths.isEmpty())
        m_pathsByFinding[QString("Skipped, with no %1 in a known layout")
                             .arg(purpose == Purpose::Scores ? "scores" : "labels")]
            << paths;
}

QStringList SheetNotes::sentences() const
{
    QStringList all;
    for (auto entry = m_pathsByFinding.cbegin(); entry != m_pathsByFinding.cend(); ++entry) {
        QStringList paths = entry.value();
        paths.removeDuplicates();
        all << entry.key() + ": " + someOf(paths) + '.';
    }
    for (const QString& name : m_chosenColumns.keys(false))
        all << QString("The column %1 was given a role, but no table has it.").arg(quoted(name));
    return all;
}

} // namespace calltune
