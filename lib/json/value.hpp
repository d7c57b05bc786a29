// The one way that JSON is read: scenes, editors' files, suites, snapshots and questions.
//
// - Comments and trailing commas are allowed.
// - A key matches in any letter case, however it is escaped. A member that is null counts as missing, and two members
//   that answer to one key are an error.
// - A number may be quoted, and is within limits::kCoordinate.
// - A vector is a list of its coordinates, or an object with exactly its axes.
//
// Asking a value for the wrong type throws an Error that names file, line and field, so a reader states what it expects
// and checks nothing itself. Lines are worked out only when one is asked for.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/vec.hpp"
#include "json/text.hpp"
#include "support/location.hpp"

namespace collide {

struct ParsedJson;

// A view into a JsonDocument, which must outlive it.
class JsonValue {
public:
    using Visitor = FunctionRef<void(const JsonValue&)>;

    bool exists() const { return type_ > Type::null; }
    bool is_null() const { return type_ == Type::null; }
    bool is_flag() const { return type_ == Type::flag; }
    bool is_number() const { return type_ == Type::number; }
    bool is_text() const { return type_ == Type::text; }
    bool is_list() const { return type_ == Type::list; }
    bool is_object() const { return type_ == Type::object; }

    // Missing if there is no such member, or this is no object. `key` must outlive the result.
    JsonValue operator[](std::string_view key) const;

    // Whether a member has this key, even a null or a repeated one.
    bool mentions(std::string_view key) const;

    // The children in order; a missing value has none. `what` describes this value, should it be of another type.
    void each_item(std::string_view what, Visitor visit) const;
    void each_item(Visitor visit) const { each_item("a list", visit); }
    void each_member(Visitor visit) const;
    std::vector<JsonValue> items(std::string_view what = "a list") const;

    // For an object whose keys are the user's own names: their letter case counts, and each may be given once.
    std::vector<JsonValue> members(std::string_view what = "an object") const;

    // Throws `unknown-key`, with the near miss, unless this is an object whose keys are all `known`.
    void allow_only(std::span<const std::string_view> known) const;

    double number() const;
    double length() const;  // a number, not negative
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    bool flag() const;
    std::string_view text_view() const;  // a number gives its digits
    std::string text() const { return std::string(text_view()); }
    std::vector<std::string> texts() const;  // a list of texts, or one alone; none if missing
    std::string name() const;                // text, or a whole number

    double number_or(double fallback) const { return exists() ? number() : fallback; }
    double length_or(double fallback) const { return exists() ? length() : fallback; }
    bool flag_or(bool fallback) const { return exists() ? flag() : fallback; }
    std::string text_or(std::string_view fallback) const { return std::string(exists() ? text_view() : fallback); }

    template <int D>
    Vec<D> vector() const;

    template <int D>
    Vec<D> vector_or_number() const {
        return is_list() || is_object() ? vector<D>() : Vec<D>::all(number());
    }

    // A list of at least `least` vectors.
    template <int D>
    std::vector<Vec<D>> vectors(std::size_t least) const;

    // Strict and without white space; `null` if missing.
    std::string json() const;

    // Its key in its object; in a list, the list's key.
    std::string_view key() const { return {key_, key_size_}; }
    const std::string& file() const;
    std::uint32_t line() const;  // if it is missing, its parent's
    SourceLocation location() const;

    [[noreturn]] void fail(std::string code, std::string message) const;

    // Throws "expected WHAT, not ...".
    [[noreturn]] void expected(std::string_view what) const;

    // Throws `duplicate-key`.
    [[noreturn]] void reject_repeat(const JsonValue& earlier) const;

private:
    friend struct ParsedJson;

    enum class Type : std::uint8_t { missing, null, flag, number, text, list, object };

    // The bytes of a simdjson element, whose header is too heavy for every reader to include.
    struct Handle {
        const void* tape;
        std::size_t index;
    };

    JsonValue(const ParsedJson* document, Handle handle, std::string_view key, Type type)
        : document_(document),
          handle_(handle),
          key_(key.data()),
          key_size_(static_cast<std::uint32_t>(key.size())),
          type_(type) {}

    template <int D>
    Vec<D> unusual_vector() const;

    const ParsedJson* document_;
    Handle handle_;  // if it is missing, its parent's
    const char* key_;
    std::uint32_t key_size_;
    Type type_;
};

// For one thread at a time. Parsing again reuses its memory, and ends the life of the earlier values.
class JsonDocument {
public:
    // `name` stands for the file in messages.
    explicit JsonDocument(std::string name = {});
    JsonDocument(TextSpan json, std::string name);
    JsonDocument(JsonDocument&&) noexcept;
    JsonDocument& operator=(JsonDocument&&) noexcept;
    ~JsonDocument();

    // Loads and decodes the file; `-` is standard input.
    static JsonDocument load(const std::string& path);

    JsonValue parse(TextSpan json);

    // Parses values between commas as one list. False unless they are strict JSON.
    bool try_parse_items(TextSpan items, const std::string& name);

    JsonValue root() const;

    // A message names a field by its last key; after this, by its whole path from `value`, and it names `*shape`.
    void name_fields_from(const JsonValue& value, const std::string* shape = nullptr) const;

private:
    std::unique_ptr<ParsedJson> parsed_;
};

}  // namespace collide
