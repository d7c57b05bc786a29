#include "readers/tile_rules.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "readers/choosing.hpp"
#include "readers/project.hpp"
#include "scene/properties.hpp"
#include "scene/what.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

bool is_set(const std::string& json) {
    const std::string text = lower_case(shown_value(json));
    return !text.empty() && text != "false" && text != "0" && text != "null";
}

bool range_holds(const TileRange& range, const std::string& tileset, std::uint32_t id) {
    return range.first <= id && id <= range.last && glob_match(range.tileset, tileset);
}

bool names_layer(const SolidRule& rule, const TileLayerName& layer) {
    return rule.by == SolidRule::By::layer &&
           (glob_match(rule.pattern, layer.name) || glob_match(rule.pattern, layer.path));
}

bool rule_matches(const SolidRule& rule, const TileLayerName& layer, const TileFacts& tile) {
    const auto matches = [&](const std::string& text) { return glob_match(rule.pattern, text); };
    const auto found = tile.properties.find(rule.by == SolidRule::By::property ? rule.pattern : "class");
    const bool has_it = found != tile.properties.end();
    switch (rule.by) {
        case SolidRule::By::layer: return !layer.has_cells && names_layer(rule, layer);
        case SolidRule::By::tile:
        case SolidRule::By::tileset: return range_holds(rule.tiles, tile.tileset, tile.id);
        case SolidRule::By::tag: return std::any_of(tile.tags.begin(), tile.tags.end(), matches);
        case SolidRule::By::tile_class:
            return (has_it && matches(shown_value(found->second))) ||
                   (!layer.class_name.empty() && matches(layer.class_name));
        case SolidRule::By::property: break;
    }
    return has_it && (rule.value.empty() ? is_set(found->second) : glob_match(rule.value, shown_value(found->second)));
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

// `cave1` is no slip for `cave2`: another map may have it.
std::string suggest_other_name(const std::string& typed, const std::set<std::string>& names) {
    const auto letters = [](std::string text) {
        std::erase_if(text, [](char c) { return c >= '0' && c <= '9'; });
        return text;
    };
    std::vector<std::string_view> others;
    for (const std::string& name : names) {
        if (glob_match(typed, name)) return {};
        if (letters(name) != letters(typed)) others.push_back(name);
    }
    return did_you_mean(typed, others);
}

}  // namespace

TileRules::TileRules(const Source& source)
    : source_(source), solid_matched_(source.options.solid.size()), tiles_matched_(source.options.tiles.size()) {
    for (const std::string& rule : source.options.solid) solid_.push_back(parse_solid_rule(rule));
}

const GivenTile& TileRules::given(const std::string& tileset, std::uint32_t id) {
    const auto [entry, is_new] = given_.try_emplace({tileset, id});
    GivenTile& tile = entry->second;
    if (!tileset.empty()) tilesets_.insert(tileset);
    for (std::size_t i = 0; is_new && i < tiles_matched_.size(); ++i) {
        const TileRule& rule = source_.options.tiles[i];
        if (!range_holds(rule.tiles, tileset, id)) continue;
        tiles_matched_[i] = true;
        if (rule.shape) tile.shape = &*rule.shape;
        if (rule.role) tile.role = rule.role;
        tile.properties = overlaid(std::move(tile.properties), parse_properties(rule.properties));
        spend_on(tile.properties, rule.location, source_.context);
    }
    return tile;
}

bool TileRules::is_solid(const TileLayerName& layer, const TileFacts& tile) {
    const std::optional<Role> role = given(tile.tileset, tile.id).role;
    bool solid = role && role != Role::decor;
    for (std::size_t i = 0; i < solid_.size(); ++i) {
        if (rule_matches(solid_[i], layer, tile)) solid = solid_matched_[i] = true;
    }
    offer(layer, tile.tags);
    const bool asked = may_keep_layer(source_.options, layer.name);
    for (const auto& [name, value] : tile.properties) {
        if (!is_set(value)) continue;
        const std::string choice = name == "class" ? "class=" + shown_value(value) : "property=" + name;
        choices_.insert(choice);
        if (asked) shapeless_.choices.insert(choice);
        if (!asked || solid || role || tile.has_shapes || !is_marker(name, value) || !marked_.layers.empty()) continue;
        marked_ = {{layer.path}, {name}, layer.place};
    }
    return solid;
}

void TileRules::offer(const TileLayerName& layer, const std::vector<std::string>& tags) {
    std::vector<std::string> choices{"layer=" + layer.name};
    if (!layer.class_name.empty()) choices.push_back("class=" + layer.class_name);
    for (const std::string& tag : tags) choices.push_back("tag=" + tag);
    choices_.insert(choices.begin(), choices.end());
    if (!may_keep_layer(source_.options, layer.name)) return;
    shapeless_.choices.insert(choices.begin(), choices.end());
    if (shapeless_.layers.empty()) shapeless_.place = layer.place;
    if (shapeless_.layers.empty() || shapeless_.layers.back() != layer.path) shapeless_.layers.push_back(layer.path);
}

