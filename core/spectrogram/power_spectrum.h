#pragma once

#include <memory>
#include <span>

namespace calltune {

/// The power spectrum of one frame under a periodic Hann window, not normalised. One thread uses an object.
class PowerSpectrum
{
public:
    explicit PowerSpectrum(int fftSize);

    static constexpr int binCount(int fftSize) { return fftSize / 2 + 1; }

    /// Raises each of the first `binCount` `powers` to the frame's, where that is more: zeros become the spectrum,
    /// and several calls give the maximum of several frames.
    void raise(std::span<const float> frame, std::span<float> powers);

private:
    struct Plan;
    using Buffer = std::unique_ptr<float, void (*)(void*)>;

    const Plan& sharedPlan(int fftSize) const;

    Buffer m_windowed;
    Buffer m_pairs;
    const Plan& m_plan;
};

} // namespace calltune
