#include "world/masks.hpp"

#include <algorithm>
#include <charconv>
#include <string>
#include <unordered_map>

#include "json/value.hpp"
#include "scene/properties.hpp"

namespace collide {
namespace {

// A negative number stands for its two's complement, as `-1` does for every bit.
std::uint64_t bits_of(const JsonValue& value, std::uint64_t fallback) {
    if (!value.exists()) return fallback;
    const std::string text = value.name();
    const bool negative = text.starts_with('-');
    const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
    std::uint64_t bits = 0;
    const char* const end = text.data() + text.size();
    const auto read = std::from_chars(text.data() + (negative      ? 1
                                                     : hexadecimal ? 2
                                                                   : 0),
                                      end, bits, hexadecimal ? 16 : 10);
    if (read.ec != std::errc() || read.ptr != end) value.expected("a whole number");
    return negative ? 0 - bits : bits;
}

// The id up to the end of the body's path, so that two imports of one scene stay apart. Empty if `body` is no part of
// the id, as when it is a designer's own word.
std::string_view body_within(std::string_view id, const std::string& body) {
    if (body == ".") return id.find('/') == std::string_view::npos ? "." : id.substr(0, id.rfind('/'));
    // A shape may be named as its body is, so its own name is looked at last.
    const std::string path = '/' + std::string(id);
    const std::string step = '/' + body + '/';
    const std::size_t at = path.rfind(step) != std::string::npos ? path.rfind(step) : (path + '/').rfind(step);
    return body.empty() || at == std::string::npos ? std::string_view() : id.substr(0, at + body.size());
}

}  // namespace

Masks::Masks(const Labels& labels) {
    const std::vector<bool> of_godot = matching_shapes("collision_layer=*", labels.shapes());
    follows_godot_ = std::find(of_godot.begin(), of_godot.end(), true) != of_godot.end();
    std::unordered_map<std::string_view, std::uint32_t> bodies;
    JsonDocument document;
    Filter filter;
    std::string body;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const ShapeAttributes& attributes = labels.attributes(i);
        if (i == 0 || &attributes != &labels.attributes(i - 1)) {
            const std::string text = physics_properties(attributes.properties);
            const JsonValue physics = document.parse({text.empty() ? "{}" : std::string_view(text)});
            try {
                filter = {bits_of(physics["category"], 1), bits_of(physics["mask"], follows_godot_ ? 1 : UINT64_MAX),
                          static_cast<std::int64_t>(bits_of(physics["group"], 0))};
            } catch (const Error& error) {
                throw Error({.code = "bad-value",
                             .message = error.diagnostic().message,
                             .shape = std::string(labels.id(i)),
                             .field = error.diagnostic().field});
            }
            has_bits_ =
                has_bits_ || physics["category"].exists() || physics["mask"].exists() || physics["group"].exists();
            filter.collides = attributes.role != Role::marker && !(of_godot[i] && attributes.space == "disabled");
            body = shown_value(value_of_key(of_godot[i] ? "body" : "body_label", {}, attributes));
        }
        // An animation's shapes end in `@` and their space, which may hold a slash.
        std::string_view id = labels.id(i);
        if (of_godot[i]) id = id.substr(0, id.find('@'));
        const std::string_view path = body_within(id, body);
        filter.body = path.empty() ? 0 : bodies.try_emplace(path, bodies.size() + 1).first->second;
        filters_.push_back(filter);
    }
}

bool Masks::stops(std::uint32_t mover, std::uint32_t wall) const {
    if (!filters_[mover].collides) return true;
    return allows(mover, wall) && (!follows_godot_ || (filters_[mover].mask & filters_[wall].category) != 0);
}

bool Masks::allows(std::uint32_t a, std::uint32_t b) const {
    const Filter& first = filters_[a];
    const Filter& second = filters_[b];
    if (!first.collides || !second.collides || (first.body != 0 && first.body == second.body)) return false;
    const bool first_notices = (first.mask & second.category) != 0;
    const bool second_notices = (second.mask & first.category) != 0;
    if (follows_godot_) return first_notices || second_notices;
    return first.group != 0 && first.group == second.group ? first.group > 0 : first_notices && second_notices;
}

}  // namespace collide
