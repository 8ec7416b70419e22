#pragma once

#include <QString>

#include <exception>
#include <functional>
#include <stop_token>

namespace calltune {

/// Thrown out of a function whose task was asked to stop.
class Cancelled : public std::exception
{
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// What long work needs from its caller. The default never stops and reports to no one. Any thread may use it.
struct Task {
    std::stop_token stop;
    std::function<void(const QString& activity, double fraction)> onProgress;

    /// Throws Cancelled once a stop is requested.
    void check() const
    {
        if (stop.stop_requested())
            throw Cancelled();
    }

    /// Checks for a stop, and reports how much of `activity` is done, from 0 to 1.
    void report(const QString& activity, double fraction) const
    {
        check();
        if (onProgress)
            onProgress(activity, fraction);
    }

    /// The same task for an inner part of the work, whose own progress would confuse.
    Task quiet() const { return {stop, {}}; }
};

} // namespace calltune
