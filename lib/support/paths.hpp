// Paths and file globs. They use `/`; in a suite or a project file they start from its folder unless they are absolute.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace collide {

struct FileGlob {
    std::string pattern;
    std::uint32_t line = 0;
};

// `path` as seen from the current folder.
std::string path_from(const std::string& folder, std::string_view path);

// `path`, given from the current folder, as seen from `folder`.
std::string path_within(const std::string& folder, const std::string& path);

bool is_folder(const std::string& path);
bool is_root_folder(const std::string& path);  // there is none above it
bool path_exists(const std::string& path);

std::string folder_of(const std::string& path);

// The file's name without its folder and extension; `fallback` for standard input.
std::string stem_of(const std::string& path, std::string_view fallback);

bool is_regular_file(const std::string& path);

// The same for every spelling of one file's path.
std::string canonical_path(const std::string& path);

// These throw Error with the code `write-failed`.
void make_folder(const std::string& path);
void make_parent_folders(const std::string& path);
void remove_file(const std::string& path);

// Within a name, as glob_match. `**` stands for any number of folders, and `{a,b}` for either.
bool path_matches(std::string_view glob, std::string_view path);

// Whether one of the globs matches the path or a folder above it.
bool is_excluded(std::span<const std::string> globs, std::string_view path);

// The files that match, from `folder`, sorted. Wildcards skip hidden names, and `**` follows no link to a folder.
// Throws Error if a folder cannot be listed.
std::vector<std::string> find_files(const std::string& folder, std::string_view glob);

// A glob that matches only `path`.
std::string escaped_glob(std::string_view path);

// A glob for a path as Windows means it: only `*` and `?` are wildcards, and they ignore the case of ASCII letters.
std::string windows_glob(std::string_view path);

}  // namespace collide
