#include "bake/box2d_rules.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include "bake/deviation.hpp"
#include "bake/fit.hpp"
#include "decompose/2d/rectangles.hpp"
#include "geometry/tolerance.hpp"
#include "polygon/even_odd.hpp"
#include "polygon/simplify.hpp"
#include "polygon/unite.hpp"

namespace collide {
namespace {

constexpr std::size_t kFewestLoopPoints = 4;

double corner_height(RingView ring, std::size_t i) {
    const Vec2 before = ring[previous_index(i, ring.size())];
    const Vec2 after = ring[next_index(i, ring.size())];
    return cross(ring[i] - before, after - before) / distance(before, after);
}

std::size_t flattest_corner(RingView ring) {
    std::size_t flattest = 0;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        if (corner_height(ring, i) < corner_height(ring, flattest)) flattest = i;
    }
    return flattest;
}

bool has_close_points(RingView ring, double weld) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (distance(ring[i], ring[j]) < weld) return true;
        }
    }
    return false;
}

std::size_t count_unsound(const Box2dLimits& limits, const Pieces& pieces) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) count += box2d_keeps_polygon(limits, pieces[i].vertices) ? 0 : 1;
    return count;
}

// Cuts through flat corners until every part is sound. On failure `parts` is as it was.
bool split_soundly(const Box2dLimits& limits, Ring ring, Rings& parts) {
    if (box2d_keeps_polygon(limits, ring)) {
        parts.push_back(std::move(ring));
        return true;
    }
    if (has_close_points(ring, limits.weld)) return false;
    std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(flattest_corner(ring)), ring.end());
    const std::size_t before = parts.size();
    for (auto far = ring.begin() + 2; far + 1 != ring.end(); ++far) {
        Ring rest(far, ring.end());
        rest.push_back(ring[0]);
        if (split_soundly(limits, Ring(ring.begin(), far + 1), parts) && split_soundly(limits, rest, parts))
            return true;
        parts.resize(before);
    }
    return false;
}

// Sound polygons that hold `sliver` and are just thick enough: a triangle with one corner drawn out, which often stays
// within the face, and the two boxes that lie flush with one of its sides.
Rings covers_of(const Box2dLimits& limits, RingView sliver) {
    const double least = limits.weld * tolerance::kThickeningHeadroom;
    Rings covers;
    for (std::size_t i = 0; sliver.size() == 3 && i < 3; ++i) {
        const Vec2 before = sliver[previous_index(i, 3)];
        const Vec2 after = sliver[next_index(i, 3)];
        for (const Vec2 from : {before, after, closest_on_segment(before, after, sliver[i])}) {
            Ring drawn{before, lerp(from, sliver[i], least / corner_height(sliver, i)), after};
            const bool is_near = corner_height(sliver, i) < least && distance(drawn[1], sliver[i]) < 2 * least;
            if (is_near && box2d_keeps_polygon(limits, drawn)) covers.push_back(std::move(drawn));
        }
    }
    const FittedBox box = smallest_box(sliver);
    const Vec2 missing = highest(Vec2::all(least) - box.bounds.size(), Vec2{});
    for (const Vec2 way : {missing, -missing}) covers.push_back(box_corners({box.axis, swept(box.bounds, way)}));
    return covers;
}

class FaceRepair {
public:
    FaceRepair(const Box2dLimits& limits, const PartitionOptions& options, const Rings& face)
        : limits_(limits), options_(options), face_(face), exact_(partition()) {}

    // Adds the face's pieces to `baked` and what they cover to `covered`, and returns the deviation.
    double run(double scale, BakedShape& baked, std::vector<Rings>& covered) {
        for (std::size_t i = 0; i < exact_.size(); ++i) add_piece(exact_[i].vertices);
        if (sound_.empty()) {
            baked.reject("too-thin",
                         "it is too thin for Box2D, which needs sides of 0.02 m and heights of 0.01 m; "
                         "thicken it or lower --pixels-per-meter",
                         exact_.empty() ? Piece{face_[0]} : exact_[0]);
            return 0;
        }
        const Rings& result = covered.emplace_back(slivers_.empty() ? face_ : settle_slivers());
        for (std::size_t i = 0; i < sound_.size(); ++i) baked.geometry.pieces.add(sound_[i]);
        if (slivers_.empty()) return 0;
        if (signed_area(result) > (1 + tolerance::kNotableThickening) * signed_area(face_)) {
            baked.warn("thickened",
                       fmt::format("thickening it for Box2D changed its area from {:.4g} to {:.4g}; "
                                   "simplify it or lower --pixels-per-meter",
                                   signed_area(face_) * scale * scale, signed_area(result) * scale * scale),
                       {slivers_[0]});
        }
        return std::max(stray_distance(result, face_), stray_distance(face_, result));
    }

private:
    Pieces partition() const {
        Pieces pieces;
        add_partition(face_, options_, pieces);
        if (!is_rectilinear(face_) || count_unsound(limits_, pieces) == 0) return pieces;
        // Walls that are almost in line leave thin rectangles, which diagonals may avoid.
        Pieces slanted;
        add_partition(face_, {options_.method, options_.rules, false}, slanted);
        return count_unsound(limits_, slanted) < count_unsound(limits_, pieces) ? slanted : pieces;
    }

