#include "readers/native/json_line.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "readers/native/shape_reader.hpp"
#include "support/text.hpp"

namespace collide {

struct JsonLine::State {
    int dimensions;
    ReadOptions options;
    ReadContext context;
    Source source;
    FieldOrigin origin;
    PrototypeTable prototypes;
    ElementParser parser;
    std::optional<Field> root;
    simdjson::dom::object members;

    State(int scene_dimensions, std::string name, std::string base_dir)
        : dimensions(scene_dimensions),
          source{std::move(name), std::move(base_dir), options, context},
          origin{source.name} {}

    std::optional<Field> find(std::string_view key) const {
        if (!root) return std::nullopt;
        for (const auto member : members) {
            if (!equal_ignoring_case(member.key, key) || member.value.is_null()) continue;
            return Field(member.value, *root, member.key);
        }
        return std::nullopt;
    }

    SourceLocation place(std::string_view key) const { return {source.name, origin.json.line, {}, std::string(key)}; }

    Field field(std::string_view key) const {
        const std::optional<Field> found = find(key);
        if (!found) place(key).fail("missing-field", "it is missing");
        return *found;
    }
};

JsonLine::JsonLine(int dimensions, std::string name, std::string base_dir)
    : state_(std::make_unique<State>(dimensions, std::move(name), std::move(base_dir))) {}
JsonLine::JsonLine(JsonLine&&) noexcept = default;
JsonLine& JsonLine::operator=(JsonLine&&) noexcept = default;
JsonLine::~JsonLine() = default;

void JsonLine::parse(std::string_view text, std::uint32_t line) {
    State& state = *state_;
    state.root.reset();
    state.origin.json = {text, line};
    state.origin.bookmarks.clear();
    const Field root(state.parser.parse(state.origin.json, state.source.name), state.origin);
    state.members = root.object("a JSON object");
    state.root = root;
}

void JsonLine::allow_only(std::span<const std::string_view> known) const {
    std::uint64_t seen = 0;
    for (const auto member : state_->members) {
        const auto found = std::find_if(known.begin(), known.end(),
                                        [&](std::string_view key) { return equal_ignoring_case(key, member.key); });
        if (found == known.end()) {
            const std::string hint = did_you_mean(member.key, known);
            fail(member.key, "unknown-key",
                 "unknown key" + (hint.empty() ? fmt::format("; expected {}", fmt::join(known, ", ")) : hint));
        }
        const std::uint64_t bit = std::uint64_t{1} << (found - known.begin());
        if ((seen & bit) != 0) fail(member.key, "duplicate-key", "the line has this key twice");
        seen |= bit;
    }
}

bool JsonLine::has(std::string_view key) const {
    return state_->find(key).has_value();
}

std::string JsonLine::json(std::string_view key) const {
    return state_->field(key).json();
}

std::string_view JsonLine::text(std::string_view key) const {
    return state_->field(key).text();
}

std::string JsonLine::name(std::string_view key) const {
    return state_->field(key).name();
}

std::vector<std::string> JsonLine::names(std::string_view key) const {
    const Field field = state_->field(key);
    if (!field.value().is_array()) return {field.name()};
    std::vector<std::string> all;
    field.each_item({}, [&](const Field& item) { all.push_back(item.name()); });
    return all;
}

double JsonLine::length(std::string_view key) const {
    return state_->field(key).length();
}

bool JsonLine::flag(std::string_view key) const {
    return state_->field(key).flag();
}

Vec2 JsonLine::vec2(std::string_view key) const {
    return state_->field(key).vector<2>();
}

Vec3 JsonLine::vec3(std::string_view key) const {
    return state_->field(key).vector<3>();
}

Part JsonLine::shape(std::string_view key) {
    State& state = *state_;
    state.context.start_again();
    ShapeReader reader(state.source, state.dimensions, state.prototypes, true);
    Part part = reader.read_part(state.field(key), ShapeRole::whole);
    Diagnostics strays;
    reader.strays().report(strays);
    if (strays.empty()) return part;
    constexpr std::string_view kIgnored = ", ignored";
    std::string& message = strays.front().message;
    if (const std::size_t at = message.find(kIgnored); at != std::string::npos) message.erase(at, kIgnored.size());
    throw Error(strays.front());
}

void JsonLine::fail(std::string_view key, std::string code, std::string message) const {
    state_->place(key).fail(std::move(code), std::move(message));
}

}  // namespace collide
