#include "support/revision.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <utility>

#include <fmt/core.h>

#include "platform/paths.hpp"
#include "support/diagnostic.hpp"
#include "support/input.hpp"
#include "support/paths.hpp"

namespace collide {
namespace {

constexpr std::string_view kSubmoduleMode = "160000";
constexpr std::string_view kLinkMode = "120000";

std::string first_line_of(std::string_view text) {
    return std::string(text.substr(0, text.find('\n')));
}

std::string real_path(const std::string& path) {
    std::error_code ignored;
    const std::filesystem::path whole = std::filesystem::absolute(system_path(path.empty() ? "." : path), ignored);
    return path_text(std::filesystem::weakly_canonical(whole, ignored));
}

// Where to ask Git: near the file, if its path says where that is. Its own folder may be gone.
std::string folder_to_ask_in(const std::string& path) {
    if (root_of(path).empty() && !path.starts_with("./") && !path.starts_with("../")) return ".";
    std::filesystem::path folder = system_path(real_path(path)).parent_path();
    while (folder.has_relative_path() && !is_folder(path_text(folder))) folder = folder.parent_path();
    return path_text(folder);
}

}  // namespace

std::optional<RevisionPath> split_revision(const std::string& argument) {
    if (!root_of(argument).empty() || argument.starts_with('.') || path_exists(argument)) return std::nullopt;
    int braces = 0;  // as in `main@{10:00}`
    for (std::size_t i = 1; i < argument.size(); ++i) {
        if (argument[i] == '{') ++braces;
        if (argument[i] == '}') --braces;
        if (argument[i] == ':' && braces == 0) return RevisionPath{argument.substr(0, i), argument.substr(i + 1)};
    }
    return std::nullopt;
}

Revision::Revision(const RevisionPath& wanted)
    : revision_(wanted.revision), name_(wanted.revision + ':' + wanted.path) {
    if (const std::error_code failure = folder_.create())
        throw Error("write-failed", "cannot make a temporary folder: " + failure.message(), name_);
    Repository top{folder_to_ask_in(wanted.path), "", folder_.path() + "/index"};
    top.work_tree = real_path(first_line_of(git_output(top, {"rev-parse", "--show-toplevel"})));
    const ProgramResult tree = run_git(top, {"rev-parse", "--verify", "-q", "--end-of-options", revision_ + "^{tree}"});
    if (!tree.succeeded) {
        throw Error("read-failed",
                    fmt::format("there is no such file, and Git knows no revision \"{}\"", excerpt(revision_)), name_);
    }
    // It lies as deep as the working tree, so that a reference that leaves the repository finds nothing.
    root_ = path_text(system_path(folder_.path()) / "tree" / system_path(top.work_tree).relative_path() / "");
    lay_out(top, first_line_of(tree.output));
    find_file(wanted.path);
    fetch(file());
}

ProgramResult Revision::run_git(const Repository& repository, const std::vector<std::string>& arguments,
                                std::string_view input) const {
    // In a hook, Git's variables name a repository from a folder that this does not run in.
    const EnvironmentChanges environment{{"GIT_DIR", {}}, {"GIT_WORK_TREE", {}}, {"GIT_INDEX_FILE", repository.index}};
    std::vector<std::string> words{"git", "-C", repository.work_tree};
    for (const char* setting : {"core.splitIndex=false", "core.sparseCheckout=false", "core.fsmonitor=false",
                                "core.hooksPath=/dev/null", "submodule.recurse=false"}) {
        words.insert(words.end(), {"-c", setting});
    }
    words.insert(words.end(), arguments.begin(), arguments.end());
    ProgramResult result = run_program(std::move(words), input, environment);
    if (result.failure) throw Error("read-failed", "cannot run Git: " + result.failure.message(), name_);
    return result;
}

std::string Revision::git_output(const Repository& repository, const std::vector<std::string>& arguments,
                                 std::string_view input) const {
    ProgramResult result = run_git(repository, arguments, input);
    if (!result.succeeded)
        throw Error("read-failed", "cannot read this as REV:PATH with Git: " + first_line_of(result.errors), name_);
    return std::move(result.output);
}

void Revision::lay_out(const Repository& repository, const std::string& tree) {
    // This also refuses a tree with a path that would leave the folder.
    git_output(repository, {"read-tree", tree});
    const std::string listing = git_output(repository, {"ls-files", "--stage", "-z"});
    const std::size_t own = repositories_.size();
    repositories_.push_back(repository);
    std::vector<std::string> links;
    std::filesystem::path last_folder;
    for (std::size_t start = 0, end = 0; (end = listing.find('\0', start)) != std::string::npos; start = end + 1) {
        // MODE OBJECT STAGE, a tab and the path.
        const std::string entry = listing.substr(start, end - start);
        const std::string path = entry.substr(entry.find('\t') + 1);
        const std::string name = repository.prefix + path;
        if (entry.starts_with(kSubmoduleMode)) {
            const std::size_t first = kSubmoduleMode.size() + 1;
            const std::string commit = entry.substr(first, entry.find(' ', first) - first);
            Repository inner{path_from(repository.work_tree, path), name + '/',
                             fmt::format("{}/index{}", folder_.path(), repositories_.size())};
            // Without its commit, whatever needs one of its files will say so.
            if (path_exists(inner.work_tree + "/.git") && run_git(inner, {"cat-file", "-e", commit}).succeeded)
                lay_out(inner, commit);
            continue;
        }
        const std::filesystem::path file = system_path(root_ + name);
        if (std::exchange(last_folder, file.parent_path()) != file.parent_path()) make_parent_folders(root_ + name);
        if (!std::ofstream(file)) throw Error("write-failed", "cannot make a temporary file for " + name, name_);
        unfetched_.emplace(name, own);
        if (entry.starts_with(kLinkMode)) links.push_back(name);
    }
    check_out(links);
}

void Revision::find_file(const std::string& path) {
    const std::filesystem::path given = system_path(path);
    const auto takes = [&](const std::filesystem::path& from_top) {
        file_ = path_text(from_top.lexically_normal());
        std::error_code ignored;
        return !file_.starts_with("../") && std::filesystem::is_regular_file(system_path(file()), ignored);
    };
    if (folder_to_ask_in(path) == "." && takes(given)) return;
    const std::filesystem::path here = system_path(real_path(path_text(given.parent_path()))) / given.filename();
    if (takes(here.lexically_relative(system_path(repositories_[0].work_tree)))) return;
    throw Error("read-failed", "the revision has no such file; for one that is new, compare with /dev/null", name_);
}

std::string Revision::working_file() const {
    return path_within("", path_from(repositories_[0].work_tree, file_));
}

std::optional<std::string> Revision::within(const std::string& path) const {
    const std::string real = real_path(path);
    if (real + '/' == root_) return "";
    return real.starts_with(root_) ? std::optional(real.substr(root_.size())) : std::nullopt;
}

void Revision::fetch(const std::string& path) {
    const std::lock_guard lock(mutex_);
    if (const std::optional<std::string> file = within(path); file && unfetched_.contains(*file)) check_out({*file});
}

void Revision::fetch_all(const std::string& folder, std::string_view name_glob) {
    const std::lock_guard lock(mutex_);
    const std::optional<std::string> inside = within(folder);
    if (!inside) return;
    const std::string prefix = inside->empty() ? "" : *inside + '/';
    std::vector<std::string> files;
    for (auto at = unfetched_.lower_bound(prefix); at != unfetched_.end() && at->first.starts_with(prefix); ++at) {
        if (path_matches(name_glob, std::string_view(at->first).substr(at->first.rfind('/') + 1)))
            files.push_back(at->first);
    }
    check_out(files);
}

void Revision::check_out(const std::vector<std::string>& files) {
    std::map<std::size_t, std::string> lists;
    for (const std::string& file : files) {
        const std::size_t repository = unfetched_.at(file);
        lists[repository].append(file, repositories_[repository].prefix.size()) += '\0';
    }
    for (const auto& [index, list] : lists) {
        const Repository& repository = repositories_[index];
        const std::string prefix = fmt::format("--prefix={}{}", root_, repository.prefix);
        git_output(repository, {"checkout-index", "--force", prefix, "-z", "--stdin"}, list);
    }
    for (const std::string& file : files) unfetched_.erase(file);
}

std::string Revision::spelled(std::string text) const {
    const std::string label = revision_ + ':';
    for (const std::string& path : {root_, folder_.path() + "/tree"}) {
        for (std::size_t at = text.find(path); at != std::string::npos; at = text.find(path, at + label.size()))
            text.replace(at, path.size(), label);
    }
    return text;
}

}  // namespace collide
