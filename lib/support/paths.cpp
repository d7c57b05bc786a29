#include "support/paths.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <span>

#include <fmt/core.h>

#include "platform/paths.hpp"
#include "scene/limits.hpp"
#include "support/diagnostic.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

namespace fs = std::filesystem;

using Names = std::span<const std::string_view>;

constexpr std::string_view kGlobMarks = "*?[]{},";

// A backslash escapes a wildcard; before anything else it is how Windows separates folders. So is one before a star,
// which no name there can hold.
std::string with_slashes(std::string_view glob) {
    std::string result(glob);
    for (std::size_t i = 0; i < result.size(); ++i) {
        const bool escapes = i + 1 < result.size() && kGlobMarks.find(result[i + 1], 1) != std::string_view::npos;
        if (result[i] == '\\' && !escapes) result[i] = '/';
    }
    return result;
}

void add_alternatives(const std::string& glob, std::vector<std::string>& out) {
    std::vector<std::size_t> marks;  // the innermost open brace and its commas
    for (std::size_t i = 0; i < glob.size(); ++i) {
        if (glob[i] == '\\') {
            ++i;
        } else if (glob[i] == '{') {
            marks = {i};
        } else if (glob[i] == ',' && !marks.empty()) {
            marks.push_back(i);
        } else if (glob[i] == '}' && marks.size() > 1) {
            marks.push_back(i);
            for (std::size_t k = 1; k < marks.size(); ++k) {
                const std::string choice = glob.substr(marks[k - 1] + 1, marks[k] - marks[k - 1] - 1);
                add_alternatives(glob.substr(0, marks[0]) + choice + glob.substr(i + 1), out);
            }
            return;
        }
    }
    out.push_back(glob);
    if (out.size() > limits::kGlobAlternatives) {
        throw Error("limit-exceeded",
                    fmt::format("a glob has more than {}", counted(limits::kGlobAlternatives, "alternative")));
    }
}

std::vector<std::string> alternatives_of(std::string_view glob) {
    if (static_cast<std::size_t>(std::count(glob.begin(), glob.end(), '{')) > limits::kGlobAlternatives) {
        throw Error("limit-exceeded",
                    fmt::format("a glob has more than {}", counted(limits::kGlobAlternatives, "brace")));
    }
    std::vector<std::string> all;
    add_alternatives(with_slashes(glob), all);
    return all;
}

std::vector<std::string_view> names_in(std::string_view path) {
    std::vector<std::string_view> names;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        const bool repeats = name == "**" && !names.empty() && names.back() == name;
        if (!name.empty() && name != "." && !repeats) names.push_back(name);
        path.remove_prefix(std::min(name.size() + 1, path.size()));
    }
    return names;
}

bool names_match(Names glob, Names path) {
    std::vector<bool> reached(path.size() + 1);  // by how many names of the path are used up
    reached[0] = true;
    for (const std::string_view pattern : glob) {
        std::vector<bool> next(reached.size());
        for (std::size_t i = 0; i < next.size(); ++i) {
            next[i] = pattern == "**" ? reached[i] || (i > 0 && next[i - 1])
                                      : i > 0 && reached[i - 1] && glob_match(pattern, path[i - 1]);
        }
        reached = std::move(next);
    }
    return reached.back();
}

class GlobWalk {
public:
    GlobWalk(const std::string& folder, std::set<std::string>& found) : folder_(folder), found_(found) {}

    // `at` is a path from the suite's folder.
    void walk(const fs::path& at, Names rest) {
        if (!visited_.emplace(path_text(at), rest.size()).second) return;
        const fs::path place = system_path(folder_.empty() ? "." : folder_) / at;
        std::error_code failure;
        if (rest.empty()) {
            if (fs::is_regular_file(place, failure)) found_.insert(path_text(at.lexically_normal()));
            return;
        }
        const std::string_view pattern = rest[0];
        if (pattern.find_first_of("*?[\\") == std::string_view::npos)
            return walk(at / system_path(pattern), rest.subspan(1));
        if (!fs::is_directory(place, failure)) return;
        if (pattern == "**" && rest.size() > 1) walk(at, rest.subspan(1));
        for (fs::directory_iterator entry(place, failure); !failure && entry != fs::directory_iterator();
             entry.increment(failure)) {
            const std::string name = path_text(entry->path().filename());
            if (name.starts_with('.') && !pattern.starts_with('.')) continue;
            std::error_code ignored;
            if (pattern != "**") {
                if (glob_match(pattern, name)) walk(at / system_path(name), rest.subspan(1));
            } else if (entry->is_directory(ignored)) {
                if (!entry->is_symlink(ignored)) walk(at / system_path(name), rest);
            } else if (rest.size() == 1) {
                walk(at / system_path(name), {});
            }
        }
        if (failure) throw Error("read-failed", "cannot list this folder: " + failure.message(), path_text(place));
    }

private:
    const std::string& folder_;
    std::set<std::string>& found_;
    std::set<std::pair<std::string, std::size_t>> visited_;
};

}  // namespace

