#include "core/audio/wav_file.h"

#include <QDataStream>
#include <QtEndian>

#include <algorithm>

namespace calltune {

QByteArray wavFile(std::span<const float> samples, int rate, WavDepth depth)
{
    const bool isFloat = depth == WavDepth::Float32;
    const quint16 coding = isFloat ? 3 : 1;
    const quint16 channels = 1;
    const quint16 frameBytes = isFloat ? 4 : 2;
    const auto dataBytes = quint32(samples.size() * frameBytes);
    QByteArray bytes;
    QDataStream header(&bytes, QIODeviceBase::WriteOnly);
    header.setByteOrder(QDataStream::LittleEndian);
    header.writeRawData("RIFF", 4);
    header << 36 + dataBytes;
    header.writeRawData("WAVEfmt ", 8);
    header << quint32(16) << coding << channels << quint32(rate) << quint32(rate * frameBytes) << frameBytes
           << quint16(8 * frameBytes);
    header.writeRawData("data", 4);
    header << dataBytes;

    bytes.resize(bytes.size() + dataBytes);
    char* data = bytes.data() + bytes.size() - dataBytes;
    if (isFloat) {
        qToLittleEndian<float>(samples.data(), std::ssize(samples), data);
    } else {
        for (std::size_t frame = 0; frame < samples.size(); ++frame)
            qToLittleEndian(qint16(std::clamp(samples[frame], -1.0F, 1.0F) * 32767), data + frame * frameBytes);
    }
    return bytes;
}

} // namespace calltune
