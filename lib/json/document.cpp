// Parsing, and finding a parsed value in its text again.
#include <algorithm>

#include <fmt/core.h>

#include "json/parsed.hpp"
#include "scene/limits.hpp"
#include "support/encoding.hpp"

namespace collide {

bool ParsedJson::parse_text() {
    nodes.clear();
    fields_from.reset();
    shape = nullptr;
    text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    constexpr std::size_t kDepth = limits::kDocumentNesting + 1;
    if (parser.max_depth() != kDepth && parser.allocate(text.size(), kDepth) != simdjson::SUCCESS) {
        throw std::bad_alloc();
    }
    const simdjson::error_code failure = parser.parse(text.data(), text.size(), false).get(root);
    if (failure == simdjson::MEMALLOC) throw std::bad_alloc();
    return failure == simdjson::SUCCESS;
}

void ParsedJson::add_nodes(const JsonValue& value, std::uint32_t parent, JsonCursor& cursor) const {
    const auto node = static_cast<std::uint32_t>(nodes.size());
    cursor.peek();
    nodes.push_back({static_cast<std::uint32_t>(value.handle_.index), parent,
                     static_cast<std::uint32_t>(cursor.offset()), cursor.line()});
    const auto add_child = [&](const JsonValue& child) {
        if (value.is_object()) {
            cursor.take_value();
            cursor.take(':');
        }
        add_nodes(child, node, cursor);
        cursor.take(',');
    };
    if (cursor.take('[')) {
        value.each_item(add_child);
        cursor.take(']');
    } else if (cursor.take('{')) {
        value.each_member(add_child);
        cursor.take('}');
    } else {
        cursor.take_value();
    }
}

const ParsedJson::Node& ParsedJson::node_of(const JsonValue& value) const {
    if (nodes.empty()) {
        JsonCursor cursor({text, first_line});
        add_nodes(value_of(root, {}), 0, cursor);
    }
    return *std::partition_point(nodes.begin(), nodes.end(),
                                 [&](const Node& node) { return node.index < value.handle_.index; });
}

TextSpan ParsedJson::text_at(const JsonValue& value) const {
    const Node& node = node_of(value);
    return {std::string_view(text).substr(node.offset), node.line};
}

std::string ParsedJson::path_to(const JsonValue& value) const {
    if (value.handle_.index <= fields_from->handle_.index) return {};
    const JsonValue::Handle above{value.handle_.tape, nodes[node_of(value).parent].index};
    const JsonValue parent = value_of(std::bit_cast<Element>(above), {});
    std::string path = path_to(parent);
    std::size_t count = 0;
    const auto add_step = [&](const JsonValue& child) {
        if (child.handle_.index == value.handle_.index) {
            path +=
                parent.is_list() ? fmt::format("[{}]", count) : (path.empty() ? "" : ".") + std::string(child.key());
        }
        ++count;
    };
    parent.is_list() ? parent.each_item(add_step) : parent.each_member(add_step);
    return path;
}

JsonDocument::JsonDocument(std::string name) : parsed_(std::make_unique<ParsedJson>()) {
    parsed_->name = std::move(name);
}

JsonDocument::JsonDocument(TextSpan json, std::string name) : JsonDocument(std::move(name)) {
    parse(json);
}

JsonDocument::JsonDocument(JsonDocument&&) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&&) noexcept = default;
JsonDocument::~JsonDocument() = default;

JsonDocument JsonDocument::load(const std::string& path) {
    return {{load_text(path)}, path};
}

JsonValue JsonDocument::parse(TextSpan json) {
    std::string& text = parsed_->text;
    text.reserve(json.text.size() + simdjson::SIMDJSON_PADDING);
    text = json.text;
    parsed_->first_line = json.line;
    if (parsed_->parse_text()) return root();
    relax_json(text);
    if (parsed_->parse_text()) return root();
    text = with_long_integers_as_decimals(text);
    if (parsed_->parse_text()) return root();
    reject_json({text, json.line}, parsed_->name);
}

bool JsonDocument::try_parse_items(TextSpan items, const std::string& name) {
    parsed_->name = name;
    parsed_->text.reserve(items.text.size() + 2 + simdjson::SIMDJSON_PADDING);
    parsed_->text.assign("[").append(items.text).append("]");
    parsed_->first_line = items.line;
    return parsed_->parse_text();
}

JsonValue JsonDocument::root() const {
    return parsed_->value_of(parsed_->root, {});
}

void JsonDocument::name_fields_from(const JsonValue& value, const std::string* shape) const {
    parsed_->fields_from = value;
    parsed_->shape = shape;
}

}  // namespace collide
