#include "readers/godot/sprites/drawing.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "readers/godot/sprites/texture.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

constexpr std::array<std::string_view, 14> kSpriteProperties = {
    "texture", "region_enabled", "region_rect", "hframes",  "vframes", "frame",  "frame_coords",
    "frames",  "sprite_frames",  "animation",   "centered", "offset",  "flip_h", "flip_v"};

// Between two keys of a track, Godot 3 rounds a whole number down and Godot 4 to the nearest.
double whole_frame(double frame, const Field& field) {
    return field.file->version() == 3 ? std::floor(frame) : std::round(frame);
}

// The frame's column and row.
Vec2 sheet_cell(const Fields& fields, Vec2 grid) {
    Vec2 cell;
    Field last;
    for (const Field& field : fields.all) {
        if (field.name == "frame") {
            const double frame = whole_frame(field.number(0), field);
            cell = {std::fmod(frame, grid.x), std::floor(frame / grid.x)};
        } else if (field.name == "frame_coords") {
            cell = field.vector(cell);
            cell = {whole_frame(cell.x, field), whole_frame(cell.y, field)};
        } else {
            continue;
        }
        last = field;
    }
    if (!contains(Bounds2{{}, grid - Vec2{1, 1}}, cell))
        last.expected(fmt::format("one of the sheet's {} x {} frames", grid.x, grid.y));
    return cell;
}

Bounds2 sheet_frame(const Fields& fields, const Texture& texture) {
    Bounds2 sheet{{}, texture.size};
    if (fields["region_enabled"].flag(false)) sheet = read_rect(fields["region_rect"]);
    if (!texture.is_clipped && !contains(grown(texture.shown, 0.5), sheet)) {
        fields["region_rect"].expected(
            fmt::format("a region within the {}x{} texture", texture.image->width, texture.image->height));
    }
    const auto count = [&](std::string_view name) {
        return static_cast<double>(fields[name].integer(1, 1, INT32_MAX));
    };
    const Vec2 grid{count("hframes"), count("vframes")};
    const Vec2 size{sheet.size().x / grid.x, sheet.size().y / grid.y};
    const Vec2 cell = sheet_cell(fields, grid);
    const Vec2 corner = sheet.min + Vec2{cell.x * size.x, cell.y * size.y};
    return {corner, corner + size};
}

// The reference to the current frame's texture; absent if there are no frames.
Field animated_texture(const Node& node, bool frame_is_keyed, Loader& loader) {
    const Field reference = node.fields[node.fields["sprite_frames"].exists() ? "sprite_frames" : "frames"];
    const Resource resource = loader.resource(reference, "SpriteFrames");
    if (resource.is_unseen()) reference.expected("frames in a text file");
    if (!resource.is_readable()) return {};
    std::string_view name = "default";
    double frame = 0;
    for (const Field& field : node.fields.all) {
        if (field.name == "frame") frame = whole_frame(field.number(0), field);
        if (field.name != "animation" || field.text() == name) continue;
        name = field.text();
        if (!frame_is_keyed) frame = 0;
    }
    std::vector<std::string> names;
    for (const Field& animation : resource["animations"].items()) {
        if (names.emplace_back(animation["name"].text()) != name) continue;
        const std::vector<Field> frames = animation["frames"].items();
        if (frames.empty()) return {};
        const Field& chosen =
            frames[static_cast<std::size_t>(std::clamp(frame, 0.0, static_cast<double>(frames.size() - 1)))];
        return chosen.value->kind == Value::Kind::dictionary ? chosen["texture"] : chosen;
    }
    if (names.empty()) return {};
    const Field named = node.fields["animation"];
    (named.exists() ? named.location() : node.location())
        .fail("bad-value",
              fmt::format("{} has no animation \"{}\"; it has {}", resource.path, excerpt(name), some_quoted(names)));
}

// From the frame's top left corner to its node. A flip mirrors the frame where it stands.
Transform frame_placement(const Fields& fields, Vec2 size) {
    Transform placement{.origin = fields.vector<2>("offset", {})};
    if (fields["centered"].flag(true)) placement.origin = placement.origin - size / 2;
    if (fields["flip_h"].flag(false)) placement = placement * Transform{{-1, 0}, {0, 1}, {size.x, 0}};
    if (fields["flip_v"].flag(false)) placement = placement * Transform{{1, 0}, {0, -1}, {0, size.y}};
    return placement;
}

}  // namespace

bool is_animated_sprite(const Node& node) {
    return node.type == "AnimatedSprite2D" || node.type == "AnimatedSprite";
}

bool is_sprite(const Node& node) {
    return node.type == "Sprite2D" || node.type == "Sprite" || is_animated_sprite(node);
}

bool is_sprite_property(std::string_view name) {
    return is_one_of(name, kSpriteProperties);
}

std::optional<Cutout> drawn_by(const Node& node, bool frame_is_keyed, Loader& loader) {
    const bool is_animated = is_animated_sprite(node);
    const std::optional<Texture> texture =
        read_texture(is_animated ? animated_texture(node, frame_is_keyed, loader) : node.fields["texture"], loader);
    if (!texture) return std::nullopt;
    const Bounds2 frame = is_animated ? Bounds2{{}, texture->size} : sheet_frame(node.fields, *texture);
    std::optional<Cutout> cutout = cut_texture(*texture, frame);
    if (cutout) cutout->transform = node.global * frame_placement(node.fields, frame.size()) * cutout->transform;
    return cutout;
}

}  // namespace collide::godot
