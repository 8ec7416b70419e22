#include "core/spectrogram/model_view.h"

#include "core/audio/resampler.h"
#include "core/base/atomic_file.h"
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/base/ordered_pipeline.h"
#include "core/formats/npy.h"
#include "core/spectrogram/mel_filters.h"
#include "core/spectrogram/power_spectrum.h"

#include <QtEndian>

#include <atomic>
#include <numeric>

namespace calltune {
namespace {

/// Consecutive frames in dB, band by band, in memory that all chunks share.
struct MelChunk {
    std::int64_t firstFrame = 0;
    int frames = 0;
    std::span<float> decibels;
    float peakDb = 0;
};

void checkMelSettings(const MelSettings& settings)
{
    const auto require = [](const char* what, int value, int least, int most) {
        if (value < least || value > most)
            throw Error(QString("The %1 must be from %2 to %3, not %4.").arg(what).arg(least).arg(most).arg(value));
    };
    require("sample rate", settings.rate, 100, 1'000'000);
    require("FFT size", settings.fftSize, 16, 1 << 18);
    require("hop in samples", settings.hopSamples, 1, 1 << 20);
    require("number of mel bands", settings.bands, 1, 8192);
    if (const bool ordered = settings.minHz >= 0 && settings.maxHz >= settings.minHz + 1; !ordered)
        throw Error(QString("The lowest frequency (%1 Hz) must be 0 or more, and under the highest (%2 Hz).")
                        .arg(settings.minHz)
                        .arg(settings.maxHz));
    if (settings.maxHz > settings.rate / 2.0)
        throw Error(QString("A sample rate of %1 Hz holds frequencies up to %2 Hz, not %3 Hz: lower the highest "
                            "frequency, or raise the rate.")
                        .arg(settings.rate)
                        .arg(settings.rate / 2.0)
                        .arg(settings.maxHz));
}

/// Fills `samples` from `first` on, as if the whole recording had been resampled to `rate` and padded with zeros.
void readAtRate(AudioReader& reader, int rate, std::int64_t first, std::span<float> samples)
{
    const AudioInfo& audio = reader.info();
    if (audio.rate == rate) {
        reader.read(first, samples);
        return;
    }

    // The resampler starts where a sample of each rate coincides, early enough for its filter to settle.
    const int common = std::gcd(audio.rate, rate);
    const std::int64_t margin = 512 * (1 + rate / audio.rate);
    const auto end = first + std::ssize(samples);
    const auto periods = std::max<std::int64_t>(0, first - margin) / (rate / common);
    const auto outputStart = periods * (rate / common);
    const auto inputStart = periods * (audio.rate / common);
    const auto inputEnd = std::min(audio.frames, (end + margin) * audio.rate / rate);

    Resampler resampler(audio.rate, rate);
    std::vector<float> input(1 << 15);
    std::vector<float> output;
    output.reserve(end + 2 * margin - outputStart);
    for (auto frame = inputStart; frame < inputEnd; frame += std::ssize(input)) {
        const auto piece = std::span(input).first(std::min<std::int64_t>(std::ssize(input), inputEnd - frame));
        reader.read(frame, piece);
        resampler.process(piece, output);
    }
    resampler.finish(output);
    for (auto i = first; i < end; ++i)
        samples[i - first] = i >= outputStart && i - outputStart < std::ssize(output) ? output[i - outputStart] : 0;
}

void computeMelChunks(std::span<MelChunk> chunks, const AudioInfo& audio, const MelSettings& settings, const Task& task)
{
    const MelFilters filters(settings.rate, settings.fftSize, settings.bands, {settings.minHz, settings.maxHz});
    std::atomic<std::size_t> next = 0;
    // One reader a thread, not one a chunk: opening a compressed file can take a pass over it.
    parallelFor(std::min<std::int64_t>(workerCount(), std::ssize(chunks)), [&](std::int64_t) {
        AudioReader reader(audio);
        PowerSpectrum spectrum(settings.fftSize);
        std::vector<float> samples;
        std::vector<float> powers(filters.paddedBinCount());
        for (auto index = next++; index < chunks.size(); index = next++) {
            task.report("Computing the spectrogram", double(index) / double(chunks.size()));
            MelChunk& chunk = chunks[index];
            samples.resize((chunk.frames - 1) * settings.hopSamples + settings.fftSize);
            readAtRate(reader, settings.rate, chunk.firstFrame * settings.hopSamples - settings.fftSize / 2, samples);
            for (int frame = 0; frame < chunk.frames; ++frame) {
                std::ranges::fill(powers, 0.0f);
                spectrum.raise(std::span(samples).subspan(frame * settings.hopSamples, settings.fftSize), powers);
                filters.apply(powers, &chunk.decibels[frame], chunk.frames);
            }
            chunk.peakDb = simd::toDecibels(chunk.decibels, 1e-10f);
        }
    });
}

void writeMelRows(AtomicFile& file, std::span<const MelChunk> chunks, MelShape shape, const Task& task)
{
    constexpr float depthDb = 80;
    const float floorDb = std::ranges::max_element(chunks, {}, &MelChunk::peakDb)->peakDb - depthDb;
    struct Block {
        int firstBand = 0;
        std::vector<float> rows;
    };
    const int bandsInBlock = int(1 + 100'000 / shape.frames);
    int next = 0;
    const auto fetch = [&](Block& block) {
        block.firstBand = std::exchange(next, next + bandsInBlock);
        return block.firstBand < shape.bands;
    };
    const auto gather = [&](Block& block) {
        const int bands = std::min(bandsInBlock, shape.bands - block.firstBand);
        block.rows.resize(bands * shape.frames);
        for (const MelChunk& chunk : chunks) {
            for (int band = 0; band < bands; ++band)
                std::ranges::transform(chunk.decibels.subspan((block.firstBand + band) * chunk.frames, chunk.frames),
                                       &block.rows[band * shape.frames + chunk.firstFrame],
                                       [=](float decibels) { return std::max(decibels, floorDb); });
        }
        qToLittleEndian<float>(block.rows.data(), std::ssize(block.rows), block.rows.data());
    };
    orderedPipeline<Block>(workerCount(), fetch, gather, [&](const Block& block) {
        task.report("Writing the spectrogram", double(block.firstBand) / shape.bands);
        file.write(std::as_bytes(std::span(block.rows)));
    });
}

} // namespace

MelShape writeMelSpectrogram(const AudioInfo& audio, const MelSettings& settings, const QString& npyPath,
                             const Task& task)
{
    checkMelSettings(settings);
    const auto length = resampledLength(audio.frames, audio.rate, settings.rate);
    const MelShape shape{settings.bands,
                         1 + std::max<std::int64_t>(0, length - settings.fftSize % 2) / settings.hopSamples};
    if (const double gigabytes = double(shape.frames) * shape.bands * sizeof(float) / 1e9; gigabytes > 4)
        throw Error(audio.path, QString("its spectrogram would take %1 GB, and the limit is 4 GB: use a longer hop or "
                                        "fewer bands, or split the recording")
                                    .arg(gigabytes, 0, 'f', 1));
    AtomicFile file(npyPath, {audio.path});

    // Not a power of two, at which the rows of a chunk would compete for the same cache lines.
    const int chunkFrames = std::clamp(256'000 / settings.hopSamples, 1, 500);
    const auto cells = std::size_t(shape.frames) * shape.bands;
    requireMemory(double(cells) * sizeof(float), "The spectrogram");
    const auto memory = std::make_unique_for_overwrite<float[]>(cells);
    const std::span decibels(memory.get(), cells);
    preferHugePages(std::as_writable_bytes(decibels));
    std::vector<MelChunk> chunks;
    for (std::int64_t first = 0; first < shape.frames; first += chunkFrames) {
        const auto frames = int(std::min<std::int64_t>(chunkFrames, shape.frames - first));
        chunks.push_back({first, frames, decibels.subspan(first * shape.bands, frames * shape.bands)});
    }
    computeMelChunks(chunks, audio, settings, task);

    file.write(npyHeader("<f4", {shape.bands, shape.frames}));
    writeMelRows(file, chunks, shape, task);
    file.commit();
    return shape;
}

} // namespace calltune
