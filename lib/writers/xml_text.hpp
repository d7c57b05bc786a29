// Users' text inside XML, SVG and HTML.
#pragma once

#include <string>
#include <string_view>

namespace collide {

// Safe between tags and inside a quoted attribute. Line breaks and tabs are kept; other control characters and
// malformed bytes, which XML cannot hold at all, are spelled out as printable() does.
std::string xml_escaped(std::string_view text);

}  // namespace collide
