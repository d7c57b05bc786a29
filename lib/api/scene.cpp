#include <fmt/core.h>

#include "api/access.hpp"
#include "decompose/2d/cut.hpp"
#include "decompose/3d/flatten.hpp"
#include "jobs/batch.hpp"
#include "platform/paths.hpp"
#include "readers/options.hpp"
#include "scene/limits.hpp"
#include "scene/roles.hpp"
#include "writers/scene_json.hpp"

namespace collide::api {
namespace {

collide::ReadOptions inner_read_options(const ReadOptions& options) {
    collide::ReadOptions inner{
        .from = options.from,
        .base_dir = with_forward_slashes(options.base_dir),
        .layers = options.layers,
        .only = options.only,
        .except = options.except,
        .roles = options.roles,
        .solid = options.solid,
        .frame_size = options.frame_size,
        .pixels = options.pixels,
        .animations = options.animations,
        .projects = ProjectChoice{with_forward_slashes(options.project), options.no_project}.projects()};
    if (options.alpha != kDefaultAlpha) inner.alpha = options.alpha;
    if (options.close) inner.close = true;
    if (options.slice_keys != "hold") inner.slice_keys = options.slice_keys;
    check_options(inner);
    return inner;
}

}  // namespace

std::string_view version() {
    return COLLIDE_VERSION;
}

Error::Error(const std::string& text, Diagnostic diagnostic)
    : std::runtime_error(text), diagnostic_(std::make_shared<const Diagnostic>(std::move(diagnostic))) {}

Diagnostic outer_diagnostic(const collide::Diagnostic& diagnostic) {
    return {diagnostic.code,  diagnostic.message, diagnostic.file,    diagnostic.line,
            diagnostic.shape, diagnostic.field,   diagnostic.position};
}

std::vector<Diagnostic> outer_diagnostics(const Diagnostics& diagnostics) {
    std::vector<Diagnostic> outer;
    outer.reserve(diagnostics.size());
    for (const collide::Diagnostic& diagnostic : diagnostics) outer.push_back(outer_diagnostic(diagnostic));
    return outer;
}

double checked_length(double value, std::string_view name) {
    if (value >= 0 && value <= limits::kCoordinate) return value;
    throw collide::Error("usage", fmt::format("expected {} from 0 to {:g}, not {}", name, limits::kCoordinate, value));
}

Scene Access::outer(collide::Scene scene, std::vector<double> deviations) {
    Scene outer;
    outer.data_ = std::make_shared<const Scene::Data>(Scene::Data{std::move(scene), std::move(deviations)});
    return outer;
}

Scene Scene::read(const std::string& path, const ReadOptions& options) {
    return guarded([&] { return Access::outer(read_scene(with_forward_slashes(path), inner_read_options(options))); });
}

Scene Scene::parse(std::string_view bytes, const ReadOptions& options) {
    return guarded([&] { return Access::outer(parse_scene(bytes, "-", inner_read_options(options))); });
}

int Scene::dimensions() const {
    return data_->scene.settings.dimensions;
}

std::size_t Scene::size() const {
    return data_->scene.shapes.size();
}

const std::string& Scene::id(std::size_t shape) const {
    return data_->scene.shapes.at(shape).id;
}

const std::string& Scene::layer(std::size_t shape) const {
    return data_->scene.shapes.at(shape).attributes().layer;
}

const std::string& Scene::space(std::size_t shape) const {
    return data_->scene.shapes.at(shape).attributes().space;
}

const std::string& Scene::properties(std::size_t shape) const {
    return data_->scene.shapes.at(shape).attributes().properties;
}

Role Scene::role(std::size_t shape) const {
    static_assert(static_cast<int>(Role::marker) == static_cast<int>(collide::Role::marker));
    return static_cast<Role>(role_of(data_->scene.shapes.at(shape).attributes()));
}

double Scene::deviation(std::size_t shape) const {
    return data_->deviations.empty() && shape < size() ? 0 : data_->deviations.at(shape);
}

std::vector<std::size_t> Scene::select(const std::string& what) const {
    const std::vector<std::uint32_t> indices = select_shapes({.whats = {what}}, data_->scene);
    return {indices.begin(), indices.end()};
}

std::vector<Piece> Scene::pieces(std::size_t shape) const {
    return guarded([&] {
        if (dimensions() != 2) throw collide::Error("usage", "pieces() expects a 2D scene", data_->scene.name);
        const Cut cut = cut_part(data_->scene.shapes.at(shape).part);
        std::vector<Piece> outer;
        outer.reserve(cut.pieces.size());
        for (std::size_t i = 0; i < cut.pieces.size(); ++i)
            outer.push_back({outer_vectors(cut.pieces[i].vertices), cut.pieces[i].radius});
        return outer;
    });
}

std::vector<Piece> Scene::hulls(std::size_t shape) const {
    return guarded([&] {
        if (dimensions() != 3) throw collide::Error("usage", "hulls() expects a 3D scene", data_->scene.name);
        std::vector<Piece> outer;
        for (const PlacedMesh& part : placed_meshes_of(data_->scene.shapes.at(shape).part)) {
            if (!part.faces.empty())
                throw collide::Error("usage", "hulls() expects no mesh; bake it with `convex`", data_->scene.name);
            outer.push_back({outer_vectors<3>(part.points), part.radius});
        }
        return outer;
    });
}

std::vector<Diagnostic> Scene::warnings() const {
    return outer_diagnostics(data_->scene.warnings);
}

std::string Scene::json() const {
    return guarded([&] { return scene_json(data_->scene); });
}

}  // namespace collide::api
