// The report of a bake.
#pragma once

#include <string>

#include "bake/bake.hpp"

namespace collide {

// Which part of its scene a bake is, and where it lies.
struct BakeLabel {
    std::string output = {};  // under --split
    std::string value = {};
    std::optional<Vec2> origin = {};
};

// One JSON document, ending in a newline.
std::string bake_report_json(const Baked& baked, const BakeOptions& options, const BakeLabel& label);

// The `most_rows` shapes that changed most, in scene order, and a line of totals.
std::string bake_report_table(const Baked& baked, const BakeOptions& options, const BakeLabel& label,
                              std::size_t most_rows, bool colour);

}  // namespace collide
