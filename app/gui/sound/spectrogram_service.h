#pragma once

#include "core/spectrogram/tile.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <array>
#include <list>
#include <optional>

namespace calltune {

class TilePyramid;
class Timeline;

/// Makes a timeline's pictures on worker threads, and owns their cache. The view comes before the overview, and work
/// that no request needs any more is stopped. A slow picture is sent several times as it fills in.
class SpectrogramService : public QObject
{
    Q_OBJECT

public:
    explicit SpectrogramService(QObject* parent = nullptr);
    ~SpectrogramService() override;

    /// Answers the timeline's requests from now on.
    void serve(Timeline& timeline);

    /// No picture of the earlier recording is sent after this. Call it just before or after Timeline::setRecording.
    void setAudio(std::optional<AudioInfo> audio);

    /// Replaces the role's earlier request. An empty one asks for nothing.
    void request(PictureRole role, const PictureRequest& request);

    /// Whether every request has had its complete picture, or has failed.
    bool isIdle() const;

signals:
    void pictureReady(calltune::PictureRole role, const calltune::Picture& picture);
    /// Comes once for a recording, which then gets no more pictures.
    void failed(const QString& message);

private:
    struct Order {
        PictureRequest request;
        bool open = false;    ///< Its complete picture is yet to be sent.
        bool drawing = false; ///< A picture of this role is on its way.
    };
    struct Batch {
        std::vector<TileKey> keys;
        std::stop_source stop;
    };

    void schedule();
    void startBatches(std::span<const TileKey> missing);
    void draw(PictureRole role);
    void drawProgress();
    void dropWork();
    template <typename Work, typename Done>
    void run(QThreadPool& pool, Work work, Done done);

    std::shared_ptr<TilePyramid> m_pyramid;
    std::array<Order, 2> m_orders;
    std::list<Batch> m_batches;
    QTimer m_progressTimer;
    QThreadPool m_tilePool;
    QThreadPool m_picturePool;
};

} // namespace calltune
