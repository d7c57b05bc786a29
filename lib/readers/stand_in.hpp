// A stand-in holds the place of geometry that a fault spoiled, so that shapes can still be chosen by its name. It never
// reaches a finished scene: it is left out, or its fault is thrown.
#pragma once

#include "readers/context.hpp"

namespace collide {

struct StandIn {
    Diagnostic fault;
    bool is_whole_layer = false;
};

Part stand_in_part(StandIn stand_in);

// Null for real geometry.
const StandIn* stand_in_of(const Part& part);

}  // namespace collide
