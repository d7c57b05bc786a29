#include "world/reach/reach.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"
#include "narrowphase/2d/cast.hpp"
#include "scene/limits.hpp"
#include "world/reach/leak.hpp"

namespace collide {
namespace {

// Share of the tolerance that a path may use: half of what the inset leaves, and the rest is for its rounding.
constexpr double kPathDepth = (1 + tolerance::kReachInset) / 2;

// The blockers' bounds, as the body's centre meets them.
Bounds2 blocked_bounds(const Blockers& blockers, const ConvexBody& body) {
    return difference(blockers.bounds.empty() ? Bounds2{{}, {}} : blockers.bounds, piece_bounds(body.piece()));
}

bool meets_cell(const MinkowskiDifference& difference, const Trapezoid& cell) {
    const Vec2 corner = difference.sides()[0].from;
    if (closest_in(cell, corner) == corner) return true;
    const std::array<Vec2, 4> corners = cell.corners();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 along = corners[next_index(i, corners.size())] - corners[i];
        if (along == Vec2{}) continue;
        const Interval times = difference.times_inside(corners[i], along);
        if (!times.empty() && times.low <= 1 && times.high >= 0) return true;
    }
    return false;
}

}  // namespace

Reach::Reach(const World<2>& world, std::vector<std::uint32_t> blockers, ConvexBody body, const Rings& fence)
    : world_(world),
      shapes_(std::move(blockers)),
      shape_tree_(shapes_.size(), [&](std::size_t i) { return world.bodies.bounds()[shapes_[i]]; }),
      body_(std::move(body)),
      composite_(body_.piece()),
      blockers_(world.bodies, shapes_, fence),
      noise_(tolerance::rounding(std::max(magnitude(blocked_bounds(blockers_, body_)), tolerance::kSmallestFrame))),
      inset_(std::max(tolerance::kReachInset * (world.settings.tolerance + blockers_.noise),
                      tolerance::kSeamWidth * noise_)),
      thick_(thickened(body_, tolerance::kThinnestBody * inset_)),
      space_(make_space()) {}

FreeSpace Reach::make_space() const {
    const Bounds2 blocked = blocked_bounds(blockers_, body_);
    const double least =
        std::max({largest(body_.size()) / 16, largest(blocked.size()) / 1024, 2 * tolerance::kThinnestBody * inset_});
    // A power of two keeps round coordinates round.
    const double margin = std::ldexp(1.0, std::ilogb(least) + 1);
    return {grow_blockers(blockers_.pieces, thick_.piece(), inset_), grown(blocked, margin), noise_ / 4};
}

Body Reach::placed_at(Vec2 centre) const {
    return fits_in_body(body_.piece()) ? body_of(body_.piece(), centre) : body_of(composite_, centre);
}

// Within that share of the tolerance.
bool Reach::can_move(Vec2 from, Vec2 to, double share) const {
    const Body mover = placed_at(from);
    const Bounds2 box = grown(world_bounds(mover), world_.settings.tolerance);
    Caster caster;
    caster.start(mover, to - from, world_.settings.tolerance * share);
    shape_tree_.find_if(
        [&](const Bounds2& bounds) {
            return !times_inside(difference(bounds, box), to - from, {0, caster.limit()}).empty();
        },
        [&](std::uint32_t i) {
            caster.add(shapes_[i], world_.bodies[shapes_[i]]);
            return false;
        });
    return !caster.finish();
}

Reach::Stand Reach::stand_at(Vec2 centre) const {
    Stand stand{centre};
    const Body placed = placed_at(centre);
    PairTester tester;
    shape_tree_.for_each(world_bounds(placed), [&](std::uint32_t i) {
        Contact<2> contact;
        if (tester.test(world_.bodies[shapes_[i]], placed, {world_.settings.tolerance, 0, false}, contact) &&
            contact.kind == ContactKind::overlap)
            stand.inside = std::min(stand.inside.value_or(UINT32_MAX), shapes_[i]);
    });
    if (stand.inside) return stand;

    // A body that touches a blocker may be just outside the cells, and by more in the cusp between two round ones.
    const double search =
        tolerance::kReachSnap * inset_ + std::sqrt(8 * tolerance::kCurveError) * (blockers_.radius + body_.radius);
    const Vec2 at = highest(space_.frame().min, lowest(centre - blockers_.origin, space_.frame().max));
    std::vector<std::pair<double, std::uint32_t>> near;
    space_.find(grown(Bounds2{at, at}, search), [&](std::uint32_t cell) {
        const double gap = distance(closest_in(space_.cell(cell), at), at);
        if (gap <= search) near.emplace_back(gap, cell);
        return gap == 0;
    });
    std::sort(near.begin(), near.end());
    for (const auto& [gap, cell] : near) {
        const Vec2 entry = closest_in(space_.cell(cell), at);
        if (gap > noise_ && !can_move(centre, entry + blockers_.origin, 1)) continue;
        stand.cell = CellPoint{cell, entry};
        stand.region = space_.links(cell).region;
        break;
    }
    return stand;
}

