// Cuts a region, depth first, until the hull of each part is proved close enough.
//
// The best-scoring plane is taken. Where that ends in only a few parts, and while steps are left, the next planes are
// tried too, since the best first cut does not always lead to the fewest.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "decompose/3d/convex/judge.hpp"
#include "decompose/3d/convex/region.hpp"
#include "support/function_ref.hpp"

namespace collide::convex {

// A hull, and what it has to cover.
struct Cover {
    ProvedHull hull;
    std::vector<std::shared_ptr<const Region>> regions;
};

using Covers = std::vector<Cover>;

double total_bulk(const Covers& covers);

// Fewer, or as many and clearly smaller.
bool is_better(const Covers& covers, const Covers& than);

struct CutEffort {
    std::size_t most_parts = 0;
    std::size_t spare_steps = 0;  // for trying other planes
};

// Nothing if it takes more than `most_parts`. `on_part` hears of each part as it is first found.
std::optional<Covers> cut_into_covers(Judge& judge, Region region, CutEffort effort,
                                      FunctionRef<void(const Region&)> on_part);

}  // namespace collide::convex
