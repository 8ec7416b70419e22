#pragma once

#include <QHash>
#include <QStringList>

#include <span>
#include <vector>

namespace calltune {

/// The folders that a recording lies in, as numbers, the innermost first.
using FolderPath = std::vector<int>;

/// What the folders of a new source and of the earlier ones say about which recordings are the same.
class FolderEvidence
{
public:
    /// Numbers folders by name, whatever their letter case.
    FolderPath pathOf(const QStringList& folders);
    /// Likewise, with -1 for a folder that `pathOf` has not seen.
    FolderPath knownPathOf(const QStringList& folders) const;

    /// Makes these the paths of the new source, and the source before it an earlier one. `namesRepeat` says that it has
    /// one name in several folders.
    void beginSource(std::span<const FolderPath> paths, bool namesRepeat);

    /// Whether a recording of the new source and an earlier one of the same name lie at different sites.
    bool keepsApart(const FolderPath& ours, const FolderPath& theirs) const;

    /// Higher for more folders in common, as a site column has with a path; then for equal innermost ones.
    static int likeness(const FolderPath& ours, const FolderPath& theirs);

private:
    struct Folder {
        bool isNew = false;
        bool isEarlier = false;
        bool isSite = false; ///< Some source has recordings both inside and outside it.
    };

    QHash<QString, int> m_numbers;
    std::vector<Folder> m_folders;
    bool m_namesRepeat = false;
    bool m_sharesSites = false;
};

/// The form in which names of recordings and folders compare.
QString comparableName(const QString& name);

} // namespace calltune
