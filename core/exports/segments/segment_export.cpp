#include "core/exports/segments/segment_export.h"

#include "core/base/lists.h"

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
    return namedIn(segmentFormats(), name);
}

} // namespace calltune
