// The native scene format.
//
// The settings and prototypes are read first, wherever they stand. Then runs of shapes are parsed on all threads,
// straight into the scene. A run that needs other files or the limits' counters is read again afterwards, on one thread
// and in order.
#pragma once

#include "readers/format.hpp"

namespace collide {

Evidence recognise_native_scene(const JsonInput& input);

// Ids are not yet known to be unique.
Scene read_native_scene(const JsonInput& input, const Source& source);

// Throws for the first shape whose id an earlier one has.
void check_unique_ids(const Scene& scene);

}  // namespace collide
