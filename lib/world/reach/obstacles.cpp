#include "world/reach/obstacles.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "geometry/bounds_tree.hpp"
#include "geometry/orientation.hpp"
#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"
#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Normals of tangents that stay within tolerance::kCurveError of a circle, the axes and diagonals among them.
Ring even_normals() {
    const int count = 8 * static_cast<int>(std::ceil(std::numbers::pi / 4 / std::sqrt(8 * tolerance::kCurveError)));
    Ring normals(count);
    for (int i = 0; i < count; ++i) normals[i] = direction_at(360.0 * i / count);
    return normals;
}

bool by_angle(Vec2 a, Vec2 b) {
    return angle_less({}, a, b);
}

// By piece: the directions toward others that it clears by less than the tangents' error.
std::map<std::uint32_t, Ring> tight_normals(const Pieces& grown_pieces, double inset) {
    const auto error_of = [&](std::size_t i) { return grown_pieces[i].radius * tolerance::kCurveError; };
    std::vector<Bounds2> boxes(grown_pieces.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) boxes[i] = grown(piece_bounds(grown_pieces[i]), error_of(i));
    const BoundsTree<2> tree(boxes.size(), [&](std::size_t i) { return boxes[i]; });
    std::map<std::uint32_t, Ring> normals;
    MinkowskiDifference difference;
    std::size_t pairs = 0;
    const auto add_if_tight = [&](std::uint32_t i, const Piece& part_of_i, std::uint32_t j) {
        require_reach_pairs_within_limit(++pairs);
        difference.assign(part_of_i, grown_pieces[j], {});
        if (difference.holds({}, 2 * inset)) return;
        const Gap gap = difference.gap_at({}, tolerance::rounding(magnitude(boxes[i]) + magnitude(boxes[j])));
        if (gap.distance > error_of(i) + error_of(j)) return;
        normals[i].push_back(gap.normal);
        normals[j].push_back(-gap.normal);
    };
    // A piece with far more edges than another offers it only those that are near.
    constexpr std::size_t kFarMore = 8;
    for (std::uint32_t i = 0; i < grown_pieces.size(); ++i) {
        const Piece piece = grown_pieces[i];
        const auto edge = [&](std::size_t k) {
            return std::array{piece.vertices[k], piece.vertices[next_index(k, piece.size())]};
        };
        std::optional<BoundsTree<2>> edges;
        tree.for_each(boxes[i], [&](std::uint32_t j) {
            const Piece other = grown_pieces[j];
            if (std::pair(other.size(), j) >= std::pair(piece.size(), i) || piece.radius + other.radius == 0) return;
            if (piece.size() <= kFarMore * other.size()) return add_if_tight(i, piece, j);
            if (!edges) edges.emplace(piece.size(), [&](std::size_t k) { return bounds_of(edge(k)); });
            edges->for_each(grown(boxes[j], piece.radius + error_of(i)), [&](std::uint32_t k) {
                const std::array<Vec2, 2> ends = edge(k);
                if (ends[0] != ends[1]) add_if_tight(i, {ends, piece.radius}, j);
            });
        });
    }
    return normals;
}

// Where two sides of a corner meet once each is moved out by `by`. Sides along an axis stay exactly so.
Vec2 moved_corner(Vec2 corner, Vec2 first, Vec2 second, double by) {
    Vec2 way = (first + second) * (2 / length_squared(first + second));
    for (const Vec2 normal : {first, second}) {
        if (normal.y == 0) way.x = normal.x;
        if (normal.x == 0) way.y = normal.y;
    }
    return corner + way * by;
}

