// A JSON file as people save it (any Unicode encoding, comments, trailing commas), read through values that know
// their line. Members keep their order. Asking a value for the wrong type throws an Error that names file, line and
// field, so a reader states what it expects and checks nothing itself.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/text.hpp"
#include "support/diagnostic.hpp"

namespace collide {

class JsonFile;

// A view into a JsonFile, which must outlive it.
class JsonValue {
public:
    // False for a missing member, and for null.
    bool exists() const { return first() != 'n'; }
    bool is_null() const { return !exists() && missing_key_.empty(); }
    bool is_object() const { return first() == '{'; }
    bool is_list() const { return first() == '['; }
    bool is_text() const { return first() == '"'; }
    bool is_flag() const { return first() == 't' || first() == 'f'; }
    bool is_number() const { return first() == '-' || (first() >= '0' && first() <= '9'); }

    // The member with this key, in any letter case if none matches exactly. It is missing if this is not an object.
    JsonValue operator[](std::string_view key) const;

    // The children in order. A missing value has none.
    std::vector<JsonValue> items() const;
    std::vector<JsonValue> members() const;
    void each_item(FunctionRef<void(const JsonValue&)> visit) const;

    // Numbers and flags may be quoted.
    double number() const;
    double coordinate() const;  // a number within limits::kCoordinate
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    bool flag() const;
    std::string text() const;                // a number gives its digits
    std::vector<std::string> texts() const;  // a list of texts, or one alone; none if missing

    double number_or(double fallback) const { return exists() ? number() : fallback; }
    double coordinate_or(double fallback) const { return exists() ? coordinate() : fallback; }
    bool flag_or(bool fallback) const { return exists() ? flag() : fallback; }
    std::string text_or(std::string_view fallback) const { return exists() ? text() : std::string(fallback); }

    // Strict JSON without white space, ready for nlohmann::json::parse; `null` if missing.
    std::string json() const;

    // Its key in its object; in a list, the list's key.
    std::string key() const;
    std::uint32_t line() const;  // if it is missing, its parent's
    const std::string& file() const;

    Diagnostic diagnostic(std::string code, std::string message) const;
    [[noreturn]] void fail(std::string code, std::string message) const;

    // Throws "expected WHAT, not ...".
    [[noreturn]] void expected(std::string_view what) const;

    // Throws `unknown-key`, with the near miss, unless this is an object whose keys are all `known`.
    void allow_only(std::span<const std::string_view> known) const;

private:
    friend class JsonFile;
    JsonValue(const JsonFile* file, std::uint32_t node) : file_(file), node_(node) {}

    std::string_view source() const;
    char first() const { return source().front(); }
    void each_child(FunctionRef<void(const JsonValue&)> visit) const;

    const JsonFile* file_;
    std::uint32_t node_;       // if it is missing, its parent
    std::string missing_key_;  // empty if it is there
};

class JsonFile {
public:
    // Loads and decodes the file; `-` is standard input.
    explicit JsonFile(const std::string& path);

    // Parses UTF-8 text; `name` stands for the file in messages. Both refuse a key that an object repeats.
    JsonFile(TextSpan json, std::string name);

    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;

    JsonValue root() const { return {this, 0}; }

private:
    friend class JsonValue;

    struct Range {
        std::uint32_t begin = 0;
        std::uint32_t size = 0;
    };

    // In document order, so a node's first child follows it.
    struct Node {
        Range key;
        Range value;
        std::uint32_t line = 0;
        std::uint32_t next = 0;  // the node after all that this one holds
    };

    void add_node(JsonCursor& cursor, Range key);
    void check_keys(std::uint32_t object) const;
    std::string_view slice(Range range) const { return std::string_view(text_).substr(range.begin, range.size); }

    std::string name_;
    std::string text_;
    std::vector<Node> nodes_;
};

}  // namespace collide
