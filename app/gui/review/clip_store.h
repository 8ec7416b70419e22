#pragma once

#include "app/gui/document/activity.h"
#include "core/spectrogram/display_settings.h"

#include <QCache>
#include <QImage>

namespace calltune {

class TilePyramid;

/// A window of a file of audio.
struct ClipPlace {
    QString path;
    Span span;

    bool operator==(const ClipPlace&) const = default;
    friend std::size_t qHash(const ClipPlace& place, std::size_t seed = 0)
    {
        return qHashMulti(seed, place.path, place.span.start, place.span.end);
    }
};

/// A clip that can be shown and played without touching its file.
struct LoadedClip {
    /// If set, why there is neither picture nor sound.
    QString problem;
    AudioInfo audio;
    Span played;
    Span pictured;
    FrequencyScale scale;
    QImage picture;
};

/// Loads clips ahead of need, on workers, and keeps them within a budget.
class ClipStore : public QObject
{
    Q_OBJECT

public:
    explicit ClipStore(Activity& activity);

    /// Forgets all that was loaded.
    void reset(const DisplaySettings& display);
    /// Each replaces its earlier list. The first is the most urgent.
    void wantClips(QList<ClipPlace> places);
    void wantThumbnails(QList<ClipPlace> places);

    /// Null until it is loaded. Valid until the next event.
    const LoadedClip* clip(const ClipPlace& place) const { return m_large.loaded[place]; }
    QImage thumbnail(const ClipPlace& place) const;

signals:
    void clipLoaded(const calltune::ClipPlace& place);
    void thumbnailLoaded();

private:
    struct OpenRecording {
        AudioInfo audio;
        std::shared_ptr<TilePyramid> pyramid;
    };

    /// Clips of one size, which are loaded one at a time.
    struct Shelf {
        bool isLarge;
        QCache<ClipPlace, LoadedClip> loaded;
        QList<ClipPlace> wanted;
        ClipPlace loading;
        LatestJob job;
    };

    static LoadedClip load(const OpenRecording& recording, Span window, const DisplaySettings& display, bool isLarge,
                           const Task& task);
    void loadNext(Shelf& shelf);

    DisplaySettings m_display;
    QCache<QString, OpenRecording> m_recordings{6};
    Shelf m_large{true, QCache<ClipPlace, LoadedClip>(12)};
    Shelf m_small{false, QCache<ClipPlace, LoadedClip>(600)};
};

} // namespace calltune
