#pragma once

#include "core/base/staged_folder.h"
#include "core/exports/line_writer.h"
#include "core/exports/segments/segment_export.h"

namespace calltune {

/// A piece of a recording to train on.
struct Crop {
    int recording;
    Span span;
};

/// The files of the crops that a job asks for, and the columns that name them in its list.
class CropFiles
{
public:
    /// Throws Error if crops are asked for and a recording has no audio. `crops` are in the order of the recordings.
    /// The list is NAME.csv, and the files lie in the folder NAME.
    CropFiles(const SegmentJob& job, QString name, std::vector<Crop> crops);

    const std::vector<Crop>& crops() const { return m_crops; }
    std::span<const Crop> cropsIn(int recording) const
    {
        return std::ranges::equal_range(m_crops, recording, {}, &Crop::recording);
    }
    /// Writes the crops, and a list with a line for each. `addOwn` adds the fields of `ownColumns`.
    /// The crops that an earlier list in its place names go when the folder is committed.
    void write(StagedFolder& folder, const QStringList& ownColumns = {},
               const std::function<void(qint64 index, Lines& lines)>& addOwn = {}) const;

private:
    QString stemOf(const Crop& crop) const;
    void writeCropsOf(int recording, const StagedFolder& folder) const;

    const SegmentJob& m_job;
    QString m_name;
    std::vector<Crop> m_crops;
    QStringList m_names;
};

} // namespace calltune
