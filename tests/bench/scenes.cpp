#include "tests/bench/scenes.h"

#include "app/gui/project/demo_folder.h"
#include "core/demo/demo.h"
#include "core/recipe/task_type.h"
#include "tests/bench/inputs.h"
#include "tests/bench/timed_user.h"
#include "widgets/recordings/recording_list.h"
#include "widgets/timeline/timeline.h"

#include <QDateTime>
#include <QTableView>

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

template <int index>
Inputs packedHourInputs(const SceneOptions& options)
{
    return longRecording(options.folder, 1, 48'000, std::array{"flac", "ogg", "mp3"}[index]);
}

template <int index>
Inputs rowInputs(const SceneOptions& options)
{
    return repeatedRowDemo(options.folder, *taskTypes()[index], options.rows);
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
        user.meter.report("Peak memory", peakMegabytes(), "MB");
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

template <int index>
void runRowTask(const SceneOptions& options)
{
    TimedUser user;
    user.timeOpening(rowInputs<index>(options));
    user.timeScrolling("the rows", user.find<QTableView>("rows"));
    user.timeKnobDrag();
    user.timeEveryAction();
    user.meter.report("Peak memory", peakMegabytes(), "MB");
}

/// As after a season's review: 200 verdicts on each of 250 species.
void runVerdicts(const SceneOptions& options)
{
    TimedUser user;
    user.timeOpening(seasonInputs(options));
    const ScoreTable table = user.results().viewed()->raw.analysis.table();
    Annotations verdicts;
    // The first species is left to review.
    for (int index = 1, reviewed = 0; index < table.classCount() && reviewed < 250; ++index) {
        const Column& column = *table.columns[index].data;
        for (int at = 0; at < 200 && column.size() >= 200; ++at) {
            const int row = column.rowAt(at * (column.size() / 200));
            const int recording = table.rows->recordingOf(row);
            verdicts[table.rows->recordings()[recording]] << Annotation{
                table.classes[index], table.rows->span(recording, row),
                at % 3 == 0 ? Presence::Absent : Presence::Present, Annotation::Kind::SampledVerdict, 0.5};
        }
        reviewed += int(column.size() >= 200);
    }
    user.timeUntilIdle([&] { user.document().replaceAnnotations({}, verdicts); });
    user.timeNextClip();
    user.saveAs(options.folder.filePath("verdicts.calltune"));
    user.timeUntilIdle([&] { user.trigger("judgeRight"); });
    user.meter.takeLongestHold();
    user.meter.report("Saving", user.timeUntilIdle([&] { user.trigger("saveProject"); }));
    user.meter.report("The longest hold of the window meanwhile", user.meter.takeLongestHold(), "ms", holdMilliseconds);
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

template <int index>
void runPackedHour(const SceneOptions& options)
{
    timeAudio(packedHourInputs<index>(options), 0, 0);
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
        Scene{"flac", "The hour as FLAC", writeInputs<packedHourInputs<0>>, runPackedHour<0>},
        Scene{"ogg", "The hour as Ogg Vorbis", writeInputs<packedHourInputs<1>>, runPackedHour<1>},
        Scene{"mp3", "The hour as MP3", writeInputs<packedHourInputs<2>>, runPackedHour<2>},
        Scene{"multiclass", "A multi-class experiment", writeInputs<rowInputs<1>>, runRowTask<1>},
        Scene{"regression", "A regression", writeInputs<rowInputs<2>>, runRowTask<2>},
        Scene{"text", "Text answers", writeInputs<rowInputs<3>>, runRowTask<3>},
        Scene{"verdicts", "50,000 verdicts on the detections", writeInputs<seasonInputs>, runVerdicts},
        Scene{"table-menus", "Every menu entry, on the table", writeInputs<tableInputs>, runActions<tableInputs>},
        Scene{"season-menus", "Every menu entry, on the detections", writeInputs<seasonInputs>,
              runActions<seasonInputs>}};
    return all;
}

} // namespace calltune::bench
