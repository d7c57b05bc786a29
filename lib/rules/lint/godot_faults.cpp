#include "rules/lint/godot_faults.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include <fmt/core.h>

#include "json/value.hpp"
#include "platform/paths.hpp"
#include "readers/godot/file_cache.hpp"
#include "scene/shapes_3d.hpp"
#include "scene/what.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

bool is_from_godot(const Shape& shape) {
    return !shape.attributes().sources.empty();
}

std::string shown_property(const Shape& shape, std::string_view name) {
    return shown_value(value_of_key(name, shape.id, shape.attributes()));
}

bool point_at_source(Diagnostic& finding, const Shape& shape, std::string_view aspect) {
    const std::vector<ValueSource>& sources = shape.attributes().sources;
    const auto found = std::find_if(sources.begin(), sources.end(),
                                    [&](const ValueSource& source) { return source.aspect == aspect; });
    if (found == sources.end()) return false;
    finding.file = found->file;
    finding.line = found->line;
    return true;
}

struct LayerBits {
    std::uint32_t layer = 0;
    std::uint32_t mask = 0;
    bool is_area = false;
    bool monitors = true;
};

LayerBits layer_bits_of(const Shape& shape) {
    if (!is_from_godot(shape) || shape.attributes().properties.empty()) return {};
    const JsonDocument file({shape.attributes().properties}, {});
    const JsonValue root = file.root();
    const auto bits = [&](std::string_view name) {
        return root[name].exists() ? static_cast<std::uint32_t>(root[name].integer(0, UINT32_MAX)) : 0;
    };
    return {bits("collision_layer"), bits("collision_mask"), root["class"].text_or("").starts_with("Area"),
            root["monitoring"].flag_or(true)};
}

// `layer 3 ("coins") or layer 5`.
std::string spoken_layers(std::uint32_t bits, std::span<const std::string> names) {
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if ((bits >> i & 1) == 0) continue;
        text += fmt::format("{}layer {}", text.empty() ? "" : " or ", i + 1);
        if (!names[i].empty()) text += fmt::format(" (\"{}\")", names[i]);
    }
    return text;
}

}  // namespace

bool is_inert_shape(const Diagnostic& note) {
    return note.code == "inert-shape" && !note.shape.empty();
}

Findings find_inert_shapes(const Scene& scene) {
    Findings findings;
    for (const Diagnostic& note : scene.warnings) {
        if (is_inert_shape(note)) findings.emplace_back(Finding{note}).diagnostic.severity = Severity::warning;
    }
    return findings;
}

Findings find_uneven_scales(const Scene& scene) {
    Findings findings;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        if (!is_from_godot(shape)) continue;
        const std::string ratio = shown_property(shape, "uneven_scale");
        if (ratio.empty()) continue;
        const double stretch = JsonDocument({ratio}, {}).root().number();
        Finding& finding = findings.emplace_back(shape_finding(
            scene, i, "uneven-scale",
            fmt::format("is round and scaled {} times as much one way as another, which Godot's physics does not "
                        "support; change the shape's size instead",
                        spoken(stretch))));
        finding.amount = stretch;
        point_at_source(finding.diagnostic, shape, "scale");
    }
    return findings;
}

