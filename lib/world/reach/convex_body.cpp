#include "world/reach/convex_body.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "geometry/tolerance.hpp"
#include "polygon/unite.hpp"
#include "support/diagnostic.hpp"

namespace collide {
namespace {

// Empty unless the pieces fill it.
Ring filled_hull(const Pieces& pieces) {
    Ring corners;
    std::vector<Rings> areas;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const RingView vertices = pieces[i].vertices;
        if (pieces[i].radius > 0) return {};
        corners.insert(corners.end(), vertices.begin(), vertices.end());
        if (pieces[i].has_area()) areas.push_back({Ring(vertices.begin(), vertices.end())});
    }
    Ring hull = convex_hull(corners);
    if (hull.size() < 3 || signed_area(unite(std::move(areas))) < signed_area(hull) * (1 - tolerance::kAreaCheck))
        return {};
    return hull;
}

Vec2 thinnest_direction(const Ring& core) {
    Vec2 best{0, 1};
    double least = kInfinity;
    std::size_t far = 0;
    for (std::size_t i = 0; i < core.size(); ++i) {
        const Vec2 inward = left_of(normalized(core[next_index(i, core.size())] - core[i]));
        const auto depth = [&](std::size_t k) { return dot(core[k] - core[i], inward); };
        if (far == i) far = next_index(i, core.size());
        while (depth(next_index(far, core.size())) > depth(far)) far = next_index(far, core.size());
        if (depth(far) >= least) continue;
        least = depth(far);
        best = inward;
    }
    return best;
}

}  // namespace

double ConvexBody::width(Vec2 direction) const {
    Interval spread = kEmptyInterval;
    for (const Vec2 vertex : core)
        spread = {std::min(spread.low, dot(vertex, direction)), std::max(spread.high, dot(vertex, direction))};
    return spread.high - spread.low + 2 * radius;
}

PlacedBody convex_body(const Body& body, std::string_view name) {
    const CompositeView view(body);
    const Pieces& pieces = view->pieces();
    if (pieces.empty()) throw Error("bad-value", fmt::format("{} is empty; reach needs a convex body", name));
    ConvexBody convex;
    if (pieces.size() == 1) {
        convex = {{pieces[0].vertices.begin(), pieces[0].vertices.end()}, pieces[0].radius};
    } else {
        convex.core = filled_hull(pieces);
    }
    if (convex.core.empty())
        throw Error("not-convex", fmt::format("{} is concave or in several parts; reach needs a convex body", name));
    const Vec2 centre = bounds_of(convex.core).centre();
    for (Vec2& vertex : convex.core) vertex -= centre;
    std::rotate(convex.core.begin(), std::min_element(convex.core.begin(), convex.core.end()), convex.core.end());
    return {std::move(convex), body.origin + centre};
}

bool coincide(const PlacedBody& placed, const Body& other, double slack) {
    const Ring& core = placed.body.core;
    if (other.kind == Body::Kind::composite || other.vertex_count != core.size() ||
        std::abs(other.radius - placed.body.radius) > slack)
        return false;
    const RingView theirs = other.piece().vertices;
    const Vec2 offset = other.origin - placed.centre;
    for (std::size_t first = 0; first < core.size(); ++first) {
        std::size_t i = 0;
        while (i < core.size() && distance(theirs[(first + i) % core.size()] + offset, core[i]) <= slack) ++i;
        if (i == core.size()) return true;
    }
    return false;
}

ConvexBody thickened(ConvexBody body, double width) {
    Vec2 direction = thinnest_direction(body.core);
    for (int side = 0; side < 2; ++side, direction = left_of(direction)) {
        const double lacking = width - body.width(direction);
        if (lacking <= 0) break;
        Ring corners;
        for (const Vec2 vertex : body.core)
            corners.insert(corners.end(), {vertex - direction * (lacking / 2), vertex + direction * (lacking / 2)});
        body.core = convex_hull(corners);
    }
    return body;
}

Ring outline_of(const PlacedBody& placed) {
    const ConvexBody& body = placed.body;
    Ring outline = body.radius > 0 ? rounded_outline(body.core, body.radius) : body.core;
    for (Vec2& vertex : outline) vertex += placed.centre;
    return outline;
}

}  // namespace collide
