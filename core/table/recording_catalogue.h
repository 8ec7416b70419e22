#pragma once

#include "core/table/folder_evidence.h"
#include "core/table/recording_name.h"

namespace calltune {

/// Pairs the recordings of several sources by name. Where names repeat, folders decide; where they cannot, the
/// recordings stay apart and are listed as ambiguous.
class RecordingCatalogue
{
public:
    /// Adds one source, and returns an id for each name. Names of one source that agree in stem and folders share an
    /// id, and no others do.
    std::vector<int> add(const std::vector<RecordingName>& names);

    int count() const { return int(m_entries.size()); }
    /// For each id, its stem, with as many folders as it takes to be unique.
    QStringList uniqueNames() const;
    /// The path that a source gave for it, or an empty string.
    QString givenPath(int id) const;
    /// The folders that a source gave for it, the innermost first; failing that, those of a table named after it.
    QStringList folders(int id) const;
    /// The ids that a line of a user's list may mean: with no folder in it, all of that name.
    std::vector<int> matching(const RecordingName& name) const;
    /// Stems that could have paired with several recordings.
    const QStringList& ambiguous() const { return m_ambiguous; }

private:
    struct Source;
    struct Mention {
        RecordingName name;
        FolderPath folders;
    };
    using IdsByName = QHash<QString, std::vector<int>>;

    void pairGroup(Source& source, const std::vector<int>& members, std::vector<int> candidates);
    void pairByVariants(Source& source);
    int likeness(const QString& stem, const FolderPath& folders, int id) const;
    const RecordingName& fullestName(int id) const;

    std::vector<std::vector<Mention>> m_entries; ///< By id.
    IdsByName m_byStem;
    IdsByName m_byVariant;
    FolderEvidence m_evidence;
    QStringList m_ambiguous;
};

} // namespace calltune
