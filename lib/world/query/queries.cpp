#include "world/query/queries.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "platform/hints.hpp"
#include "support/text.hpp"
#include "world/candidates.hpp"

namespace collide {
namespace {

// `shapes` is empty if `boxes` are those of all.
std::optional<OrientedTree> oriented_tree_of(const World<2>& world, std::span<const Bounds2> boxes,
                                             const std::vector<std::uint32_t>& shapes, const Bounds2& all) {
    if (!lie_many_deep(boxes, all)) return std::nullopt;
    const double padding = world.settings.tolerance;
    std::vector<OrientedBox> oriented(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (!boxes[i].empty())
            oriented[i] = grown(world_oriented_box(world.bodies[shapes.empty() ? i : shapes[i]]), padding);
    }
    if (!many_are_slanted(oriented)) return std::nullopt;
    // An empty shape stands as a point, and the narrow phase finds nothing in it.
    const auto bounds = [&](std::size_t i) { return boxes[i].empty() ? Bounds2{{}, {}} : grown(boxes[i], padding); };
    return OrientedTree(std::move(oriented), bounds);
}

}  // namespace

std::uint32_t find_space(const Labels& labels, const std::optional<std::string>& name) {
    const std::vector<std::string>& spaces = labels.spaces();
    if (!name && spaces.size() <= 1) return 0;
    const auto found = name ? std::find(spaces.begin(), spaces.end(), *name) : spaces.end();
    if (found != spaces.end()) return static_cast<std::uint32_t>(found - spaces.begin());
    if (spaces.size() <= 1 && (spaces.empty() || spaces[0].empty())) {
        throw Error(Diagnostic{.code = "no-such-space", .message = "the scene has no named spaces", .field = "space"});
    }
    constexpr std::size_t kListed = 8;
    const std::string listed =
        fmt::format("\"{}\"{}", fmt::join(spaces.begin(), spaces.begin() + std::min(spaces.size(), kListed), "\", \""),
                    spaces.size() > kListed ? ", ..." : "");
    throw Error(Diagnostic{
        .code = "no-such-space",
        .message = name ? fmt::format("expected one of {}, not \"{}\"", listed, *name)
                        : fmt::format("the scene has {}; name one of {}", counted(spaces.size(), "space"), listed),
        .field = "space"});
}

template <int D>
QueryIndex<D>::QueryIndex(const World<D>& world, const IndexOptions& options) : world_(world) {
    const std::span<const Bounds<D>> all = world.bodies.bounds();
    const auto add_space = [&](std::span<const Bounds<D>> boxes, std::vector<std::uint32_t> shapes) {
        Bounds<D> bounds;
        for (const Bounds<D>& box : boxes) bounds.add(box);
        spaces_.push_back({std::move(shapes), make_index<D>({boxes, world.settings.tolerance}, options), bounds});
        if constexpr (D == 2) spaces_.back().oriented = oriented_tree_of(world, boxes, spaces_.back().shapes, bounds);
    };
    if (world.labels.spaces().size() <= 1) {
        add_space(all, {});
        return;
    }
    for (std::vector<std::uint32_t>& shapes : shapes_by_space(world.labels)) {
        const std::vector<Bounds<D>> boxes = boxes_of(all, shapes);
        add_space(boxes, std::move(shapes));
    }
}

template <int D>
ChosenShapes QueryIndex<D>::choose(const std::vector<std::string>& whats) const {
    constexpr std::size_t kRemembered = 256;
    const std::lock_guard lock(chosen_mutex_);
    if (chosen_.size() == kRemembered) chosen_.clear();
    ChosenShapes& chosen = chosen_[whats];
    if (chosen.shapes) return chosen;
    chosen.shapes = std::make_shared<const std::vector<bool>>(matching_shapes(whats, world_.labels.shapes()));
    for (const std::string& what : whats) {
        if (std::optional<Diagnostic> warning = unmatched_what(world_.labels, what))
            chosen.warnings.push_back(*warning);
    }
    return chosen;
}

template <int D>
auto QueryIndex<D>::in_scope(const Scope& scope, BoxVisitor visit) const {
    return [this, &scope, visit](std::uint32_t i) {
        const std::vector<std::uint32_t>& shapes = spaces_[scope.space].shapes;
        const std::uint32_t shape = shapes.empty() ? i : shapes[i];
        if (!scope.shapes || (*scope.shapes)[shape]) visit(shape);
    };
}

template <int D>
void QueryIndex<D>::find(const Scope& scope, const Bounds<D>& region, BoxVisitor visit) const {
    if (region.empty()) return;
    const Space& space = spaces_[scope.space];
    if constexpr (D == 2) {
        if (space.oriented) return space.oriented->for_each({region, {}, 1.0, in_scope(scope, visit)});
    }
    space.index->find(region, in_scope(scope, visit));
}

template <int D>
void QueryIndex<D>::cast(const Scope& scope, const Bounds<D>& box, Vec<D> by, const double& limit,
                         BoxVisitor visit) const {
    if (box.empty()) return;
    const Space& space = spaces_[scope.space];
    const Bounds<D> start = grown(box, tolerance::rounding(magnitude(by)));
    if constexpr (D == 2) {
        if (space.oriented) return space.oriented->for_each({start, by, limit, in_scope(scope, visit)});
    }
    space.index->cast(start, by, limit, in_scope(scope, visit));
}

template <int D>
void QueryIndex<D>::search(const Scope& scope, Vec<D> centre, BoxTest<D> wanted, BoxVisitor visit) const {
    spaces_[scope.space].index->search(centre, wanted, in_scope(scope, visit));
}

template <int D>
const std::vector<std::uint32_t>& Querier<D>::meeting(const Scope& scope, ContactKind at_least) {
    const PairSettings settings{index_.world().settings.tolerance, 0, false};
    shapes_.clear();
    index_.find(scope, query_.bounds(), [&](std::uint32_t shape) {
        prefetch(&index_.world().bodies[shape]);
        shapes_.push_back(shape);
    });
    for (const std::uint32_t shape : shapes_) {
        index_.world().bodies.prefetch_shape(shape);
        index_.world().labels.prefetch_entry(shape);
    }
    std::erase_if(shapes_, [&](std::uint32_t shape) {
        const std::optional<Contact<D>> contact = query_.contact(shape, {}, settings);
        return !contact || contact->kind > at_least;
    });
    for (const std::uint32_t shape : shapes_) index_.world().labels.prefetch_id(shape);
    std::sort(shapes_.begin(), shapes_.end());
    return shapes_;
}

template <int D>
std::optional<CastHit<D>> Querier<D>::cast(const Scope& scope, Vec<D> by) {
    return query_.cast(
        by, [&](const double& limit, BoxVisitor visit) { index_.cast(scope, query_.bounds(), by, limit, visit); });
}

template <int D>
std::optional<Nearest<D>> Querier<D>::nearest(const Scope& scope) {
    const Bounds<D> query_bounds = query_.bounds();
    if (query_bounds.empty()) return std::nullopt;
    const double tolerance = index_.world().settings.tolerance;
    std::vector<std::pair<std::uint32_t, double>> found;
    double reach = kInfinity;
    const auto in_reach = [&](const Bounds<D>& bounds) {
        return distance_squared(bounds, query_bounds) <= reach * reach;
    };
    index_.search(scope, query_bounds.centre(), in_reach, [&](std::uint32_t shape) {
        const std::optional<Contact<D>> contact = query_.contact(shape, {}, {tolerance, reach, false});
        if (!contact) return;
        const double distance = contact->kind == ContactKind::near ? contact->amount : 0;
        found.emplace_back(shape, distance);
        reach = std::min(reach, distance + tolerance::rounding(magnitude(query_bounds) + distance));
    });
    std::erase_if(found, [&](const std::pair<std::uint32_t, double>& entry) { return entry.second > reach; });
    if (found.empty()) return std::nullopt;

    const std::uint32_t shape = std::min_element(found.begin(), found.end())->first;
    const Contact<D> contact = query_.contact(shape, {}, {tolerance, kInfinity}).value();
    if (contact.kind != ContactKind::near) return Nearest<D>{shape, 0, {contact.points[0], contact.points[0]}};
    return Nearest<D>{shape, contact.amount, {contact.points[1], contact.points[0]}};
}

template class QueryIndex<2>;
template class QueryIndex<3>;
template class Querier<2>;
template class Querier<3>;

}  // namespace collide
