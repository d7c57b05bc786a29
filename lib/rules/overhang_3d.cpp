#include "rules/overhang_3d.hpp"

#include <algorithm>
#include <tuple>

#include "narrowphase/3d/convex.hpp"

namespace collide {
namespace {

// From the nearest piece's surface to `point`; zero inside the solid.
Vec3 way_from(const spatial::Composite& solid, Vec3 point, double noise) {
    Vec3 best;
    double limit = kInfinity;
    const auto cost = [&](const Bounds3& box) { return std::sqrt(distance_squared(box, {point, point})); };
    solid.tree().best(cost, limit, [&](std::uint32_t i) {
        const Polytope& piece = solid.pieces()[i];
        const Vec3 away = point - spatial::closest_on_core(piece, point, noise);
        const double gap = std::max(0.0, length(away) - piece.radius);
        if (gap >= limit) return;
        limit = gap <= noise ? -1 : gap;
        best = normalized(away) * gap;
    });
    return limit < 0 || solid.encloses(point) ? Vec3{} : best;
}

void order_lump(Lump& lump) {
    const std::vector<Vec3> written = lump.points;
    std::sort(lump.points.begin(), lump.points.end());
    lump.points.erase(std::unique(lump.points.begin(), lump.points.end()), lump.points.end());
    for (std::vector<std::uint32_t>& face : lump.faces) {
        for (std::uint32_t& corner : face) {
            const auto found = std::lower_bound(lump.points.begin(), lump.points.end(), written[corner]);
            corner = static_cast<std::uint32_t>(found - lump.points.begin());
        }
        std::rotate(face.begin(), std::min_element(face.begin(), face.end()), face.end());
    }
    std::sort(lump.faces.begin(), lump.faces.end());
}

}  // namespace

SolidCover::SolidCover(std::span<const Lump> lumps)
    : solid_(cut_solid(part_of(lumps), store_)), noise_(tolerance::rounding(magnitude(solid_.bounds()))) {}

Vec3 SolidCover::way_to(Vec3 point) const {
    return way_from(solid_, point, noise_);
}

void SolidCover::add_samples(const Polytope& piece, std::vector<Vec3>& samples) const {
    std::vector<Vec3> core(piece.vertices.begin(), piece.vertices.end());
    core.push_back(piece.centre);
    for (const PolytopeEdge& edge : piece.edges) {
        for (const double share : {0.25, 0.5, 0.75})
            core.push_back(lerp(piece.vertices[edge.from], piece.vertices[edge.to], share));
    }
    samples.insert(samples.end(), core.begin(), core.end());
    if (piece.radius == 0) return;
    // A ball sticks out most along the normal of the piece that its centre is in or near.
    spatial::ConvexTester tester;
    const PairLimits anywhere({.margin = kInfinity}, noise_);
    for (const Vec3& centre : core) {
        samples.push_back(centre + normalized(way_to(centre)) * piece.radius);
        solid_.tree().for_each(grown(Bounds3{centre, centre}, piece.radius), [&](std::uint32_t i) {
            const Vec3 out =
                tester.gap({solid_.pieces()[i], {{&centre, 1}, 0, centre}, {}}, anywhere).normal * piece.radius;
            samples.insert(samples.end(), {centre + out, centre - out});
        });
    }
}

void SolidCover::add_samples_beside_faces(const spatial::Composite& inner, double allowed,
                                          std::vector<Vec3>& samples) const {
    spatial::ConvexTester tester;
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
            const spatial::PiecePair pair{face, inner.pieces()[i], {}};
            const spatial::Gap gap = tester.gap(pair, limits);
            if (gap.distance >= -allowed) return false;
            starts.insert(starts.end(),
                          {common_point(pair, gap, noise_), spatial::closest_on_core(face, pair.b.centre, noise_)});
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
    solid_.tree().for_each(inner.bounds(), [&](std::uint32_t i) {
        const Polytope& piece = solid_.pieces()[i];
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

Reach SolidCover::reach_of(std::span<const Lump> inner, double allowed) const {
    PolytopeStore store;
    const spatial::Composite pieces(cut_solid(part_of(inner), store));
    std::vector<Vec3> samples;
    for (const Polytope& piece : pieces.pieces()) add_samples(piece, samples);
    if (solid_.pieces().size() > 1) add_samples_beside_faces(pieces, allowed, samples);
    std::sort(samples.begin(), samples.end());
    samples.erase(std::unique(samples.begin(), samples.end()), samples.end());
    Reach best;
    for (const Vec3 sample : samples) {
        if (const double beyond = length(way_to(sample)); beyond > best.distance) best = {beyond, sample};
    }
    return best;
}

Lumps canonical_lumps(Lumps lumps, double (*rounded)(double)) {
    for (Lump& lump : lumps) {
        for (Vec3& point : lump.points) point = {rounded(point.x), rounded(point.y), rounded(point.z)};
        lump.radius = rounded(lump.radius);
        order_lump(lump);
    }
    std::sort(lumps.begin(), lumps.end(), [](const Lump& a, const Lump& b) {
        if (a.points == b.points) return std::tie(a.radius, a.faces) < std::tie(b.radius, b.faces);
        return std::lexicographical_compare(a.points.begin(), a.points.end(), b.points.begin(), b.points.end(),
                                            std::less<>());
    });
    return lumps;
}

}  // namespace collide
