#pragma once

#include "core/project/project.h"

namespace calltune {

struct MergedProject {
    Project project;
    /// The name of the snapshot that their recipe became, if both changed the recipe.
    QString snapshot;
    /// What both changed in different ways, in words. Of these, `project` holds only mine.
    QStringList conflicts;
};

/// `theirs`, with all that changed from `base` to `mine`. The view is mine.
MergedProject mergeProjects(const Project& base, const Project& mine, const Project& theirs);

/// What `list` has gained over `base`. An annotation that was said again has moved to the end, and counts.
QList<Annotation> gainedOver(const QList<Annotation>& base, const QList<Annotation>& list);

/// Whether the two differ at most in their views and fingerprints.
bool haveSameWork(const Project& one, const Project& other);

} // namespace calltune