std::string path_from(const std::string& folder, std::string_view path) {
    return path_text((system_path(folder) / system_path(path)).lexically_normal());
}

std::string path_within(const std::string& folder, const std::string& path) {
    const auto whole = [](const std::string& given) {
        return fs::absolute(system_path(given.empty() ? "." : given)).lexically_normal();
    };
    return path_text(whole(path).lexically_relative(whole(folder)));
}

bool is_folder(const std::string& path) {
    std::error_code ignored;
    return fs::is_directory(system_path(path), ignored);
}

bool is_root_folder(const std::string& path) {
    return !fs::absolute(system_path(path.empty() ? "." : path)).lexically_normal().has_relative_path();
}

bool path_exists(const std::string& path) {
    std::error_code ignored;
    return fs::exists(system_path(path), ignored);
}

std::string folder_of(const std::string& path) {
    return path.substr(0, path.rfind('/') + 1);
}

std::string stem_of(const std::string& path, std::string_view fallback) {
    return path == "-" ? std::string(fallback) : path_text(system_path(path).stem());
}

bool is_regular_file(const std::string& path) {
    std::error_code ignored;
    return fs::is_regular_file(system_path(path), ignored);
}

std::string canonical_path(const std::string& path) {
    std::error_code failure;
    const fs::path canonical = fs::canonical(system_path(path), failure);
    return failure ? path : path_text(canonical);
}

void make_folder(const std::string& path) {
    std::error_code failure;
    fs::create_directories(system_path(path), failure);
    if (failure) throw Error("write-failed", "cannot make this folder: " + failure.message(), path);
}

void make_parent_folders(const std::string& path) {
    if (const fs::path parent = system_path(path).parent_path(); !parent.empty()) make_folder(path_text(parent));
}

void remove_file(const std::string& path) {
    std::error_code failure;
    fs::remove(system_path(path), failure);
    if (failure) throw Error("write-failed", "cannot remove this file: " + failure.message(), path);
}

bool path_matches(std::string_view glob, std::string_view path) {
    const std::vector<std::string> globs = alternatives_of(glob);
    return std::any_of(globs.begin(), globs.end(),
                       [&](const std::string& one) { return names_match(names_in(one), names_in(path)); });
}

bool is_excluded(std::span<const std::string> globs, std::string_view path) {
    return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
        return path_matches(glob, path) || path_matches(glob + "/**", path);
    });
}

std::vector<std::string> find_files(const std::string& folder, std::string_view glob) {
    std::set<std::string> found;
    for (const std::string& one : alternatives_of(glob)) {
        const std::string_view root = root_of(one);
        GlobWalk(folder, found).walk(system_path(root), names_in(std::string_view(one).substr(root.size())));
    }
    return {found.begin(), found.end()};
}

std::string escaped_glob(std::string_view path) {
    std::string glob;
    for (const char c : path) {
        if (c == '*') {
            glob += "[*]";
        } else {
            glob.append(std::string_view("?[{").find(c) == std::string_view::npos ? "" : "\\").push_back(c);
        }
    }
    return glob;
}

std::string windows_glob(std::string_view path) {
    std::string glob;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, std::min(path.find('/'), path.size() - 1) + 1);
        path.remove_prefix(name.size());
        // The file system finds any other name.
        const bool is_matched = name.find_first_of("*?[{") != std::string_view::npos;
        for (const char c : name) {
            const char lower = static_cast<char>(c | 0x20);
            if (is_matched && lower >= 'a' && lower <= 'z') {
                glob += {'[', lower, static_cast<char>(lower & ~0x20), ']'};
            } else {
                glob.append(c == '[' || c == '{' ? "\\" : "").push_back(c);
            }
        }
    }
    return glob;
}

}  // namespace collide
