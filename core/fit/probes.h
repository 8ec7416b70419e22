#pragma once

#include "core/workspace/workspace.h"

namespace calltune {

/// The LWLRAP that each class's probe expects, if classes occur independently with these prevalences.
std::vector<double> expectedProbeScores(std::span<const double> prevalences);

/// The prevalences, from 0 to 1, that explain the probes' scores best. There is one score for each of three or more
/// classes.
std::vector<double> prevalencesFromProbes(std::span<const double> scores, const Task& task = {});

struct ProbeRequest {
    QString folder;   ///< Made if need be.
    QString likePath; ///< A sample submission, as for an export.
    quint64 seed = 1;
};

/// Writes one submission a class, in the layout of the export set: that column 1, the others random below 1. Also
/// writes `probe_scores.csv` for the user to fill in, unless it is there. Returns the submissions' paths. Throws Error.
QStringList writeProbes(const Workspace& workspace, const ProbeRequest& request, const Task& task = {});

} // namespace calltune
