// The values of a scene as simdjson parsed them. A Field knows the way to itself, but works out its line only when
// there is something to say. This header is heavy: only the files that read shapes include it.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <simdjson.h>

#include "geometry/ring.hpp"
#include "json/text.hpp"
#include "readers/context.hpp"
#include "scene/limits.hpp"

namespace collide {

using Element = simdjson::dom::element;

// A reusable parser that allows comments and trailing commas.
class ElementParser {
public:
    // The result lasts until the next call. Throws Error.
    Element parse(TextSpan json, const std::string& file);

    // Gives back the memory that an unusually large value took.
    void trim();

private:
    simdjson::dom::parser parser_;
    std::string buffer_;
};

// A value's text, at the top of a chain of fields.
struct FieldOrigin {
    const std::string& file;
    TextSpan json;           // more may follow the value
    std::string_view shape;  // its id, once known

    // How far each list on the way to the last field looked up was walked, so that looking up every item is linear.
    struct Bookmark {
        const char* list = nullptr;
        std::size_t index = 0;
        TextSpan item;
    };
    mutable std::vector<Bookmark> bookmarks;
};

// A field points to its parent, which must outlive it.
class Field {
public:
    Field(Element value, const FieldOrigin& origin, std::string_view key = {})
        : value_(value), origin_(&origin), key_(key) {}
    Field(Element value, const Field& parent, std::string_view key)
        : value_(value), origin_(parent.origin_), parent_(&parent), key_(key) {}
    Field(Element value, const Field& parent, std::size_t index)
        : value_(value), origin_(parent.origin_), parent_(&parent), index_(index) {}

    Element value() const { return value_; }
    std::string_view key() const { return key_; }

    // Within limits::kCoordinate; it may be quoted.
    double number() const {
        double result = 0;
        return plain_number(value_, result) ? result : unusual_number();
    }

    double length() const;  // a number, not negative
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    bool flag() const;
    std::string_view text() const;
    std::string name() const;  // text, or a whole number's digits
    std::string json() const;  // compact

    // `[x, y]` or `{"x":…, "y":…}`, with z when D is 3.
    template <int D>
    Vec<D> vector() const {
        Vec<D> result;
        return plain_vector(value_, result) ? result : unusual_vector<D>();
    }

    // The same, or one number for every axis.
    template <int D>
    Vec<D> vector_or_number() const {
        return value_.is_array() || value_.is_object() ? vector<D>() : Vec<D>::all(number());
    }

    // A list of at least `least` vectors.
    template <int D>
    std::vector<Vec<D>> vectors(std::size_t least) const;

    simdjson::dom::array list(std::string_view what) const;
    simdjson::dom::object object(std::string_view what) const;

    template <class Visit>
    void each_item(std::string_view what, const Visit& visit) const {
        std::size_t index = 0;
        for (const Element item : list(what)) visit(Field(item, *this, index++));
    }

    TextSpan source() const;
    SourceLocation place() const;
    [[noreturn]] void fail(std::string code, std::string message) const;

    // Throws "expected WHAT, not ...".
    [[noreturn]] void expected(std::string_view what) const;

private:
    static bool plain_number(Element element, double& result) {
        return element.get(result) == simdjson::SUCCESS && std::abs(result) <= limits::kCoordinate;
    }

    template <int D>
    static bool plain_vector(Element element, Vec<D>& result) {
        simdjson::dom::array items;
        if (element.get(items) != simdjson::SUCCESS || items.size() != D) return false;
        auto item = items.begin();
        for (int axis = 0; axis < D; ++axis, ++item) {
            if (!plain_number(*item, result[axis])) return false;
        }
        return true;
    }

    double unusual_number() const;
    template <int D>
    Vec<D> unusual_vector() const;
    std::string path() const;
    TextSpan start(std::size_t& lists) const;

    Element value_;
    const FieldOrigin* origin_;
    const Field* parent_ = nullptr;
    std::string_view key_;                   // in an object
    std::size_t index_ = std::string::npos;  // in a list
};

}  // namespace collide
