#include "narrowphase/track.hpp"

#include <algorithm>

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

}  // namespace

Vec2 Track::nearest_place(double noise) const {
    if (radius == 0) return closest_on_segment(from, to, Vec2{});
    // About the centre itself every direction ties.
    const double off_centre = length(anchor);
    const Vec2 wanted = off_centre > noise ? -anchor / off_centre : Vec2{1, 0};
    if (cross(from, wanted) >= 0 && cross(wanted, to) >= 0 && dot(wanted, from + to) > 0) return wanted;
    const double lead = dot(from, wanted) - dot(to, wanted);
    if (std::abs(lead) <= tolerance::kRounding) return preferred(to, from, tolerance::kParallel) ? to : from;
    return lead > 0 ? from : to;
}

void add_tracks(const Rim& a, const Rim& b, Vec2 offset, std::vector<Track>& out) {
    const double radius = a.radius + b.radius;
    if (corner_faces(b, -a.normal, tolerance::kParallel) && a.from != a.to) {
        const Vec2 shift = a.normal * radius - (b.from + offset);
        out.push_back({a.from + shift, a.to + shift, a.normal});
    }
    if (corner_faces(a, -b.normal, tolerance::kParallel) && b.from != b.to) {
        const Vec2 shift = a.from - b.normal * radius - offset;
        out.push_back({shift - b.from, shift - b.to, -b.normal});
    }
    const bool may_roll = radius > 0 || a.corner == Rim::Corner::whole;
    if (may_roll && a.corner != Rim::Corner::none && b.corner != Rim::Corner::none) {
        add_rolling(a, b, a.from - (b.from + offset), out);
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
            const double time = blocker.times_inside(place, end - place).high;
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
