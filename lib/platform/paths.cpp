#include "platform/paths.hpp"

#include <algorithm>

namespace collide {

std::string with_forward_slashes(std::string path) {
    if (kWindowsPaths) std::replace(path.begin(), path.end(), '\\', '/');
    return path;
}

std::string_view root_of(std::string_view path) {
    if (kWindowsPaths && path.find(":/") == 1) return path.substr(0, 3);
    if (kWindowsPaths && path.starts_with("//")) {
        const std::size_t end = path.find('/', path.find('/', 2) + 1);
        return end == std::string_view::npos ? path : path.substr(0, end + 1);
    }
    return path.substr(0, path.starts_with('/') ? 1 : 0);
}

std::filesystem::path follow_links(std::filesystem::path path) {
    constexpr int kMostLinks = 40;  // as many as Linux follows
    std::error_code ignored;
    for (int hop = 0; hop < kMostLinks && std::filesystem::is_symlink(path, ignored); ++hop) {
        path = path.parent_path() / std::filesystem::read_symlink(path, ignored);
    }
    return path;
}

}  // namespace collide
