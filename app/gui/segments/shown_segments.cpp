#include "app/gui/segments/shown_segments.h"

namespace calltune {

std::optional<QueueSource> queueSourceOf(const Context& context, Set which)
{
    const SetResults* set = context.results.of(which);
    if (set == nullptr)
        return {};
    const Document& document = context.document;
    return QueueSource{
        segmentSourceOf(*document.workspace(), set->calibrated.analysis.table(), document.work().segments),
        document.workspace()->tables(which), context.results.recipe()};
}

std::optional<QueueSource> viewedQueueSource(const Context& context)
{
    return queueSourceOf(context, context.document.view().set);
}

bool hasShownSegments(const Context& context)
{
    const SetResults* set = context.results.viewed();
    return set != nullptr && context.lanes.recording() >= 0 &&
           set->calibrated.analysis.table().rows->timing() == Rows::Timing::Timed;
}

std::vector<Segment> shownSegments(const Context& context, int classIndex)
{
    const ScoreTable& all = context.results.shown(*context.results.viewed()).analysis.table();
    const ScoreTable one{.rows = all.rows,
                         .classes = {all.classes[classIndex]},
                         .columns = {all.columns[classIndex]},
                         .scale = all.scale};
    const SegmentSource source = segmentSourceOf(*context.document.workspace(), one, context.document.work().segments);
    const int recording = all.rows->indexOf(context.document.view().recording);
    return recording < 0 || !source.problem().isEmpty() ? std::vector<Segment>()
                                                        : ClassSegmenter(source, 0).segments(recording);
}

} // namespace calltune
