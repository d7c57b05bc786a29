// A file as it was in a Git revision, in a temporary folder with all that was around it. Failures throw Error.
//
// Readers look for files by listing folders, but a game's whole tree may be gigabytes, or in Git LFS. So every file of
// the revision starts out empty, and is fetched when it is about to be read.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/program.hpp"

namespace collide {

struct RevisionPath {
    std::string revision;
    std::string path;  // from the top of the repository; failing that, or after `./` or `../`, from the current folder
};

// The halves of `REV:PATH`. Nothing if `argument` is not of this form, or if a file has this very name.
std::optional<RevisionPath> split_revision(const std::string& argument);

class Revision {
public:
    explicit Revision(const RevisionPath& wanted);

    // The wanted file, which is fetched, and its place in the working tree, from the current folder.
    std::string file() const { return root_ + file_; }
    std::string working_file() const;

    // These do nothing for what is outside the revision. Any thread may call them.
    void fetch(const std::string& path);
    void fetch_all(const std::string& folder, std::string_view name_glob);

    // `text` with each temporary path in it turned into `REV:PATH`.
    std::string spelled(std::string text) const;

private:
    // The repository, or one of its submodules.
    struct Repository {
        std::string work_tree;
        std::string prefix;  // from the top, with a last `/`
        std::string index;   // a temporary one, so that the user's is left alone
    };

    ProgramResult run_git(const Repository& repository, const std::vector<std::string>& arguments,
                          std::string_view input = {}) const;
    std::string git_output(const Repository& repository, const std::vector<std::string>& arguments,
                           std::string_view input = {}) const;
    void lay_out(const Repository& repository, const std::string& tree);
    void find_file(const std::string& path);
    std::optional<std::string> within(const std::string& path) const;
    void check_out(const std::vector<std::string>& files);

    std::string revision_;
    std::string name_;  // REV:PATH as given
    TemporaryFolder folder_;
    std::string root_;  // stands for the top of the working tree; with a last `/`
    std::string file_;
    std::vector<Repository> repositories_;
    std::map<std::string, std::size_t> unfetched_;  // the repository of each file, by its path from the top
    std::mutex mutex_;
};

}  // namespace collide
