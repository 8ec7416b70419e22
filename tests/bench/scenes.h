#pragma once

#include <QDir>

#include <span>

namespace calltune::bench {

struct SceneOptions {
    QDir folder; ///< Holds the inputs.
    int rows = 100'000;
    int classes = 206;
    /// If set, the sliders are timed only after this action, and not in every tab.
    QString action;
};

/// A part of the benchmark. It runs in a process of its own, so that its memory is its own too.
struct Scene {
    const char* name;
    const char* title;
    /// Writes what `run` reads.
    void (*prepare)(const SceneOptions& options);
    void (*run)(const SceneOptions& options);
};

std::span<const Scene> scenes();

/// The variable in which a scene's process finds when it was started, in milliseconds since 1970.
constexpr auto startVariable = "CALLTUNE_BENCH_START";

} // namespace calltune::bench
