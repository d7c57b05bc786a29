#include "json/value.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "json/parsed.hpp"
#include "json/writing.hpp"
#include "platform/hints.hpp"
#include "scene/limits.hpp"
#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

using Element = simdjson::dom::element;

template <class T>
T unchecked(const JsonValue& value) {
    return ParsedJson::element_of(value).get<T>().value_unsafe();
}

bool plain_number(Element element, double& result) {
    return element.get(result) == simdjson::SUCCESS && std::abs(result) <= limits::kCoordinate;
}

template <int D>
bool plain_vector(Element element, Vec<D>& result) {
    simdjson::dom::array items;
    if (element.get(items) != simdjson::SUCCESS || items.size() != D) return false;
    auto item = items.begin();
    for (int axis = 0; axis < D; ++axis, ++item) {
        if (!plain_number(*item, result[axis])) return false;
    }
    return true;
}

// Of any size.
double any_number(const JsonValue& value) {
    double result = 0;
    if (value.is_number()) return unchecked<double>(value);
    if (!value.is_text() || !parse_decimal(value.text_view(), result)) value.expected("a number");
    return result;
}

// simdjson's own printer takes a third as long as all the rest of reading a shape, so it gets only what is not plain.
void append_json(fmt::memory_buffer& out, Element element) {
    const auto is_plain = [](std::string_view text) {
        return std::all_of(text.begin(), text.end(), [](char c) { return is_plain_json_byte(c); });
    };
    const auto add_quoted = [&](std::string_view text) {
        out.push_back('"');
        for (const char c : text) out.push_back(c);
        out.push_back('"');
    };
    const std::size_t start = out.size();
    bool plain = true;
    char lead = '[';
    if (std::string_view text; element.get(text) == simdjson::SUCCESS) {
        plain = is_plain(text);
        add_quoted(text);
    } else if (element.type() == simdjson::dom::element_type::INT64) {
        out.append(std::string_view(fmt::format_int(element.get_int64().value_unsafe()).c_str()));
    } else if (simdjson::dom::array items; element.get(items) == simdjson::SUCCESS && items.size() > 0) {
        for (const Element item : items) {
            out.push_back(std::exchange(lead, ','));
            append_json(out, item);
        }
        out.push_back(']');
    } else if (simdjson::dom::object members; element.get(members) == simdjson::SUCCESS && members.size() > 0) {
        lead = '{';
        for (const auto member : members) {
            plain = is_plain(member.key);
            if (!plain) break;
            out.push_back(std::exchange(lead, ','));
            add_quoted(member.key);
            out.push_back(':');
            append_json(out, member.value);
        }
        out.push_back('}');
    } else {
        plain = false;
    }
    if (plain) return;
    out.resize(start);
    out.append(simdjson::minify(element));
}

bool same_key(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a == b || equal_ignoring_case(a, b));
}

}  // namespace

JsonValue JsonValue::operator[](std::string_view key) const {
    if (type_ == Type::missing) return *this;
    JsonValue found(document_, handle_, key, Type::missing);
    if (!is_object()) return found;
    for (const auto member : unchecked<simdjson::dom::object>(*this)) {
        if (!same_key(member.key, key)) continue;
        const JsonValue value = document_->value_of(member.value, member.key);
        if (found.exists() && value.exists()) value.reject_repeat(found);
        if (!found.exists()) found = value;
    }
    return found;
}

bool JsonValue::mentions(std::string_view key) const {
    bool found = false;
    if (is_object()) each_member([&](const JsonValue& member) { found = found || same_key(member.key(), key); });
    return found;
}

COLLIDE_FLATTEN void JsonValue::each_item(std::string_view what, Visitor visit) const {
    if (!exists()) return;
    if (!is_list()) expected(what);
    for (const Element item : unchecked<simdjson::dom::array>(*this)) visit(document_->value_of(item, key()));
}

COLLIDE_FLATTEN void JsonValue::each_member(Visitor visit) const {
    if (!exists()) return;
    if (!is_object()) expected("an object");
    for (const auto member : unchecked<simdjson::dom::object>(*this))
        visit(document_->value_of(member.value, member.key));
}

std::vector<JsonValue> JsonValue::items(std::string_view what) const {
    std::vector<JsonValue> children;
    each_item(what, [&](const JsonValue& child) { children.push_back(child); });
    return children;
}

std::vector<JsonValue> JsonValue::members(std::string_view what) const {
    std::vector<JsonValue> children;
    if (exists() && !is_object()) expected(what);
    each_member([&](const JsonValue& child) { children.push_back(child); });
    std::vector<JsonValue> sorted = children;
    std::stable_sort(sorted.begin(), sorted.end(), [](const auto& a, const auto& b) { return a.key() < b.key(); });
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i].key() == sorted[i - 1].key()) sorted[i].reject_repeat(sorted[i - 1]);
    }
    return children;
}

void JsonValue::allow_only(std::span<const std::string_view> known) const {
    if (!is_object()) expected("an object");
    each_member([&](const JsonValue& member) {
        if (std::any_of(known.begin(), known.end(),
                        [&](std::string_view key) { return same_key(key, member.key()); })) {
            // A reader may never look up a key such as `description`.
            if (member.exists()) (*this)[member.key()];
            return;
        }
        const std::string hint = did_you_mean(member.key(), known);
        member.fail("unknown-key",
                    "unknown key" + (hint.empty() ? fmt::format("; expected {}", fmt::join(known, ", ")) : hint));
    });
}

