// Which line to blame for a change, where a shape's values are written in several places.
#pragma once

#include "rules/snapshot/snapshot.hpp"

namespace collide {

// Moves a finding about `shape` to the first of its sources that could have made the change. Without one it stays.
void point_at_change(Diagnostic& change, const SnapshotShape& old, const SnapshotShape& shape);

}  // namespace collide
