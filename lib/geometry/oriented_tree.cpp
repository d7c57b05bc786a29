#include "geometry/oriented_tree.hpp"

#include <array>
#include <utility>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

struct TwoBounds {
    const Bounds2& upright;
    const OrientedBox& oriented;
};

double gap_within(const OrientedTree::PairSearch& search, TwoBounds a, TwoBounds b) {
    ++search.steps;
    const Bounds2 placed = moved(b.upright, search.offset);
    const double gap = largest(highest(a.upright.min - placed.max, placed.min - a.upright.max));
    return gap > search.limit ? gap : std::max(gap, least_gap(a.oriented, moved(b.oriented, search.offset)));
}

// No later than the cast first meets what both hold; infinite if it does not.
double entry_time(const OrientedTree::Cast& cast, TwoBounds target) {
    const Interval upright = times_inside(difference(target.upright, cast.box), cast.by, {0, cast.limit});
    if (upright.empty()) return kInfinity;
    const OrientedBox& box = target.oriented;
    const auto turned = [&](Vec2 v) { return Vec2{dot(box.axis, v), cross(box.axis, v)}; };
    const OrientedBox mover{cast.box.centre(), {1, 0}, cast.box.size() * 0.5};
    const Vec2 centre = turned(box.centre - mover.centre);
    const Vec2 reach = box.half_size + Vec2{mover.reach(box.axis), mover.reach(left_of(box.axis))};
    const Interval both = times_inside(Bounds2{centre - reach, centre + reach}, turned(cast.by), upright);
    return both.empty() ? kInfinity : both.low;
}

}  // namespace

OrientedTree::OrientedTree(std::vector<OrientedBox> boxes, FunctionRef<Bounds2(std::size_t)> bounds_of_item)
    : boxes_(std::move(boxes)), tree_(boxes_.size(), bounds_of_item), node_boxes_(boxes_.size()) {
    if (!boxes_.empty()) fit(tree_.root());
}

// A node's box lies along its longest item.
void OrientedTree::fit(const Node& node) {
    const OrientedBox* longest = &boxes_[tree_.items(node)[0].index];
    for (const auto& item : tree_.items(node)) {
        if (boxes_[item.index].half_size.x > longest->half_size.x) longest = &boxes_[item.index];
    }
    const Vec2 axis = longest->axis;
    Bounds2 turned;
    for (const auto& item : tree_.items(node)) {
        const OrientedBox& box = boxes_[item.index];
        const Vec2 centre{dot(axis, box.centre - longest->centre), cross(axis, box.centre - longest->centre)};
        const Vec2 reach{box.reach(axis), box.reach(left_of(axis))};
        turned.add(Bounds2{centre - reach, centre + reach});
    }
    const Vec2 centre = longest->centre + axis * turned.centre().x + left_of(axis) * turned.centre().y;
    node_boxes_[slot_of(node)] =
        grown(OrientedBox{centre, axis, turned.size() * 0.5}, tolerance::rounding(magnitude(node.bounds)));
    if (node.is_leaf()) return;
    for (const unsigned which : {0U, 1U}) fit(tree_.child(node, which));
}

std::size_t OrientedTree::for_each(const Bounds2& region, const OrientedBox& box,
                                   FunctionRef<void(std::uint32_t)> visit) const {
    return boxes_.empty() ? 0 : visit_below(tree_.root(), region, box, visit);
}

std::size_t OrientedTree::visit_below(const Node& node, const Bounds2& region, const OrientedBox& box,
                                      FunctionRef<void(std::uint32_t)> visit) const {
    if (!intersects(node.bounds, region) || least_gap(node_boxes_[slot_of(node)], box) > 0) return 1;
    if (!node.is_leaf()) {
        const std::size_t steps = visit_below(tree_.child(node, 0), region, box, visit);
        return steps + visit_below(tree_.child(node, 1), region, box, visit) + 1;
    }
    for (const auto& item : tree_.items(node)) {
        if (intersects(item.bounds, region) && least_gap(boxes_[item.index], box) <= 0) visit(item.index);
    }
    return tree_.items(node).size();
}

void OrientedTree::for_each(const Cast& cast) const {
    if (!boxes_.empty()) cast_below(tree_.root(), cast);
}

void OrientedTree::cast_below(const Node& node, const Cast& cast) const {
    if (node.is_leaf()) {
        for (const auto& item : tree_.items(node)) {
            if (entry_time(cast, {item.bounds, boxes_[item.index]}) <= cast.limit) cast.visit(item.index);
        }
        return;
    }
    std::array<double, 2> times{};
    for (const unsigned which : {0U, 1U}) {
        const Node& child = tree_.child(node, which);
        times[which] = entry_time(cast, {child.bounds, node_boxes_[slot_of(child)]});
    }
    const unsigned sooner = times[1] < times[0] ? 1 : 0;
    for (const unsigned which : {sooner, 1 - sooner}) {
        if (times[which] <= cast.limit) cast_below(tree_.child(node, which), cast);
    }
}

void OrientedTree::for_each_pair(const OrientedTree& other, const PairSearch& search) const {
    if (!boxes_.empty() && !other.boxes_.empty()) visit_pairs_below(tree_.root(), other, other.tree_.root(), search);
}

void OrientedTree::visit_pairs_below(const Node& node, const OrientedTree& other, const Node& other_node,
                                     const PairSearch& search) const {
    if (node.is_leaf() && other_node.is_leaf()) {
        for (const auto& mine : tree_.items(node)) {
            for (const auto& theirs : other.tree_.items(other_node)) {
                const double gap =
                    gap_within(search, {mine.bounds, boxes_[mine.index]}, {theirs.bounds, other.boxes_[theirs.index]});
                if (gap <= search.limit) search.visit(mine.index, theirs.index);
            }
        }
        return;
    }
    const bool first = BoundsTree<2>::opens_first(node, other_node);
    std::array<std::pair<const Node*, const Node*>, 2> halves;
    std::array<double, 2> gaps{};
    for (const unsigned which : {0U, 1U}) {
        const Node& mine = first ? tree_.child(node, which) : node;
        const Node& theirs = first ? other_node : other.tree_.child(other_node, which);
        halves[which] = {&mine, &theirs};
        gaps[which] = gap_within(search, {mine.bounds, node_boxes_[slot_of(mine)]},
                                 {theirs.bounds, other.node_boxes_[slot_of(theirs)]});
    }
    const unsigned sooner = search.deepest_first && gaps[1] < gaps[0] ? 1 : 0;
    for (const unsigned which : {sooner, 1 - sooner}) {
        if (gaps[which] <= search.limit) visit_pairs_below(*halves[which].first, other, *halves[which].second, search);
    }
}

}  // namespace collide
