#include "readers/images/sprite.hpp"

#include <cmath>

#include <fmt/core.h>

#include "support/text.hpp"

namespace collide {

std::uint32_t frame_of(const Shape& shape, std::size_t frames, const std::string& file) {
    const std::string& space = shape.attributes().space;
    double frame = 0;
    if (!parse_decimal(space, frame) || frame != std::floor(frame) || frame < 0 ||
        frame >= static_cast<double>(frames)) {
        SourceLocation{file, shape.line, shape.id}.fail(
            "bad-value", fmt::format("expected its space to number one of the sheet's {}, not \"{}\"",
                                     counted(frames, "frame"), space));
    }
    return static_cast<std::uint32_t>(frame);
}

}  // namespace collide
