#pragma once

#include "core/spectrogram/tile_maker.h"

#include <QCache>

#include <map>
#include <mutex>

namespace calltune {

/// One recording's spectrogram at every zoom, computed on demand and kept within a memory budget: the least recently
/// used tile goes first. Any thread may call any function.
///
/// Each tier is half as fine as the one below. The top one is the finest at which the whole recording fits in a quarter
/// of the budget, and serves all wider views, so one pass over a long recording answers them all. The tiles of any one
/// picture take at most half of the budget.
class TilePyramid
{
public:
    static constexpr std::int64_t defaultBudgetBytes = 64 << 20;

    explicit TilePyramid(AudioInfo audio, std::int64_t budgetBytes = defaultBudgetBytes);

    /// The tiles that a complete picture still needs, by time. Those that it has count as used.
    std::vector<TileKey> missingTiles(const PictureRequest& request);

    /// Computes and keeps tiles; consecutive ones are the cheapest. Throws Error if the audio cannot be read.
    void compute(std::span<const TileKey> keys, const Task& task = {});

    /// Draws on the tiles at hand, with coarser ones in place of those missing. Reads no audio.
    Picture picture(const PictureRequest& request);

    std::int64_t usedBytes() const;

private:
    /// Tiles of one tier, from `first` up to the index `end`.
    struct TileRange {
        TileKey first;
        std::int64_t end = 0;
    };
    /// A tile, and how many tiers it lies above the one asked for.
    struct StandIn {
        std::shared_ptr<const Tile> tile;
        int tiersUp = 0;
    };

    std::int64_t columnCount(int tier) const;
    int topTier(int fftSize) const;
    TileRange tilesFor(const PictureRequest& request) const;
    std::vector<StandIn> bestTiles(const TileRange& range);
    std::unique_ptr<TileMaker> takeMaker();
    void measureBackground(TileMaker& maker, const TileKey& key, const Task& task);

    const AudioInfo m_audio;
    const std::int64_t m_budgetBytes;

    std::mutex m_measuring;
    mutable std::mutex m_mutex; ///< Guards all below.
    QCache<TileKey, std::shared_ptr<const Tile>> m_tiles;
    std::map<std::pair<int, int>, double> m_backgroundsDb; ///< By FFT size and channel.
    std::vector<std::unique_ptr<TileMaker>> m_idleMakers;
};

} // namespace calltune
