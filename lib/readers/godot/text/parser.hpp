// The syntax of Godot's text files. Failures throw Error.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "readers/godot/text/document.hpp"

namespace collide::godot {

enum class Dialect : std::uint8_t {
    resource,  // .tscn and .tres: a heading is a tag and attributes
    settings   // project.godot: a heading is any text
};

// Properties that come before any heading go in a section without a tag.
std::vector<Section> parse_sections(std::string_view text, const std::string& name, Dialect dialect);

// What follows any white space and comments.
std::string_view after_comments(std::string_view text);

}  // namespace collide::godot
