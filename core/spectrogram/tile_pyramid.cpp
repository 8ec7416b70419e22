#include "core/spectrogram/tile_pyramid.h"

#include "core/spectrogram/max_resample.h"
#include "core/spectrogram/power_spectrum.h"

#include <bit>
#include <cmath>

namespace calltune {
namespace {

std::int64_t tileBytes(int fftSize)
{
    return tileColumns * PowerSpectrum::binCount(fftSize);
}

/// The tier with one column for each of `parts` equal parts of a frame.
int tierOfFrameParts(int fftSize, int parts)
{
    return std::countr_zero(unsigned(fftSize / parts));
}

/// Fills a picture from columns of FFT bins. Pixel column x lies between `columnEdges[x]` and the next.
void drawColumns(Picture& picture, const LineSource& columns, std::int64_t columnCount,
                 std::span<const double> columnEdges, int rate)
{
    const PictureRequest& request = picture.request;
    const double lastBin = PowerSpectrum::binCount(request.fftSize) - 1;
    std::vector<double> binEdges;
    for (int y = 0; y <= request.height; ++y)
        binEdges.push_back(
            std::clamp(request.scale.hzAt(double(y) / request.height) * request.fftSize / rate, 0.0, lastBin));
    const int firstBin = int(binEdges.front());
    const int bins = int(std::ceil(binEdges.back())) - firstBin + 1;
    for (double& edge : binEdges)
        edge -= firstBin;

    // Both passes work on whole lines, which vectorises. A block is narrow enough to be transposed in the cache.
    constexpr int blockWidth = 128;
    std::vector<Level> byColumn(blockWidth * bins);
    std::vector<Level> byBin(blockWidth * bins);
    Level* bottomRow = &picture.levels[std::size_t(request.height - 1) * request.width];
    for (int left = 0; left < request.width; left += blockWidth) {
        const int width = std::min(blockWidth, request.width - left);
        maxResample([&](std::int64_t column) { return columns(column) + firstBin; }, columnCount, bins,
                    columnEdges.subspan(left, width + 1), byColumn.data(), bins);
        const Level* from = byColumn.data();
        Level* to = byBin.data();
        for (int bin = 0; bin < bins; ++bin)
            for (int x = 0; x < blockWidth; ++x)
                to[bin * blockWidth + x] = from[x * bins + bin];
        maxResample([to](std::int64_t bin) { return to + bin * blockWidth; }, bins, width, binEdges, bottomRow + left,
                    -request.width);
    }
}

} // namespace

TilePyramid::TilePyramid(AudioInfo audio, std::int64_t budgetBytes)
    : m_audio(std::move(audio)), m_budgetBytes(budgetBytes), m_tiles(budgetBytes)
{
}

std::vector<TileKey> TilePyramid::missingTiles(const PictureRequest& request)
{
    const auto range = tilesFor(request);
    std::vector<TileKey> missing;
    const std::scoped_lock lock(m_mutex);
    for (auto key = range.first; key.index < range.end; ++key.index)
        if (!m_tiles.object(key))
            missing.push_back(key);
    return missing;
}

void TilePyramid::compute(std::span<const TileKey> keys, const Task& task)
{
    auto maker = takeMaker();
    const auto handBack = [&] {
        const std::scoped_lock lock(m_mutex);
        m_idleMakers.push_back(std::move(maker));
    };
    try {
        for (const TileKey& key : keys) {
            measureBackground(*maker, key, task);
            auto tile = std::make_shared<const Tile>(maker->make(key, task));
            const std::scoped_lock lock(m_mutex);
            m_tiles.insert(key, new std::shared_ptr(std::move(tile)), tileBytes(key.fftSize));
        }
    } catch (const Cancelled&) {
        handBack();
        throw;
    }
    handBack();
}

Picture TilePyramid::picture(const PictureRequest& request)
{
    const auto range = tilesFor(request);
    const auto tiles = bestTiles(range);
    Picture picture{request, std::vector(std::size_t(request.width) * request.height, noLevel)};
    picture.complete = std::ranges::all_of(tiles, [](const StandIn& best) { return best.tile && best.tiersUp == 0; });
    if (tiles.empty())
        return picture;
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto found = m_backgroundsDb.find({request.fftSize, request.channel}); found != m_backgroundsDb.end())
            picture.backgroundDb = found->second;
    }

    const int bins = PowerSpectrum::binCount(request.fftSize);
    const std::vector blank(bins, noLevel);
    const auto firstColumn = range.first.index * tileColumns;
    const auto columns = [&](std::int64_t column) {
        const auto& [tile, tiersUp] = tiles[column / tileColumns];
        return tile ? &(*tile)[((firstColumn + column) >> tiersUp) % tileColumns * bins] : blank.data();
    };
    const auto secondsAt = [&](double x) { return request.span.start + request.span.length() * x / request.width; };
    const double columnsPerSecond = m_audio.rate / double(range.first.samplesPerColumn());
    std::vector<double> edges;
    for (int x = 0; x <= request.width; ++x)
        edges.push_back(secondsAt(x) * columnsPerSecond - 0.5 - double(firstColumn));
    const auto endColumn = std::min(range.end * tileColumns, columnCount(range.first.tier));
    drawColumns(picture, columns, endColumn - firstColumn, edges, m_audio.rate);

    for (int x = 0; x < request.width; ++x)
        if (secondsAt(x + 1) <= 0 || secondsAt(x) >= m_audio.seconds())
            for (int y = 0; y < request.height; ++y)
                picture.levels[std::size_t(y) * request.width + x] = noLevel;
    return picture;
}

