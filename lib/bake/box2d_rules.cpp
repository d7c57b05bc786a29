#include "bake/box2d_rules.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "bake/deviation.hpp"
#include "bake/fit.hpp"
#include "decompose/2d/rectangles.hpp"
#include "geometry/tolerance.hpp"
#include "polygon/even_odd.hpp"
#include "polygon/simplify.hpp"

namespace collide {
namespace {

constexpr double kLinearSlop = 0.005;  // metres; Box2D's other lengths are multiples of it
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

// The two boxes that hold `sliver`, lie flush with one of its sides, and are just thick enough.
std::array<Ring, 2> thickened(const Box2dLimits& limits, RingView sliver) {
    const double least = limits.weld * tolerance::kThickeningHeadroom;
    OrientedBox box = smallest_box(sliver);
    const Vec2 missing = highest(Vec2::all(least) - box.bounds.size(), Vec2{});
    OrientedBox other = box;
    box.bounds.max += missing;
    other.bounds.min -= missing;
    return {box_corners(box), box_corners(other)};
}

class FaceRepair {
public:
    FaceRepair(const Box2dLimits& limits, const PartitionOptions& options) : limits_(limits), options_(options) {}

    // Returns the deviation.
    double add_face(const Rings& face, BakedShape& baked) {
        const Pieces exact = partition(face);
        for (std::size_t i = 0; i < exact.size(); ++i) add_piece(exact[i].vertices);
        if (sound_.empty()) {
            baked.reject("too-thin",
                         "it is too thin for Box2D, which needs sides of 0.02 m and heights of 0.01 m; "
                         "thicken it or lower --pixels-per-meter",
                         face[0][0]);
            return 0;
        }
        if (!slivers_.empty()) add_slivers(exact);
        for (std::size_t i = 0; i < sound_.size(); ++i) baked.geometry.pieces.add(sound_[i]);
        return deviation_;
    }

private:
    Pieces partition(const Rings& face) const {
        Pieces pieces;
        add_partition(face, options_, pieces);
        if (!is_rectilinear(face) || count_unsound(limits_, pieces) == 0) return pieces;
        // Walls that are almost in line leave thin rectangles, which diagonals may avoid.
        Pieces slanted;
        add_partition(face, {options_.method, options_.rules, false}, slanted);
        return count_unsound(limits_, slanted) < count_unsound(limits_, pieces) ? slanted : pieces;
    }

    void add_piece(RingView piece) {
        Ring ring(piece.begin(), piece.end());
        Rings parts;
        while (!split_soundly(limits_, ring, parts)) {
            if (ring.size() == 3) {
                slivers_.emplace_back(piece.begin(), piece.end());
                return;
            }
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(flattest_corner(ring)));
        }
        for (const Ring& part : parts) sound_.add({part});
        if (ring.size() == piece.size()) return;
        Pieces trimmed;
        trimmed.add({ring});
        deviation_ = std::max(deviation_, DistanceField(trimmed, limits_.weld).farthest_on_edges(piece));
    }

    void add_slivers(const Pieces& exact) {
        const DistanceField from_sound(sound_, limits_.weld);
        const DistanceField from_face(exact, limits_.weld);
        for (const Ring& sliver : slivers_) {
            double least = from_sound.farthest_on_edges(sliver);
            Ring replacement;
            for (const Ring& box : thickened(limits_, sliver)) {
                const double strays = from_face.farthest_on_edges(box);
                if (strays >= least) continue;
                least = strays;
                replacement = box;
            }
            deviation_ = std::max(deviation_, least);
            if (!replacement.empty()) add_partition({replacement}, options_, sound_);
        }
    }

