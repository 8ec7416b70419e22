#include "core/spectrogram/display_settings.h"

#include <QCoreApplication>

#include <bit>

namespace calltune {
namespace {

const QStringList axisKeys{"mel", "linear", "log"};
const QStringList colourMapKeys{"magma", "viridis", "cividis", "grey"};

} // namespace

FrequencyScale DisplaySettings::scaleFor(int rate) const
{
    constexpr int ultrasoundRate = 100'000;
    const auto chosen = axis.value_or(rate > ultrasoundRate ? FrequencyAxis::Linear : FrequencyAxis::Mel);
    const auto whole = FrequencyScale::whole(chosen, rate);
    const Band shared{std::max(band.lowHz, whole.band.lowHz), std::min(band.highHz, whole.band.highHz)};
    return shared.isEmpty() ? whole : FrequencyScale{chosen, shared};
}

int DisplaySettings::fftSizeFor(int rate) const
{
    return fftSize.value_or(std::clamp(int(std::bit_ceil(unsigned(rate / 50))), 256, 1024));
}

int DisplaySettings::channelFor(int channels) const
{
    return channel < channels && channels > 1 ? channel : mixedChannels;
}

double DisplaySettings::floorDb(double backgroundDb) const
{
    constexpr double usualBackgroundDb = -85;
    // The background stays a little above the first colour, so that calls as faint as it still show.
    return (followsBackground ? backgroundDb : usualBackgroundDb) - rangeDb / 8.0 - brightnessDb;
}

QString DisplaySettings::summary(int rate) const
{
    return QString("%1 · %2").arg(nameOf(scaleFor(rate).axis)).arg(fftSizeFor(rate));
}

QJsonObject DisplaySettings::toJson() const
{
    return {{"axis", axis ? axisKeys[int(*axis)] : QJsonValue()},
            {"fft_size", fftSize ? *fftSize : QJsonValue()},
            {"low_hz", band.lowHz},
            {"high_hz", band.highHz},
            {"range_db", rangeDb},
            {"brightness_db", brightnessDb},
            {"follows_background", followsBackground},
            {"colour_map", colourMapKeys[int(colourMap)]},
            {"channel", channel}};
}

DisplaySettings DisplaySettings::fromJson(const QJsonObject& json)
{
    DisplaySettings settings;
    if (const auto index = axisKeys.indexOf(json["axis"].toString()); index >= 0)
        settings.axis = FrequencyAxis(index);
    if (const int size = json["fft_size"].toInt(); size > 0)
        settings.fftSize = int(std::bit_ceil(unsigned(std::clamp(size, leastFftSize, mostFftSize))));
    if (const Band band{std::max(0.0, json["low_hz"].toDouble()), json["high_hz"].toDouble()}; !band.isEmpty())
        settings.band = band;
    settings.rangeDb = std::clamp(json["range_db"].toInt(settings.rangeDb), leastRangeDb, mostRangeDb);
    settings.brightnessDb = std::clamp(json["brightness_db"].toInt(), -mostBrightnessDb, mostBrightnessDb);
    settings.followsBackground = json["follows_background"].toBool(settings.followsBackground);
    if (const auto index = colourMapKeys.indexOf(json["colour_map"].toString()); index >= 0)
        settings.colourMap = ColourMap(index);
    settings.channel = std::max(json["channel"].toInt(mixedChannels), mixedChannels);
    return settings;
}

QString nameOf(FrequencyAxis axis)
{
    static constexpr const char* names[] = {QT_TRANSLATE_NOOP("FrequencyAxis", "Mel"),
                                            QT_TRANSLATE_NOOP("FrequencyAxis", "Linear"),
                                            QT_TRANSLATE_NOOP("FrequencyAxis", "Log")};
    return QCoreApplication::translate("FrequencyAxis", names[int(axis)]);
}

} // namespace calltune