const std::vector<std::uint32_t>& Reach::cells_touching(std::uint32_t shape) const {
    const std::lock_guard lock(mutex_);
    if (const auto known = touching_.find(shape); known != touching_.end()) return known->second;
    const Body& target = world_.bodies[shape];
    // A body that had to be thickened stands off the walls.
    const double slack = std::max(world_.settings.tolerance + target.noise, inset_) +
                         (thick_ == body_ ? 0 : tolerance::kThinnestBody * inset_);
    const CompositeView view(target);
    const Vec2 offset = blockers_.origin - target.origin;
    std::map<std::uint32_t, std::uint32_t> by_region;
    MinkowskiDifference places;
    for (std::size_t i = 0; i < view->pieces().size(); ++i) {
        const Piece piece{view->pieces()[i].vertices, view->pieces()[i].radius + slack};
        const Bounds2 box = moved(difference(piece_bounds(piece), piece_bounds(body_.piece())), -offset);
        if (!contains(space_.frame(), box)) by_region.emplace(FreeSpace::kOutside, 0);
        places.assign(piece, body_.piece(), offset);
        space_.find(box, [&](std::uint32_t cell) {
            const std::uint32_t region = space_.links(cell).region;
            if (!by_region.contains(region) && meets_cell(places, space_.cell(cell))) by_region.emplace(region, cell);
            return false;
        });
    }
    std::vector<std::uint32_t>& cells = touching_[shape];
    for (const auto& [region, cell] : by_region) cells.push_back(cell);
    return cells;
}

bool Reach::reaches(const Stand& from, std::uint32_t shape) const {
    if (from.inside) return false;
    if (!from.cell) {
        Contact<2> contact;
        return PairTester().test(world_.bodies[shape], placed_at(from.centre), {world_.settings.tolerance}, contact);
    }
    const std::vector<std::uint32_t>& cells = cells_touching(shape);
    return std::any_of(cells.begin(), cells.end(),
                       [&](std::uint32_t cell) { return space_.links(cell).region == from.region; });
}

// Takes the inset out again where that gives a round number.
Vec2 Reach::tidied(Vec2 point) const {
    double per_unit = 1;
    while (per_unit * inset_ * tolerance::kReachSnap * 10 <= 1) per_unit *= 10;
    for (int axis = 0; axis < 2; ++axis) {
        const double round = std::round(point[axis] * per_unit) / per_unit;
        if (std::abs(round - point[axis]) <= tolerance::kThinnestBody * inset_) point[axis] = round + 0.0;
    }
    return point;
}

const Rings& Reach::rings(const Stand& from) const {
    const std::lock_guard lock(mutex_);
    if (const auto known = rings_.find(from.region); known != rings_.end()) return known->second;
    Rings rings = from.cell ? space_.boundary(from.region, noise_) : Rings{};
    for (Ring& ring : rings) {
        for (Vec2& corner : ring) corner = tidied(corner + blockers_.origin);
        drop_redundant_points(ring);
        std::rotate(ring.begin(), std::min_element(ring.begin(), ring.end()), ring.end());
    }
    std::stable_sort(rings.begin(), rings.end(), [](const Ring& a, const Ring& b) { return a[0] < b[0]; });
    // A hole may start at the same corner as the outline.
    const auto outline = std::max_element(rings.begin(), rings.end(),
                                          [](const Ring& a, const Ring& b) { return signed_area(a) < signed_area(b); });
    if (outline != rings.end()) std::rotate(rings.begin(), outline, outline + 1);
    return rings_[from.region] = std::move(rings);
}

// A sweep measures depth across its own line, and that way the inset of a corner is more than the tolerance. So a move
// that grazes one gets a stop beside it.
void Reach::extend(Ring& path, Vec2 to) const {
    for (std::size_t stops = 0; stops < blockers_.pieces.size(); ++stops) {
        const Vec2 from = path.back();
        if (can_move(from, to, kPathDepth)) break;
        Interval times{0, 1};
        while ((times.high - times.low) * distance(from, to) > inset_ / 64) {
            const double middle = (times.low + times.high) / 2;
            if (middle == times.low || middle == times.high) break;
            (can_move(from, lerp(from, to, middle), kPathDepth) ? times.low : times.high) = middle;
        }
        if (times.low == 0) break;
        path.push_back(lerp(from, to, times.low));
    }
    path.push_back(to);
}

