// A BoundsTree with an oriented box round each item and node, for long slanted things side by side: diagonal walls, or
// a fan of slivers. Their bounds all meet, while their oriented boxes do not.
//
// But for a cast, it visits what a BoundsTree of the same bounds would, in the same order, less what the oriented boxes
// rule out.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/bounds_tree.hpp"
#include "geometry/oriented_box.hpp"
#include "support/function_ref.hpp"

namespace collide {

class OrientedTree {
public:
    // `bounds_of_item(i)` and `boxes[i]` both hold the i-th item. No bounds may be empty.
    OrientedTree(std::vector<OrientedBox> boxes, FunctionRef<Bounds2(std::size_t)> bounds_of_item);

    const OrientedBox& box(std::size_t item) const { return boxes_[item]; }

    // Visits the items that may meet both `region` and `box`. Returns how many boxes it tested.
    std::size_t for_each(const Bounds2& region, const OrientedBox& box, FunctionRef<void(std::uint32_t)> visit) const;

    // Visits the items that `box` may meet while it moves by `by * t`, for t from 0 to `limit`, roughly from front to
    // back. `visit` may lower `limit`.
    struct Cast {
        Bounds2 box;
        Vec2 by;
        const double& limit;
        FunctionRef<void(std::uint32_t)> visit;
    };

    void for_each(const Cast& cast) const;

    struct PairSearch {
        Vec2 offset;          // where the other tree stands
        const double& limit;  // the widest gap wanted, negative for a depth; `visit` may lower it
        bool deepest_first;   // roughly; else in the order of BoundsTree::find_pair
        std::size_t& steps;   // counts the pairs of boxes tested
        FunctionRef<void(std::uint32_t, std::uint32_t)> visit;
    };

    void for_each_pair(const OrientedTree& other, const PairSearch& search) const;

private:
    using Node = BoundsTree<2>::Node;

    // A node with children is known by the first of them, and a leaf by its first item. Each is at least two from the
    // next.
    static std::size_t slot_of(const Node& node) {
        return node.is_leaf() ? node.begin & ~std::size_t{1} : node.first_child;
    }

    void fit(const Node& node);
    std::size_t visit_below(const Node& node, const Bounds2& region, const OrientedBox& box,
                            FunctionRef<void(std::uint32_t)> visit) const;
    void cast_below(const Node& node, const Cast& cast) const;
    void visit_pairs_below(const Node& node, const OrientedTree& other, const Node& other_node,
                           const PairSearch& search) const;

    std::vector<OrientedBox> boxes_;
    BoundsTree<2> tree_;
    std::vector<OrientedBox> node_boxes_;
};

}  // namespace collide
