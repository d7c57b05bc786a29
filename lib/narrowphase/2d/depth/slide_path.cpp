#include "narrowphase/2d/depth/slide_path.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "geometry/tolerance.hpp"
#include "narrowphase/contact.hpp"

namespace collide {
namespace {

void add_arc(Vec2 centre, double radius, Vec2 from, Vec2 to, std::vector<Track>& out) {
    if (dot(from, to) >= 0) {
        if (cross(from, to) > 0) out.push_back({from, to, centre, radius});
        return;
    }
    const Vec2 middle = normalized(left_of(from) + right_of(to));
    out.push_back({from, middle, centre, radius});
    out.push_back({middle, to, centre, radius});
}

// The normals of a's corner that are opposite to one of b's.
void add_rolling(const Rim& a, const Rim& b, Vec2 centre, std::vector<Track>& out) {
    const double radius = a.radius + b.radius;
    if (a.corner == Rim::Corner::whole && b.corner == Rim::Corner::whole) {
        if (radius == 0) return out.push_back({centre, centre, {1, 0}});
        add_arc(centre, radius, {1, 0}, {-1, 0}, out);
        return add_arc(centre, radius, {-1, 0}, {1, 0}, out);
    }
    if (radius == 0) return;
    if (a.corner == Rim::Corner::whole) return add_arc(centre, radius, -b.normal_before, -b.normal, out);
    const auto in_a = [&](Vec2 normal) { return corner_faces(a, normal, tolerance::kParallel); };
    const auto in_b = [&](Vec2 normal) { return corner_faces(b, -normal, tolerance::kParallel); };
    // Two half turns may share both their ends and nothing between; the edges' tracks cover those.
    const auto inside_both = [&](Vec2 from, Vec2 to) {
        const Vec2 middle = normalized(left_of(from) + right_of(to) + from + to);
        return in_a(from) && in_b(from) && in_a(to) && in_b(to) && in_a(middle) && in_b(middle) &&
               cross(from, to) >= -tolerance::kParallel && distance(from, to) > 0;
    };
    if (b.corner == Rim::Corner::whole) return add_arc(centre, radius, a.normal_before, a.normal, out);
    for (const Vec2 from : {a.normal_before, -b.normal_before}) {
        for (const Vec2 to : {a.normal, -b.normal}) {
            if (inside_both(from, to)) return add_arc(centre, radius, from, to, out);
        }
    }
}

bool has_round_corner(const RimLeaf& leaf) {
    bool found = false;
    for (std::size_t i = 0; i < leaf.items.size(); ++i)
        found |= (leaf[i].radius > 0) | (leaf[i].corner == Rim::Corner::whole);
    return found;
}

// Calls `visit(edge, corner)` for each corner that can rest on an edge. Most cannot, so a mask is made first.
template <class Visit>
void for_each_rest(const RimLeaf& edges, const RimLeaf& corners, const Visit& visit) {
    std::array<Vec2, BoundsTree<2>::kFlatUpTo> normals;
    std::uint32_t real_edges = 0;
    std::uint32_t real_corners = 0;
    for (std::size_t i = 0; i < edges.items.size(); ++i) {
        normals[i] = edges[i].normal;
        real_edges |= std::uint32_t{magnitude(edges[i].to - edges[i].from) > 0} << i;
    }
    for (std::size_t i = 0; i < corners.items.size(); ++i)
        real_corners |= std::uint32_t{corners[i].corner != Rim::Corner::none} << i;
    for (; real_corners != 0; real_corners &= real_corners - 1) {
        const Rim& corner = corners[std::countr_zero(real_corners)];
        std::uint32_t facing = 0;
        for (std::size_t i = edges.items.size(); i-- > 0;) {
            const double within = std::min(cross(normals[i], corner.normal_before), cross(corner.normal, normals[i]));
            facing = 2 * facing + std::uint32_t{within >= -tolerance::kParallel};
        }
        for (facing = corner.corner == Rim::Corner::whole ? real_edges : facing & real_edges; facing != 0;
             facing &= facing - 1) {
            const Rim& edge = edges[std::countr_zero(facing)];
            if (corner_faces(corner, -edge.normal, tolerance::kParallel)) visit(edge, corner);
        }
    }
}

}  // namespace

Vec2 Track::nearest_on_arc(double noise) const {
    // About the centre itself every direction ties.
    const double off_centre = length(anchor);
    const Vec2 wanted = off_centre > noise ? -anchor / off_centre : Vec2{1, 0};
    if (cross(from, wanted) >= 0 && cross(wanted, to) >= 0 && dot(wanted, from + to) > 0) return wanted;
    const double lead = dot(from, wanted) - dot(to, wanted);
    if (std::abs(lead) <= tolerance::kRounding) return preferred(to, from, tolerance::kParallel) ? to : from;
    return lead > 0 ? from : to;
}

void add_tracks(const RimLeaf& a, const RimLeaf& b, Vec2 offset, std::vector<Track>& out) {
    for_each_rest(a, b, [&](const Rim& edge, const Rim& corner) {
        const Vec2 shift = edge.normal * (edge.radius + corner.radius) - (corner.from + offset);
        out.push_back({edge.from + shift, edge.to + shift, edge.normal});
    });
    for_each_rest(b, a, [&](const Rim& edge, const Rim& corner) {
        const Vec2 shift = corner.from - edge.normal * (edge.radius + corner.radius) - offset;
        out.push_back({shift - edge.from, shift - edge.to, -edge.normal});
    });
    if (!has_round_corner(a) && !has_round_corner(b)) return;
    for (std::size_t i = 0; i < a.items.size(); ++i) {
        for (std::size_t j = 0; j < b.items.size() && a[i].corner != Rim::Corner::none; ++j) {
            if (b[j].corner != Rim::Corner::none) add_rolling(a[i], b[j], a[i].from - (b[j].from + offset), out);
        }
    }
}

void add_unblocked(const Track& track, Vec2 place, const Obstacle& blocker, double slack, double noise,
                   std::vector<Track>& out) {
    for (const bool forward : {false, true}) {
        const Vec2 end = forward ? track.to : track.from;
        if (end == place) continue;
        Vec2 exit;
        bool comes_out = false;
        if (track.radius > 0) {
            comes_out =
                blocker.arc_exit({track.anchor, track.radius, track.from, track.to}, place, forward, noise, exit);
        } else {
            const double time = blocker.exit_time(place, end - place);
            comes_out = time > 0 && time < 1;
            if (comes_out) exit = lerp(place, end, time);
        }
        if (!comes_out && blocker.holds(track.point(end), slack)) continue;
        Track rest = track;
        (forward ? rest.from : rest.to) = comes_out ? exit : end;
        out.push_back(rest);
    }
}

}  // namespace collide