// Each corner is dropped, or else tidied, if the moves beside it stay clear.
Ring Reach::finished(const Ring& route, Vec2 from, std::optional<Vec2> to) const {
    const auto is_clear = [&](Vec2 a, Vec2 b) { return can_move(a, b, kPathDepth); };
    Ring path{from};
    for (std::size_t i = 0; i < route.size(); ++i) {
        const Vec2 corner = route[i] + blockers_.origin;
        const std::optional<Vec2> next = i + 1 < route.size() ? route[i + 1] + blockers_.origin : to;
        if (corner == path.back() || (next && is_clear(path.back(), *next))) continue;
        const Vec2 tidy = tidied(corner);
        if (tidy != corner && is_clear(path.back(), tidy) && (!next || is_clear(tidy, *next))) {
            path.push_back(tidy);
        } else {
            extend(path, corner);
        }
    }
    if (to && *to != path.back()) extend(path, *to);
    return path;
}

std::optional<Ring> Reach::path(const Stand& from, Vec2 to) const {
    if (from.inside) return std::nullopt;
    if (distance(from.centre, to) <= noise_) return Ring{from.centre};
    const Stand end = stand_at(to);
    if (!from.cell || !end.cell || from.region != end.region) return std::nullopt;
    return finished(find_route(space_, *from.cell, end.cell), from.centre, to);
}

std::optional<Leak> Reach::leak(const Stand& from) const {
    if (!from.cell || from.region != FreeSpace::kOutside) return std::nullopt;
    if (blockers_.pieces.empty() || !contains(blocked_bounds(blockers_, body_), from.centre - blockers_.origin))
        return Leak{{from.centre, {1, 0}}, {from.centre}};
    const Ring route = find_route(space_, *from.cell, std::nullopt);
    Leak leak{find_leak(blockers_, route, body_.size(), inset_), finished(route, from.centre, std::nullopt)};
    leak.opening.centre = tidied(leak.opening.centre + blockers_.origin);
    return leak;
}

std::optional<Opening> Reach::narrower_gap(const Leak& leak) const {
    Ring way = leak.path;
    for (Vec2& point : way) point -= blockers_.origin;
    std::optional<Opening> gap = narrowest_gap(blockers_, way, body_.size(), inset_);
    if (!gap || gap->width >= leak.opening.width - 2 * inset_) return std::nullopt;
    gap->centre = tidied(gap->centre + blockers_.origin);
    return gap;
}

const Bottlenecks& Reach::bottlenecks() const {
    return bottlenecks_.get([this] { return Bottlenecks(blockers_, thick_, 2 * inset_); });
}

std::optional<Bottleneck> Reach::bottleneck_to_cell(const Stand& from, std::uint32_t cell) const {
    const std::lock_guard lock(mutex_);
    const std::pair regions{from.region, space_.links(cell).region};
    if (const auto known = between_.find(regions); known != between_.end()) return known->second;
    const std::array<Vec2, 4> corners = space_.cell(cell).corners();
    return between_[regions] = bottlenecks().between(from.centre - blockers_.origin, lerp(corners[0], corners[2], 0.5));
}

std::optional<Bottleneck> Reach::bottleneck(const Stand& from, std::uint32_t shape) const {
    if (!from.cell || world_.bodies.bounds()[shape].empty()) return std::nullopt;
    const std::vector<std::uint32_t>& cells = cells_touching(shape);
    std::optional<Bottleneck> best;
    for (std::size_t i = 0; i < std::min(cells.size(), limits::kRegionsExplained); ++i) {
        std::optional<Bottleneck> found = bottleneck_to_cell(from, cells[i]);
        if (found && (!best || found->scale > best->scale)) best = std::move(found);
    }
    // Where the body has no room to stand, a smaller one is aimed at the shape's middle.
    const Vec2 middle = world_.bodies.bounds()[shape].centre() - blockers_.origin;
    if (cells.empty()) best = bottlenecks().between(from.centre - blockers_.origin, middle);
    if (cells.empty() && !best) {
        const std::optional<Opening> niche = gap_around(blockers_, middle, inset_);
        if (niche && niche->width < body_.width(niche->across))
            best = Bottleneck{*niche, niche->width / body_.width(niche->across)};
    }
    if (best) best->opening.centre = tidied(best->opening.centre + blockers_.origin);
    return best;
}

Vec2 Reach::approach(const Stand& from, Vec2 point) const {
    if (!from.cell) return from.centre;
    const Vec2 at = point - blockers_.origin;
    Vec2 best = from.cell->at;
    for (const std::uint32_t cell : space_.cells_of(from.region)) {
        if (distance_squared(space_.cell(cell).bounds(), Bounds2{at, at}) >= length_squared(best - at)) continue;
        const Vec2 near = closest_in(space_.cell(cell), at);
        if (length_squared(near - at) < length_squared(best - at)) best = near;
    }
    return best + blockers_.origin;
}

}  // namespace collide
