#include "scene/properties.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace collide {
namespace {

struct PhysicsSpelling {
    std::string_view key;
    std::string_view spellings;  // each between spaces
};

// In the order of PhysicsProperty.
constexpr std::array<PhysicsSpelling, 10> kPhysicsSpellings = {{
    {"one_way", " oneway isoneway onewaycollision onewayplatform jumpthrough jumpthru semisolid "},
    {"sensor", " sensor issensor trigger istrigger "},
    {"material", " material physicsmaterial surface "},
    {"friction", " friction "},
    {"restitution", " restitution bounce bounciness elasticity "},
    {"density", " density "},
    {"category", " categorybits collisioncategory collisionlayer "},
    {"mask", " maskbits collisionmask "},
    {"group", " groupindex collisiongroup "},
    {"filter", " filter collisionfilter "},
}};

nlohmann::json parsed_properties(std::string_view text) {
    return nlohmann::json::parse(text.data(), text.data() + text.size(), nullptr, false);
}

// One spelling for each value: "0.5" is 0.5, "True" is true and 1.0 is 1.
nlohmann::json plain_value(const nlohmann::json& value) {
    if (value.is_string()) {
        const nlohmann::json inner = parsed_properties(lower_case(value.get_ref<const std::string&>()));
        return inner.is_number() || inner.is_boolean() ? plain_value(inner) : value;
    }
    if (!value.is_number_float()) return value;
    const double number = value.get<double>();
    const bool whole = number == std::floor(number) && std::abs(number) < 0x1p53;
    return whole ? nlohmann::json(static_cast<std::int64_t>(number)) : value;
}

// A reference to an entity, a list or an enum's `None` is some other use of the name.
bool means_true(const nlohmann::json& value) {
    if (!value.is_string()) return value == true || (value.is_number() && value != 0);
    constexpr std::array<std::string_view, 6> kFalse = {"", "none", "no", "off", "null", "disabled"};
    return !is_one_of(lower_case(value.get_ref<const std::string&>()), kFalse);
}

void collect_physics(const nlohmann::json& object, bool in_filter, nlohmann::json& physics) {
    for (auto member = object.begin(); member != object.end(); ++member) {
        // Only in a filter do the bare words mean collision bits; elsewhere `group` or `category` could be anything.
        std::optional<PhysicsProperty> meaning = physics_property(member.key());
        if (!meaning && in_filter) meaning = physics_property("collision" + member.key());
        if (!meaning || member->is_null()) continue;
        if (meaning == PhysicsProperty::filter) {
            if (member->is_object() && !in_filter) collect_physics(*member, true, physics);
            continue;
        }
        nlohmann::json value = plain_value(*member);
        if (meaning == PhysicsProperty::one_way || meaning == PhysicsProperty::sensor) {
            if (!means_true(value)) continue;
            if (value.is_number()) value = true;
        }
        physics[std::string(kPhysicsSpellings[static_cast<std::size_t>(*meaning)].key)] = std::move(value);
    }
}

}  // namespace

std::optional<PhysicsProperty> physics_property(std::string_view name) {
    std::string word = lower_case(name);
    std::erase_if(word, [](char c) { return c == '_' || c == '-' || c == ' '; });
    word = ' ' + word + ' ';
    for (std::size_t i = 0; i < kPhysicsSpellings.size(); ++i) {
        if (kPhysicsSpellings[i].spellings.find(word) != std::string_view::npos) return static_cast<PhysicsProperty>(i);
    }
    return std::nullopt;
}

std::string physics_properties(std::string_view properties, PhysicsNames names) {
    if (!properties.starts_with('{')) return {};
    const nlohmann::json object = parsed_properties(properties);
    nlohmann::json physics = nlohmann::json::object();
    if (object.is_object()) collect_physics(object, names == PhysicsNames::standard, physics);
    return physics.empty() ? std::string() : physics.dump();
}

bool has_properties(std::string_view properties, std::span<const std::pair<std::string, std::string>> wanted) {
    if (wanted.empty()) return true;
    const nlohmann::json object = parsed_properties(properties);
    return std::all_of(wanted.begin(), wanted.end(), [&](const std::pair<std::string, std::string>& property) {
        const nlohmann::json value = parsed_properties(property.second);
        const auto found = object.find(property.first);
        if (found == object.end()) return value.is_null();
        return *found == value || (found->is_array() && std::find(found->begin(), found->end(), value) != found->end());
    });
}

std::string merged_properties(std::string_view base, std::string_view over) {
    if (over.empty()) return std::string(base);
    if (!base.starts_with('{') || !over.starts_with('{')) return std::string(over);
    nlohmann::json merged = parsed_properties(base);
    merged.update(parsed_properties(over));
    return merged.dump();
}

}  // namespace collide
