#pragma once

#include "core/demo/reproducible.h"
#include "core/workspace/analysis.h"
#include "core/workspace/workspace.h"

namespace calltune::test {

/// A survey whose model is calibrated but for known faults. Recordings are named like `s2_0017`, after their site.
struct SyntheticSurvey {
    int recordingCount = 60;
    int windowCount = 20;
    int classCount = 8;
    int siteCount = 1;
    double separation = 2.5; ///< Of the evidence when present and absent, in standard deviations.
    double shiftSpread = 0;  ///< The log factors that would calibrate it run evenly from minus this to plus this.
    double slope = 1;        ///< The slope that would calibrate it.
    double siteSpread = 0;   ///< How much a class's log odds of presence differ between sites.
    double persistence = 0;  ///< The chance that a window has the same truth as the last.
    double floor = 0;        ///< Above 0: a detection list.
    Scale scale = Scale::Probability;
    quint64 seed = 1;
    quint64 modelSeed = 0;

    static QString className(int index) { return QString("c%1").arg(index); }
    double prevalence(int index) const { return 0.3 / (1 + index % 4); }
    double logFactor(int index) const { return shiftSpread * (2.0 * index / (classCount - 1) - 1); }

    Workspace make() const
    {
        Workspace workspace;
        std::vector<int> offsets{0};
        for (int recording = 0; recording < recordingCount; ++recording) {
            workspace.recordings << QString("s%1_%2").arg(recording % siteCount).arg(recording, 4, 10, QChar('0'));
            workspace.labels.recordings[workspace.recordings.back()].coverage.emplace_back();
            offsets.push_back(offsets.back() + windowCount);
        }
        ScoreTable table{.rows = std::make_shared<Rows>(workspace.recordings, offsets, Rows::Grid{5, 5}),
                         .scale = scale,
                         .sparse = floor > 0};
        table.floor = stored(logitOf(floor));

        demo::Random world(seed);
        demo::Random model(seed * 1000 + modelSeed + 7);
        for (int index = 0; index < classCount; ++index) {
            table.classes << workspace.classes.add(className(index));
            std::vector<double> shares(siteCount);
            for (double& each : shares)
                each = probabilityOf(logitOf(prevalence(index)) + siteSpread * world.normal());
            Column column{.sparse = table.sparse};
            bool isPresent = false;
            for (int row = 0; row < table.rows->count(); ++row) {
                const int recording = row / windowCount;
                if (row % windowCount == 0 || !world.chance(persistence))
                    isPresent = world.chance(shares[recording % siteCount]);
                if (isPresent)
                    workspace.labels.recordings[workspace.recordings[recording]].labels.push_back(
                        {index, table.rows->span(recording, row)});
                const double evidence = model.normal() + separation * (isPresent ? 0.5 : -0.5);
                const double logit = (separation * evidence + logitOf(prevalence(index)) - logFactor(index)) / slope;
                if (probabilityOf(logit) >= floor)
                    column.append(row, stored(logit));
            }
            table.columns.push_back({share(std::move(column)), Calibration(scale)});
        }
        workspace.labels.classes = table.classes;
        for (RecordingLabels& labels : workspace.labels.recordings)
            labels.tidy();
        workspace.sets[0].push_back({"model", table});
        return workspace;
    }

    /// The same model on other recordings, and many of them.
    Workspace makeUnseen() const
    {
        SyntheticSurvey other = *this;
        other.seed += 500;
        other.recordingCount = 300;
        return other.make();
    }

private:
    double stored(double logit) const { return scale == Scale::Logit ? logit : probabilityOf(logit); }
};

inline Analysis tuningAnalysis(const Workspace& workspace, const Recipe& recipe = {})
{
    return {workspace.tables(Set::Tuning), workspace.labels, recipe};
}

inline double metricOn(const Workspace& workspace, const Recipe& recipe, const Metric& metric)
{
    Analysis analysis = tuningAnalysis(workspace, recipe);
    analysis.measure({&metric});
    return analysis.evaluation().value(metric);
}

} // namespace calltune::test

#define COMPARE_WITHIN(actual, expected, tolerance)                                                                    \
    QVERIFY2(std::abs((actual) - (expected)) <= (tolerance),                                                           \
             qPrintable(QString("%1 against %2").arg(actual).arg(expected)))
