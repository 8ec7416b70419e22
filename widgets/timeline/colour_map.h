#pragma once

#include "core/spectrogram/display_settings.h"
#include "core/spectrogram/picture.h"

#include <QImage>

namespace calltune {

/// The map's 256 colours, from quiet to loud. In every map lightness only rises or only falls, so none relies on hue.
QList<QRgb> coloursOf(ColourMap map);

/// For the user.
QString nameOf(ColourMap map);

/// Pixels without a level get the colour `blank`.
QImage colourPicture(const Picture& picture, const DisplaySettings& settings, QColor blank);

} // namespace calltune
