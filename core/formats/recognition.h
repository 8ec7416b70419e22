#pragma once

#include "core/formats/preview.h"

namespace calltune {

/// Thrown for a table whose columns need the user's word.
class UnknownLayout : public Error
{
public:
    using Error::Error;
};

/// A sheet with no rows yet: the columns of `preview` with their roles, and the first layout of that purpose that fits
/// them. The layout is null if none does. Columns are known by name; their first values only rule roles out.
Sheet recognise(const Preview& preview, Purpose purpose, const ReadOptions& options);

/// What the preview is, as scores or else as labels, if the names in its header tell, so that it is no title above the
/// table.
std::optional<Sheet> recogniseByHeader(const Preview& preview, const ReadOptions& options);

} // namespace calltune
