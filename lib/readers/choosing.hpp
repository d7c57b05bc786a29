// What happens to a scene of any format once it is read: shapes get their roles, and those not asked for go.
#pragma once

#include <string_view>

#include "readers/context.hpp"

namespace collide {

// Applies `roles`, then `layers`, `only` and `except`, and leaves out decor. A WHAT that matches nothing warns.
void choose_shapes(const Source& source, Scene& scene);

// False only if choose_shapes would leave out every shape of `layer`: a fault there need not refuse the file.
bool may_keep_layer(const ReadOptions& options, std::string_view layer);

}  // namespace collide
