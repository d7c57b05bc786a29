#include "readers/godot/sprites/texture.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "scene/limits.hpp"

namespace collide::godot {
namespace {

Bounds2 common_part(const Bounds2& a, const Bounds2& b) {
    return {highest(a.min, b.min), lowest(a.max, b.max)};
}

Texture image_texture(const Field& reference, const std::string& name, Loader& loader) {
    const std::optional<std::string> path = loader.existing_file(reference);
    if (!path) reference.location().fail("missing-file", fmt::format("cannot find the texture {}", name));
    Texture texture{cached_image(*path, loader.context())};
    texture.size = {static_cast<double>(texture.image->width), static_cast<double>(texture.image->height)};
    texture.shown = {{}, texture.size};
    return texture;
}

// A region without a width or a height has the atlas's, and then no margin on that axis.
Texture atlas_texture(Texture atlas, const Resource& resource) {
    const Bounds2 region = read_rect(resource["region"]);
    const Bounds2 margin = read_rect(resource["margin"]);
    Vec2 extent = atlas.size;
    for (int axis = 0; axis < 2; ++axis) {
        if (std::floor(region.size()[axis]) == 0) continue;
        extent[axis] = std::floor(region.size()[axis]);
        atlas.size[axis] = extent[axis] + margin.size()[axis];
    }
    const Vec2 shift = region.min - margin.min;
    atlas.shown = common_part(moved(atlas.shown, -shift), {margin.min, margin.min + extent});
    atlas.shift = atlas.shift + shift;
    atlas.is_clipped = true;
    return atlas;
}

std::optional<Texture> nested_texture(const Field& reference, Loader& loader, std::size_t depth) {
    if (depth > limits::kGodotTextureDepth) {
        reference.location().fail("limit-exceeded", fmt::format("textures are nested more than {} deep, or in a circle",
                                                                limits::kGodotTextureDepth));
    }
    const Resource resource = loader.resource(reference);
    if (resource.is_unseen()) return image_texture(reference, resource.path, loader);
    if (!resource.is_readable()) return std::nullopt;
    if (resource.type == "CanvasTexture") return nested_texture(resource["diffuse_texture"], loader, depth + 1);
    if (resource.type != "AtlasTexture") {
        reference.location().fail("bad-value", fmt::format("expected an image, an AtlasTexture or a CanvasTexture to "
                                                           "take pixels from, but {} is a {}",
                                                           resource.path, excerpt(resource.type)));
    }
    const std::optional<Texture> atlas = nested_texture(resource["atlas"], loader, depth + 1);
    return atlas ? std::optional(atlas_texture(*atlas, resource)) : std::nullopt;
}

}  // namespace

std::optional<Texture> read_texture(const Field& reference, Loader& loader) {
    return nested_texture(reference, loader, 0);
}

Bounds2 read_rect(const Field& field) {
    const std::span<const double> n = field.numbers(4, "Rect2(x, y, width, height)");
    return n.empty() ? Bounds2{{}, {}} : Bounds2{{n[0], n[1]}, {n[0] + n[2], n[1] + n[3]}};
}

std::optional<Cutout> cut_texture(const Texture& texture, const Bounds2& part) {
    const Bounds2 pixels = moved(common_part(part, texture.shown), texture.shift);
    const Vec2 from{std::round(pixels.min.x), std::round(pixels.min.y)};
    const Vec2 size = Vec2{std::round(pixels.max.x), std::round(pixels.max.y)} - from;
    if (size.x <= 0 || size.y <= 0) return std::nullopt;
    const auto whole = [](double value) { return static_cast<std::uint32_t>(std::max(value, 0.0)); };
    return Cutout{texture.image,
                  {whole(from.x), whole(from.y), whole(size.x), whole(size.y)},
                  {.origin = from - texture.shift - part.min}};
}

}  // namespace collide::godot
