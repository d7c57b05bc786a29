#include "json/value.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {

JsonFile::JsonFile(const std::string& path) : JsonFile({load_text(path)}, path) {}

JsonFile::JsonFile(TextSpan json, std::string name) : name_(std::move(name)), text_(json.text) {
    relax_json(text_);
    JsonCursor cursor({text_, json.line});
    if (cursor.at_end()) throw Error("bad-syntax", "expected JSON, but the file is empty", name_);
    check_json_syntax(cursor.rest(), name_);
    add_node(cursor, {});
    if (!cursor.at_end()) throw Error("bad-syntax", "expected nothing after the JSON value", name_, cursor.line());
}

void JsonFile::add_node(JsonCursor& cursor, Range key) {
    const char first = cursor.peek();
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    const auto begin = static_cast<std::uint32_t>(cursor.offset());
    nodes_.push_back({key, {begin, 0}, cursor.line()});
    if (first == '[') {
        cursor.each_item([&] {
            add_node(cursor, key);
            return true;
        });
    } else if (first == '{') {
        cursor.each_member([&](TextSpan name) {
            add_node(cursor, {static_cast<std::uint32_t>(name.text.data() - text_.data()),
                              static_cast<std::uint32_t>(name.text.size())});
            return true;
        });
    } else {
        cursor.take_value();
    }
    nodes_[index].value.size = static_cast<std::uint32_t>(cursor.offset()) - begin;
    nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
    if (first == '{') check_keys(index);
}

void JsonFile::check_keys(std::uint32_t object) const {
    std::vector<std::pair<std::string_view, std::uint32_t>> keys;
    for (std::uint32_t child = object + 1; child < nodes_[object].next; child = nodes_[child].next) {
        keys.emplace_back(slice(nodes_[child].key), child);
    }
    std::sort(keys.begin(), keys.end());
    for (std::size_t i = 1; i < keys.size(); ++i) {
        if (keys[i].first != keys[i - 1].first) continue;
        JsonValue(this, keys[i].second)
            .fail("duplicate-key", fmt::format("the key is already on line {}", nodes_[keys[i - 1].second].line));
    }
}

std::string_view JsonValue::source() const {
    return missing_key_.empty() ? file_->slice(file_->nodes_[node_].value) : "null";
}

void JsonValue::each_child(FunctionRef<void(const JsonValue&)> visit) const {
    const auto& nodes = file_->nodes_;
    for (std::uint32_t child = node_ + 1; child < nodes[node_].next; child = nodes[child].next) visit({file_, child});
}

JsonValue JsonValue::operator[](std::string_view key) const {
    const auto& nodes = file_->nodes_;
    std::optional<std::uint32_t> other_case;
    for (std::uint32_t child = node_ + 1; is_object() && child < nodes[node_].next; child = nodes[child].next) {
        const std::string_view quoted = file_->slice(nodes[child].key);
        if (quoted.size() != key.size() + 2) continue;
        const std::string_view name = quoted.substr(1, key.size());
        if (name == key) return {file_, child};
        if (equal_ignoring_case(name, key)) other_case = child;
    }
    if (other_case) return {file_, *other_case};
    JsonValue missing = *this;
    if (missing.missing_key_.empty()) missing.missing_key_ = key;
    return missing;
}

void JsonValue::each_item(FunctionRef<void(const JsonValue&)> visit) const {
    if (!exists()) return;
    if (!is_list()) expected("a list");
    each_child(visit);
}

std::vector<JsonValue> JsonValue::items() const {
    std::vector<JsonValue> children;
    each_item([&](const JsonValue& child) { children.push_back(child); });
    return children;
}

std::vector<JsonValue> JsonValue::members() const {
    std::vector<JsonValue> children;
    if (!exists()) return children;
    if (!is_object()) expected("an object");
    each_child([&](const JsonValue& child) { children.push_back(child); });
    return children;
}

double JsonValue::number() const {
    double value = 0;
    if (!parse_decimal(is_text() ? source().substr(1, source().size() - 2) : source(), value)) expected("a number");
    return value;
}

double JsonValue::coordinate() const {
    const double value = number();
    if (std::abs(value) > limits::kCoordinate) fail("limit-exceeded", beyond_largest_coordinate(value));
    return value;
}

std::int64_t JsonValue::integer(std::int64_t least, std::int64_t most) const {
    const double value = number();
    if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most) ||
        value >= 0x1p63) {
        expected(fmt::format("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(value);
}

bool JsonValue::flag() const {
    const std::string word = is_text() ? lower_case(text()) : excerpt(source());
    if (word == "true" || word == "1") return true;
    if (word != "false" && word != "0") expected("true or false");
    return false;
}

std::string JsonValue::text() const {
    if (is_number()) return std::string(source());
    if (!is_text()) expected("text");
    return unquote_json(source());
}

std::vector<std::string> JsonValue::texts() const {
    if (exists() && !is_list()) return {text()};
    std::vector<std::string> all;
    each_item([&](const JsonValue& item) { all.push_back(item.text()); });
    return all;
}

std::string JsonValue::json() const {
    return compact_json(source());
}

std::string JsonValue::key() const {
    const std::string_view quoted = file_->slice(file_->nodes_[node_].key);
    return !missing_key_.empty() || quoted.empty() ? missing_key_ : unquote_json(quoted);
}

std::uint32_t JsonValue::line() const {
    return file_->nodes_[node_].line;
}

const std::string& JsonValue::file() const {
    return file_->name_;
}

Diagnostic JsonValue::diagnostic(std::string code, std::string message) const {
    return {.code = std::move(code), .message = std::move(message), .file = file(), .line = line(), .field = key()};
}

void JsonValue::fail(std::string code, std::string message) const {
    throw Error(diagnostic(std::move(code), std::move(message)));
}

void JsonValue::expected(std::string_view what) const {
    if (!missing_key_.empty()) fail("missing-field", fmt::format("it is missing; expected {}", what));
    fail("bad-value", fmt::format("expected {}, not {}", what, excerpt(json())));
}

void JsonValue::allow_only(std::span<const std::string_view> known) const {
    if (!is_object()) expected("an object");
    each_child([&](const JsonValue& member) {
        const std::string name = member.key();
        if (std::any_of(known.begin(), known.end(), [&](std::string_view k) { return equal_ignoring_case(k, name); })) {
            return;
        }
        std::string hint = did_you_mean(name, known);
        if (hint.empty()) {
            for (const std::string_view choice : known) hint.append(hint.empty() ? "; expected " : ", ").append(choice);
        }
        member.fail("unknown-key", "unknown key" + hint);
    });
}

}  // namespace collide
