#include "readers/tiled/solid.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "scene/properties.hpp"
#include "support/text.hpp"

namespace collide::tiled {
namespace {

std::string plain_text(const std::string& json) {
    return json.starts_with('"') ? unquote_json(json) : json;
}

bool is_set(const std::string& json) {
    const std::string text = lower_case(plain_text(json));
    return !text.empty() && text != "false" && text != "0" && text != "null";
}

bool rule_matches(const SolidRule& rule, const Layer& layer, const Properties& properties) {
    if (rule.by == SolidRule::By::layer)
        return glob_match(rule.pattern, layer.name) || glob_match(rule.pattern, layer.path);
    const auto found = properties.find(rule.by == SolidRule::By::property ? rule.pattern : "class");
    if (rule.by == SolidRule::By::tile_class) {
        return (found != properties.end() && glob_match(rule.pattern, plain_text(found->second))) ||
               (!layer.class_name.empty() && glob_match(rule.pattern, layer.class_name));
    }
    if (found == properties.end()) return false;
    return rule.value.empty() ? is_set(found->second) : glob_match(rule.value, plain_text(found->second));
}

// As they would be typed in a shell.
std::string list_choices(const std::set<std::string>& choices) {
    constexpr std::size_t kShown = 20;
    std::string list;
    std::size_t shown = 0;
    for (const std::string& choice : choices) {
        if (++shown > kShown) return list + " and more";
        const bool plain = choice.find_first_of(" \t\"'$&()*;<>?[]`|#") == std::string::npos;
        list += fmt::format("{0}{1}{2}{1}", list.empty() ? "" : ", ", plain ? "" : "\"", choice);
    }
    return list;
}

}  // namespace

SolidTiles::SolidTiles(const Source& source) : source_(source), matched_(source.options.solid.size()) {
    for (const std::string& rule : source.options.solid) rules_.push_back(parse_solid_rule(rule));
}

bool SolidTiles::includes(const Layer& layer, const Tile& tile) {
    const Properties properties = overlaid(layer.properties, tile.properties);
    layer_choices_.insert("layer=" + layer.name);
    if (!layer.class_name.empty()) layer_choices_.insert("class=" + layer.class_name);
    for (const auto& [name, value] : properties) {
        if (is_set(value)) layer_choices_.insert(name == "class" ? "class=" + plain_text(value) : "property=" + name);
        if (tile.objects.empty() && is_marker(name, value)) unheeded_marker_ = name;
    }
    bool any = false;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
        if (rule_matches(rules_[i], layer, properties)) any = matched_[i] = true;
    }
    return any;
}

bool SolidTiles::is_marker(const std::string& name, const std::string& value) const {
    constexpr std::array<std::string_view, 6> kUsual = {"collides",  "collide", "collidable",
                                                        "collision", "solid",   "issolid"};
    if (lower_case(plain_text(value)) != "true" || physics_property(name)) return false;
    const auto names_it = [&](const SolidRule& rule) {
        return rule.by == SolidRule::By::property && rule.pattern == name;
    };
    return std::find(kUsual.begin(), kUsual.end(), lower_case(name)) != kUsual.end() ||
           std::any_of(rules_.begin(), rules_.end(), names_it);
}

void SolidTiles::finish_layer(const Layer& layer, bool has_geometry) {
    const std::vector<std::string>& kept = source_.options.layers;
    // Whoever has chosen solid tiles or layers knows that the rest are decoration.
    const bool undecided = rules_.empty() && (kept.empty() || glob_match_any(kept, layer.name));
    if (undecided && !has_geometry && !layer_choices_.empty()) {
        source_.context.note(
            layer.place, "no-geometry",
            fmt::format("the tiles of \"{}\" have no collision shapes; to make them solid, give --solid with {}{}",
                        layer.path, layer_choices_.size() > 1 ? "one of " : "", list_choices(layer_choices_)));
    } else if (undecided && !unheeded_marker_.empty()) {
        source_.context.note(layer.place, "no-geometry",
                             fmt::format("some tiles of \"{0}\" have the property \"{1}\" but no collision shapes; to "
                                         "make them solid, give --solid property={1}",
                                         layer.path, unheeded_marker_));
    }
    unheeded_marker_.clear();
    file_choices_.merge(layer_choices_);
    layer_choices_.clear();
}

void SolidTiles::finish() const {
    for (std::size_t i = 0; i < rules_.size(); ++i) {
        if (matched_[i] || file_choices_.empty()) continue;
        source_.context.warn(source_.at(0), "no-match",
                             fmt::format("no tile matches --solid {}; the choices are {}", source_.options.solid[i],
                                         list_choices(file_choices_)));
    }
}

}  // namespace collide::tiled
