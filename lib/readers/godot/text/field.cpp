#include "readers/godot/text/field.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/input.hpp"

namespace collide::godot {
namespace {

std::string describe(const Value& value) {
    switch (value.kind) {
        case Value::Kind::null: return "null";
        case Value::Kind::flag: return value.number != 0 ? "true" : "false";
        case Value::Kind::number: return fmt::format("{}", value.number);
        case Value::Kind::text: return '"' + excerpt(value.text) + '"';
        case Value::Kind::list: return "a list";
        case Value::Kind::dictionary: return "a dictionary";
        default: return "this " + excerpt(value.text);
    }
}

double within_limit(double number, const Field& field) {
    if (!std::isfinite(number))
        field.location().fail("bad-value", fmt::format("expected a finite number, not {}", number));
    if (std::abs(number) > limits::kCoordinate)
        field.location().fail("limit-exceeded", beyond_largest_coordinate(number));
    return number;
}

Field inner_field(Field outer, const Value& value) {
    outer.value = &value;
    return outer;
}

}  // namespace

Field::Field(const File& in, const Property* property) : file(&in) {
    if (property == nullptr) return;
    name = property->name;
    value = &property->value;
}

SourceLocation Field::location() const {
    return {file != nullptr ? file->path : "", value != nullptr ? value->line : 0, {}, std::string(name)};
}

void Field::expected(std::string_view what) const {
    if (value == nullptr) location().fail("missing-field", fmt::format("expected {}", what));
    location().fail("bad-value", fmt::format("expected {}, not {}", what, describe(*value)));
}

bool Field::flag(bool fallback) const {
    if (!exists()) return fallback;
    if (value->kind != Value::Kind::flag && value->kind != Value::Kind::number) expected("true or false");
    return value->number != 0;
}

double Field::number(double fallback) const {
    if (!exists()) return fallback;
    if (value->kind != Value::Kind::number) expected("a number");
    return within_limit(value->number, *this);
}

double Field::length(double fallback) const {
    const double result = number(fallback);
    if (result < 0) expected("a length of 0 or more");
    return result;
}

std::int64_t Field::integer(std::int64_t fallback, std::int64_t least, std::int64_t most) const {
    if (!exists()) return fallback;
    const auto result = static_cast<std::int64_t>(number(0));
    if (result < least || result > most || static_cast<double>(result) != value->number)
        expected(fmt::format("a whole number from {} to {}", least, most));
    return result;
}

std::uint32_t Field::bits() const {
    return static_cast<std::uint32_t>(integer(1, INT32_MIN, UINT32_MAX));
}

std::string_view Field::text() const {
    if (!exists()) return {};
    const Value& inner = value->kind == Value::Kind::call && value->items.size() == 1 ? value->items[0] : *value;
    if (inner.kind != Value::Kind::text) expected("text");
    return inner.text;
}

std::span<const double> Field::any_numbers(std::size_t group, std::string_view what) const {
    if (!exists() || (value->kind == Value::Kind::list && value->items.empty())) return {};
    if (value->kind != Value::Kind::call || !value->items.empty() || value->numbers.size() % group != 0 ||
        value->text.ends_with("Resource")) {
        expected(what);
    }
    return value->numbers;
}

std::span<const double> Field::numbers(std::size_t count, std::string_view what) const {
    const std::span<const double> all = any_numbers(count, what);
    if (exists() && all.size() != count) expected(what);
    for (const double each : all) within_limit(each, *this);
    return all;
}

template <int D>
Vec<D> Field::vector(Vec<D> fallback) const {
    if (axis >= 0) {
        if (axis < D) fallback[axis] = number(fallback[axis]);
        return fallback;
    }
    const std::span<const double> all = numbers(D, D == 2 ? "Vector2(x, y)" : "Vector3(x, y, z)");
    for (std::size_t i = 0; i < all.size(); ++i) fallback[static_cast<int>(i)] = all[i];
    return fallback;
}

template <int D>
std::vector<Vec<D>> Field::points() const {
    std::vector<Vec<D>> result;
    if (exists() && value->kind == Value::Kind::list) {
        for (const Field& item : items()) result.push_back(item.vector<D>({}));
        return result;
    }
    const std::span<const double> all =
        any_numbers(D, D == 2 ? "points with two numbers each" : "points with three numbers each");
    result.resize(all.size() / D);
    for (std::size_t i = 0; i < all.size(); ++i) result[i / D][static_cast<int>(i % D)] = within_limit(all[i], *this);
    return result;
}

template Vec2 Field::vector(Vec2) const;
template Vec3 Field::vector(Vec3) const;
template std::vector<Vec2> Field::points<2>() const;
template std::vector<Vec3> Field::points<3>() const;

Transform Field::transform() const {
    const std::span<const double> m = numbers(6, "a Transform2D of 6 numbers");
    return m.empty() ? Transform{} : Transform{{m[0], m[1]}, {m[2], m[3]}, {m[4], m[5]}};
}

// Unlike a Transform2D, it is written row by row.
Transform3 Field::transform_3d() const {
    const std::span<const double> m = numbers(12, "a 3D transform of 12 numbers");
    if (m.empty()) return {};
    return {{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}, {m[9], m[10], m[11]}};
}

std::vector<Field> Field::items() const {
    std::vector<Field> result;
    if (!exists()) return result;
    if (value->kind != Value::Kind::list) expected("a list");
    for (const Value& item : value->items) result.push_back(inner_field(*this, item));
    return result;
}

std::vector<Field> Field::members() const {
    std::vector<Field> result;
    if (!exists()) return result;
    if (value->kind != Value::Kind::dictionary) expected("a dictionary");
    for (std::size_t i = 0; i < value->items.size(); i += 2) {
        if (value->items[i].kind != Value::Kind::text) continue;
        result.emplace_back(inner_field(*this, value->items[i + 1])).name = value->items[i].text;
    }
    return result;
}

Field Field::operator[](std::string_view key) const {
    return Fields{members()}[key];
}

void Fields::add(const File& file, const Section& section, std::uint32_t depth) {
    for (const Property& property : section.properties) all.emplace_back(file, &property).depth = depth;
}

Field Fields::operator[](std::string_view name) const {
    const auto found = std::find_if(all.rbegin(), all.rend(), [&](const Field& field) { return field.name == name; });
    return found == all.rend() ? Field() : *found;
}

}  // namespace collide::godot
