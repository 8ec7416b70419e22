#include "core/formats/layouts.h"

namespace calltune {

std::span<const Layout> layouts()
{
    using enum Role;
    using enum Purpose;
    using enum Layout::Trait;
    const std::vector named{Class, Common, Scientific};
    const std::vector placed{Recording, RowId, Start, ClipName};

    // clang-format off
    static const std::vector<Layout> all{
        {"Detections with verdicts",     Scores, {{Verdict}, {Score, ClipName}, placed}},
        {"BirdNET clip names",           Scores, {{ClipName}}},
        {"Raven table of detections",    Scores, {{Start}, {Score}}, {"begintimes"}},
        {"Kaleidoscope detections",      Scores, {{Start}, named, {Score}}, {"infile"}},
        {"BirdNET CSV",                  Scores, {{Start}, {Common}, {Scientific}, {Score}}, {"confidence"}},
        {"Perch Hoplite detections",     Scores, {{Start}, {Class}, {Score}}, {"windowstart", "logits"}},
        {"Detections",                   Scores, {placed, {Class, Common, Scientific, ClassList}, {Score}}},
        {"Truth and scores together",    Scores, {placed, {ClassScore}, {ClassTruth}}, {}, Wide},
        {"Timed scores",                 Scores, {{Recording}, {Start}, {ClassScore}}, {}, Wide},
        {"BirdCLEF scores",              Scores, {{RowId}, {ClassScore}}, {}, Wide},
        {"Indexed scores",               Scores, {{Recording}, {Index}, {ClassScore}}, {}, Wide},
        {"Scores by recording",          Scores, {{Recording}, {ClassScore}}, {}, Wide},
        {"Frame scores",                 Scores, {{ClassScore}}, {}, Wide},

        {"Segments with states",         Labels, {{Verdict}, {Start}, named}, {"state"}},
        {"Verdicts",                     Labels, {{Verdict}, placed, {Score, ClipName, Class, Common, Scientific}}, {}, {Partial, Windows}},
        {"Rainforest Connection boxes",  Labels, {{Recording}, {Class}}, {"speciesid", "tmin", "tmax"}, Partial},
        {"Raven selections",             Labels, {{Start}}, {"begintimes"}, Selections},
        {"Kaleidoscope labels",          Labels, {{Start}, named}, {"infile"}},
        {"DCASE events",                 Labels, {{Start}, {Class}}, {"eventlabel"}},
        {"BirdCLEF 2022 answers",        Labels, {{RowId}, {ClassTruth}}, {"target"}, {Windows, ClassInId}},
        {"Truth and scores together",    Labels, {placed, {ClassScore}, {ClassTruth}}, {}, {Wide, Windows}},
        {"Label lists by window",        Labels, {{RowId, Start}, {ClassList}}, {}, Windows},
        {"Label lists by recording",     Labels, {{Recording}, {ClassList}}},
        {"Labels by window",             Labels, {{RowId}, named}, {}, Windows},
        {"Labels",                       Labels, {placed, named}},
        {"Wide truth",                   Labels, {placed, {ClassTruth}}, {}, {Wide, Windows}},
    };
    // clang-format on
    return all;
}

const Layout& audacityLayout(Purpose purpose)
{
    static const Layout scores{"BirdNET Audacity text", Purpose::Scores};
    static const Layout labels{"Audacity labels", Purpose::Labels, {}, {}, Layout::Selections};
    return purpose == Purpose::Scores ? scores : labels;
}

} // namespace calltune