    void add_piece(RingView piece) {
        Ring ring(piece.begin(), piece.end());
        Rings parts;
        Rings corners;
        while (!split_soundly(limits_, ring, parts)) {
            if (ring.size() == 3) {
                slivers_.emplace_back(piece.begin(), piece.end());
                return;
            }
            const std::size_t i = flattest_corner(ring);
            corners.push_back({ring[previous_index(i, ring.size())], ring[i], ring[next_index(i, ring.size())]});
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
        }
        for (const Ring& part : parts) sound_.add({part});
        slivers_.insert(slivers_.end(), corners.begin(), corners.end());
    }

    // Covers or leaves out each sliver, and returns what the pieces then cover.
    Rings settle_slivers() {
        const DistanceField from_sound(sound_);
        const DistanceField from_face(exact_);
        const DistanceField from_outline(edges_of(face_));
        const double seam = seam_width(face_);
        const auto count_seams = [&](RingView sliver) {
            int count = 0;
            for (std::size_t i = 0; i < sliver.size(); ++i) {
                const std::array<Vec2, 2> edge{sliver[i], sliver[next_index(i, sliver.size())]};
                count += from_outline.farthest_on_edges(edge, seam) > 2 * seam ? 1 : 0;
            }
            return count;
        };
        const double negligible = tolerance::kLikeStray * limits_.weld;
        std::vector<Rings> left_out;
        std::vector<Rings> covers;
        for (const Ring& sliver : slivers_) {
            double least = count_seams(sliver) > 1 ? kInfinity : from_sound.farthest_on_edges(sliver, negligible);
            Ring best;
            for (Ring& cover : covers_of(limits_, sliver)) {
                const auto is_no_better = [&](Vec2 at) { return from_face.distance_to(at) + negligible >= least; };
                if (least <= 2 * negligible || std::any_of(cover.begin(), cover.end(), is_no_better)) continue;
                const double strays = from_face.farthest_on_edges(cover, negligible);
                if (strays + negligible >= least) continue;
                least = strays;
                best = std::move(cover);
            }
            if (!best.empty()) add_partition({best}, options_, sound_);
            best.empty() ? left_out.push_back({sliver}) : covers.push_back({std::move(best)});
        }
        covers.push_back(left_out.empty() ? face_ : subtract(face_, unite(std::move(left_out))));
        return unite(std::move(covers));
    }

    const Box2dLimits& limits_;
    const PartitionOptions& options_;
    const Rings& face_;
    Pieces exact_;
    Pieces sound_;
    Rings slivers_;
};

// Drops each point that is within `spacing` of the last one kept, and returns the deviation.
double thin_out(std::vector<Vec2>& points, bool closed, double spacing) {
    const std::vector<Vec2> before = std::exchange(points, {});
    std::vector<std::size_t> kept{0};
    for (std::size_t i = 1; i < before.size(); ++i) {
        if (distance(before[kept.back()], before[i]) > spacing) kept.push_back(i);
    }
    while (closed && kept.size() > 1 && distance(before[kept.back()], before[0]) <= spacing) kept.pop_back();

    double deviation = 0;
    for (std::size_t k = 0; k < kept.size(); ++k) {
        const bool is_last = k + 1 == kept.size();
        const Vec2 from = points.emplace_back(before[kept[k]]);
        const Vec2 to = is_last && !closed ? from : before[kept[next_index(k, kept.size())]];
        for (std::size_t i = kept[k] + 1; i < (is_last ? before.size() : kept[k + 1]); ++i) {
            deviation = std::max(deviation, distance(before[i], closest_on_segment(from, to, before[i])));
        }
    }
    return deviation;
}

void split_longest_edge(Ring& loop) {
    const auto edge_length = [&](std::size_t i) { return distance(loop[i], loop[next_index(i, loop.size())]); };
    std::size_t longest = 0;
    for (std::size_t i = 1; i < loop.size(); ++i) longest = edge_length(i) > edge_length(longest) ? i : longest;
    const Vec2 middle = lerp(loop[longest], loop[next_index(longest, loop.size())], 0.5);
    loop.insert(loop.begin() + static_cast<std::ptrdiff_t>(longest + 1), middle);
}

