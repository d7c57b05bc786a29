// Text files that the build copies into the library: the ones that lib/CMakeLists.txt lists.
#pragma once

#include <string_view>

namespace collide {

// `path` is relative to lib/, as in "render/viewer/page.html". Empty if there is no such file.
std::string_view embedded_file(std::string_view path);

}  // namespace collide
