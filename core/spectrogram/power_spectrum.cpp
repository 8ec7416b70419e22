#include "core/spectrogram/power_spectrum.h"

#include "core/spectrogram/spectrum_simd.h"

#include <fftw3.h>

#include <cmath>
#include <map>
#include <mutex>
#include <numbers>
#include <vector>

namespace calltune {

struct PowerSpectrum::Plan {
    std::vector<float> window;
    std::unique_ptr<fftwf_plan_s, void (*)(fftwf_plan)> transform{nullptr, fftwf_destroy_plan};
};

PowerSpectrum::PowerSpectrum(int fftSize)
    : m_windowed(fftwf_alloc_real(fftSize), fftwf_free),
      m_pairs(fftwf_alloc_real(2 * binCount(fftSize)), fftwf_free),
      m_plan(sharedPlan(fftSize))
{
}

const PowerSpectrum::Plan& PowerSpectrum::sharedPlan(int fftSize) const
{
    // FFTW executes a plan on any thread, but plans on one at a time.
    static std::mutex mutex;
    static std::map<int, Plan> plans;
    const std::scoped_lock lock(mutex);
    Plan& plan = plans[fftSize];
    if (!plan.transform) {
        for (int i = 0; i < fftSize; ++i)
            plan.window.push_back(float(0.5 - 0.5 * std::cos(2 * std::numbers::pi * i / fftSize)));
        plan.transform.reset(fftwf_plan_dft_r2c_1d(fftSize, m_windowed.get(),
                                                   reinterpret_cast<fftwf_complex*>(m_pairs.get()),
                                                   FFTW_ESTIMATE | FFTW_DESTROY_INPUT));
    }
    return plan;
}

void PowerSpectrum::raise(std::span<const float> frame, std::span<float> powers)
{
    const auto fftSize = m_plan.window.size();
    simd::multiply(frame.data(), m_plan.window.data(), {m_windowed.get(), fftSize});
    fftwf_execute_dft_r2c(m_plan.transform.get(), m_windowed.get(), reinterpret_cast<fftwf_complex*>(m_pairs.get()));
    simd::raiseToPower(m_pairs.get(), powers.first(binCount(int(fftSize))));
}

} // namespace calltune