Findings find_blind_areas(const Scene& scene, godot::FileCache& files) {
    // A scene that imports Godot scenes, perhaps of several projects, is not itself in one.
    const auto is_settings = [](const std::string& file) {
        return system_path(file).filename() == godot::kSettingsFileName;
    };
    if (std::count_if(scene.files.begin(), scene.files.end(), is_settings) != 1) return {};
    const std::string& settings = *std::find_if(scene.files.begin(), scene.files.end(), is_settings);
    std::vector<LayerBits> all;
    std::uint32_t own_layers = 0;
    for (const Shape& shape : scene.shapes) own_layers |= all.emplace_back(layer_bits_of(shape)).layer;

    const bool in_2d = scene.settings.dimensions == 2;
    Findings findings;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const LayerBits& area = all[i];
        if (!area.is_area || !area.monitors || area.mask == 0 || (area.mask & own_layers) != 0) continue;
        const std::shared_ptr<const godot::LayerUse> use = files.layer_use(folder_of(settings));
        const godot::LayerUse::Bits used = use->by_dimensions[in_2d ? 0 : 1];
        // In Godot 3 being looked at is enough to notice. In Godot 4, an area that is looked at and has the default
        // mask is there to be found.
        const bool is_sought = (area.layer & used.masks) != 0;
        if ((area.mask & used.layers) != 0 || (is_sought && (use->is_godot_3 || area.mask == 1))) continue;
        const std::shared_ptr<const godot::Settings> names = files.settings(settings);
        Finding& finding = findings.emplace_back(
            shape_finding(scene, i, "blind-area",
                          fmt::format("its area can notice nothing: no scene of the project puts anything on {}",
                                      spoken_layers(area.mask, in_2d ? names->layers_2d : names->layers_3d))));
        // The default mask is not written, but would stand beside the layer.
        if (!point_at_source(finding.diagnostic, scene.shapes[i], "mask"))
            point_at_source(finding.diagnostic, scene.shapes[i], "category");
    }
    return findings;
}

bool matters_in_godot(std::string_view code, const Shape& shape, const Shape* other) {
    if (!is_from_godot(shape)) return true;
    // Such a body meets nothing, like one that only anchors a joint.
    if (shown_property(shape, "collision_layer") == "0" && shown_property(shape, "collision_mask") == "0") return false;
    // Godot takes a flat convex shape, and floors are made of them.
    if (code == "zero-volume") return !std::holds_alternative<Hull>(as_3d(shape.part).geometry);
    if (code == "open-mesh" || code == "non-manifold" || code == "flipped-face")
        return shown_property(shape, "hollow").empty();
    const bool is_joint = code == "hairline-gap" || code == "tiny-step";
    if (!is_joint && code != "duplicate" && code != "buried") return true;
    // Disabled shapes take turns, and so do not meet.
    if (shape.attributes().space == "disabled") return false;
    // A script may keep one body and free the other.
    if (code == "buried" && other != nullptr) return shown_property(shape, "body") == shown_property(*other, "body");
    const std::string body = shown_property(shape, "class");
    return !is_joint || body.starts_with("StaticBody") || body.starts_with("TileMap");
}

void point_at_form(Diagnostic& finding, const Shape& shape) {
    constexpr std::array<std::string_view, 5> kOfForm = {"self-crossing", "zero-area", "sliver", "degenerate-face",
                                                         "zero-volume"};
    if (is_one_of(finding.code, kOfForm)) point_at_source(finding, shape, "size");
}

void RepeatFilter::drop_repeats(const Scene& scene, Findings& findings) {
    if (findings.empty()) return;
    std::map<std::string_view, const Shape*> from_godot;
    for (const Shape& shape : scene.shapes) {
        if (is_from_godot(shape)) from_godot[shape.id] = &shape;
    }
    // No node's name has an `@`.
    const auto node_of = [](const std::string& id) { return id.substr(0, id.find('@')); };
    std::erase_if(findings, [&](const Finding& finding) {
        const Diagnostic& about = finding.diagnostic;
        const auto found = from_godot.find(about.shape);
        if (found == from_godot.end() && !is_inert_shape(about)) return false;
        // One line of tiles may have several faults.
        const bool is_tiles =
            found != from_godot.end() && shown_property(*found->second, "class").starts_with("TileMap");
        if (!is_tiles && finding.other.empty() && about.code != "buried")
            return !said_.insert({about.code, canonical_path(about.file), std::to_string(about.line)}).second;
        const bool is_new = said_.insert({about.code, scene.name, node_of(about.shape), node_of(finding.other)}).second;
        return !is_new && node_of(about.shape) != about.shape;
    });
}

}  // namespace collide
