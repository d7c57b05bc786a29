// How the system spells paths. The library's own are UTF-8, with `/` between names.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace collide {

#ifdef _WIN32
inline constexpr bool kWindowsPaths = true;
#else
inline constexpr bool kWindowsPaths = false;
#endif

// A path that a user or the system gave, as the library spells it. Only Windows has another separator.
std::string with_forward_slashes(std::string path);

// To and from std::filesystem, whose own conversions on Windows go by a legacy encoding.
std::filesystem::path system_path(std::string_view path);
std::string path_text(const std::filesystem::path& path);

// The `/` or, on Windows, the `C:/` or `//host/share/` that `path` starts with; empty if it is relative.
std::string_view root_of(std::string_view path);

// What a symbolic link leads to, even if that does not exist yet.
std::filesystem::path follow_links(std::filesystem::path path);

}  // namespace collide
