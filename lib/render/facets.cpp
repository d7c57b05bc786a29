#include "render/facets.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "decompose/3d/hull.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/clipping.hpp"
#include "polygon/unite.hpp"
#include "scene/limits.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

// In a view's coordinates, measured from the first body's origin.
struct SeenFace {
    Ring ring;  // convex, with positive area
    Vec2 middle;
    double nearness = 0;  // at the middle
    Vec2 slope;
    Facet facet;

    double nearness_at(Vec2 point) const { return nearness + dot(slope, point - middle); }
};

// Hues a golden angle apart, so that pieces with close numbers differ most. `light` is from 0 to 1.
std::string piece_colour(std::size_t number, double light) {
    const double hue = std::fmod(210 + static_cast<double>(number) * 137.508, 360) / 60;
    const double saturation = number / 8 % 2 == 0 ? 0.52 : 0.32;
    const auto channel = [&](double start) {
        const double at = std::fmod(start + hue, 6);
        const double strength = 1 - saturation * std::clamp(std::min(at, 4 - at), 0.0, 1.0);
        return std::lround(255 * strength * (0.5 + 0.48 * light));
    };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(5), channel(3), channel(1));
}

void add_seen_faces(const Polytope& piece, Vec3 offset, const View3& view, std::size_t colour, const Facet& model,
                    std::vector<SeenFace>& out) {
    const Vec3 lamp = normalized(view.toward_reader + view.upright * 1.1 - view.across * 0.6);
    const std::vector<std::vector<std::uint32_t>> rings = face_rings(piece);
    for (std::size_t i = 0; i < rings.size(); ++i) {
        const Vec3 normal = piece.faces[i].normal;
        const double facing = dot(normal, view.toward_reader);
        if (facing <= tolerance::kParallel) continue;
        Ring corners;
        Vec3 sum;
        for (const std::uint32_t vertex : rings[i]) {
            corners.push_back(view.of(piece.vertices[vertex] + offset));
            sum += piece.vertices[vertex] + offset;
        }
        const Vec3 middle = sum / static_cast<double>(corners.size());
        SeenFace face{convex_hull(corners), view.of(middle), dot(middle, view.toward_reader), view.of(normal) / -facing,
                      model};
        face.facet.colour = piece_colour(colour, std::max(dot(normal, lamp), 0.0));
        if (face.ring.size() > 2) out.push_back(std::move(face));
    }
}

std::vector<SeenFace> seen_faces(std::span<const in_3d::Body* const> bodies, const View3& view, Colouring colouring) {
    std::vector<SeenFace> faces;
    std::size_t colours = 0;
    PolytopeStore store;
    for (std::uint32_t figure = 0; figure < bodies.size(); ++figure) {
        const Vec3 offset = bodies[figure]->origin - bodies[0]->origin;
        std::optional<std::size_t> of_flat;
        for (const Polytope& piece : pieces_of(*bodies[figure])) {
            if (!piece.has_volume() && !of_flat) of_flat = colours++;
            const std::size_t colour = piece.has_volume() ? colours++ : of_flat.value_or(0);
            const Facet model{.figure = figure, .has_edges = piece.radius == 0};
            add_seen_faces(piece.radius > 0 ? rounded_hull(piece, store) : piece, offset, view,
                           colouring == Colouring::alike ? 0 : colour, model, faces);
            store.clear();
        }
    }
    std::stable_sort(faces.begin(), faces.end(),
                     [](const SeenFace& a, const SeenFace& b) { return a.nearness < b.nearness; });
    return faces;
}

// The part of `face` that `other` stands in front of; it may be flat or nothing.
Ring hidden_part(const SeenFace& face, const SeenFace& other, double slack) {
    Ring part = other.ring;
    clip_convex(part, [&](Vec2 point) { return other.nearness_at(point) - face.nearness_at(point) - slack; });
    for (std::size_t i = 0; i < face.ring.size() && !part.empty(); ++i) {
        const Vec2 from = face.ring[i];
        const Vec2 along = face.ring[next_index(i, face.ring.size())] - from;
        clip_convex(part, [&](Vec2 point) { return cross(along, point - from); });
    }
    return convex_hull(part);
}

Ring grown_convex(const Ring& ring, double margin) {
    Ring points;
    for (const Vec2 point : ring) {
        for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) points.push_back(point + corner * margin);
    }
    return convex_hull(points);
}

}  // namespace

std::vector<Facet> facets_of(std::span<const in_3d::Body* const> bodies, const View3& view, Colouring colouring) {
    const std::vector<SeenFace> faces = seen_faces(bodies, view, colouring);
    if (faces.empty()) return {};
    const BoundsTree<2> tree(faces.size(), [&](std::size_t i) { return bounds_of(faces[i].ring); });
    const double slack = tolerance::kHiddenInPicture * largest(tree.root().bounds.size());
    const auto is_sliver = [&](const Ring& ring) {
        return ring.size() < 3 || std::abs(signed_area(ring)) <= slack * perimeter(ring);
    };
    std::size_t pairs = 0;
    const bool order_decides = std::any_of(faces.begin(), faces.end(), [&](const SeenFace& face) {
        return tree.find(bounds_of(face.ring), [&](std::uint32_t) { return ++pairs > 2 * limits::kFacetPairs; });
    });
    std::vector<Facet> facets(faces.size());
    parallel_for(faces.size(), [&](std::size_t i) {
        std::vector<Rings> hidden;
        const auto hide_behind = [&](std::uint32_t other) {
            if (other >= i) return;
            const Ring part = hidden_part(faces[i], faces[other], slack);
            // Grown a little, so that no crack is left between the parts that neighbours hide.
            if (!is_sliver(part)) hidden.push_back({grown_convex(part, 4 * slack)});
        };
        if (!order_decides) tree.for_each(bounds_of(faces[i].ring), hide_behind);
        Rings shown{faces[i].ring};
        if (!hidden.empty()) shown = subtract(shown, unite(std::move(hidden)));
        facets[i] = faces[i].facet;
        for (Ring& ring : shown) {
            if (is_sliver(ring)) continue;
            for (Vec2& point : ring) point += view.of(bodies[0]->origin);
            facets[i].outline.push_back({std::move(ring)});
        }
    });
    std::erase_if(facets, [](const Facet& facet) { return facet.outline.empty(); });
    return facets;
}

}  // namespace collide
