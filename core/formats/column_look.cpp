#include "core/formats/column_look.h"

#include "core/audio/audio_reader.h"
#include "core/formats/clip_name.h"
#include "core/formats/values.h"

namespace calltune {

ColumnLook::ColumnLook(const Preview& preview, std::size_t column)
{
    for (std::size_t row = 0; row < preview.rows.size(); ++row) {
        const std::string_view cell = preview.cell(row, column);
        if (isMissing(cell))
            continue;
        ++values;
        if (const std::optional<double> number = parseScore(cell)) {
            ++numbers;
            digits += int(isDigits(cell));
            fractions += int(*number != std::floor(*number));
            presences += int(*number == 0 || *number == 1);
            continue;
        }
        const std::size_t joint = cell.rfind('_');
        rowIds += int(joint != std::string_view::npos && joint > 0 && parseSeconds(cell.substr(joint + 1)) &&
                      !cell.ends_with('s'));
        presences += int(parsePresence(cell).has_value());
        clipNames += int(isClipName(cell));
        audioFiles += int(cell.find('.') != std::string_view::npos && isAudioFileName(toQString(cell)));
    }
}

} // namespace calltune
