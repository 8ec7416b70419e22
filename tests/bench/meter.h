#pragma once

#include <QApplication>
#include <QElapsedTimer>

#include <functional>
#include <vector>

namespace calltune::bench {

constexpr double frameMilliseconds = 16;
constexpr double holdMilliseconds = 50;

double millisecondsOf(const std::function<void()>& work);
double percentile(std::vector<double> values, double share);
/// The most memory that this process has held; 0 where the system does not say.
double peakMegabytes();

/// The application, which times all that the window's thread does, and prints figures beside their targets.
class Meter : public QApplication
{
public:
    using QApplication::QApplication;

    static Meter& the() { return *static_cast<Meter*>(instance()); }

    bool notify(QObject* receiver, QEvent* event) override;

    /// Calls `input` as the event loop would, and counts its time.
    void handle(const std::function<void()>& input);
    /// Calls `input` 60 times a second. For each frame, how long the window's thread was busy: with the input, with
    /// painting, and with whatever workers delivered before the next.
    std::vector<double> frames(int count, const std::function<void(int frame)>& input);
    /// Handles events, without spinning, until `isDone`.
    static void waitUntil(const std::function<bool()>& isDone);
    /// The longest that one event or input has held the window since the last call.
    double takeLongestHold() { return std::exchange(m_longest, 0); }

    /// Prints a line, and notes a miss if the value is over `most`.
    void report(const QString& what, double value, const char* unit = "ms", double most = 0);
    /// The median and the 99th percentile, whose target is one frame.
    void reportFrames(const QString& what, const std::vector<double>& frames);
    bool hasMissed() const { return m_missed; }

private:
    bool m_isHandling = false;
    double m_busy = 0;
    double m_longest = 0;
    bool m_missed = false;
};

} // namespace calltune::bench
