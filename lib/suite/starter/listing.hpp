// The files that are a project's own, and globs for some of them. Paths start from the suite's folder.
#pragma once

#include <string>
#include <vector>

namespace collide {

struct Listing {
    std::string root;                          // the project's folder: empty, or ending in `/`
    std::vector<std::string> files;            // sorted
    std::vector<std::string> skipped;          // the others, sorted
    std::vector<std::string> skipped_folders;  // each ending in `/`
    std::vector<std::string> godot_projects;   // the same
};

// Skips hidden names, what Git ignores, submodules and other repositories, `node_modules`, LDtk's backups, and Godot's
// add-ons and ignored folders.
Listing list_project(const std::string& folder, const std::string& suite_folder);

struct FileSet {
    std::vector<std::string> files;
    std::vector<std::string> exclude;
};

// Matches `members` and no other file of today, and where that is as short, also new files like them.
FileSet globs_for(const std::vector<std::string>& members, const Listing& listing);

// The same with one glob, for all that lies in or below `folder` and has the extension.
FileSet glob_below(const std::string& folder, const std::string& extension, const std::vector<std::string>& members,
                   const Listing& listing);

// The keys `files` and `exclude`.
std::vector<std::string> file_members(const FileSet& set);

// With its dot; empty if there is none.
std::string extension_of(const std::string& file);

}  // namespace collide
