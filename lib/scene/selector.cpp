#include "scene/selector.hpp"

#include <unordered_set>

#include <fmt/core.h>

#include "scene/properties.hpp"
#include "scene/roles.hpp"
#include "scene/what.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

bool passes(const std::vector<std::string>& globs, std::string_view text) {
    return globs.empty() || glob_match_any(globs, text);
}

bool attributes_match(const Selector& selector, const ShapeAttributes& attributes) {
    const std::vector<Role>& roles = selector.roles;
    return (roles.empty() || std::find(roles.begin(), roles.end(), role_of(attributes)) != roles.end()) &&
           passes(selector.layers, attributes.layer) && passes(selector.spaces, attributes.space) &&
           has_properties(attributes.properties, selector.properties);
}

// The first few distinct values of `name_of` among `indices`.
template <class NameOf>
std::string some_names(const Scene& scene, const std::vector<std::uint32_t>& indices, const NameOf& name_of) {
    std::unordered_set<std::string_view> seen;
    std::vector<std::string> names;
    for (const std::uint32_t index : indices) {
        const std::string_view name = name_of(scene.shapes[index]);
        if (seen.insert(name).second) names.emplace_back(name);
    }
    return some_quoted(names);
}

}  // namespace

std::vector<std::uint32_t> select_shapes(const Selector& selector, const Scene& scene) {
    std::vector<std::uint32_t> indices;
    const ShapeAttributes* judged = nullptr;
    bool verdict = false;
    const std::vector<bool> chosen = matching_shapes(selector.whats, shape_list(scene));
    for (std::uint32_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        if (!passes(selector.ids, shape.id) || (!selector.whats.empty() && !chosen[i])) continue;
        if (&shape.attributes() != judged) {
            judged = &shape.attributes();
            verdict = attributes_match(selector, *judged);
        }
        if (verdict) indices.push_back(i);
    }
    return indices;
}

void keep_shapes(const Selector& selector, Scene& scene) {
    std::vector<Shape> kept;
    for (const std::uint32_t index : select_shapes(selector, scene)) kept.push_back(std::move(scene.shapes[index]));
    scene.shapes = std::move(kept);
    std::erase_if(scene.levels, [&](const Level& level) {
        const auto may_match = [&](const std::string& what) { return may_match_with(what, "level", level.name); };
        const auto names_other = [&](const auto& property) {
            return property.first == "level" && shown_value(property.second) != level.name;
        };
        return !level.name.empty() &&
               ((!selector.whats.empty() && std::none_of(selector.whats.begin(), selector.whats.end(), may_match)) ||
                std::any_of(selector.properties.begin(), selector.properties.end(), names_other));
    });
}

std::string describe(const Selector& selector) {
    std::string text;
    const auto add_globs = [&](std::string_view label, const std::vector<std::string>& globs) {
        for (std::size_t i = 0; i < globs.size(); ++i) {
            text += i > 0 ? " or" : fmt::format("{}{}", text.empty() ? "" : ", ", label);
            text += fmt::format(" \"{}\"", globs[i]);
        }
    };
    add_globs("layer", selector.layers);
    add_globs("space", selector.spaces);
    add_globs("id", selector.ids);
    for (const Role& role : selector.roles)
        text += fmt::format("{}{}",
                            &role != selector.roles.data() ? " or "
                            : text.empty()                 ? "role "
                                                           : ", role ",
                            role_name(role));
    for (const std::string& what : selector.whats) {
        text += &what != selector.whats.data() ? " or " : text.empty() ? "" : ", ";
        text += is_layer_glob(what) ? fmt::format("layer \"{}\"", what) : what;
    }
    for (const auto& [name, value] : selector.properties) {
        text += fmt::format("{}property \"{}\" = {}", text.empty() ? "" : ", ", name, value);
    }
    return text.empty() ? "any shape" : text;
}

std::string explain_no_match(const Selector& selector, const Scene& scene) {
    if (scene.shapes.empty()) return "there are no shapes";
    if (selector.whats.size() == 1 && select_shapes({.whats = selector.whats}, scene).empty())
        return explain_no_match(selector.whats[0], shape_list(scene));
    Selector partial;
    std::string explanation;
    const auto fails_at = [&](std::vector<std::string> Selector::*globs, std::string_view plural, const auto& name_of) {
        const std::vector<std::uint32_t> before = select_shapes(partial, scene);
        partial.*globs = selector.*globs;
        if (!select_shapes(partial, scene).empty()) return false;
        explanation = fmt::format("no shape has {}; the {} are {}", describe(partial), plural,
                                  some_names(scene, before, name_of));
        return true;
    };
    const bool explained = fails_at(&Selector::layers, "layers",
                                    [](const Shape& s) -> std::string_view { return s.attributes().layer; }) ||
                           fails_at(&Selector::spaces, "spaces",
                                    [](const Shape& s) -> std::string_view { return s.attributes().space; }) ||
                           fails_at(&Selector::ids, "ids", [](const Shape& s) -> std::string_view { return s.id; });
    return explained ? explanation : "no shape has " + describe(selector);
}

}  // namespace collide
