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

/// Whether the preview's header is that of a known layout by the names in it, and so no title above the table.
bool hasKnownHeader(const Preview& preview, const ReadOptions& options);

} // namespace calltune
