// The broad phase of a whole scene: which pairs of shapes are worth testing.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "broadphase/index.hpp"
#include "geometry/oriented_box.hpp"
#include "support/memory.hpp"
#include "world/masks.hpp"

namespace collide {

using LayerPairs = std::vector<std::pair<std::string, std::string>>;

// Which pairs of shapes are tested.
class PairFilter {
public:
    // `ignore` holds layers' names. `between` holds WHATs; if there are any, a pair must match one of them, either way
    // round.
    PairFilter(const Labels& labels, const LayerPairs& ignore, const LayerPairs& between, bool masks = false);

    bool allows_all() const { return ignored_.empty() && between_.empty() && !masks_; }
    bool allows(std::uint32_t shape_a, std::uint32_t shape_b) const;

    // False if no pair with this shape can be allowed.
    bool involves(std::uint32_t shape) const;

private:
    struct Sides {
        std::vector<bool> first;  // by shape
        std::vector<bool> second;
    };

    const Labels& labels_;
    std::set<std::pair<std::uint32_t, std::uint32_t>> ignored_;
    std::vector<Sides> between_;
    std::optional<Masks> masks_;
};

// Gives an oriented box round each shape, or none. It is asked only if the shapes' bounds lie many deep.
using OrientedBoxes = FunctionRef<std::vector<OrientedBox>()>;

// The allowed pairs in one space whose boxes meet, each with a < b, in no particular order, in batches. Among long
// slanted shapes, only those whose oriented boxes meet too.
// Throws Error past limits::kCandidatePairs.
template <int D>
std::vector<std::vector<IndexPair>> find_candidates(const IndexInput<D>& input, const IndexOptions& options,
                                                    const Labels& labels, const PairFilter& filter,
                                                    OrientedBoxes oriented);

// All of them by a, then b.
BigArray<IndexPair> sorted_pairs(const std::vector<std::vector<IndexPair>>& batches, std::size_t shapes);

// The shapes of each space, in scene order.
std::vector<std::vector<std::uint32_t>> shapes_by_space(const Labels& labels);

template <int D>
std::vector<Bounds<D>> boxes_of(std::span<const Bounds<D>> all, const std::vector<std::uint32_t>& shapes) {
    std::vector<Bounds<D>> boxes;
    boxes.reserve(shapes.size());
    for (const std::uint32_t shape : shapes) boxes.push_back(all[shape]);
    return boxes;
}

}  // namespace collide