bool TileRules::is_marker(const std::string& name, const std::string& value) const {
    constexpr std::array<std::string_view, 6> kUsual = {"collides",  "collide", "collidable",
                                                        "collision", "solid",   "issolid"};
    if (lower_case(shown_value(value)) != "true" || physics_property(name)) return false;
    const auto names_it = [&](const SolidRule& rule) {
        return rule.by == SolidRule::By::property && rule.pattern == name;
    };
    return is_one_of(lower_case(name), kUsual) || std::any_of(solid_.begin(), solid_.end(), names_it);
}

bool TileRules::may_apply_to(const TileLayerName& layer) const {
    const auto may = [&](const SolidRule& rule) {
        return rule.by != SolidRule::By::layer || (!layer.has_cells && names_layer(rule, layer));
    };
    return !source_.options.tiles.empty() || std::any_of(solid_.begin(), solid_.end(), may);
}

std::vector<TileRange> TileRules::named_tiles(const std::string& tileset) const {
    std::vector<TileRange> ranges;
    for (const TileRule& rule : source_.options.tiles) ranges.push_back(rule.tiles);
    for (const SolidRule& rule : solid_) {
        if (!rule.tiles.tileset.empty()) ranges.push_back(rule.tiles);
    }
    std::erase_if(ranges, [&](const TileRange& range) { return !glob_match(range.tileset, tileset); });
    return ranges;
}

void TileRules::accept_layer(const TileLayerName& layer) {
    for (std::size_t i = 0; i < solid_.size(); ++i) {
        if (names_layer(solid_[i], layer)) solid_matched_[i] = true;
    }
}

void TileRules::advise(bool has_solids) {
    Advice shapeless = std::exchange(shapeless_, {});
    const Advice marked = std::exchange(marked_, {});
    // Whoever gave rules for this very file hears of those that match nothing.
    if (!source_.given.solid.empty()) return;
    if (!has_solids && !shapeless.layers.empty()) {
        std::set<std::string> seen;
        std::erase_if(shapeless.layers, [&](const std::string& layer) { return !seen.insert(layer).second; });
        source_.context.note(
            shapeless.place, "no-geometry",
            fmt::format("the tiles of {} have no collision shapes; to make them solid, give --solid with {}{}",
                        some_quoted(shapeless.layers), shapeless.choices.size() > 1 ? "one of " : "",
                        list_choices(shapeless.choices)));
    } else if (solid_.empty() && !marked.layers.empty()) {
        source_.context.note(marked.place, "no-geometry",
                             fmt::format("some tiles of \"{0}\" have the property \"{1}\" but no collision shapes; to "
                                         "make them solid, give --solid property={1}",
                                         marked.layers.front(), *marked.choices.begin()));
    }
}

void TileRules::finish() const {
    const ReadOptions& options = source_.options;
    if (options.on_solid_choice) std::for_each(choices_.begin(), choices_.end(), options.on_solid_choice);
    for (std::size_t i = 0; i < tiles_matched_.size(); ++i) {
        const TileRule& rule = options.tiles[i];
        settle_or_doubt(tile_rule_label(rule), tiles_matched_[i], suggest_other_name(rule.tiles.tileset, tilesets_));
    }
    for (std::size_t i = 0; i < solid_.size(); ++i) {
        const SolidRule& rule = solid_[i];
        const bool by_tileset = !rule.tiles.tileset.empty();
        if (source_.given.solid.empty()) {
            const std::string by = options.solid[i].substr(0, options.solid[i].find('=') + 1);
            std::set<std::string> names = by_tileset ? tilesets_ : std::set<std::string>();
            for (const std::string& choice : choices_) {
                if (choice.starts_with(by)) names.insert(choice.substr(by.size()));
            }
            settle_or_doubt(solid_rule_label(options.solid[i]), solid_matched_[i],
                            suggest_other_name(by_tileset ? rule.tiles.tileset : rule.pattern, names));
        } else if (!solid_matched_[i] && !choices_.empty()) {
            const std::vector<std::string> tilesets(tilesets_.begin(), tilesets_.end());
            source_.context.warn(
                source_.at(0), "no-match",
                fmt::format("no tile matches --solid {}; the {}", options.solid[i],
                            by_tileset ? "tilesets in use are " + some_quoted(tilesets) + ", and their ids count from 0"
                                       : "choices are " + list_choices(choices_)));
        }
    }
}

void TileRules::settle_or_doubt(const std::string& label, bool matched, const std::string& hint) const {
    if (!matched && hint.empty()) return;
    if (!matched)
        source_.context.warn(source_.at(0), "unused-selector", fmt::format("no tile matches \"{}\"{}", label, hint));
    if (source_.options.projects) source_.options.projects->settle(source_.options.project, label);
}

}  // namespace collide
