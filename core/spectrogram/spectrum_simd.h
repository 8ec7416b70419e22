#pragma once

#include <cstddef>
#include <span>

/// The inner loops of the spectrograms, for the widest vectors that the processor has.
namespace calltune::simd {

/// `dotProducts` reads whole groups of this many values.
constexpr int groupSize = 8;

/// Where one dot product starts in the values, and how many it takes: a multiple of `groupSize`.
struct Reach {
    int first = 0;
    int count = 0;
};

/// products[i] = a[i] · b[i]
void multiply(const float* a, const float* b, std::span<float> products);

/// Raises each of `powers` to the squared magnitude of its (real, imaginary) pair, where that is more.
void raiseToPower(const float* pairs, std::span<float> powers);

/// Replaces each power by 10·log10 of it, taking `leastPower` for what is less or not a number. Returns the highest.
float toDecibels(std::span<float> powers, float leastPower);

/// One product a reach, `stride` apart in `products`. The weights of each reach follow those of the one before.
void dotProducts(const float* values, const float* weights, std::span<const Reach> reaches, float* products,
                 std::size_t stride);

} // namespace calltune::simd
