#include "core/table/excerpt.h"

#include "core/base/parallel.h"

namespace calltune {

ScoreTable excerptOf(const ScoreTable& table, const QSet<QString>& recordings)
{
    const Rows& rows = *table.rows;
    std::vector<int> kept;
    for (int recording = 0; recording < rows.recordingCount(); ++recording) {
        if (recordings.contains(rows.recordings()[recording]))
            kept.push_back(recording);
    }
    ScoreTable excerpt = table;
    excerpt.rows = std::make_shared<Rows>(rows.only(kept));
    parallelFor(table.classCount(), [&](qint64 index) {
        const Column& all = *table.columns[index].data;
        Column some{.sparse = all.sparse};
        some.values.reserve(all.sparse ? 0 : excerpt.rows->count());
        for (int at = 0; at < std::ssize(kept); ++at) {
            const int shift = excerpt.rows->of(at).begin - rows.of(kept[at]).begin;
            const RowRange positions = all.positions(rows.of(kept[at]));
            for (int position = positions.begin; position < positions.end; ++position)
                some.append(all.rowAt(position) + shift, all.values[position]);
        }
        excerpt.columns[index].data = share(std::move(some));
    });
    return excerpt;
}

} // namespace calltune
