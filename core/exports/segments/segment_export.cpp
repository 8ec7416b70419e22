#include "core/exports/segments/segment_export.h"

namespace calltune {

std::span<const SegmentFormat* const> segmentFormats()
{
    static constexpr std::array all{
        &segmentCsvFormat, &segmentRavenFormat, &segmentAudacityFormat, &correctedLabelsFormat, &masksFormat,
        &chunksFormat,     &noiseFormat};
    return all;
}

const SegmentFormat* segmentFormatNamed(const QString& name)
{
    const auto found = std::ranges::find_if(segmentFormats(), [&](const SegmentFormat* f) { return name == f->name; });
    return found == segmentFormats().end() ? nullptr : *found;
}

} // namespace calltune
