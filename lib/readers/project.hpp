// A project file's `assets`: reading options for the files that match, so that no command needs them again.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "json/value.hpp"
#include "readers/read.hpp"
#include "support/paths.hpp"

namespace collide {

inline constexpr std::string_view kProjectFileName = "collide.json";
inline constexpr std::string_view kSuiteFormat = "collide-suite/1";

struct AssetEntry {
    std::vector<FileGlob> files;
    std::vector<std::string> exclude;
    ReadOptions options;
};

struct Project {
    std::string path;
    std::vector<AssetEntry> assets;
    std::vector<std::string> files;  // that its tiles' shapes name
};

// Hears of a file before it is read.
using OnReference = std::function<void(const std::string&)>;

// Throws Error.
Project read_project(const JsonValue& root, const OnReference& on_reference = {});

// Finds each input's project and reads it once. Threads may share it. Failures throw Error.
class Projects {
public:
    // `named` is every input's project. If it is empty, that is the nearest one at or above the input; given a
    // `suite` with assets, only one in a folder below it comes before it.
    explicit Projects(std::string named = {}, std::string suite = {}, OnReference on_reference = {});

    // `given`, with what the project says about the file filled in where it says nothing. Roles are added to.
    ReadOptions options_for(const std::string& path, const ReadOptions& given);

    bool is_named() const { return !named_.empty(); }

    // Notes that a project's WHAT matched, or was warned about.
    void settle(const std::string& project, const std::string& what);

    // Warnings about the WHATs that matched nothing although all of their entry's files were read; and, if a file
    // had no entry, about the globs that match no file.
    Diagnostics unused_whats();

private:
    std::shared_ptr<const Project> project_in(const std::string& folder);
    std::shared_ptr<const Project> project_at(const std::string& path, bool required);

    std::mutex mutex_;
    std::string named_;
    std::string suite_;
    OnReference on_reference_;
    std::map<std::string, std::shared_ptr<const Project>> by_path_;    // null: there is none with assets
    std::map<std::string, std::shared_ptr<const Project>> by_folder_;  // the nearest
    std::map<const AssetEntry*, std::set<std::string>> files_read_;
    std::set<std::pair<std::string, std::string>> settled_;
    std::set<const Project*> lacking_a_file_;
};

}  // namespace collide