    const Box2dLimits& limits_;
    const PartitionOptions& options_;
    Pieces sound_;
    Rings slivers_;
    double deviation_ = 0;
};

// Drops each point that is within `spacing` of the last one kept, and returns the deviation.
double thin_out(std::vector<Vec2>& points, bool closed, double spacing) {
    const std::vector<Vec2> before = points;
    std::size_t kept = 1;
    for (const Vec2 point : before) {
        if (distance(points[kept - 1], point) > spacing) points[kept++] = point;
    }
    while (closed && kept > 1 && distance(points[kept - 1], points[0]) <= spacing) --kept;
    points.resize(kept);
    if (kept == before.size() || kept < 2) return 0;

    Pieces edges;
    for (std::size_t i = 0; i + (closed ? 0 : 1) < kept; ++i) {
        const std::array<Vec2, 2> ends{points[i], points[next_index(i, kept)]};
        edges.add({ends});
    }
    const DistanceField field(std::move(edges), spacing);
    double deviation = 0;
    for (const Vec2& point : before) deviation = std::max(deviation, field.farthest_on_edges({&point, 1}));
    return deviation;
}

void split_longest_edge(Ring& loop) {
    const auto edge_length = [&](std::size_t i) { return distance(loop[i], loop[next_index(i, loop.size())]); };
    std::size_t longest = 0;
    for (std::size_t i = 1; i < loop.size(); ++i) longest = edge_length(i) > edge_length(longest) ? i : longest;
    const Vec2 middle = lerp(loop[longest], loop[next_index(longest, loop.size())], 0.5);
    loop.insert(loop.begin() + static_cast<std::ptrdiff_t>(longest + 1), middle);
}

bool is_spaced(RingView points, bool closed, double spacing) {
    for (std::size_t i = closed ? 0 : 1; i < points.size(); ++i) {
        if (distance(points[previous_index(i, points.size())], points[i]) <= spacing) return false;
    }
    return points.size() > 1;
}

}  // namespace

Box2dLimits box2d_limits(double meter, double reach) {
    const double slop = kLinearSlop * meter;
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

double repair_pieces_for_box2d(const Box2dLimits& limits, const Rings& area, const PartitionOptions& options,
                               BakedShape& baked) {
    if (count_unsound(limits, baked.geometry.pieces) == 0) return 0;
    baked.geometry.pieces.clear();
    double deviation = 0;
    for (const Face& face : fill_even_odd(area).faces) {
        deviation = std::max(deviation, FaceRepair(limits, options).add_face(face.rings, baked));
    }
    return deviation;
}

double space_points_for_box2d(const Box2dLimits& limits, BakedShape& baked) {
    double deviation = 0;
    const auto too_short = [&](Vec2 position) {
        baked.reject("too-short", "Box2D cannot hold an edge or a loop whose points are within 0.005 m", position);
    };
    const BakedGeometry before = std::exchange(baked.geometry, {});
    for (std::size_t i = 0; i < before.pieces.size(); ++i) {
        const Piece piece = before.pieces[i];
        if (piece.size() != 2 || is_spaced(piece.vertices, false, limits.spacing)) {
            baked.geometry.pieces.add(piece);
        } else if (piece.radius > 0) {
            const Vec2 middle = lerp(piece.vertices[0], piece.vertices[1], 0.5);
            baked.geometry.pieces.add({{&middle, 1}, piece.radius});
            deviation = std::max(deviation, distance(middle, piece.vertices[0]));
        } else {
            too_short(piece.vertices[0]);
        }
    }
    for (Polyline curve : before.curves) {
        deviation = std::max(deviation, thin_out(curve.points, curve.closed, limits.spacing));
        curve.closed = curve.closed && curve.points.size() > 2;
        if (curve.points.size() < 2) {
            too_short(curve.points[0]);
        } else {
            baked.geometry.curves.push_back(std::move(curve));
        }
    }
    for (Ring loop : before.loops) {
        deviation = std::max(deviation, thin_out(loop, true, limits.spacing));
        if (loop.size() + 1 == kFewestLoopPoints) split_longest_edge(loop);
        if (loop.size() < kFewestLoopPoints || !is_spaced(loop, true, limits.spacing)) {
            too_short(loop[0]);
        } else {
            baked.geometry.loops.push_back(std::move(loop));
        }
    }
    return deviation;
}

bool box2d_keeps(const BakedGeometry& geometry) {
    const Box2dLimits limits = box2d_limits(1, 0);
    for (std::size_t i = 0; i < geometry.pieces.size(); ++i) {
        const RingView vertices = geometry.pieces[i].vertices;
        if (vertices.size() == 2 && !is_spaced(vertices, false, limits.spacing)) return false;
        if (vertices.size() > 2 && !box2d_keeps_polygon(limits, vertices)) return false;
    }
    return std::all_of(geometry.curves.begin(), geometry.curves.end(),
                       [&](const Polyline& curve) { return is_spaced(curve.points, curve.closed, limits.spacing); }) &&
           std::all_of(geometry.loops.begin(), geometry.loops.end(),
                       [&](const Ring& loop) { return is_spaced(loop, true, limits.spacing); });
}

}  // namespace collide
