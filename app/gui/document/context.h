#pragma once

#include "app/gui/document/lane_order.h"

namespace calltune {

/// What all parts of one window share. It outlives them.
struct Context {
    Document document;
    Activity activity;
    Results results{document, activity};
    LaneOrder lanes{document, results};
};

} // namespace calltune
