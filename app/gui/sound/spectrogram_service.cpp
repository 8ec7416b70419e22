#include "app/gui/sound/spectrogram_service.h"

#include "core/base/parallel.h"
#include "core/spectrogram/tile_pyramid.h"
#include "widgets/timeline/timeline.h"

#include <QSet>

namespace calltune {
namespace {

constexpr std::array pictureRoles{PictureRole::View, PictureRole::Overview};

/// Long enough to make up for a seek, and short enough for a new view not to wait.
bool isFullBatch(std::span<const TileKey> keys)
{
    return keys.size() >= 16 || std::ssize(keys) * tileColumns * keys.front().samplesPerColumn() >= 1 << 21;
}

} // namespace

SpectrogramService::SpectrogramService(QObject* parent) : QObject(parent)
{
    m_tilePool.setMaxThreadCount(workerCount());
    m_tilePool.setThreadPriority(QThread::LowPriority);
    m_picturePool.setMaxThreadCount(int(pictureRoles.size()));
    m_progressTimer.setSingleShot(true);
    m_progressTimer.setInterval(60);
    connect(&m_progressTimer, &QTimer::timeout, this, &SpectrogramService::drawProgress);
}

SpectrogramService::~SpectrogramService()
{
    dropWork();
    m_tilePool.waitForDone();
    m_picturePool.waitForDone();
}

void SpectrogramService::serve(Timeline& timeline)
{
    connect(&timeline, &Timeline::pictureRequested, this, &SpectrogramService::request);
    connect(this, &SpectrogramService::pictureReady, &timeline, &Timeline::setPicture);
    connect(this, &SpectrogramService::failed, &timeline, &Timeline::showAudioProblem);
    for (const auto role : pictureRoles)
        request(role, timeline.pictureRequest(role));
}

void SpectrogramService::setAudio(std::optional<AudioInfo> audio)
{
    dropWork();
    if (audio)
        m_pyramid = std::make_shared<TilePyramid>(std::move(*audio));
    for (Order& order : m_orders)
        order.open = !order.request.isEmpty();
    schedule();
}

void SpectrogramService::request(PictureRole role, const PictureRequest& request)
{
    Order& order = m_orders[int(role)];
    order.request = request;
    order.open = !request.isEmpty();
    schedule();
}

bool SpectrogramService::isIdle() const
{
    return !m_pyramid || std::ranges::none_of(m_orders, &Order::open);
}

/// Calls `done` on this object's thread after `work`, unless the recording has changed or `work` failed.
template <typename Work, typename Done>
void SpectrogramService::run(QThreadPool& pool, Work work, Done done)
{
    pool.start([this, pyramid = m_pyramid, work = std::move(work), done = std::move(done)] {
        std::optional<QString> problem;
        try {
            work(*pyramid);
        } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): a stopped batch ends like any other.
        } catch (const std::exception& error) {
            problem = QString::fromUtf8(error.what());
        }
        QMetaObject::invokeMethod(this, [this, pyramid, problem, done] {
            if (pyramid != m_pyramid)
                return;
            if (problem) {
                dropWork();
                emit failed(*problem);
            } else {
                done();
            }
            schedule();
        });
    });
}

void SpectrogramService::schedule()
{
    if (m_pyramid) {
        std::vector<TileKey> missing;
        for (const auto role : pictureRoles) {
            // Asking for a finished picture's tiles too keeps them in the cache.
            const auto keys = m_pyramid->missingTiles(m_orders[int(role)].request);
            if (!m_orders[int(role)].open)
                continue;
            if (keys.empty())
                draw(role);
            missing.insert(missing.end(), keys.begin(), keys.end());
        }
        startBatches(missing);
    }

    if (isIdle())
        m_progressTimer.stop();
    else if (!m_progressTimer.isActive())
        m_progressTimer.start();
}

void SpectrogramService::startBatches(std::span<const TileKey> missing)
{
    QSet<TileKey> waiting(missing.begin(), missing.end());
    for (Batch& batch : m_batches) {
        const auto isWaiting = [&](const TileKey& key) { return waiting.contains(key); };
        if (std::ranges::none_of(batch.keys, isWaiting))
            batch.stop.request_stop();
        if (!batch.stop.stop_requested())
            for (const TileKey& key : batch.keys)
                waiting.remove(key);
    }

    // A second batch for each thread keeps it busy while this thread paints.
    auto next = missing.begin();
    while (!waiting.isEmpty() && std::ssize(m_batches) < 2 * workerCount()) {
        while (!waiting.contains(*next))
            ++next;
        const auto batch = m_batches.emplace(m_batches.end());
        do {
            waiting.remove(*next);
            batch->keys.push_back(*next++);
        } while (next != missing.end() && waiting.contains(*next) && next->tier == batch->keys.back().tier &&
                 !isFullBatch(batch->keys));
        run(
            m_tilePool,
            [keys = batch->keys, stop = batch->stop.get_token()](TilePyramid& pyramid) {
                pyramid.compute(keys, {stop});
            },
            [this, batch] { m_batches.erase(batch); });
    }
}

void SpectrogramService::draw(PictureRole role)
{
    Order& order = m_orders[int(role)];
    if (std::exchange(order.drawing, true))
        return;
    const auto picture = std::make_shared<Picture>();
    run(
        m_picturePool,
        [picture, request = order.request](TilePyramid& pyramid) { *picture = pyramid.picture(request); },
        [this, picture, role, &order] {
            order.drawing = false;
            if (picture->complete && picture->request == order.request)
                order.open = false;
            emit pictureReady(role, *picture);
        });
}

void SpectrogramService::drawProgress()
{
    for (const auto role : pictureRoles)
        if (m_pyramid && m_orders[int(role)].open)
            draw(role);
}

void SpectrogramService::dropWork()
{
    m_pyramid.reset();
    m_tilePool.clear();
    m_picturePool.clear();
    for (Batch& batch : m_batches)
        batch.stop.request_stop();
    m_batches.clear();
    for (Order& order : m_orders)
        order.drawing = false;
}

} // namespace calltune
