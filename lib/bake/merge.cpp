#include "bake/merge.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include <nlohmann/json.hpp>

#include "scene/properties.hpp"
#include "scene/roles.hpp"
#include "scene/what.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

using PropertyList = nlohmann::ordered_json;

PropertyList parsed_properties(const std::string& text) {
    return text.empty() ? PropertyList::object() : PropertyList::parse(text, nullptr, false);
}

// Equal values give equal text: members are sorted, and 1.0 is 1.
std::string likeness_of(const ShapeAttributes& attributes, Role role, std::span<const std::string> keep_apart) {
    std::string likeness = physics_of(attributes);
    if (keep_apart.empty() && role != Role::sensor) return likeness;
    const PropertyList all = parsed_properties(attributes.properties);
    if (!all.is_object()) return likeness + "{}";
    nlohmann::json named = nlohmann::json::object();
    for (const auto& member : all.items()) {
        const bool is_read_by_game = role == Role::sensor && !physics_property(member.key());
        if (!is_read_by_game && !glob_match_any(keep_apart, member.key())) continue;
        const PropertyList& value = member.value();
        constexpr double kExactIntegers = 0x1p53;
        const bool plain_number = value.is_number() && std::abs(value.get<double>()) < kExactIntegers;
        named[std::string(member.key())] =
            plain_number ? nlohmann::json(value.get<double>()) : nlohmann::json::parse(value.dump());
    }
    return likeness + named.dump();
}

// The label of the moving body that a shape is part of, which may be empty. Nothing if it is static.
std::optional<std::string> moving_body_of(const ShapeAttributes& attributes) {
    if (attributes.properties.find("\"isStatic\"") == std::string::npos ||
        value_of_key("isStatic", {}, attributes) != "false")
        return std::nullopt;
    const std::string label = value_of_key("body_label", {}, attributes);
    return label.starts_with('"') ? shown_value(label) : std::string();
}

// Physics always stays: the members agree on it even where they spell it differently.
std::string shared_properties(const std::string& kept, const std::string& other) {
    const PropertyList mine = parsed_properties(kept);
    const PropertyList theirs = parsed_properties(other);
    if (!mine.is_object()) return {};
    PropertyList shared = PropertyList::object();
    for (const auto& member : mine.items()) {
        const bool agreed = theirs.contains(member.key()) && theirs[std::string(member.key())] == member.value();
        if (agreed || physics_property(member.key())) shared[std::string(member.key())] = member.value();
    }
    return shared.empty() ? std::string() : shared.size() == mine.size() ? kept : shared.dump();
}

}  // namespace

std::vector<bool> shapes_kept_apart(const Scene& scene, std::span<const std::string> keep_apart) {
    std::vector<std::string> whats;
    std::copy_if(keep_apart.begin(), keep_apart.end(), std::back_inserter(whats),
                 [](const std::string& item) { return item.find('=') != std::string::npos; });
    return matching_shapes(whats, shape_list(scene));
}

std::set<std::string> keep_apart_in_use(const Scene& scene, std::span<const std::string> keep_apart) {
    std::set<std::string> used;
    for (const std::string& item : keep_apart) {
        const ShapeAttributes* previous = nullptr;
        const auto has_property = [&](const Shape& shape) {
            if (std::exchange(previous, &shape.attributes()) == &shape.attributes()) return false;
            const PropertyList properties = parsed_properties(shape.attributes().properties);
            const auto members = properties.items();
            return std::any_of(members.begin(), members.end(),
                               [&](const auto& one) { return glob_match(item, one.key()); });
        };
        const std::vector<bool> apart = shapes_kept_apart(scene, {&item, 1});
        if (std::find(apart.begin(), apart.end(), true) != apart.end() ||
            std::ranges::any_of(scene.shapes, has_property))
            used.insert(item);
    }
    return used;
}

std::vector<ShapeGroup> group_like_shapes(const Scene& scene, std::span<const std::string> keep_apart,
                                          const std::vector<bool>& apart) {
    using Key = std::tuple<std::string, std::string, Vec3, Role, std::string, std::optional<std::string>>;
    std::map<Key, std::size_t> places;
    std::vector<ShapeGroup> groups;
    std::size_t place = 0;
    const ShapeAttributes* previous = nullptr;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const ShapeAttributes& attributes = scene.shapes[i].attributes();
        const std::optional<std::string> body = moving_body_of(attributes);
        if (apart[i] || attributes.role == Role::marker || (body && body->empty())) {
            groups.push_back({{i}, scene.shapes[i].shared_attributes});
            continue;
        }
        if (std::exchange(previous, &attributes) != &attributes) {
            const Role role = role_of(attributes);
            const Key key{attributes.layer,
                          attributes.space,
                          attributes.motion,
                          role,
                          likeness_of(attributes, role, keep_apart),
                          body};
            place = places.try_emplace(key, groups.size()).first->second;
            if (place == groups.size()) groups.push_back({{}, std::make_shared<const ShapeAttributes>(attributes)});
            if (ShapeAttributes narrowed = *groups[place].attributes; narrowed.properties != attributes.properties) {
                narrowed.properties = shared_properties(narrowed.properties, attributes.properties);
                groups[place].attributes = std::make_shared<const ShapeAttributes>(std::move(narrowed));
            }
        }
        groups[place].members.push_back(i);
    }
    return groups;
}

}  // namespace collide
