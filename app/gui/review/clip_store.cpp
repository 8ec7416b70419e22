#include "app/gui/review/clip_store.h"

#include "core/base/error.h"
#include "core/spectrogram/tile_pyramid.h"
#include "core/workspace/verdicts.h"
#include "widgets/timeline/axis_text.h"
#include "widgets/timeline/colour_map.h"

namespace calltune {
namespace {

constexpr QSize largeClipSize(800, 360);
constexpr QSize smallClipSize(144, 108);
constexpr std::int64_t clipTileBudgetBytes = 16 << 20;
/// The rest of a longer clip is decoded while it plays.
constexpr double mostDecodedSeconds = 6;

Span widened(Span span, double seconds, double end)
{
    return {std::max(0.0, span.start - seconds), std::min(end, span.end + seconds)};
}

std::shared_ptr<const DecodedStretch> decodeAhead(const AudioInfo& audio, Span span, int channel)
{
    // The resampler reads a little past what it has played.
    constexpr double leadSeconds = 0.5;
    DecodedStretch stretch{std::llround(span.start * audio.rate), channel};
    stretch.samples.resize(std::llround((std::min(span.length(), mostDecodedSeconds) + leadSeconds) * audio.rate));
    AudioReader(audio).read(stretch.firstFrame, stretch.samples, channel);
    return std::make_shared<const DecodedStretch>(std::move(stretch));
}

} // namespace

ClipStore::ClipStore(Activity& activity)
{
    activity.track(m_large.job, Activity::Visibility::Quiet);
    activity.track(m_small.job, Activity::Visibility::Quiet);
}

void ClipStore::reset(const DisplaySettings& display)
{
    m_display = display;
    m_recordings.clear();
    for (Shelf* shelf : {&m_large, &m_small}) {
        shelf->job.cancel();
        shelf->loaded.clear();
        shelf->wanted.clear();
    }
}

void ClipStore::wantClips(QList<ClipPlace> places)
{
    m_large.wanted = std::move(places);
    const bool isWaitedFor = !m_large.wanted.isEmpty() && !m_large.loaded.contains(m_large.wanted.front());
    if (isWaitedFor && m_large.loading != m_large.wanted.front())
        m_large.job.cancel();
    loadNext(m_large);
}

void ClipStore::wantThumbnails(QList<ClipPlace> places)
{
    // More than the cache holds would push each other out for ever.
    m_small.wanted = std::move(places);
    m_small.wanted.resize(std::min(m_small.wanted.size(), m_small.loaded.maxCost()));
    loadNext(m_small);
}

QImage ClipStore::thumbnail(const ClipPlace& place) const
{
    const LoadedClip* loaded = m_small.loaded[place];
    return loaded != nullptr ? loaded->picture : QImage();
}

void ClipStore::loadNext(Shelf& shelf)
{
    // Looking a clip up also keeps it in the cache.
    const auto next = std::ranges::find_if(std::as_const(shelf.wanted), [&](const ClipPlace& place) {
        return !place.path.isEmpty() && shelf.loaded[place] == nullptr;
    });
    if (shelf.job.isRunning() || next == shelf.wanted.cend())
        return;
    const ClipPlace place = shelf.loading = *next;
    const OpenRecording* open = m_recordings[place.path];
    shelf.job.start(
        [place, recording = open != nullptr ? *open : OpenRecording(), display = m_display,
         isLarge = shelf.isLarge](const Task& task) mutable {
            try {
                if (!recording.pyramid) {
                    recording.audio = probeAudio(place.path, task.quiet());
                    recording.pyramid = std::make_shared<TilePyramid>(recording.audio, clipTileBudgetBytes);
                }
                return std::pair(load(recording, place.span, display, isLarge, task), recording);
            } catch (const Error& error) {
                return std::pair(LoadedClip{error.message()}, recording);
            }
        },
        [this, place, &shelf](const std::pair<LoadedClip, OpenRecording>& made) {
            shelf.loaded.insert(place, new LoadedClip(made.first));
            if (made.second.pyramid)
                m_recordings.insert(place.path, new OpenRecording(made.second));
            if (shelf.isLarge)
                emit clipLoaded(place);
            else
                emit thumbnailLoaded();
            loadNext(shelf);
        });
}

LoadedClip ClipStore::load(const OpenRecording& recording, Span window, const DisplaySettings& display, bool isLarge,
                           const Task& task)
{
    const AudioInfo& audio = recording.audio;
    if (window.start >= audio.seconds())
        throw Error(audio.path, tr("ends at %1, before this detection.").arg(timeText(audio.seconds(), 1)));
    LoadedClip clip{.audio = audio, .scale = display.scaleFor(audio.rate)};
    clip.played = widened(window, std::max(0.0, shortestClipSeconds - window.length()) / 2, audio.seconds());
    clip.pictured = widened(clip.played, isLarge ? clip.played.length() / 5 : 0, audio.seconds());
    const QSize size = isLarge ? largeClipSize : smallClipSize;
    const int channel = display.channelFor(audio.channels);
    const PictureRequest request{clip.pictured, clip.scale, size.width(), size.height(), display.fftSizeFor(audio.rate),
                                 channel};
    Picture picture;
    // The other shelf shares the tiles, and may push one out meanwhile.
    do {
        recording.pyramid->compute(recording.pyramid->missingTiles(request), task.quiet());
        picture = recording.pyramid->picture(request);
    } while (!picture.complete);
    clip.picture = colourPicture(picture, display, Qt::black);
    if (isLarge)
        clip.audio.decoded = decodeAhead(audio, clip.played, channel);
    return clip;
}

} // namespace calltune
