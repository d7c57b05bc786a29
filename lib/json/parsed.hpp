// What a JsonDocument holds and its JsonValues look into. Only this folder includes it.
#pragma once

#include <bit>
#include <optional>

#include <simdjson.h>

#include "json/value.hpp"

namespace collide {

struct ParsedJson {
    using Element = simdjson::dom::element;

    // Where a value stands in the text.
    struct Node {
        std::uint32_t index;  // of its handle; they grow in document order
        std::uint32_t parent;
        std::uint32_t offset;
        std::uint32_t line;
    };

    std::string name;
    std::string text;
    std::uint32_t first_line = 1;
    simdjson::dom::parser parser;
    Element root;
    std::optional<JsonValue> fields_from;
    const std::string* shape = nullptr;
    mutable std::vector<Node> nodes;  // made when first needed

    static Element element_of(const JsonValue& value) { return std::bit_cast<Element>(value.handle_); }

    JsonValue value_of(Element element, std::string_view key) const {
        using Type = JsonValue::Type;
        Type type = Type::number;
        switch (element.type()) {
            case simdjson::dom::element_type::STRING: type = Type::text; break;
            case simdjson::dom::element_type::ARRAY: type = Type::list; break;
            case simdjson::dom::element_type::OBJECT: type = Type::object; break;
            case simdjson::dom::element_type::BOOL: type = Type::flag; break;
            case simdjson::dom::element_type::NULL_VALUE: type = Type::null; break;
            default: break;
        }
        return {this, std::bit_cast<JsonValue::Handle>(element), key, type};
    }

    // Whether `text` is strict JSON.
    bool parse_text();

    // The text from the value on.
    TextSpan text_at(const JsonValue& value) const;

    // As in `parts[0].size`.
    std::string path_to(const JsonValue& value) const;

private:
    const Node& node_of(const JsonValue& value) const;
    void add_nodes(const JsonValue& value, std::uint32_t parent, JsonCursor& cursor) const;
};

}  // namespace collide
