#include "decompose/3d/convex/decompose.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "decompose/3d/convex/merging.hpp"
#include "decompose/3d/convex/openings.hpp"
#include "decompose/3d/convex/proof.hpp"
#include "decompose/3d/convex/vertex_limit.hpp"
#include "decompose/3d/hull.hpp"
#include "geometry/tolerance.hpp"
#include "scene/closing.hpp"
#include "scene/limits.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide::convex {
namespace {

// Below this, hulls are found with this many vertices and then split.
constexpr std::size_t kBoxVertices = 8;

// Before merging, a search may have this many times the hulls that it must end with.
constexpr std::size_t kPartsPerHull = 3;

constexpr std::size_t kManyShells = 256;

constexpr int kBisections = 5;

// The share of the work that the first cutting is taken for.
constexpr double kCuttingShare = 0.6;

// Axes along which points spread least, more and most.
std::array<Vec3, 3> thinnest_axes(const Cell& hull) {
    const Vec3 along = normalized(long_axis(hull.corners));
    Vec3 normal;
    for (const Vec3 corner : hull.corners) {
        const Vec3 own = cross(along, corner - hull.corners[0]);
        if (length(own) > length(normal)) normal = own;
    }
    normal -= along * dot(normal, along);
    normal = length(normal) > tolerance::rounding(magnitude(bounds_of(hull.corners))) ? normalized(normal)
                                                                                      : perpendicular_to(along);
    return {normal, cross(along, normal), along};
}

double signed_volume(const CleanMesh& mesh) {
    double sum = 0;
    for (const MeshPatch& patch : mesh.patches) sum += patch.volume;
    return sum;
}

// A face that has collapsed onto an edge of another, as at the pole of a sphere, adds nothing.
void drop_collapsed_faces(CleanMesh& mesh) {
    using Edge = std::pair<std::uint32_t, std::uint32_t>;
    const auto is_line = [](const MeshPatch& patch) { return patch.triangles[0][1] == patch.triangles[0][2]; };
    const auto edge_of = [](const MeshPatch& line) {
        return Edge(std::minmax(line.triangles[0][0], line.triangles[0][1]));
    };
    std::set<Edge> loose;
    for (const MeshPatch& patch : mesh.patches) {
        if (is_line(patch)) loose.insert(edge_of(patch));
    }
    for (const MeshPatch& patch : mesh.patches) {
        if (is_line(patch)) continue;
        for (const auto& [a, b, c] : patch.triangles) {
            for (const auto& [from, to] : {Edge(a, b), Edge(b, c), Edge(c, a), Edge(a, a), Edge(b, b), Edge(c, c)})
                loose.erase(Edge(std::minmax(from, to)));
        }
    }
    std::erase_if(mesh.patches,
                  [&](const MeshPatch& patch) { return is_line(patch) && !loose.contains(edge_of(patch)); });
}

class Decomposer {
public:
    Decomposer(const Solid& solid, const HullRequest& request)
        : solid_(solid),
          request_(request),
          max_vertices_(request.max_vertices == 0 ? limits::kHullVertices : request.max_vertices) {}

    MeshHulls run() {
        const double limit = request_.tolerance * tolerance::kProvableShare;
        const std::size_t most = std::min<std::size_t>(request_.max_hulls.value_or(UINT32_MAX), limits::kHullsPerMesh);
        const Points marks = opening_marks(solid_, limit);
        std::optional<Covers> covers = search({limit, search_vertices(), marks}, most, limits::kFewerHullsSteps);
        if (!covers && request_.max_hulls && !marks.empty())
            covers = search({limit, search_vertices()}, most, limits::kFewerHullsSteps);
        if (covers) {
            if (std::optional<Covers> exact = exact_covers(*covers, most)) covers = std::move(exact);
            if (MeshHulls hulls = finished(*covers); hulls.hulls.size() <= most) return hulls;
        }
        if (request_.max_hulls) return within_count(limit, most);
        throw Error("limit-exceeded",
                    fmt::format("it needs more than {} hulls to stay this close; allow a greater distance",
                                with_separators(limits::kHullsPerMesh)));
    }

private:
    std::size_t search_vertices() const { return std::max(max_vertices_, kBoxVertices); }

    void show_progress(double share) {
        if (share > shown_ && request_.progress) request_.progress(share);
        shown_ = std::max(shown_, share);
    }

