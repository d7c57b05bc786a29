// A WHAT chooses shapes in one line of text: terms joined by `+`, all of which must hold. A term is `KEY=GLOB`, where
// KEY is `id`, `layer`, `space`, `role` or a property, or a bare glob for the layer. Text that as a whole matches a
// layer means that layer, so a layer may have `+` or `=` in its name.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"

namespace collide {

// What a WHAT looks at, of a scene's shapes or a world's.
struct ShapeList {
    std::size_t size = 0;
    std::function<std::string_view(std::size_t)> id;
    std::function<const ShapeAttributes&(std::size_t)> attributes;
};

// It refers to `scene`.
ShapeList shape_list(const Scene& scene);

// By shape: whether any of `whats` holds.
std::vector<bool> matching_shapes(std::span<const std::string> whats, const ShapeList& shapes);
std::vector<bool> matching_shapes(const std::string& what, const ShapeList& shapes);

// A glob that matches only `name`: for an id or a layer, and for a term of a WHAT.
std::string literal_glob(std::string_view name);
std::string literal_term(std::string_view name);

// Whether it is a bare glob.
bool is_layer_glob(std::string_view what);

// Whether it holds for every shape whose `key` has this value, and whether it could for any, without looking at them.
bool matches_all_with(std::string_view what, std::string_view key, std::string_view value);
bool may_match_with(std::string_view what, std::string_view key, std::string_view value);

// For a WHAT that matches nothing: `; did you mean "class=coin"?`, or nothing if no value is close.
std::string suggest_match(std::string_view what, const ShapeList& shapes);

// The same at length: `no shape has class "con"; the values are "coin", "door"`.
std::string explain_no_match(std::string_view what, const ShapeList& shapes);

// The value of a KEY as compact JSON; empty if the shape has none.
std::string value_of_key(std::string_view key, std::string_view id, const ShapeAttributes& attributes);

// The texts that a term's glob is matched against: the value's, or each item's if it is a list.
std::vector<std::string> texts_of_key(std::string_view key, std::string_view id, const ShapeAttributes& attributes);

// A value for people: text without its quotes, anything else as it is.
std::string shown_value(std::string_view json);

}  // namespace collide
