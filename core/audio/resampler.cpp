#include "core/audio/resampler.h"

#include "core/base/error.h"

#include <soxr.h>

#include <cmath>

namespace calltune {

Resampler::Resampler(double fromRate, double toRate)
    : m_fromRate(fromRate), m_toRate(toRate), m_soxr(nullptr, soxr_delete)
{
    if (fromRate == toRate)
        return;
    const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    soxr_error_t error = nullptr;
    m_soxr.reset(soxr_create(fromRate, toRate, 1, &error, nullptr, &quality, nullptr));
    if (error)
        throw Error(QString("Cannot resample from %1 Hz to %2 Hz (%3).").arg(fromRate).arg(toRate).arg(error));
}

void Resampler::process(std::span<const float> input, std::vector<float>& output)
{
    if (!m_soxr) {
        output.insert(output.end(), input.begin(), input.end());
        return;
    }
    m_framesIn += std::ssize(input);
    while (!input.empty())
        input = input.subspan(convert(input, resampledLength(std::ssize(input), m_fromRate, m_toRate) + 1, output));
}

void Resampler::finish(std::vector<float>& output)
{
    const auto missing = resampledLength(m_framesIn, m_fromRate, m_toRate) - m_framesOut;
    if (missing <= 0)
        return;
    // soxr rounds the length to the nearest frame, and librosa makes up the difference with a zero.
    const std::size_t size = output.size() + missing;
    convert({}, missing, output);
    m_framesOut += std::int64_t(size - output.size());
    output.resize(size);
}

std::size_t Resampler::convert(std::span<const float> input, std::size_t room, std::vector<float>& output)
{
    const std::size_t start = output.size();
    output.resize(start + room);
    std::size_t taken = 0;
    std::size_t made = 0;
    if (const soxr_error_t error =
            soxr_process(m_soxr.get(), input.data(), input.size(), &taken, &output[start], room, &made))
        throw Error(QString("Cannot resample (%1).").arg(error));
    output.resize(start + made);
    m_framesOut += std::int64_t(made);
    return taken;
}

std::int64_t resampledLength(std::int64_t frames, double fromRate, double toRate)
{
    return std::int64_t(std::ceil(double(frames) * (toRate / fromRate)));
}

} // namespace calltune
