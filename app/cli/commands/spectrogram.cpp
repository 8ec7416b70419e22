#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/spectrogram/model_view.h"

namespace calltune::cli {
namespace {

Report runSpectrogram(const Arguments& arguments)
{
    constexpr int most = 10'000'000;
    MelSettings settings;
    settings.rate = arguments.wholeNumber("--rate", 1, most).value_or(settings.rate);
    settings.fftSize = arguments.wholeNumber("--fft", 1, most).value_or(settings.fftSize);
    settings.hopSamples = arguments.wholeNumber("--hop-samples", 1, most).value_or(settings.hopSamples);
    settings.bands = arguments.wholeNumber("--mels", 1, most).value_or(settings.bands);
    settings.minHz = arguments.number("--fmin", 0, most).value_or(settings.minHz);
    settings.maxHz = arguments.number("--fmax", 0, most).value_or(std::min(settings.maxHz, settings.rate / 2.0));

    const AudioInfo audio = probeAudio(arguments.text("audio"));
    if (!audio.warning.isEmpty())
        tell("note: " + audio.path + ": " + audio.warning);
    const QString path = arguments.text("-o");
    const MelShape shape = writeMelSpectrogram(audio, settings, path, progressTask());
    return {{{"output", path}, {"bands", shape.bands}, {"frames", qint64(shape.frames)}},
            QString("Wrote %1 bands by %2 frames to ").arg(shape.bands).arg(shape.frames) + path + '\n'};
}

} // namespace

Command spectrogramCommand()
{
    const MelSettings preset;
    const auto withDefault = [](const QString& help, double value) {
        return QString("%1 Default: %2.").arg(help).arg(value);
    };
    return {{"spectrogram",
             "Writes a recording's mel spectrogram in dB, as librosa computes it, to a float32 .npy file.",
             {{"audio", Option::Required, "FILE", "The recording."},
              {"-o,--output", Option::Required, "FILE.npy", "Bands by frames."},
              {"--rate", Option::One, "HZ", withDefault("The rate to resample to.", preset.rate)},
              {"--fft", Option::One, "N", withDefault("Samples a frame.", preset.fftSize)},
              {"--hop-samples", Option::One, "N", withDefault("Samples between frames.", preset.hopSamples)},
              {"--mels", Option::One, "N", withDefault("Bands.", preset.bands)},
              {"--fmin", Option::One, "HZ", withDefault("The lowest frequency.", preset.minHz)},
              {"--fmax", Option::One, "HZ", withDefault("The highest, at most half the rate.", preset.maxHz)}}},
            runSpectrogram};
}

} // namespace calltune::cli
