// The files that a bake can write.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bake/bake.hpp"

namespace collide {

// In the order of the installed enum api::Target.
std::vector<std::string> target_names();

// Throws Error with the code `usage` if there is none.
Target target_named(std::string_view name);

// With its dot.
std::string_view baked_extension(const Target& target);

// Throws Error with the code `usage` unless one file of the target's can take a second scene from `input`.
void require_several_scenes(const Target& target, const std::string& input);

// `options` are the ones that it was baked with.
std::string baked_file(const Baked& baked, const BakeOptions& options);

}  // namespace collide
