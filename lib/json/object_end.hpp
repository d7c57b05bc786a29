// Finding where a JSON object ends, 64 bytes at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace collide {

struct ObjectExtent {
    std::size_t length = 0;
    std::uint32_t line_breaks = 0;
};

// `text` starts with `{`. The length is 0 where this shortcut cannot tell: at an escape, a comment or the last few
// bytes of the text.
ObjectExtent measure_plain_object(std::string_view text);

}  // namespace collide
