#pragma once

#include <QString>

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace calltune {

/// What a column is for.
enum class Role {
    Other,
    ClipName,  ///< <score>_<n>_<recording>_<start>s_<end>s.wav
    RowId,     ///< <recording>_<end second>
    Recording, ///< An id, a name or a path.
    Folder,
    RootFolder,
    Start,
    End,
    Duration,
    FileOffset, ///< The start within the recording, where Start and End run on across recordings.
    Index,
    LowHz,
    HighHz,
    Common,
    Scientific,
    Class,
    ClassList,
    Secondary,
    Score,
    Verdict,
    Chance,     ///< A verdict's chance of being sampled; 0 if it was picked.
    ClassScore, ///< In a wide table, the scores of the class that the column is named after.
    ClassTruth  ///< Likewise, its 1s and 0s.
};

struct RoleInfo {
    Role role;
    const char* name; ///< For --column and project files.
    const char* title;
    /// The column names that mean this role, as `plainName` gives them. Of several in one header, the earliest wins.
    std::vector<std::string_view> columnNames;
};

/// In the order in which they pick their columns.
std::span<const RoleInfo> roles();
const RoleInfo& infoOf(Role role);
std::optional<Role> roleNamed(const QString& name);

/// Whether a column of this plain name describes the row, as `fold` or `hour` do, and so is never a class.
bool describesRow(std::string_view plainName);

/// Whether what such a column describes can be a fraction, as a time or a latitude can and a fold cannot.
bool describesByFractions(std::string_view plainName);

} // namespace calltune
