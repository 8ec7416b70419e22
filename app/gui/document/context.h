#pragma once

#include "app/gui/document/lane_order.h"
#include "app/gui/document/place_index.h"

namespace calltune {

/// What all parts of one window share. It outlives them.
struct Context {
    Document document;
    Activity activity;
    Results results{document, activity};
    LaneOrder lanes{document, results};
    PlaceIndex places{document, activity};
};

} // namespace calltune
