#include "core/table/folder_evidence.h"

#include <algorithm>

namespace calltune {
namespace {

bool liesIn(const FolderPath& path, int folder)
{
    return std::ranges::find(path, folder) != path.end();
}

/// Folders further out tell nothing, and would make comparing two paths slow.
QStringList innermost(const QStringList& folders)
{
    return folders.mid(0, 32);
}

} // namespace

QString comparableName(const QString& name)
{
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

FolderPath FolderEvidence::pathOf(const QStringList& folders)
{
    FolderPath path;
    for (const QString& folder : innermost(folders)) {
        int& number = m_numbers[comparableName(folder)];
        if (m_numbers.size() > std::ssize(m_folders)) {
            number = int(m_folders.size());
            m_folders.emplace_back();
        }
        if (!liesIn(path, number))
            path.push_back(number);
    }
    return path;
}

FolderPath FolderEvidence::knownPathOf(const QStringList& folders) const
{
    FolderPath path;
    for (const QString& folder : innermost(folders))
        path.push_back(m_numbers.value(comparableName(folder), -1));
    return path;
}

void FolderEvidence::beginSource(std::span<const FolderPath> paths, bool namesRepeat)
{
    std::vector<std::size_t> uses(m_folders.size());
    for (const FolderPath& path : paths) {
        for (const int folder : path)
            ++uses[folder];
    }
    m_namesRepeat = m_namesRepeat || namesRepeat;
    m_sharesSites = false;
    for (std::size_t number = 0; number < m_folders.size(); ++number) {
        Folder& folder = m_folders[number];
        folder.isEarlier = folder.isEarlier || folder.isNew;
        folder.isNew = uses[number] > 0;
        folder.isSite = folder.isSite || (folder.isNew && uses[number] < paths.size());
        m_sharesSites = m_sharesSites || (folder.isSite && folder.isNew && folder.isEarlier);
    }
}

bool FolderEvidence::keepsApart(const FolderPath& ours, const FolderPath& theirs) const
{
    const auto hasSite = [&](const FolderPath& path, const auto& holds) {
        return std::ranges::any_of(path, [&](int folder) { return m_folders[folder].isSite && holds(folder); });
    };
    const auto isElsewhere = [&](const FolderPath& path, const FolderPath& other) {
        return hasSite(path, [&](int f) { return m_folders[f].isNew && m_folders[f].isEarlier && !liesIn(other, f); });
    };
    if (isElsewhere(ours, theirs) && isElsewhere(theirs, ours))
        return true;
    // Where a name alone does not identify a recording and both sides go by the same sites, the site must agree.
    const auto always = [](int) { return true; };
    return m_namesRepeat && m_sharesSites && hasSite(ours, always) && hasSite(theirs, always) &&
           !hasSite(ours, [&](int folder) { return liesIn(theirs, folder); });
}

int FolderEvidence::likeness(const FolderPath& ours, const FolderPath& theirs)
{
    const auto common = std::ranges::count_if(ours, [&](int folder) { return liesIn(theirs, folder); });
    return int(common * 1000 + (std::ranges::mismatch(ours, theirs).in1 - ours.begin()));
}

} // namespace calltune
