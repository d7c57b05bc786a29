#include "geometry/bounds_tree.hpp"

namespace collide {
namespace {

constexpr std::uint32_t kLeafSize = 4;

}  // namespace

template <int D>
void BoundsTree<D>::build() {
    const auto count = static_cast<std::uint32_t>(items_.size());
    if (count > kFlatUpTo) nodes_.reserve(2 * std::size_t{std::bit_ceil((count + kLeafSize - 1) / kLeafSize)});
    root_ = build_node(0, count, count <= kFlatUpTo ? kFlatUpTo : kLeafSize);
}

template <int D>
typename BoundsTree<D>::Node BoundsTree<D>::build_node(std::uint32_t begin, std::uint32_t end,
                                                       std::uint32_t leaf_size) {
    Node node{{}, begin, end, 0};
    for (const Item& item : items(node)) node.bounds.add(item.bounds);
    if (end - begin <= leaf_size) return node;

    Bounds<D> centres;
    for (const Item& item : items(node)) centres.add(item.bounds.centre());
    int axis = 0;
    while (axis + 1 < D && centres.size()[axis] < largest(centres.size())) ++axis;
    const std::uint32_t middle = begin + (end - begin) / 2;
    std::nth_element(items_.begin() + begin, items_.begin() + middle, items_.begin() + end,
                     [axis](const Item& a, const Item& b) {
                         return a.bounds.min[axis] + a.bounds.max[axis] < b.bounds.min[axis] + b.bounds.max[axis];
                     });
    const std::size_t slot = nodes_.size();
    node.first_child = static_cast<std::uint32_t>(slot + 1);
    nodes_.resize(slot + 2);
    const Node low = build_node(begin, middle, leaf_size);
    const Node high = build_node(middle, end, leaf_size);
    nodes_[slot] = low;
    nodes_[slot + 1] = high;
    return node;
}

template class BoundsTree<2>;
template class BoundsTree<3>;

}  // namespace collide
