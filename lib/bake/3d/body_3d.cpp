#include "bake/3d/body_3d.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "bake/bake.hpp"
#include "bake/shape_tasks.hpp"
#include "decompose/3d/flatten.hpp"
#include "decompose/3d/hull.hpp"
#include "scene/roles.hpp"

namespace collide {
namespace {

Vec3 as_floats(Vec3 point) {
    return {as_float(point.x), as_float(point.y), as_float(point.z)};
}

// Gathers the faces of pieces as triangles that share their corners. A flat piece gives one side.
class TriangleList {
public:
    void add(const Polytope& piece, Vec3 origin = {}) {
        Faces rings = face_rings(piece);
        if (rings.size() == 2) rings.pop_back();
        for (const std::vector<std::uint32_t>& ring : rings) {
            const auto corner = [&](std::size_t i) { return as_floats(piece.vertices[ring[i]] - origin); };
            for (std::size_t i = 2; i < ring.size(); ++i) add_triangle(corner(0), corner(i - 1), corner(i));
        }
    }

    Collider3 take(bool is_convex) {
        list_.is_convex = is_convex;
        return std::move(list_);
    }

private:
    void add_triangle(Vec3 a, Vec3 b, Vec3 c) {
        if (a != b && b != c && c != a) list_.triangles.push_back({index_of(a), index_of(b), index_of(c)});
    }

    std::uint32_t index_of(Vec3 point) {
        const auto [entry, is_new] = indices_.try_emplace(point, static_cast<std::uint32_t>(indices_.size()));
        if (is_new) list_.points.push_back(point);
        return entry->second;
    }

    Collider3 list_;
    std::map<Vec3, std::uint32_t> indices_;
};

class BodyMaker3 {
public:
    BodyMaker3(const BakeOptions& options, Role role) : options_(options), role_(role) {}

    EngineBody3 make(const Part& baked, Vec3 position) {
        const Cut3 cut = cut_3d(baked, store_);
        Bounds3 bounds;
        for (const Polytope& piece : cut.pieces) bounds.add(polytope_bounds(piece));
        body_.is_marker = role_ == Role::marker;
        if (bounds.empty()) bounds.add(position);
        const bool is_near = !body_.is_marker && contains(grown(bounds, largest(bounds.size()) / 2), position);
        body_.origin = as_floats(is_near ? position : bounds.centre());
        body_.size = bounds.size();
        if (body_.is_marker) return body_;
        if (role_ == Role::one_way) {
            reject("unsupported-shape", "engines have no one-way colliders in 3D; give it another role", body_.origin);
        } else if (role_ == Role::sensor && options_.target.named_colliders) {
            reject("unsupported-shape", "a name can only make a solid collider; a Godot scene can hold a sensor",
                   body_.origin);
        } else {
            add_pieces(cut.pieces);
        }
        return std::move(body_);
    }

    Diagnostics rejections;  // one for each reason
    Diagnostics warnings;
    double deviation = 0;

private:
    void add_pieces(const std::vector<Polytope>& pieces) {
        TriangleList flat;
        std::optional<Vec3> on_flat;
        std::optional<Vec3> on_line;
        std::size_t points = 0;
        for (const Polytope& piece : pieces) {
            if (piece.has_volume()) {
                add_convex(piece);
                if (!body_.colliders.empty())
                    require_within_limit_3d(static_cast<double>(points += body_.colliders.back().points.size()));
            } else if (piece.faces.empty()) {
                if (!on_line && !is_seam(piece, pieces)) on_line = piece.centre;
            } else {
                rounded(piece.vertices);
                flat.add(piece, body_.origin);
                on_flat = on_flat.value_or(piece.centre);
            }
        }
        if (on_line) reject("unsupported-shape", "engines have no collider for a point or a line in 3D", *on_line);
        if (on_flat) add_triangles(flat.take(false), *on_flat);
    }

    // What is left of a mesh's face without area, between the corners of other faces.
    bool is_seam(const Polytope& line, const std::vector<Polytope>& pieces) {
        if (corners_.empty()) {
            for (const Polytope& piece : pieces) {
                if (!piece.faces.empty()) corners_.insert(corners_.end(), piece.vertices.begin(), piece.vertices.end());
            }
            std::sort(corners_.begin(), corners_.end());
        }
        return std::ranges::all_of(line.vertices,
                                   [&](Vec3 end) { return std::binary_search(corners_.begin(), corners_.end(), end); });
    }