// `normals` are sorted by angle, and round the corners if `by` is positive.
void offset_outline(const std::vector<MinkowskiDifference::Side>& sides, double by, const Ring& normals, Ring& ring) {
    ring.clear();
    const auto add_corner = [&](Vec2 corner, Vec2 from, Vec2 to) {
        if (from == to) return;
        if (by > 0) {
            std::size_t k = std::upper_bound(normals.begin(), normals.end(), from, by_angle) - normals.begin();
            for (k %= normals.size(); cross(normals[k], to) > tolerance::kParallel; k = next_index(k, normals.size())) {
                if (cross(from, normals[k]) <= tolerance::kParallel) continue;
                ring.push_back(moved_corner(corner, from, normals[k], by));
                from = normals[k];
            }
        }
        ring.push_back(moved_corner(corner, from, to, by));
    };
    if (sides.size() == 1) {
        add_corner(sides[0].from, {1, 0}, {-1, 0});
        add_corner(sides[0].from, {-1, 0}, {1, 0});
        return;
    }
    for (std::size_t i = 0; i < sides.size(); ++i)
        add_corner(sides[i].from, sides[previous_index(i, sides.size())].normal, sides[i].normal);
}

void add_obstacle(const Ring& ring, Obstacles& obstacles) {
    std::vector<Vec2>& vertices = obstacles.vertices;
    const Bounds2 bounds = bounds_of(ring);
    // From the leftmost vertex on that side. The inset can turn a side shorter than itself around; it is passed over.
    const auto add_chain = [&](bool upper) {
        const auto key = [&](Vec2 vertex) { return Vec2{vertex.x, upper ? -vertex.y : vertex.y}; };
        std::size_t i =
            std::min_element(ring.begin(), ring.end(), [&](Vec2 a, Vec2 b) { return key(a) < key(b); }) - ring.begin();
        vertices.push_back(ring[i]);
        while (vertices.back().x < bounds.max.x) {
            i = upper ? previous_index(i, ring.size()) : next_index(i, ring.size());
            if (ring[i].x > vertices.back().x) vertices.push_back(ring[i]);
        }
        return static_cast<std::uint32_t>(vertices.size());
    };
    const auto lower = static_cast<std::uint32_t>(vertices.size());
    const std::uint32_t upper = add_chain(false);
    obstacles.list.push_back({bounds, lower, upper, add_chain(true)});
    if (vertices.size() <= limits::kReachVertices) return;
    throw Error("limit-exceeded", fmt::format("the blockers, grown by the body, have more than {} vertices",
                                              with_separators(limits::kReachVertices)));
}

}  // namespace

Piece as_piece(const MinkowskiDifference& difference, Ring& core) {
    core.resize(difference.sides().size());
    for (std::size_t i = 0; i < core.size(); ++i) core[i] = difference.sides()[i].from;
    return {core, difference.radius()};
}

void require_reach_pairs_within_limit(std::size_t pairs) {
    if (pairs <= limits::kReachPairs) return;
    throw Error("limit-exceeded", fmt::format("more than {} of the blockers' pieces lie within a body of each other",
                                              counted(limits::kReachPairs, "pair")));
}

Obstacles grow_blockers(const Pieces& blockers, const Piece& body, double inset) {
    MinkowskiDifference difference;
    Ring ring;
    bool any_round = body.radius > 0;
    for (std::size_t i = 0; i < blockers.size(); ++i) any_round = any_round || blockers[i].radius > 0;
    Pieces grown_pieces;
    for (std::size_t i = 0; any_round && i < blockers.size() && grown_pieces.vertex_count() <= limits::kReachVertices;
         ++i) {
        difference.assign(blockers[i], body, {});
        grown_pieces.add(as_piece(difference, ring));
    }
    std::map<std::uint32_t, Ring> tight = tight_normals(grown_pieces, inset);
    const Ring even = even_normals();
    Obstacles obstacles;
    obstacles.list.reserve(blockers.size());
    for (std::uint32_t i = 0; i < blockers.size(); ++i) {
        const auto own = tight.find(i);
        if (own != tight.end()) {
            own->second.insert(own->second.end(), even.begin(), even.end());
            std::sort(own->second.begin(), own->second.end(), by_angle);
        }
        difference.assign(blockers[i], body, {});
        offset_outline(difference.sides(), difference.radius() - inset, own == tight.end() ? even : own->second, ring);
        add_obstacle(ring, obstacles);
    }
    return obstacles;
}

}  // namespace collide
