// A static tree over boxes, split at the median of the longest axis: the index inside one shape.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/bounds.hpp"

namespace collide {

template <int D>
class BoundsTree {
public:
    struct Item {
        Bounds<D> bounds;
        std::uint32_t index = 0;  // into the boxes given
    };

    struct Node {
        Bounds<D> bounds;
        std::uint32_t begin = 0;  // the items below this node
        std::uint32_t end = 0;
        std::uint32_t first_child = 0;  // the second follows it; 0 in a leaf

        bool is_leaf() const { return first_child == 0; }
    };

    // Up to this many boxes, scanning them all beats building anything. No leaf holds more.
    static constexpr std::uint32_t kFlatUpTo = 32;

    BoundsTree() = default;

    // `box_of(i)` gives the i-th of `count` boxes.
    template <class BoxOf>
    BoundsTree(std::size_t count, const BoxOf& box_of) {
        assign(count, box_of);
    }

    // The same, reusing its memory.
    template <class BoxOf>
    void assign(std::size_t count, const BoxOf& box_of) {
        nodes_.clear();
        items_.resize(count);
        for (std::uint32_t i = 0; i < count; ++i) items_[i] = {box_of(i), i};
        build();
    }

    const Node& root() const { return root_; }
    const Node& child(const Node& node, unsigned which) const { return nodes_[node.first_child - 1 + which]; }
    std::span<const Item> items(const Node& node) const { return {items_.data() + node.begin, node.end - node.begin}; }

    // Calls `visit(index)` for each box that `wanted(bounds)` accepts, until it returns true; returns whether it did.
    // `wanted` must accept a box whenever it accepts one inside it.
    template <class Wanted, class Visit>
    bool find_if(const Wanted& wanted, const Visit& visit) const {
        return !items_.empty() && find_below(root_, wanted, visit);
    }

    template <class Visit>
    bool find(const Bounds<D>& region, const Visit& visit) const {
        return find_if([&](const Bounds<D>& bounds) { return intersects(bounds, region); }, visit);
    }

    template <class Visit>
    void for_each(const Bounds<D>& region, const Visit& visit) const {
        find(region, [&](std::uint32_t index) {
            visit(index);
            return false;
        });
    }

    // Calls `visit(index, other_index)` for each pair of boxes that `wanted(bounds, other_bounds)` accepts, until it
    // returns true; returns whether it did.
    template <class Wanted, class Visit>
    bool find_pair(const BoundsTree& other, const Wanted& wanted, const Visit& visit) const {
        return !items_.empty() && !other.items_.empty() && find_pair_below(root_, other, other.root_, wanted, visit);
    }

    // Visits boxes in roughly ascending order of `cost(bounds)`, skipping those that cost more than `limit`, which
    // `visit` may lower.
    template <class Cost, class Visit>
    void best(const Cost& cost, const double& limit, const Visit& visit) const {
        if (!items_.empty()) best_below(root_, cost, limit, visit);
    }

    // The same for pairs and `cost(bounds, other_bounds)`.
    template <class Cost, class Visit>
    void best_pairs(const BoundsTree& other, const Cost& cost, const double& limit, const Visit& visit) const {
        if (!items_.empty() && !other.items_.empty()) best_pairs_below(root_, other, other.root_, cost, limit, visit);
    }

    // Of two nodes that are not both leaves, whether to open the first.
    static bool opens_first(const Node& first, const Node& second) {
        return second.is_leaf() || (!first.is_leaf() && largest(first.bounds.size()) >= largest(second.bounds.size()));
    }

private:
    void build();
    Node build_node(std::uint32_t begin, std::uint32_t end, std::uint32_t leaf_size);

    template <class Wanted, class Visit>
    bool find_below(const Node& node, const Wanted& wanted, const Visit& visit) const {
        if (!wanted(node.bounds)) return false;
        if (!node.is_leaf())
            return find_below(child(node, 0), wanted, visit) || find_below(child(node, 1), wanted, visit);
        for (const Item& item : items(node)) {
            if (wanted(item.bounds) && visit(item.index)) return true;
        }
        return false;
    }