    std::optional<Covers> cover_regions(Judge& judge, std::vector<Region> regions, std::size_t most,
                                        std::size_t steps) {
        Covers covers;
        // Merging may join any number of shells.
        const std::size_t most_parts = std::min(kPartsPerHull * most, limits::kHullsPerMesh) + regions.size();
        const std::size_t end = judge.steps() + steps;
        double done = 0;
        const auto on_part = [&](const Region& part) {
            done += static_cast<double>(part.triangles.size());
            show_progress(kCuttingShare * std::min(1.0, done / static_cast<double>(solid_.triangles().size())));
        };
        for (Region& region : regions) {
            const CutEffort effort{most_parts - covers.size(), end - std::min(end, judge.steps())};
            std::optional<Covers> parts = cut_into_covers(judge, std::move(region), effort, on_part);
            if (!parts) return std::nullopt;
            std::ranges::move(*parts, std::back_inserter(covers));
        }
        merge_covers(judge, covers);
        show_progress(shown_ + (1 - shown_) / 4);
        share_out_covers(judge, covers, steps);
        return covers.size() <= most ? std::optional(std::move(covers)) : std::nullopt;
    }

    std::optional<Covers> search(const HullTerms& terms, std::size_t most, std::size_t steps) {
        Judge judge(solid_, terms);
        Region whole = whole_region(solid_);
        if (std::optional<ProvedHull> hull = judge.proved_hull(whole.points)) return Covers{{std::move(*hull), {}}};
        std::vector<Region> shells = shell_regions(solid_);
        if (shells.size() == 1) return cover_regions(judge, std::move(shells), most, steps);
        // Thousands of leaves or pebbles are quicker to cut apart than to merge.
        const bool is_crowd = shells.size() > kManyShells;
        std::array<std::vector<Region>, 2> starts{std::move(shells), std::vector{std::move(whole)}};
        if (is_crowd) std::swap(starts[0], starts[1]);
        std::optional<Covers> best = cover_regions(judge, std::move(starts[0]), most, steps);
        const std::size_t to_beat = best ? best->size() : most;
        if (is_crowd ? starts[1].size() > kPartsPerHull * to_beat : to_beat >= limits::kHullsPerMesh) return best;
        std::optional<Covers> other = cover_regions(judge, std::move(starts[1]), to_beat, steps);
        return other && (!best || is_better(*other, *best)) ? other : best;
    }

    std::optional<Covers> exact_covers(const Covers& close, std::size_t most) {
        const double limit = tolerance::kFittingHull * solid_.size();
        const std::size_t allowed = std::min(most, close.size() + close.size() / limits::kHullsPerExtraExactHull);
        if (close.size() == 1 || limit >= request_.tolerance * tolerance::kProvableShare ||
            allowed > limits::kExactHulls || solid_.triangles().size() > limits::kExactHullTriangles * allowed)
            return std::nullopt;
        return search({limit, search_vertices()}, allowed, limits::kFewerHullsSteps / 4);
    }

    MeshHulls within_count(double too_small, std::size_t most) {
        MeshHulls best = single_hull();
        double enough = best.deviation * (1 + 2 * tolerance::kHullBoundSlack);
        for (int round = 0; most > 1 && enough > too_small && (round < kBisections || enough > 1.2 * too_small);
             ++round) {
            const double limit = std::sqrt(too_small * enough);
            const std::optional<Covers> covers = search({limit, search_vertices()}, most, limits::kFewerHullsSteps / 4);
            MeshHulls hulls = covers ? finished(*covers) : MeshHulls{};
            const bool fits = covers && hulls.hulls.size() <= most;
            (fits ? enough : too_small) = limit;
            if (fits && hulls.deviation < best.deviation) best = std::move(hulls);
        }
        return best;
    }

    MeshHulls single_hull() const {
        PolytopeStore store;
        Cell cell = cell_of(hull_of(whole_region(solid_).points, store));
        if (cell.corners.size() > max_vertices_)
            cell = cell_of(hull_of(enclosing_corners(cell, max_vertices_, solid_.noise()), store));
        Bounds3 both = bounds_of(cell.corners);
        both.add(solid_.bounds());
        MeshHulls result;
        add_finished(cell, tightened_bound(solid_, cell, length(both.size())), false, result);
        return result;
    }