// The middle of the first edge that is too short.
std::optional<Vec2> find_short_edge(RingView points, bool closed, double spacing) {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
        const Vec2 previous = points[previous_index(i, points.size())];
        if (distance(previous, points[i]) <= spacing) return lerp(previous, points[i], 0.5);
    }
    return std::nullopt;
}

constexpr const char* kTooShort = "Box2D cannot hold an edge or a loop whose points are within 0.005 m";

}  // namespace

Box2dLimits box2d_limits(double meter, double reach) {
    const double slop = kBox2dLinearSlop * meter;
    const double room = tolerance::kFloatRounding * reach;
    return {4 * slop + room, 2 * slop + room, slop + room};
}

bool box2d_keeps_polygon(const Box2dLimits& limits, RingView polygon) {
    return polygon.size() <= kBox2dMostVertices && !has_close_points(polygon, limits.weld) &&
           corner_height(polygon, flattest_corner(polygon)) > limits.flatness;
}

double drop_vertices_for_box2d(const Box2dLimits& limits, Rings& area) {
    return simplify(area, limits.weld, [&](Vec2 before, Vec2 vertex, Vec2 after) {
        return distance(vertex, closest_on_segment(before, after, vertex)) <= limits.flatness ||
               std::min(distance(before, vertex), distance(vertex, after)) < limits.weld;
    });
}

double repair_pieces_for_box2d(const Box2dLimits& limits, const PartitionOptions& options, double scale, Rings& area,
                               BakedShape& baked) {
    if (count_unsound(limits, baked.geometry.pieces) == 0) return 0;
    baked.geometry.pieces.clear();
    double deviation = 0;
    std::vector<Rings> covered;
    for (const Face& face : fill_even_odd(area).faces) {
        deviation = std::max(deviation, FaceRepair(limits, options, face.rings).run(scale, baked, covered));
    }
    area = unite(std::move(covered));
    return deviation;
}

double space_loops_for_box2d(const Box2dLimits& limits, Rings& loops, BakedShape& baked) {
    double deviation = 0;
    for (Ring& loop : std::exchange(loops, {})) {
        const double strays = thin_out(loop, true, limits.spacing);
        if (loop.size() + 1 == kFewestLoopPoints) split_longest_edge(loop);
        if (loop.size() < kFewestLoopPoints || find_short_edge(loop, true, limits.spacing)) {
            baked.reject("too-short", kTooShort, loop[0]);
        } else {
            deviation = std::max(deviation, strays);
            loops.push_back(std::move(loop));
        }
    }
    return deviation;
}

double space_points_for_box2d(const Box2dLimits& limits, BakedShape& baked) {
    double deviation = 0;
    const Pieces pieces = std::exchange(baked.geometry.pieces, {});
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Piece piece = pieces[i];
        const auto middle = piece.size() == 2 ? find_short_edge(piece.vertices, false, limits.spacing) : std::nullopt;
        if (!middle) {
            baked.geometry.pieces.add(piece);
        } else if (piece.radius > 0) {
            baked.geometry.pieces.add({{&*middle, 1}, piece.radius});
            deviation = std::max(deviation, distance(*middle, piece.vertices[0]));
        } else {
            baked.reject("too-short", kTooShort, piece);
        }
    }
    for (const Polyline& before : std::exchange(baked.geometry.curves, {})) {
        Polyline curve = before;
        const double strays = thin_out(curve.points, curve.closed, limits.spacing);
        curve.closed = curve.closed && curve.points.size() > 2;
        if (curve.points.size() < 2) {
            baked.reject("too-short", kTooShort, Piece{RingView(before.points).first(2)});
        } else {
            deviation = std::max(deviation, strays);
            baked.geometry.curves.push_back(std::move(curve));
        }
    }
    return std::max(deviation, space_loops_for_box2d(limits, baked.geometry.loops, baked));
}

std::optional<Vec2> find_box2d_breach(const BakedGeometry& geometry, double meter) {
    const Box2dLimits limits = box2d_limits(meter, 0);
    std::optional<Vec2> breach;
    for (std::size_t i = 0; !breach && i < geometry.pieces.size(); ++i) {
        const RingView at = geometry.pieces[i].vertices;
        if (at.size() == 2) breach = find_short_edge(at, false, limits.spacing);
        if (at.size() > 2 && !box2d_keeps_polygon(limits, at)) breach = at[0];
    }
    for (const Polyline& curve : geometry.curves) {
        if (!breach) breach = find_short_edge(curve.points, curve.closed, limits.spacing);
    }
    for (const Ring& loop : geometry.loops) {
        if (!breach) breach = find_short_edge(loop, true, limits.spacing);
    }
    return breach;
}

}  // namespace collide