    template <class Wanted, class Visit>
    bool find_pair_below(const Node& node, const BoundsTree& other, const Node& other_node, const Wanted& wanted,
                         const Visit& visit) const {
        if (!wanted(node.bounds, other_node.bounds)) return false;
        if (node.is_leaf() && other_node.is_leaf()) {
            // Testing a whole leaf into a mask, then visiting its bits, avoids a hard-to-predict branch for each box.
            const std::span<const Item> mine = items(node);
            const std::span<const Item> theirs = other.items(other_node);
            const auto mask_of = [](std::span<const Item> leaf, const auto& accept) {
                std::uint32_t mask = 0;
                for (std::size_t i = 0; i < leaf.size(); ++i) mask |= std::uint32_t{accept(leaf[i].bounds)} << i;
                return mask;
            };
            for (auto near = mask_of(mine, [&](const Bounds<D>& box) { return wanted(box, other_node.bounds); });
                 near != 0; near &= near - 1) {
                const Item& item = mine[std::countr_zero(near)];
                for (auto met = mask_of(theirs, [&](const Bounds<D>& box) { return wanted(item.bounds, box); });
                     met != 0; met &= met - 1) {
                    if (visit(item.index, theirs[std::countr_zero(met)].index)) return true;
                }
            }
            return false;
        }
        if (opens_first(node, other_node)) {
            return find_pair_below(child(node, 0), other, other_node, wanted, visit) ||
                   find_pair_below(child(node, 1), other, other_node, wanted, visit);
        }
        return find_pair_below(node, other, other.child(other_node, 0), wanted, visit) ||
               find_pair_below(node, other, other.child(other_node, 1), wanted, visit);
    }

    template <class Cost, class Visit>
    void best_below(const Node& node, const Cost& cost, const double& limit, const Visit& visit) const {
        if (node.is_leaf()) {
            for (const Item& item : items(node)) {
                if (cost(item.bounds) <= limit) visit(item.index);
            }
            return;
        }
        const double costs[2] = {cost(child(node, 0).bounds), cost(child(node, 1).bounds)};
        const unsigned cheaper = costs[1] < costs[0] ? 1 : 0;
        for (const unsigned which : {cheaper, 1 - cheaper}) {
            if (costs[which] <= limit) best_below(child(node, which), cost, limit, visit);
        }
    }

    template <class Cost, class Visit>
    void best_pairs_below(const Node& node, const BoundsTree& other, const Node& other_node, const Cost& cost,
                          const double& limit, const Visit& visit) const {
        if (node.is_leaf() && other_node.is_leaf()) {
            const auto wanted = [&](const Bounds<D>& a, const Bounds<D>& b) { return cost(a, b) <= limit; };
            find_pair_below(node, other, other_node, wanted, [&](std::uint32_t a, std::uint32_t b) {
                visit(a, b);
                return false;
            });
            return;
        }
        const bool first = opens_first(node, other_node);
        const auto mine = [&](unsigned which) -> const Node& { return first ? child(node, which) : node; };
        const auto theirs = [&](unsigned which) -> const Node& {
            return first ? other_node : other.child(other_node, which);
        };
        const double costs[2] = {cost(mine(0).bounds, theirs(0).bounds), cost(mine(1).bounds, theirs(1).bounds)};
        const unsigned cheaper = costs[1] < costs[0] ? 1 : 0;
        for (const unsigned which : {cheaper, 1 - cheaper}) {
            if (costs[which] <= limit) best_pairs_below(mine(which), other, theirs(which), cost, limit, visit);
        }
    }

    Node root_;
    std::vector<Node> nodes_;
    std::vector<Item> items_;
};

extern template class BoundsTree<2>;
extern template class BoundsTree<3>;

}  // namespace collide
