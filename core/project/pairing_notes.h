#pragma once

namespace calltune {

struct Workspace;

/// Fills in what the user should know of a loaded workspace: what was assumed, and what did not pair. Each kind of
/// finding is one note with a count and a few examples.
void addPairingNotes(Workspace& workspace);

} // namespace calltune
