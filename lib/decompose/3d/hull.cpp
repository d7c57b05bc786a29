#include "decompose/3d/hull.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <map>

#include <libqhull_r/qhull_ra.h>

#include "geometry/ring.hpp"
#include "geometry/tolerance.hpp"
#include "platform/file.hpp"
#include "support/diagnostic.hpp"

namespace collide {
namespace {

// Perpendicular unit axes along which points spread most, less and least, and how far they do.
struct Spread {
    Vec3 origin;
    std::array<Vec3, 3> axes;
    Vec3 extent;
    Vec3 far_end;  // with `origin`, the ends of points that are in line

    Vec3 coordinates(Vec3 point) const {
        return {dot(point - origin, axes[0]), dot(point - origin, axes[1]), dot(point - origin, axes[2])};
    }
};

template <class Score>
Vec3 highest_scoring(std::span<const Vec3> points, const Score& score) {
    return *std::max_element(points.begin(), points.end(), [&](Vec3 p, Vec3 q) { return score(p) < score(q); });
}

Spread spread_of(std::span<const Vec3> points) {
    const Vec3 a = highest_scoring(points, [&](Vec3 p) { return length_squared(p - points[0]); });
    const Vec3 b = highest_scoring(points, [&](Vec3 p) { return length_squared(p - a); });
    const Vec3 along = normalized(b - a);
    const Vec3 c = highest_scoring(points, [&](Vec3 p) { return length_squared(cross(p - a, along)); });
    const Vec3 area = area_normal(a, b, c);
    const Vec3 normal = area == Vec3{} ? perpendicular_to(along) : normalized(area);
    Spread spread{a, {along, cross(normal, along), normal}, {}, b};
    Bounds3 bounds;
    for (const Vec3 point : points) bounds.add(spread.coordinates(point));
    spread.extent = bounds.size();
    return spread;
}

Polytope flat_hull(std::span<const Vec3> points, const Spread& spread, PolytopeStore& store) {
    std::map<Vec2, Vec3> original;
    Ring flat;
    for (const Vec3 point : points) {
        const Vec3 local = spread.coordinates(point);
        original.emplace(flat.emplace_back(Vec2{local.x, local.y}), point);
    }
    std::vector<Vec3> ring;
    for (const Vec2 corner : convex_hull(flat)) ring.push_back(original.at(corner));
    return store.polygon(ring, spread.axes[2]);
}

// One run of Qhull.
class QhullRun {
public:
    explicit QhullRun(std::span<const Vec3> points) {
        // Qhull insists on somewhere to write its complaints.
        coordinates_.reserve(3 * points.size());
        for (const Vec3 point : points) coordinates_.insert(coordinates_.end(), {point.x, point.y, point.z});
        char command[] = "qhull Pp";
        qh_zero(&state_, null_stream());
        failed_ = qh_new_qhull(&state_, 3, static_cast<int>(points.size()), coordinates_.data(), False, command,
                               nullptr, null_stream()) != 0;
    }
    QhullRun(const QhullRun&) = delete;
    QhullRun& operator=(const QhullRun&) = delete;
    ~QhullRun() {
        int blocks_left = 0;
        int bytes_left = 0;
        qh_freeqhull(&state_, False);
        qh_memfreeshort(&state_, &blocks_left, &bytes_left);
    }

