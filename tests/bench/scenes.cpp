#include "tests/bench/scenes.h"

#include "app/gui/project/demo_folder.h"
#include "core/demo/demo.h"
#include "tests/bench/inputs.h"
#include "tests/bench/timed_user.h"
#include "widgets/recordings/recording_list.h"
#include "widgets/timeline/timeline.h"

#include <QDateTime>

namespace calltune::bench {
namespace {

Inputs tableInputs(const SceneOptions& options)
{
    return denseSurvey(options.folder, options.rows, options.classes);
}

Inputs framesInputs(const SceneOptions& options)
{
    return denseSurvey(options.folder, 12'000, options.classes, 12'000);
}

Inputs seasonInputs(const SceneOptions& options)
{
    return detectionSeason(options.folder, options.rows);
}

Inputs hourInputs(const SceneOptions& options)
{
    return longRecording(options.folder, 1, 48'000);
}

/// At a rate that keeps it within the 4 GB of a WAV file.
Inputs dayInputs(const SceneOptions& options)
{
    return longRecording(options.folder, 24, 24'000);
}

template <Inputs (*inputs)(const SceneOptions&)>
void writeInputs(const SceneOptions& options)
{
    inputs(options);
}

void prepareDemo(const SceneOptions& /*options*/)
{
    if (!hasDemo(demoFolder()))
        writeDemo(demoFolder());
}

/// LWLRAP's part of a step, alone: the update and the value.
void timeLwlrapStep(TimedUser& user)
{
    Analysis analysis = user.results().labelled()->calibrated.analysis;
    user.meter.report("LWLRAP afresh", millisecondsOf([&] { analysis.measure({&lwlrapMetric}); }));
    std::vector<double> steps;
    for (int index = 0; index < analysis.table().classCount(); ++index) {
        for (int step = 0; step < 10; ++step) {
            steps.push_back(millisecondsOf([&] {
                analysis.setFactor(index, std::pow(1.3, step - 5));
                if (std::isnan(analysis.evaluation().value(lwlrapMetric)))
                    qFatal("There is nothing to measure");
            }));
        }
    }
    user.meter.report("A step's LWLRAP, median over all species", percentile(steps, 0.5), "ms", 1.1);
}

void runSliders(const SceneOptions& options)
{
    TimedUser user;
    user.timeOpening(tableInputs(options));
    if (!options.action.isEmpty()) {
        user.meter.report(options.action + ", until first drawn",
                          user.timeUntilIdle([&] { user.trigger(options.action); }));
        user.timeDrags(options.action);
        return;
    }
    timeLwlrapStep(user);
    user.timeDragsInEveryTab();
    user.timeHovering("Lanes");
    user.timeNextRecording();
    user.meter.report("Peak memory", peakMegabytes(), "MB");
}

/// As after a fit.
void setEveryFactor(TimedUser& user)
{
    QJsonObject factors;
    QStringList classes = user.results().viewed()->raw.analysis.table().classes;
    classes.sort();
    for (const QString& name : std::as_const(classes))
        factors[name] = 1.5;
    Recipe recipe;
    recipe.setFactors(factors);
    user.meter.takeLongestHold();
    user.meter.report("Setting every factor", user.timeUntilIdle([&] { user.document().editRecipe({}, recipe); }));
    user.meter.report("The longest hold of the window meanwhile", user.meter.takeLongestHold(), "ms", holdMilliseconds);
}

void runDetections(const SceneOptions& options)
{
    TimedUser user;
    user.timeOpening(seasonInputs(options));
    user.timeScrolling("the species", user.sliders());
    user.timeScrolling("the recordings", user.find<RecordingList>());
    user.timeHovering("Lanes");
    user.timeNextRecording();
    user.timeUntilIdle([&] { user.trigger("toggleHeatMap"); });
    user.timePanAndZoom("Heat map");
    user.timeUntilIdle([&] { user.trigger("toggleHeatMap"); });
    setEveryFactor(user);
    user.timeDragsInEveryTab();
    user.meter.report("Peak memory", peakMegabytes(), "MB");
}

void runFrames(const SceneOptions& options)
{
    TimedUser user;
    user.timeOpening(framesInputs(options));
    user.timePanAndZoom("Lanes");
    user.timeUntilIdle([&] { user.trigger("toggleHeatMap"); });
    user.timePanAndZoom("Heat map");
    user.timeHovering("Heat map");
    user.timeDrags("Heat map");
}

template <Inputs (*inputs)(const SceneOptions&)>
void runActions(const SceneOptions& options)
{
    TimedUser user;
    user.timeOpening(inputs(options));
    user.timeNextClip();
    user.timeEveryAction();
}

/// `firstMost` and `wholeMost` are the targets, if any.
void timeAudio(const Inputs& inputs, double firstMost, double wholeMost)
{
    TimedUser user;
    user.timeUntilIdle([] {});
    QElapsedTimer clock;
    double first = 0;
    // The first paint after a picture that has some sound in it.
    QObject::connect(&user.find<SpectrogramService>(), &SpectrogramService::pictureReady, &user.window,
                     [&](PictureRole role, const Picture& picture) {
                         if (first == 0 && role == PictureRole::View && std::ranges::max(picture.levels) != noLevel)
                             QTimer::singleShot(0, &user.window,
                                                [&] { first = first > 0 ? first : double(clock.elapsed()); });
                     });
    clock.start();
    const double whole = user.timeUntilIdle([&] { user.startOpening({inputs}); });
    user.meter.report("The first picture", first, "ms", firstMost);
    user.meter.report("All of it drawn", whole, "ms", wholeMost);
    user.meter.report("Peak memory until then", peakMegabytes(), "MB", 250);
    user.timePanAndZoom("Spectrogram");
    user.meter.report("Peak memory", peakMegabytes(), "MB");
}

void runDemo(const SceneOptions& /*options*/)
{
    TimedUser user;
    user.timeUntilIdle([&] { user.startOpening({.demo = true}); });
    if (const qint64 start = qEnvironmentVariable(startVariable).toLongLong(); start > 0)
        user.meter.report("From the start of the process to everything drawn",
                          double(QDateTime::currentMSecsSinceEpoch() - start), "ms", 500);
    user.timeNextRecording();
    user.timePanAndZoom("Spectrogram and lanes");
    user.timeDrags("Recipe Tab");
    user.timeNextClip();
}

} // namespace

std::span<const Scene> scenes()
{
    static constexpr std::array all{
        Scene{"demo", "The demo", prepareDemo, runDemo},
        Scene{"sliders", "A table of every score", writeInputs<tableInputs>, runSliders},
        Scene{"detections", "A season of detections", writeInputs<seasonInputs>, runDetections},
        Scene{"frames", "One recording of 12,000 rows", writeInputs<framesInputs>, runFrames},
        Scene{"hour", "A one-hour WAV at 48 kHz", writeInputs<hourInputs>,
              [](const SceneOptions& options) { timeAudio(hourInputs(options), 200, 600); }},
        Scene{"day", "A 24-hour WAV at 24 kHz", writeInputs<dayInputs>,
              [](const SceneOptions& options) { timeAudio(dayInputs(options), 0, 0); }},
        Scene{"table-menus", "Every menu entry, on the table", writeInputs<tableInputs>, runActions<tableInputs>},
        Scene{"season-menus", "Every menu entry, on the detections", writeInputs<seasonInputs>,
              runActions<seasonInputs>}};
    return all;
}

} // namespace calltune::bench
