// What happens to a scene of any format once it is read: shapes get their roles, and those not asked for go.
#pragma once

#include <string_view>

#include "readers/context.hpp"

namespace collide {

// Applies `roles`, then `layers`, `only` and `except`, and leaves out decor unless it is kept for an importing
// scene to decide on. A WHAT that matches nothing warns, and so does leaving no shape.
void choose_shapes(const Source& source, Scene& scene, bool keep_decor = false);

// False only if choose_shapes would leave out every shape of `layer`: a fault there need not refuse the file.
bool may_keep_layer(const ReadOptions& options, std::string_view layer);

}  // namespace collide
