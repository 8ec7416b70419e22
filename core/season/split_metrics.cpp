#include "core/season/split_metrics.h"

#include <map>

namespace calltune {

SplitMetrics splitMetrics(const Scored& scored, const Rows& rows, const MetricList& metrics,
                          const RecordingPlaces& places, SeasonSplit split, const RecordingFilter& filter,
                          const Task& task)
{
    const auto passes = places.testOf(filter);
    std::map<SeasonKey, std::vector<int>> members;
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        if (const RecordingPlace place = places.of(rows.recordings()[recording]); passes(place))
            members[keyOf(split, place)].push_back(recording);
    }
    SplitMetrics result{split, metrics, {{}, std::vector(rows.recordingCount(), -1)}};
    for (const auto& [key, recordings] : members) {
        for (const int recording : recordings)
            result.groups.ofRecording[recording] = int(result.keys.size());
        result.groups.names << key.texts(split, places.sites()).join(' ').trimmed();
        result.keys.push_back(key);
    }
    result.measured = measureGroups(scored, metrics, result.groups, task);
    return result;
}

} // namespace calltune