    void add_triangles(Collider3 collider, Vec3 at) {
        if (options_.naming == Naming::unreal) {
            return reject("unsupported-shape",
                          "Unreal's colliders are convex, and this has bare triangles; use --convex or --fit", at);
        }
        if (collider.triangles.empty()) return reject_too_fine(at);
        if (role_ == Role::sensor) {
            warnings.push_back({.code = "hollow-sensor",
                                .message = "its triangles sense only what touches them; use --convex or --fit"});
        }
        body_.colliders.push_back(std::move(collider));
    }

    void add_convex(const Polytope& piece) {
        if (piece.radius > 0 && !options_.target.named_colliders) {
            body_.colliders.push_back({rounded(piece.vertices), as_float(piece.radius)});
            return;
        }
        PolytopeStore store;
        const Polytope hull = hull_of(rounded(enclosing_points(piece), piece.radius * tolerance::kCurveError3), store);
        if (!hull.has_volume()) return reject_too_fine(piece.centre);
        TriangleList faces;
        faces.add(hull);
        body_.colliders.push_back(faces.take(true));
    }

    // About the body's origin. `strayed` is how far the points are off already.
    std::vector<Vec3> rounded(std::span<const Vec3> points, double strayed = 0) {
        std::vector<Vec3> result;
        result.reserve(points.size());
        for (const Vec3 point : points) {
            result.push_back(as_floats(point - body_.origin));
            deviation = std::max(deviation, strayed + distance(result.back(), point - body_.origin));
        }
        return result;
    }

    void reject_too_fine(Vec3 at) {
        reject("too-fine", "its details are too small for 32-bit numbers at its size and place", at);
    }

    void reject(const char* code, const char* message, Vec3 at) {
        if (std::ranges::find(rejections, message, &Diagnostic::message) != rejections.end()) return;
        rejections.push_back({.severity = Severity::error, .code = code, .message = message});
        rejections.back().position = {at.x, at.y, at.z};
    }

    const BakeOptions& options_;
    Role role_;
    PolytopeStore store_;
    EngineBody3 body_;
    std::vector<Vec3> corners_;  // sorted; filled when first needed
};

// The surface of the shapes as they were given, or of the colliders if that has no area.
Collider3 render_mesh_of(const std::vector<const Shape*>& members, const EngineBody3& body) {
    TriangleList surface;
    for (const Shape* member : members) {
        PolytopeStore store;
        // Laying it out turns mirrored faces the right way.
        const Part placed = part_of(placed_meshes_of(member->part));
        for (const Polytope& piece : cut_3d(placed, store).pieces)
            surface.add(piece.radius > 0 ? rounded_hull(piece, store) : piece, body.origin);
    }
    const Collider3 mesh = surface.take(false);
    return mesh.triangles.empty() ? body.colliders.front() : mesh;
}

}  // namespace

void add_bodies_3d(const Scene& scene, const BakeOptions& options, Baked& baked) {
    std::map<std::string_view, const Shape*> by_id;
    for (const Shape& shape : scene.shapes) by_id.emplace(shape.id, &shape);
    const std::vector<Shape>& shapes = baked.scene.shapes;
    baked.bodies_3d.resize(shapes.size());
    std::vector<Diagnostics> rejections(shapes.size());
    std::vector<Diagnostics> warnings(shapes.size());
    for_each_shape(baked.scene, [&](std::size_t i) {
        const std::vector<std::string> ids = options.merge ? baked.sources[i] : std::vector{shapes[i].id};
        std::vector<const Shape*> members;
        members.reserve(ids.size());
        for (const std::string& id : ids) members.push_back(by_id.at(id));
        BodyMaker3 maker(options, role_of(shapes[i].attributes()));
        EngineBody3& body = baked.bodies_3d[i];
        body = maker.make(shapes[i].part, members.size() == 1 ? as_3d(members[0]->part).placement.position : Vec3{});
        if (options.naming == Naming::unreal && !body.colliders.empty())
            body.render_mesh = render_mesh_of(members, body);
        baked.reports[i].deviation += maker.deviation;
        rejections[i] = std::move(maker.rejections);
        warnings[i] = std::move(maker.warnings);
    });
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        for (const Diagnostic& each : rejections[i]) baked.rejections.push_back(about_shape(scene, shapes[i], each));
        for (const Diagnostic& each : warnings[i]) baked.scene.warnings.push_back(about_shape(scene, shapes[i], each));
    }
}

}  // namespace collide