double JsonValue::number() const {
    const double result = any_number(*this);
    if (std::abs(result) > limits::kCoordinate) fail("limit-exceeded", beyond_largest_coordinate(result));
    return result;
}

double JsonValue::length() const {
    const double result = number();
    if (result < 0) expected("a number, 0 or more");
    return result;
}

std::int64_t JsonValue::integer(std::int64_t least, std::int64_t most) const {
    const double result = any_number(*this);
    if (result != std::floor(result) || result < static_cast<double>(least) || result > static_cast<double>(most) ||
        result >= 0x1p63) {
        expected(fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(result);
}

bool JsonValue::flag() const {
    const std::string word = is_text() ? lower_case(text_view()) : json();
    if (word == "true" || word == "1") return true;
    if (word != "false" && word != "0") expected("true or false");
    return false;
}

std::string_view JsonValue::text_view() const {
    if (is_text()) return unchecked<std::string_view>(*this);
    if (!is_number()) expected("text");
    return JsonCursor(document_->text_at(*this)).take_value().text;
}

std::vector<std::string> JsonValue::texts() const {
    if (exists() && !is_list()) return {text()};
    std::vector<std::string> all;
    each_item([&](const JsonValue& item) { all.push_back(item.text()); });
    return all;
}

std::string JsonValue::name() const {
    if (is_text()) return text();
    if (is_number() && ParsedJson::element_of(*this).type() != simdjson::dom::element_type::DOUBLE) return json();
    const double number = is_number() ? any_number(*this) : NAN;
    if (number != std::floor(number) || std::abs(number) > 0x1p53) expected("text or a whole number");
    return std::to_string(static_cast<std::int64_t>(number));
}

template <int D>
COLLIDE_FLATTEN Vec<D> JsonValue::vector() const {
    Vec<D> result;
    return is_list() && plain_vector(ParsedJson::element_of(*this), result) ? result : unusual_vector<D>();
}

template <int D>
COLLIDE_NOINLINE Vec<D> JsonValue::unusual_vector() const {
    Vec<D> result;
    if (is_object()) {
        constexpr std::string_view kAxes = D == 2 ? "x and y" : "x, y and z";
        unsigned seen = 0;
        for (const auto member : unchecked<simdjson::dom::object>(*this)) {
            const int axis = member.key.size() == 1 ? (member.key[0] | ' ') - 'x' : -1;
            if (axis < 0 || axis >= D || (seen >> axis & 1U) != 0) expected(kAxes);
            seen |= 1U << axis;
            result[axis] = document_->value_of(member.value, member.key).number();
        }
        if (seen != (1U << D) - 1) expected(kAxes);
        return result;
    }
    constexpr std::string_view kList = D == 2 ? "[x, y]" : "[x, y, z]";
    const std::vector<JsonValue> numbers = items(kList);
    const bool in_scene = document_->fields_from.has_value();
    if (D == 2 && numbers.size() == 3 && in_scene) expected(R"([x, y] (a 3D scene needs "dimensions": 3))");
    if (numbers.size() != D) expected(kList);
    for (int axis = 0; axis < D; ++axis) result[axis] = numbers[axis].number();
    return result;
}

template <int D>
std::vector<Vec<D>> JsonValue::vectors(std::size_t least) const {
    if (!is_list()) expected("a list of points");
    const auto list = unchecked<simdjson::dom::array>(*this);
    std::vector<Vec<D>> points;
    points.reserve(list.size());
    for (const Element item : list) {
        Vec<D> point;
        if (!plain_vector(item, point)) point = document_->value_of(item, key()).template unusual_vector<D>();
        points.push_back(point);
    }
    if (points.size() < least) {
        fail("bad-value", fmt::format("expected at least {}, not {}", counted(least, "point"), points.size()));
    }
    return points;
}

template Vec2 JsonValue::vector<2>() const;
template Vec3 JsonValue::vector<3>() const;
template std::vector<Vec2> JsonValue::vectors<2>(std::size_t) const;
template std::vector<Vec3> JsonValue::vectors<3>(std::size_t) const;

std::string JsonValue::json() const {
    if (!exists()) return "null";
    fmt::memory_buffer text;
    append_json(text, ParsedJson::element_of(*this));
    return {text.data(), text.size()};
}

const std::string& JsonValue::file() const {
    return document_->name;
}

std::uint32_t JsonValue::line() const {
    return document_->text_at(*this).line;
}

SourceLocation JsonValue::location() const {
    const std::uint32_t at = line();
    std::string field = document_->fields_from ? document_->path_to(*this) : std::string();
    if (!document_->fields_from || type_ == Type::missing) field.append(field.empty() ? "" : ".").append(key());
    return {file(), at, document_->shape != nullptr ? *document_->shape : std::string(), std::move(field)};
}

void JsonValue::fail(std::string code, std::string message) const {
    location().fail(std::move(code), std::move(message));
}

COLLIDE_NOINLINE void JsonValue::expected(std::string_view what) const {
    if (type_ == Type::missing) fail("missing-field", fmt::format("it is missing; expected {}", what));
    fail("bad-value", fmt::format("expected {}, not {}", what, excerpt(json())));
}

void JsonValue::reject_repeat(const JsonValue& earlier) const {
    const std::string spelling = earlier.key() == key() ? "" : fmt::format(", as \"{}\"", earlier.key());
    fail("duplicate-key", fmt::format("the key is already on line {}{}", earlier.line(), spelling));
}

}  // namespace collide