    Polytope result(PolytopeStore& store, const Transform3& transform) {
        if (failed_) throw Error("bad-geometry", "the points are too close together to find their hull");
        std::vector<Vec3> vertices;
        vertices.reserve(state_.num_vertices);
        for (vertexT* vertex = state_.vertex_list; vertex->next != nullptr; vertex = vertex->next) {
            vertex->visitid = static_cast<unsigned>(vertices.size());
            vertices.push_back({vertex->point[0], vertex->point[1], vertex->point[2]});
        }
        std::vector<Plane> faces;
        faces.reserve(state_.num_facets);
        for (facetT* facet = state_.facet_list; facet->next != nullptr; facet = facet->next) {
            qh_makeridges(&state_, facet);
            facet->visitid = static_cast<unsigned>(faces.size());
            faces.push_back({{facet->normal[0], facet->normal[1], facet->normal[2]}});
        }
        std::vector<PolytopeEdge> edges;
        edges.reserve(vertices.size() + faces.size());
        for (const facetT* facet = state_.facet_list; facet->next != nullptr; facet = facet->next) {
            for (int i = 0; const auto* ridge = SETelemt_(facet->ridges, i, ridgeT); ++i) {
                if (ridge->top != facet) continue;
                edges.push_back({SETsecondt_(ridge->vertices, vertexT)->visitid,
                                 SETfirstt_(ridge->vertices, vertexT)->visitid, facet->visitid,
                                 ridge->bottom->visitid});
            }
        }
        return store.copy({vertices, 0, {}, faces, edges}, transform);
    }

private:
    qhT state_;
    std::vector<double> coordinates_;
    bool failed_ = false;
};

}  // namespace

Polytope hull_of(std::span<const Vec3> points, PolytopeStore& store, const Transform3& transform) {
    const Spread spread = spread_of(points);
    const double size = magnitude(bounds_of(points));
    const double noise = tolerance::rounding(size);
    if (spread.extent.y <= noise)
        return store.segment(apply(transform, spread.origin), apply(transform, spread.far_end));
    if (spread.extent.z <= noise) {
        PolytopeStore scratch;
        return store.copy(flat_hull(points, spread, scratch), transform);
    }
    if (spread.extent.z > tolerance::kThinHull * size) return QhullRun(points).result(store, transform);

    // Qhull loses its way in a very thin hull, so that is found stretched and squeezed back.
    std::vector<Vec3> stretched;
    for (const Vec3 point : points)
        stretched.push_back(per_axis(spread.coordinates(point), spread.extent, std::divides()));
    const Transform3 squeeze{spread.axes[0] * spread.extent.x, spread.axes[1] * spread.extent.y,
                             spread.axes[2] * spread.extent.z, spread.origin};
    PolytopeStore scratch;
    return store.copy(QhullRun(stretched).result(scratch, squeeze), transform);
}

// The faces of an octahedron, divided evenly and blown up onto the sphere.
std::vector<Vec3> rounded_points(const Polytope& piece) {
    constexpr int kSteps = 16;
    std::vector<Vec3> points;
    const auto add = [&](int x, int y, int z) {
        const Vec3 direction = normalized(Vec3{1.0 * x, 1.0 * y, 1.0 * z});
        for (const Vec3 vertex : piece.vertices) points.push_back(vertex + direction * piece.radius);
    };
    for (int x = -kSteps; x <= kSteps; ++x) {
        const int left = kSteps - std::abs(x);
        for (int y = -left; y <= left; ++y) {
            add(x, y, left - std::abs(y));
            if (std::abs(y) != left) add(x, y, std::abs(y) - left);
        }
    }
    return points;
}

Polytope rounded_hull(const Polytope& piece, PolytopeStore& store, const Transform3& transform) {
    if (piece.vertices.size() > 1) return hull_of(rounded_points(piece), store, transform);
    // All spheres have one hull, which is slow to find and quick to copy.
    struct UnitSphere {
        Vec3 centre;
        PolytopeStore arrays;
        Polytope hull = hull_of(rounded_points({{&centre, 1}, 1}), arrays);
    };
    static const UnitSphere unit;
    const double r = piece.radius;
    return store.copy(unit.hull, transform * Transform3{{r, 0, 0}, {0, r, 0}, {0, 0, r}, piece.vertices[0]});
}

// Each edge makes a triangle with the foot of the centre on each of its faces.
double core_volume(const Polytope& piece) {
    if (piece.faces.size() <= 2) return 0;
    double sum = 0;
    for (const PolytopeEdge& edge : piece.edges) {
        const Vec3 area = cross(piece.vertices[edge.from] - piece.centre, piece.vertices[edge.to] - piece.centre);
        const Plane& left = piece.faces[edge.left];
        const Plane& right = piece.faces[edge.right];
        sum += dot(area, right.normal) * right.height_of(piece.centre) -
               dot(area, left.normal) * left.height_of(piece.centre);
    }
    return sum / 6;
}

}  // namespace collide
