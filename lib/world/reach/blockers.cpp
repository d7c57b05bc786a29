#include "world/reach/blockers.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

struct Front {
    double reach = -kInfinity;
    Interval stretch = kEmptyInterval;
};

// How far a piece gets along `direction`, and where along `tangent` it does.
Front front_of(const Piece& piece, Vec2 direction, Vec2 tangent, double slack) {
    Front front;
    for (const Vec2 vertex : piece.vertices) front.reach = std::max(front.reach, dot(vertex, direction));
    for (const Vec2 vertex : piece.vertices) {
        if (dot(vertex, direction) < front.reach - slack) continue;
        const double along = dot(vertex, tangent);
        front.stretch = {std::min(front.stretch.low, along), std::max(front.stretch.high, along)};
    }
    front.reach += piece.radius;
    return front;
}

}  // namespace

Blockers::Blockers(const Bodies<2>& bodies, std::span<const std::uint32_t> chosen, const Rings& fence) {
    if (!chosen.empty()) origin = bodies[chosen[0]].origin;
    Ring placed;
    for (const std::uint32_t shape : chosen) {
        const Body& body = bodies[shape];
        const auto add = [&](const Piece& piece) {
            placed.assign(piece.vertices.begin(), piece.vertices.end());
            for (Vec2& vertex : placed) vertex += body.origin - origin;
            pieces.add({placed, piece.radius});
            shapes.push_back(shape);
            bounds.add(piece_bounds({placed, piece.radius}));
            radius = std::max(radius, piece.radius);
        };
        noise = std::max<double>(noise, body.noise);
        if (body.kind == Body::Kind::composite) {
            const Pieces& own = body.composite->pieces();
            for (std::size_t i = 0; i < own.size(); ++i) add(own[i]);
        } else {
            add(body.piece());
        }
        if (pieces.vertex_count() > limits::kReachVertices) {
            throw Error("limit-exceeded", fmt::format("the blockers have more than {} vertices",
                                                      with_separators(limits::kReachVertices)));
        }
    }
    for (const Ring& ring : fence) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            placed = {ring[i] - origin, ring[next_index(i, ring.size())] - origin};
            pieces.add({placed, 0});
            shapes.push_back(kFence);
            bounds.add(placed[0]);
        }
    }
}

const BoundsTree<2>& Blockers::tree() const {
    return tree_.get(
        [this] { return BoundsTree<2>(pieces.size(), [this](std::size_t i) { return piece_bounds(pieces[i]); }); });
}

Facing::Facing(const Piece& a, const Piece& b, Vec2 direction, double slack) : normal(direction) {
    const Front first = front_of(a, normal, left_of(normal), slack);
    const Front second = front_of(b, -normal, left_of(normal), slack);
    width = -second.reach - first.reach;
    middle = first.reach + width / 2;
    stretch = {std::max(first.stretch.low, second.stretch.low), std::min(first.stretch.high, second.stretch.high)};
    if (stretch.empty()) stretch.low = stretch.high = (stretch.low + stretch.high) / 2;
}

}  // namespace collide
