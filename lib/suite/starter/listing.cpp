#include "suite/starter/listing.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <string_view>

#include "platform/program.hpp"
#include "suite/starter/suite_text.hpp"
#include "support/encoding.hpp"
#include "support/input.hpp"
#include "support/paths.hpp"

namespace collide {
namespace {

using Paths = std::vector<std::string>;

// Of a file or a folder: empty, or ending in `/`.
std::string parent_of(const std::string& path) {
    return path.substr(0, path.size() < 2 ? 0 : path.rfind('/', path.size() - 2) + 1);
}

// Folders end in `/`. Outside a repository Git ignores nothing.
std::set<std::string> ignored_by_git(const std::string& folder) {
    std::istringstream output(
        run_program({"git", "-C", path_from(folder, "."), "-c", "core.fsmonitor=false", "ls-files", "-z", "--others",
                     "--ignored", "--exclude-standard", "--directory"})
            .output);
    std::set<std::string> paths;
    for (std::string path; std::getline(output, path, '\0');) paths.insert(path);
    return paths;
}

// Also those that are not checked out here, since they may be in CI.
Paths submodules_of(const std::string& folder) {
    const std::string file = path_from(folder, ".gitmodules");
    std::istringstream text(is_regular_file(file) ? load_text(file) : "");
    Paths paths;
    for (std::string line; std::getline(text, line);) {
        const std::size_t equals = line.find('=');
        if (equals == std::string::npos || trimmed(std::string_view(line).substr(0, equals)) != "path") continue;
        std::erase(line, '"');
        paths.push_back(std::string(trimmed(std::string_view(line).substr(equals + 1))) + '/');
    }
    return paths;
}

// Paths start from `top`.
bool is_someone_elses(const std::string& folder, const std::string& top, const Paths& godot_files) {
    const auto has = [&](const std::string& path) { return path_exists(path_from(top, path)); };
    const std::string parent = parent_of(folder);
    const std::string name = folder.substr(parent.size());
    if (name == "node_modules/" || has(folder + ".git")) return true;
    if (name == "backups/" && !parent.empty() && has(parent.substr(0, parent.size() - 1) + ".ldtk")) return true;
    if (!has(folder + ".gdignore") && (name != "addons/" || !has(parent + "project.godot"))) return false;
    // An add-on's own repository has nothing else, and a folder with no scenes may hold the sources of levels.
    const auto is_in_it = [&](const std::string& file) { return file.starts_with(folder); };
    return std::any_of(godot_files.begin(), godot_files.end(), is_in_it) &&
           !std::all_of(godot_files.begin(), godot_files.end(), is_in_it);
}

std::string common_folder(const Paths& files) {
    std::string folder = parent_of(files[0]);
    for (const std::string& file : files) {
        while (!file.starts_with(folder)) folder = parent_of(folder);
    }
    return folder;
}

FileSet one_glob(const std::string& folder, bool deep, const std::string& extension, const Paths& members,
                 const Listing& listing) {
    const std::set<std::string> wanted(members.begin(), members.end());
    std::set<std::string> exclude;
    for (const Paths* paths : {&listing.files, &listing.skipped}) {
        for (auto at = std::lower_bound(paths->begin(), paths->end(), folder);
             at != paths->end() && at->starts_with(folder); ++at) {
            if (!at->ends_with(extension) || wanted.contains(*at) || (!deep && parent_of(*at) != folder)) continue;
            const auto holder = std::find_if(listing.skipped_folders.begin(), listing.skipped_folders.end(),
                                             [&](const std::string& skipped) { return at->starts_with(skipped); });
            exclude.insert(holder == listing.skipped_folders.end() ? escaped_glob(*at) : escaped_glob(*holder) + "**");
        }
    }
    for (const std::string& skipped : listing.skipped_folders) {
        const auto first = std::lower_bound(listing.skipped.begin(), listing.skipped.end(), skipped);
        const bool is_absent = first == listing.skipped.end() || !first->starts_with(skipped);
        if (deep && is_absent && skipped.starts_with(folder)) exclude.insert(escaped_glob(skipped) + "**");
    }
    return {{escaped_glob(folder) + (deep ? "**/*" : "*") + escaped_glob(extension)}, {exclude.begin(), exclude.end()}};
}

// Other programs write these too, so a new one is taken for an asset only right beside others.
bool is_shared_extension(const std::string& extension) {
    return extension == ".json" || extension == ".xml" || extension == ".tsx";
}

// `members` have one extension.
void add_globs(const Paths& members, const Listing& listing, FileSet& set) {
    constexpr std::size_t kMostTopFolders = 3;
    const std::string extension = extension_of(members[0]);
    const std::string folder = common_folder(members);
    const bool is_root = folder == listing.root;
    std::map<std::string, Paths> parts;  // by the next folder down
    for (const std::string& file : members) parts[file.substr(0, file.find('/', folder.size()) + 1)].push_back(file);
    const bool is_flat = parts.size() == 1;
    const bool is_shared = is_shared_extension(extension);
    if (is_flat ? !is_root || !is_shared : !is_shared && (!is_root || parts.size() > kMostTopFolders)) {
        const FileSet one = one_glob(folder, !is_flat || (!is_root && !is_shared), extension, members, listing);
        if (one.exclude.size() < members.size()) {
            set.files.push_back(one.files[0]);
            set.exclude.insert(set.exclude.end(), one.exclude.begin(), one.exclude.end());
            return;
        }
    }
    if (is_flat) {
        for (const std::string& file : members) set.files.push_back(escaped_glob(file));
        return;
    }
    for (const auto& [below, files] : parts) add_globs(files, listing, set);
}

}  // namespace

Listing list_project(const std::string& folder, const std::string& suite_folder) {
    Listing listing{parent_of(path_within(suite_folder, path_from(folder, "any")))};
    const Paths all = find_files(folder, "**");
    const std::set<std::string> ignored = ignored_by_git(folder);
    Paths godot_files;
    std::set<std::string> folders;
    for (const std::string& file : all) {
        if (file.ends_with(".tscn") || file.ends_with(".tres")) godot_files.push_back(file);
        std::string above = parent_of(file);
        while (!above.empty() && folders.insert(above).second) above = parent_of(above);
    }
    Paths skipped = submodules_of(folder);
    const auto is_skipped = [&](const std::string& path) {
        return std::any_of(skipped.begin(), skipped.end(),
                           [&](const std::string& one) { return path.starts_with(one); });
    };
    for (const std::string& one : folders) {
        if (!is_skipped(one) && (ignored.contains(one) || is_someone_elses(one, folder, godot_files)))
            skipped.push_back(one);
    }
    for (const std::string& one : skipped) listing.skipped_folders.push_back(listing.root + one);
    for (const std::string& file : all) {
        const bool is_own = !ignored.contains(file) && !is_skipped(file);
        (is_own ? listing.files : listing.skipped).push_back(listing.root + file);
        if (is_own && file == parent_of(file) + "project.godot")
            listing.godot_projects.push_back(listing.root + parent_of(file));
    }
    return listing;
}

FileSet globs_for(const std::vector<std::string>& members, const Listing& listing) {
    std::map<std::string, Paths> by_extension;
    for (const std::string& file : members) by_extension[extension_of(file)].push_back(file);
    FileSet set;
    for (const auto& [extension, files] : by_extension) add_globs(files, listing, set);
    std::sort(set.exclude.begin(), set.exclude.end());
    set.exclude.erase(std::unique(set.exclude.begin(), set.exclude.end()), set.exclude.end());
    return set;
}

FileSet glob_below(const std::string& folder, const std::string& extension, const std::vector<std::string>& members,
                   const Listing& listing) {
    return one_glob(folder, true, extension, members, listing);
}

std::vector<std::string> file_members(const FileSet& set) {
    constexpr std::size_t kIndent = 6;
    std::vector<std::string> members{list_member("files", set.files, kIndent)};
    if (!set.exclude.empty()) members.push_back(list_member("exclude", set.exclude, kIndent));
    return members;
}

std::string extension_of(const std::string& file) {
    const std::size_t dot = file.find_last_of("./");
    return dot == std::string::npos || file[dot] == '/' ? "" : file.substr(dot);
}

}  // namespace collide