    // Across each way in which it is flat: behind a face, so that a floor keeps its height, and to both sides of a
    // line. Returns how far that moves it, which is less than `room`, or nothing if it has no vertex to spare.
    std::optional<double> thicken(Points& points, const Cell& hull, double room) const {
        const double thickness =
            std::min(tolerance::kSheetHull * std::min(request_.tolerance, solid_.size()), room / 2);
        const double flat = std::min(tolerance::kFlatHull * request_.tolerance, tolerance::kFlatPart * solid_.size());
        double squared = 0;
        for (const Vec3 axis : thinnest_axes(hull)) {
            const Interval range = heights_of(points, {axis, 0});
            if (range.high - range.low >= flat) continue;
            const Vec3 centre = mean_point(points);
            const double facing = dot(axis, solid_.triangles()[solid_.nearest(centre).triangle].outward());
            const Vec3 back = axis * (facing < 0 ? thickness : -thickness);
            const Vec3 lead = std::abs(facing) > tolerance::kAlikeNormals ? Vec3{} : back * -0.5;
            if (2 * points.size() <= max_vertices_) {
                for (const Vec3 point : std::exchange(points, {}))
                    points.insert(points.end(), {point + lead, point + lead + back});
            } else if (points.size() < max_vertices_) {
                points.push_back(centre + back);
            } else {
                return std::nullopt;
            }
            squared += thickness * thickness;
        }
        return std::sqrt(squared);
    }

    void add_finished(const Cell& hull, double bound, bool may_split, MeshHulls& result) const {
        const double room = bound < request_.tolerance ? request_.tolerance - bound : request_.tolerance;
        Points points = hull.corners;
        const std::optional<double> moved = thicken(points, hull, room);
        PolytopeStore store;
        if (may_split && (points.size() > max_vertices_ || !moved)) {
            // A flat part needs a vertex to spare for its thickness.
            const bool is_flat = hull.planes.empty();
            const std::size_t most = std::min(max_vertices_ - (is_flat ? 1 : 0), hull.corners.size() - 1);
            if (most >= (is_flat ? 3 : 4)) {
                for (const Points& part : is_flat ? fan_of(hull.faces[0], most) : pyramids_of(hull, most))
                    add_finished(cell_of(hull_of(part, store)), bound, true, result);
                return;
            }
        }
        if (!moved) points = hull.corners;
        const Polytope piece = hull_of(points, store);
        sort_and_drop_repeats(result.hulls.emplace_back(piece.vertices.begin(), piece.vertices.end()));
        result.volume += core_volume(piece);
        result.deviation = std::max(result.deviation, bound + moved.value_or(0));
    }

    MeshHulls finished(const Covers& covers) const {
        std::vector<double> bounds(covers.size());
        parallel_for(covers.size(), [&](std::size_t i) {
            bounds[i] = tightened_bound(solid_, covers[i].hull.cell, covers[i].hull.bound);
        });
        MeshHulls result;
        for (std::size_t i = 0; i < covers.size(); ++i) add_finished(covers[i].hull.cell, bounds[i], true, result);
        std::ranges::sort(result.hulls, [](const Points& a, const Points& b) {
            return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
        });
        return result;
    }

    const Solid& solid_;
    const HullRequest& request_;
    std::size_t max_vertices_;
    double shown_ = 0;
};

}  // namespace
}  // namespace collide::convex

namespace collide {

MeshHulls convex_hulls(const MeshData& mesh, const HullRequest& request) {
    if (mesh.face_count() == 0) return {};
    const std::optional<MeshData> closed = request.keep_open ? std::nullopt : closed_mesh(mesh);
    CleanMesh clean = clean_mesh(closed ? *closed : mesh);
    convex::drop_collapsed_faces(clean);
    const convex::Solid solid(clean);
    if (solid.size() <= solid.noise()) return {{{solid.bounds().min}}};
    if (request.tolerance < std::max(tolerance::kFinestHulls * solid.size(), 64 * solid.noise())) {
        throw Error("limit-exceeded",
                    "hulls cannot be kept this close to it: expected a distance of at least a millionth of "
                    "its size, and above the rounding of its coordinates");
    }
    MeshHulls result = convex::Decomposer(solid, request).run();
    result.volume_before = std::abs(convex::signed_volume(clean));
    result.is_capped = closed.has_value();
    result.sheets = static_cast<std::size_t>(std::ranges::count(clean.patches, false, &MeshPatch::closed));
    return result;
}

}  // namespace collide
