#include "narrowphase/2d/depth/slide_path.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "geometry/tolerance.hpp"
#include "narrowphase/contact.hpp"

namespace collide {
namespace {

void add_arc(Vec2 centre, double radius, Vec2 from, Vec2 to, std::vector<SlidePath>& out) {
    if (dot(from, to) >= 0) {
        if (cross(from, to) > 0) out.push_back({from, to, centre, radius});
        return;
    }
    const Vec2 middle = normalized(left_of(from) + right_of(to));
    out.push_back({from, middle, centre, radius});
    out.push_back({middle, to, centre, radius});
}

// The normals of a's corner that are opposite to one of b's.
void add_rolling(const BoundaryEdge& a, const BoundaryEdge& b, Vec2 centre, std::vector<SlidePath>& out) {
    const double radius = a.radius + b.radius;
    if (a.corner == BoundaryEdge::Corner::whole && b.corner == BoundaryEdge::Corner::whole) {
        if (radius == 0) return out.push_back({centre, centre, {1, 0}});
        add_arc(centre, radius, {1, 0}, {-1, 0}, out);
        return add_arc(centre, radius, {-1, 0}, {1, 0}, out);
    }
    if (radius == 0) return;
    if (a.corner == BoundaryEdge::Corner::whole) return add_arc(centre, radius, -b.normal_before, -b.normal, out);
    const auto in_a = [&](Vec2 normal) { return corner_faces(a, normal, tolerance::kParallel); };
    const auto in_b = [&](Vec2 normal) { return corner_faces(b, -normal, tolerance::kParallel); };
    // Two half turns may share both their ends and nothing between; the edges' slide paths cover those.
    const auto inside_both = [&](Vec2 from, Vec2 to) {
        const Vec2 middle = normalized(left_of(from) + right_of(to) + from + to);
        return in_a(from) && in_b(from) && in_a(to) && in_b(to) && in_a(middle) && in_b(middle) &&
               cross(from, to) >= -tolerance::kParallel && distance(from, to) > 0;
    };
    if (b.corner == BoundaryEdge::Corner::whole) return add_arc(centre, radius, a.normal_before, a.normal, out);
    for (const Vec2 from : {a.normal_before, -b.normal_before}) {
        for (const Vec2 to : {a.normal, -b.normal}) {
            if (inside_both(from, to)) return add_arc(centre, radius, from, to, out);
        }
    }
}

bool has_round_corner(const BoundaryLeaf& leaf) {
    bool found = false;
    for (std::size_t i = 0; i < leaf.items.size(); ++i)
        found |= (leaf[i].radius > 0) | (leaf[i].corner == BoundaryEdge::Corner::whole);
    return found;
}

// Calls `visit(edge, corner)` for each corner that can rest on an edge. Most cannot, so a mask is made first.
template <class Visit>
void for_each_rest(const BoundaryLeaf& edges, const BoundaryLeaf& corners, const Visit& visit) {
    std::array<Vec2, BoundsTree<2>::kFlatUpTo> normals;
    std::uint32_t real_edges = 0;
    std::uint32_t real_corners = 0;
    for (std::size_t i = 0; i < edges.items.size(); ++i) {
        normals[i] = edges[i].normal;
        real_edges |= std::uint32_t{magnitude(edges[i].to - edges[i].from) > 0} << i;
    }
    for (std::size_t i = 0; i < corners.items.size(); ++i)
        real_corners |= std::uint32_t{corners[i].corner != BoundaryEdge::Corner::none} << i;
    for (; real_corners != 0; real_corners &= real_corners - 1) {
        const BoundaryEdge& corner = corners[std::countr_zero(real_corners)];
        std::uint32_t facing = 0;
        for (std::size_t i = edges.items.size(); i-- > 0;) {
            const double within = std::min(cross(normals[i], corner.normal_before), cross(corner.normal, normals[i]));
            facing = 2 * facing + std::uint32_t{within >= -tolerance::kParallel};
        }
        for (facing = corner.corner == BoundaryEdge::Corner::whole ? real_edges : facing & real_edges; facing != 0;
             facing &= facing - 1) {
            const BoundaryEdge& edge = edges[std::countr_zero(facing)];
            if (corner_faces(corner, -edge.normal, tolerance::kParallel)) visit(edge, corner);
        }
    }
}

}  // namespace

Vec2 SlidePath::nearest_on_arc(double noise) const {
    // About the centre itself every direction ties.
    const double off_centre = length(anchor);
    const Vec2 wanted = off_centre > noise ? -anchor / off_centre : Vec2{1, 0};
    if (cross(from, wanted) >= 0 && cross(wanted, to) >= 0 && dot(wanted, from + to) > 0) return wanted;
    const double lead = dot(from, wanted) - dot(to, wanted);
    if (std::abs(lead) <= tolerance::kRounding) return preferred(to, from, tolerance::kParallel) ? to : from;
    return lead > 0 ? from : to;
}

void add_slide_paths(const BoundaryLeaf& a, const BoundaryLeaf& b, Vec2 offset, std::vector<SlidePath>& out) {
    for_each_rest(a, b, [&](const BoundaryEdge& edge, const BoundaryEdge& corner) {
        const Vec2 shift = edge.normal * (edge.radius + corner.radius) - (corner.from + offset);
        out.push_back({edge.from + shift, edge.to + shift, edge.normal});
    });
    for_each_rest(b, a, [&](const BoundaryEdge& edge, const BoundaryEdge& corner) {
        const Vec2 shift = corner.from - edge.normal * (edge.radius + corner.radius) - offset;
        out.push_back({shift - edge.from, shift - edge.to, -edge.normal});
    });
    if (!has_round_corner(a) && !has_round_corner(b)) return;
    for (std::size_t i = 0; i < a.items.size(); ++i) {
        for (std::size_t j = 0; j < b.items.size() && a[i].corner != BoundaryEdge::Corner::none; ++j) {
            if (b[j].corner != BoundaryEdge::Corner::none)
                add_rolling(a[i], b[j], a[i].from - (b[j].from + offset), out);
        }
    }
}

void add_unblocked(const SlidePath& path, Vec2 parameter, const MinkowskiDifference& difference, double slack,
                   double noise, std::vector<SlidePath>& out) {
    for (const bool forward : {false, true}) {
        const Vec2 end = forward ? path.to : path.from;
        if (end == parameter) continue;
        Vec2 exit;
        bool comes_out = false;
        if (path.radius > 0) {
            comes_out =
                difference.arc_exit({path.anchor, path.radius, path.from, path.to}, parameter, forward, noise, exit);
        } else {
            const double time = difference.exit_time(parameter, end - parameter);
            comes_out = time > 0 && time < 1;
            if (comes_out) exit = lerp(parameter, end, time);
        }
        if (!comes_out && difference.holds(path.point(end), slack)) continue;
        SlidePath rest = path;
        (forward ? rest.from : rest.to) = comes_out ? exit : end;
        out.push_back(rest);
    }
}

}  // namespace collide
