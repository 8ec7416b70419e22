#include "app/gui/document/lane_order.h"

#include "widgets/theme/theme.h"

#include <numeric>

namespace calltune {

LaneOrder::LaneOrder(Document& document, Results& results) : m_document(document), m_results(results)
{
    connect(&results, &Results::rebuilt, this, &LaneOrder::arrange);
    connect(&results, &Results::settled, this, &LaneOrder::arrange);
    connect(&document, &Document::viewChanged, this, [this](const View& before) {
        const View& view = m_document.view();
        if (std::tie(view.recording, view.species, view.pinned, view.laneCount, view.names) !=
            std::tie(before.recording, before.species, before.pinned, before.laneCount, before.names))
            arrange();
    });
}

QColor LaneOrder::colourOf(const QString& className) const
{
    return Theme::current().speciesColour(m_colours.value(className, -1));
}

void LaneOrder::arrange()
{
    const View& view = m_document.view();
    const Labels& labels = m_document.workspace()->labels;
    QStringList labelled;
    if (const RecordingLabels* known = labels.of(view.recording)) {
        for (const Label& label : known->labels) {
            if (label.presence == Presence::Present && label.classIndex != Label::noClass)
                labelled << labels.classes[label.classIndex];
        }
        labelled.removeDuplicates();
    }

    const SetResults* set = m_results.viewed();
    m_recording = set != nullptr ? set->calibrated.analysis.table().rows->indexOf(view.recording) : -1;
    m_classes.clear();
    m_laneCount = 0;
    m_scoredCount = 0;
    QStringList coloured;
    if (m_recording >= 0) {
        const ScoreTable& table = set->calibrated.analysis.table();
        const std::vector<double> peaks = peakKeysIn(table, m_recording);
        m_classes.resize(table.classCount());
        std::iota(m_classes.begin(), m_classes.end(), 0);
        // In a detection list nearly all species are missing from any one recording, and need no sorting.
        const auto isScored = [&](int index) { return !table.sparse || peaks[index] > lowestScore(table.scale); };
        const auto missing = std::ranges::stable_partition(m_classes, isScored);
        std::ranges::stable_sort(m_classes.begin(), missing.begin(), std::greater(),
                                 [&](int index) { return peaks[index]; });

        enum Place { Pinned, Chosen, Labelled, Top, NoLane };
        std::vector<Place> places(table.classCount(), NoLane);
        for (int rank = 0; rank < std::min(view.laneCount, table.classCount()); ++rank) {
            if (isScored(m_classes[rank]))
                places[m_classes[rank]] = Top;
        }
        const auto place = [&](const QStringList& names, Place where) {
            for (const QString& name : names) {
                // A species that has a lane stays where it is when it is chosen.
                if (const int index = set->indexOf(name); index >= 0 && (where != Chosen || places[index] == NoLane))
                    places[index] = where;
            }
        };
        place(labelled, Labelled);
        place(view.pinned, Pinned);
        place({view.species}, Chosen);
        std::ranges::stable_sort(m_classes, {}, [&](int index) { return places[index]; });
        m_laneCount = table.classCount() - int(std::ranges::count(places, NoLane));
        m_scoredCount = m_laneCount + int(std::count_if(m_classes.begin() + m_laneCount, m_classes.end(), isScored));
        for (const int index : std::span(m_classes).first(m_laneCount))
            coloured << table.classes[index];
    }
    assignColours(coloured << labelled);
    emit changed();
}

/// No colour is used twice while another is free. Within that, a species keeps the colour that it has in this
/// recording, or else gets its own.
void LaneOrder::assignColours(QStringList classNames)
{
    const QString& recording = m_document.view().recording;
    QHash<QString, int> shown = std::exchange(m_colours, {});
    if (std::exchange(m_colouredRecording, recording) != recording)
        shown.clear();
    classNames.removeDuplicates();
    std::ranges::stable_sort(classNames, {}, [&](const QString& name) {
        return std::pair(!shown.contains(name), m_ownColours.value(name).seniority);
    });
    const auto wishOf = [&](const QString& name) { return shown.value(name, m_ownColours.value(name).colour); };

    std::array<int, Theme::speciesColourCount> uses{};
    std::array<int, Theme::speciesColourCount> owners{};
    for (const OwnColour& own : std::as_const(m_ownColours))
        ++owners[own.colour];
    for (const QString& name : std::as_const(classNames)) {
        if (const int wish = wishOf(name); wish >= 0 && uses[wish] == 0)
            ++uses[m_colours[name] = wish];
    }
    for (const QString& name : std::as_const(classNames)) {
        if (m_colours.contains(name))
            continue;
        const auto costOf = [&](int colour) {
            return std::tuple(uses[colour], colour != wishOf(name), owners[colour]);
        };
        int best = 0;
        for (int colour = 1; colour < Theme::speciesColourCount; ++colour)
            best = costOf(colour) < costOf(best) ? colour : best;
        ++uses[m_colours[name] = best];
        if (const OwnColour own{best, int(m_ownColours.size())}; !m_ownColours.contains(name))
            m_ownColours.insert(name, own);
    }
}

} // namespace calltune
