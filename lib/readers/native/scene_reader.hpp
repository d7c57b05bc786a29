// The native scene format.
//
// One quick pass finds the document's members and where each shape starts, without parsing them. The settings and
// prototypes are read first, wherever they stand. Then runs of shapes are parsed on all threads, straight into place.
// A run that needs other files or the limits' counters is read again afterwards, on one thread and in order.
#pragma once

#include "json/outline.hpp"
#include "readers/context.hpp"

namespace collide {

// Ids are not yet known to be unique.
Scene read_native_scene(const JsonOutline& outline, const Source& source);

// Throws for the first shape whose id an earlier one has.
void check_unique_ids(const Scene& scene);

}  // namespace collide
