#include "widgets/timeline/colour_map.h"

#include <qcustomplot.h>

namespace calltune {
namespace {

struct MapStops {
    const char* name;
    QList<QRgb> stops; ///< Evenly spaced.
};

const MapStops& stopsOf(ColourMap map)
{
    // Magma and Viridis are by Smith, van der Walt and Firing; Cividis is by Nuñez, Anderton and Renslow.
    static const MapStops maps[] = {
        {QT_TRANSLATE_NOOP("ColourMap", "Magma"),
         {0x000004, 0x1c1044, 0x4f127b, 0x812581, 0xb5367a, 0xe55064, 0xfb8761, 0xfec287, 0xfcfdbf}},
        {QT_TRANSLATE_NOOP("ColourMap", "Viridis"),
         {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}},
        {QT_TRANSLATE_NOOP("ColourMap", "Cividis"),
         {0x00224e, 0x1a386f, 0x434e6c, 0x61656f, 0x7d7c78, 0x9b9476, 0xbcae6c, 0xdec958, 0xfee838}},
        {QT_TRANSLATE_NOOP("ColourMap", "Grey"), {0xffffff, 0x000000}}};
    return maps[int(map)];
}

} // namespace

QList<QRgb> coloursOf(ColourMap map)
{
    const auto& stops = stopsOf(map).stops;
    QCPColorGradient gradient;
    gradient.setLevelCount(256);
    for (int i = 0; i < stops.size(); ++i)
        gradient.setColorStopAt(double(i) / double(stops.size() - 1), stops[i]);
    QList<QRgb> colours;
    for (int i = 0; i < 256; ++i)
        colours.append(gradient.color(i + 0.5, {0, 255}));
    return colours;
}

QString nameOf(ColourMap map)
{
    return QCoreApplication::translate("ColourMap", stopsOf(map).name);
}

QImage colourPicture(const Picture& picture, const DisplaySettings& settings, QColor blank)
{
    const auto colours = coloursOf(settings.colourMap);
    const double floorDb = settings.floorDb(picture.backgroundDb);
    QList<QRgb> table;
    for (int level = 0; level < 256; ++level)
        table.append(
            colours[std::clamp(qRound((decibelsOf(Level(level)) - floorDb) / settings.rangeDb * 255), 0, 255)]);
    table[noLevel] = blank.rgb();

    QImage image(picture.request.width, picture.request.height, QImage::Format_RGB32);
    std::ranges::transform(picture.levels, reinterpret_cast<QRgb*>(image.bits()),
                           [colourOf = table.constData()](Level level) { return colourOf[level]; });
    return image;
}

} // namespace calltune