std::int64_t TilePyramid::usedBytes() const
{
    const std::scoped_lock lock(m_mutex);
    return m_tiles.totalCost();
}

std::int64_t TilePyramid::columnCount(int tier) const
{
    return ((m_audio.frames - 1) >> tier) + 1;
}

int TilePyramid::topTier(int fftSize) const
{
    const auto mostColumns = std::max<std::int64_t>(1, m_budgetBytes / 4 / tileBytes(fftSize)) * tileColumns;
    int tier = tierOfFrameParts(fftSize, 2);
    while (columnCount(tier) > mostColumns)
        ++tier;
    return tier;
}

TilePyramid::TileRange TilePyramid::tilesFor(const PictureRequest& request) const
{
    if (request.isEmpty() || request.span.overlap({0, m_audio.seconds()}) <= 0)
        return {};
    const auto rangeAt = [&](int tier) -> TileRange {
        const auto tileAt = [&](double seconds, double marginColumns) {
            const double column = std::ldexp(seconds * m_audio.rate, -tier) + marginColumns;
            return std::int64_t(std::clamp(column, 0.0, double(columnCount(tier) - 1))) / tileColumns;
        };
        // The margin holds the columns that the outer pixels are interpolated from.
        return {{request.fftSize, request.channel, tier, tileAt(request.span.start, -1)},
                tileAt(request.span.end, 1) + 1};
    };
    const int top = topTier(request.fftSize);
    const double samplesPerPixel = request.span.length() * m_audio.rate / request.width;
    // Frames closer than a thirty-second of their length differ too little to be worth computing.
    auto range = rangeAt(std::clamp(std::ilogb(samplesPerPixel), tierOfFrameParts(request.fftSize, 32), top));
    while (range.first.tier < top && (range.end - range.first.index) * tileBytes(request.fftSize) > m_budgetBytes / 2)
        range = rangeAt(range.first.tier + 1);
    return range;
}

std::vector<TilePyramid::StandIn> TilePyramid::bestTiles(const TileRange& range)
{
    std::vector<StandIn> tiles(range.end - range.first.index);
    if (tiles.empty())
        return tiles;
    const int top = topTier(range.first.fftSize);
    const std::scoped_lock lock(m_mutex);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        TileKey key = range.first;
        for (key.index += std::int64_t(i); key.tier <= top && !tiles[i].tile; ++key.tier, key.index /= 2)
            if (const auto* tile = m_tiles.object(key))
                tiles[i] = {*tile, key.tier - range.first.tier};
    }
    return tiles;
}

std::unique_ptr<TileMaker> TilePyramid::takeMaker()
{
    if (const std::scoped_lock lock(m_mutex); !m_idleMakers.empty()) {
        auto maker = std::move(m_idleMakers.back());
        m_idleMakers.pop_back();
        return maker;
    }
    return std::make_unique<TileMaker>(m_audio);
}

void TilePyramid::measureBackground(TileMaker& maker, const TileKey& key, const Task& task)
{
    // No tile is kept before its background is known, so colours never change as a picture fills in.
    const std::scoped_lock measuring(m_measuring);
    const std::pair kind(key.fftSize, key.channel);
    if (const std::scoped_lock lock(m_mutex); m_backgroundsDb.contains(kind))
        return;
    const double decibels = maker.backgroundDb(key.fftSize, key.channel, task);
    const std::scoped_lock lock(m_mutex);
    m_backgroundsDb[kind] = decibels;
}

} // namespace calltune
