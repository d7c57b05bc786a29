#include "rules/overhang_3d.hpp"

#include <algorithm>
#include <tuple>

#include "narrowphase/3d/convex.hpp"
#include "rules/surface_overhang.hpp"

namespace collide {
namespace {

// From the nearest piece's surface to `point`; zero inside the shape.
Vec3 way_from(const in_3d::Composite& composite, Vec3 point, double noise) {
    Vec3 best;
    double limit = kInfinity;
    const auto cost = [&](const Bounds3& box) { return std::sqrt(distance_squared(box, {point, point})); };
    composite.tree().best(cost, limit, [&](std::uint32_t i) {
        const Polytope& piece = composite.pieces()[i];
        const Vec3 away = point - in_3d::closest_on_core(piece, point, noise);
        const double gap = std::max(0.0, length(away) - piece.radius);
        if (gap >= limit) return;
        limit = gap <= noise ? -1 : gap;
        best = normalized(away) * gap;
    });
    return limit < 0 || composite.encloses(point) ? Vec3{} : best;
}

void order_mesh(PlacedMesh& placed_mesh) {
    const std::vector<Vec3> written = placed_mesh.points;
    std::sort(placed_mesh.points.begin(), placed_mesh.points.end());
    placed_mesh.points.erase(std::unique(placed_mesh.points.begin(), placed_mesh.points.end()),
                             placed_mesh.points.end());
    for (std::vector<std::uint32_t>& face : placed_mesh.faces) {
        for (std::uint32_t& corner : face) {
            const auto found = std::lower_bound(placed_mesh.points.begin(), placed_mesh.points.end(), written[corner]);
            corner = static_cast<std::uint32_t>(found - placed_mesh.points.begin());
        }
        std::rotate(face.begin(), std::min_element(face.begin(), face.end()), face.end());
    }
    std::sort(placed_mesh.faces.begin(), placed_mesh.faces.end());
}

}  // namespace

Cover3::Cover3(std::span<const PlacedMesh> placed_meshes)
    : composite_(cut_3d(part_of(placed_meshes), store_)), noise_(tolerance::rounding(magnitude(composite_.bounds()))) {}

Vec3 Cover3::way_to(Vec3 point) const {
    return way_from(composite_, point, noise_);
}

void Cover3::add_samples(const Polytope& piece, std::vector<Vec3>& samples) const {
    std::vector<Vec3> core(piece.vertices.begin(), piece.vertices.end());
    core.push_back(piece.centre);
    for (const PolytopeEdge& edge : piece.edges) {
        for (const double share : {0.25, 0.5, 0.75})
            core.push_back(lerp(piece.vertices[edge.from], piece.vertices[edge.to], share));
    }
    samples.insert(samples.end(), core.begin(), core.end());
    if (piece.radius == 0) return;
    // A ball sticks out most along the normal of the piece that its centre is in or near.
    in_3d::ConvexTester tester;
    const PairLimits anywhere({.margin = kInfinity}, noise_);
    for (const Vec3& centre : core) {
        samples.push_back(centre + normalized(way_to(centre)) * piece.radius);
        composite_.tree().for_each(grown(Bounds3{centre, centre}, piece.radius), [&](std::uint32_t i) {
            const Vec3 out =
                tester.gap({composite_.pieces()[i], {{&centre, 1}, 0, centre}, {}}, anywhere).normal * piece.radius;
            samples.insert(samples.end(), {centre + out, centre - out});
        });
    }
}

void Cover3::add_samples_beside_faces(const in_3d::Composite& inner, double allowed, std::vector<Vec3>& samples) const {
    in_3d::ConvexTester tester;
    const PairLimits limits({}, noise_);
    const auto step_out = [&](Vec3 from, Vec3 normal) {
        for (double step = largest(inner.bounds().size()) / 2; step > allowed + 4 * noise_; step /= 2) {
            if (way_from(inner, from + normal * step, noise_) == Vec3{}) samples.push_back(from + normal * step);
        }
    };
    const auto try_face = [&](const Polytope& face) {
        if (face.faces.empty()) return;
        std::vector<Vec3> starts;
        if (way_from(inner, face.centre, noise_) == Vec3{}) starts.push_back(face.centre);
        inner.tree().find(polytope_bounds(face), [&](std::uint32_t i) {
            const in_3d::PiecePair pair{face, inner.pieces()[i], {}};
            const in_3d::Gap gap = tester.gap(pair, limits);
            if (gap.distance >= -allowed) return false;
            starts.insert(starts.end(),
                          {common_point(pair, gap, noise_), in_3d::closest_on_core(face, pair.b.centre, noise_)});
            return true;
        });
        for (const Vec3 start : starts) {
            for (const Plane& side : face.faces) {
                // Only a step from the cover's true surface, into the inner shape, can find anything.
                const Vec3 beside = start + side.normal * (allowed + 8 * noise_);
                if (way_to(beside) != Vec3{} && way_from(inner, beside, noise_) == Vec3{}) step_out(start, side.normal);
            }
        }
    };
    PolytopeStore scratch;
    composite_.tree().for_each(inner.bounds(), [&](std::uint32_t i) {
        const Polytope& piece = composite_.pieces()[i];
        if (piece.faces.size() <= 2) return try_face(piece);
        const Faces rings = face_rings(piece);
        for (std::size_t f = 0; f < rings.size(); ++f) {
            std::vector<Vec3> ring;
            for (const std::uint32_t corner : rings[f]) ring.push_back(piece.vertices[corner]);
            scratch.clear();
            try_face(scratch.polygon(ring, piece.faces[f].normal));
        }
    });
}

Overhang Cover3::overhang_of(std::span<const PlacedMesh> inner, double allowed) const {
    PolytopeStore store;
    const in_3d::Composite pieces(cut_3d(part_of(inner), store));
    std::vector<Vec3> samples;
    for (const Polytope& piece : pieces.pieces()) add_samples(piece, samples);
    if (composite_.pieces().size() > 1) add_samples_beside_faces(pieces, allowed, samples);
    std::sort(samples.begin(), samples.end());
    samples.erase(std::unique(samples.begin(), samples.end()), samples.end());
    Overhang best;
    for (const Vec3 sample : samples) {
        if (const double beyond = length(way_to(sample)); beyond > best.distance) best = {beyond, sample};
    }
    return best;
}

Overhang Cover3::proven_overhang_of(std::span<const PlacedMesh> inner, double allowed) const {
    PolytopeStore store;
    return surface_overhang(cut_3d(part_of(inner), store).pieces, composite_, allowed, overhang_of(inner, allowed));
}

PlacedMeshes canonical_meshes(PlacedMeshes placed_meshes, double (*rounded)(double)) {
    for (PlacedMesh& placed_mesh : placed_meshes) {
        for (Vec3& point : placed_mesh.points) point = {rounded(point.x), rounded(point.y), rounded(point.z)};
        placed_mesh.radius = rounded(placed_mesh.radius);
        order_mesh(placed_mesh);
    }
    std::sort(placed_meshes.begin(), placed_meshes.end(), [](const PlacedMesh& a, const PlacedMesh& b) {
        if (a.points == b.points) return std::tie(a.radius, a.faces) < std::tie(b.radius, b.faces);
        return std::lexicographical_compare(a.points.begin(), a.points.end(), b.points.begin(), b.points.end(),
                                            std::less<>());
    });
    return placed_meshes;
}

}  // namespace collide
