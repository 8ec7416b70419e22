#include "core/spectrogram/max_resample.h"

#include <cmath>

namespace calltune {
namespace {

void raiseLevels(Level* levels, const Level* others, int length)
{
    for (int i = 0; i < length; ++i)
        levels[i] = std::max(levels[i], others[i]);
}

void interpolateLine(const LineSource& source, double position, std::span<Level> levels)
{
    const Level* before = source(std::int64_t(position));
    const Level* after = source(std::int64_t(std::ceil(position)));
    const auto weight = std::uint16_t((position - std::floor(position)) * 256);
    for (std::size_t i = 0; i < levels.size(); ++i)
        levels[i] = Level(std::uint16_t(before[i] * (256 - weight) + after[i] * weight + 128) >> 8);
}

} // namespace

void maxResample(const LineSource& source, std::int64_t lineCount, int length, std::span<const double> edges,
                 Level* output, std::ptrdiff_t stride)
{
    const auto edge = [&](std::size_t i) { return std::clamp(edges[i], 0.0, double(lineCount - 1)); };
    std::vector<Level> atEdge(length);
    interpolateLine(source, edge(0), atEdge);
    for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
        Level* levels = output + std::ptrdiff_t(i) * stride;
        std::ranges::copy(atEdge, levels);
        for (auto line = std::int64_t(edge(i)) + 1; double(line) < edge(i + 1); ++line)
            raiseLevels(levels, source(line), length);
        interpolateLine(source, edge(i + 1), atEdge);
        raiseLevels(levels, atEdge.data(), length);
    }
}

} // namespace calltune
