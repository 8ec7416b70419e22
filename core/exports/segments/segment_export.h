#pragma once

#include "core/segments/table_segmenter.h"
#include "core/workspace/workspace.h"

namespace calltune {

struct SegmentJob;

struct SegmentFormat {
    const char* name;
    const char* title;
    const char* description;
    const char* extension; ///< Empty for a folder.
    const char* unit;      ///< What `write` counts.
    /// Whether it lists pieces of recordings, which have a length and may come with crops.
    bool hasPieces;
    qint64 (*write)(const SegmentJob& job);
};

/// The first is the default.
std::span<const SegmentFormat* const> segmentFormats();
/// Null if there is none of that name.
const SegmentFormat* segmentFormatNamed(const QString& name);

struct SegmentRequest {
    QString path;
    const SegmentFormat* format = segmentFormats().front();
    /// The length of a training chunk, and the least length of a stretch of noise.
    double pieceSeconds = 5;
    bool cropsAudio = false;
    bool cropsMel = false;
    /// Never replaced, like the workspace's own files.
    QStringList otherInputs;
};

/// What a format needs to write.
struct SegmentJob {
    const Workspace& workspace;
    const SegmentSource& source;
    const SegmentRequest& request;
    const Task& task;
    TableSegmenter segmenter{source, task};
    QStringList inputFiles = workspace.inputFiles() + request.otherInputs;

    /// Writes the requested format, whole or not at all, and returns how many units it wrote. Throws Error.
    qint64 write() const { return request.format->write(*this); }

    const Rows& rows() const { return *source.table.rows; }
};

extern const SegmentFormat segmentCsvFormat, segmentRavenFormat, segmentAudacityFormat, correctedLabelsFormat,
    masksFormat, chunksFormat, noiseFormat;

} // namespace calltune
