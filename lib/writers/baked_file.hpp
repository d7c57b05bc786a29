// A bake's results as text: the target's file, the report, and a dependency file.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "bake/bake.hpp"

namespace collide {

// `options` are the ones that it was baked with.
std::string baked_file(const Baked& baked, const BakeOptions& options);

// With its dot.
std::string_view baked_extension(Target target);

// One JSON document, ending in a newline.
std::string bake_report_json(const Baked& baked, const BakeOptions& options);

// The `most_rows` shapes that changed most, in scene order, and a line of totals.
std::string bake_report_table(const Baked& baked, const BakeOptions& options, std::size_t most_rows, bool colour);

// A rule for Make or Ninja. Each input also gets an empty rule, so that deleting one does not stop the build.
std::string depfile_rule(const std::string& output, std::span<const std::string> inputs);

}  // namespace collide
