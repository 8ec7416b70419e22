#include "tests/bench/meter.h"

#include <QFile>
#include <QRegularExpression>
#include <QThread>
#include <QTimer>

#include <cstdio>

namespace calltune::bench {

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

double percentile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    return values[std::size_t(std::lround(share * double(values.size() - 1)))];
}

double peakMegabytes()
{
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    return QRegularExpression(R"(VmHWM:\s*(\d+))").match(text).captured(1).toDouble() * 1024 / 1e6;
}

bool Meter::notify(QObject* receiver, QEvent* event)
{
    if (QThread::currentThread() != thread())
        return QApplication::notify(receiver, event);
    bool result = false;
    handle([&] { result = QApplication::notify(receiver, event); });
    return result;
}

void Meter::handle(const std::function<void()>& input)
{
    if (std::exchange(m_isHandling, true)) {
        input();
        return;
    }
    const double taken = millisecondsOf(input);
    m_isHandling = false;
    m_busy += taken;
    m_longest = std::max(m_longest, taken);
}

void Meter::waitUntil(const std::function<bool()>& isDone)
{
    QTimer wake;
    wake.setTimerType(Qt::PreciseTimer);
    wake.start(1);
    do
        processEvents(QEventLoop::WaitForMoreEvents);
    while (!isDone());
}

std::vector<double> Meter::frames(int count, const std::function<void(int)>& input)
{
    std::vector<double> all;
    for (int frame = 0; frame < count; ++frame) {
        const QDeadlineTimer next(qint64(frameMilliseconds), Qt::PreciseTimer);
        m_busy = 0;
        handle([&] { input(frame); });
        waitUntil([&] { return next.hasExpired(); });
        all.push_back(m_busy);
    }
    return all;
}

void Meter::report(const QString& what, double value, const char* unit, double most)
{
    const bool misses = most > 0 && value > most;
    m_missed = m_missed || misses;
    const QString verdict = most > 0 ? QString("  %1 %2").arg(misses ? "MISSES" : "within").arg(most) : QString();
    std::printf("  %-76s %8.*f %s%s\n", qPrintable(what), value < 20 ? 2 : 0, value, unit, qPrintable(verdict));
    std::fflush(stdout);
}

void Meter::reportFrames(const QString& what, const std::vector<double>& frames)
{
    report(QString("%1: median %2 ms, 99% of %3").arg(what).arg(percentile(frames, 0.5), 0, 'f', 1).arg(frames.size()),
           percentile(frames, 0.99), "ms", frameMilliseconds);
}

} // namespace calltune::bench
