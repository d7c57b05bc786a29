#include "support/output_file.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/diagnostic.hpp"

namespace collide {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;

fs::path follow_links(fs::path path) {
    constexpr int kMostLinks = 40;
    std::error_code ignored;
    for (int hop = 0; hop < kMostLinks && fs::is_symlink(path, ignored); ++hop) {
        path = path.parent_path() / fs::read_symlink(path, ignored);
    }
    return path;
}

// Tries hidden names beside `target` until `create` takes one. Empty on failure, with errno set.
template <class Create>
std::string claim_temporary_name(const std::string& target, const Create& create) {
    for (unsigned attempt = 0;; ++attempt) {
        std::string name = fs::path(target).replace_filename(fmt::format(".collide-{}-{}.tmp", getpid(), attempt));
        if (create(name)) return name;
        if (errno != EEXIST) return {};
    }
}

}  // namespace

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
    if (path_.empty() || path_ == "-" || path_ == "/dev/stdout") {
        path_ = "standard output";
        descriptor_ = dup(STDOUT_FILENO);
    } else if (path_ == "/dev/stderr") {
        descriptor_ = dup(STDERR_FILENO);
    } else if (struct stat old{}; stat(path_.c_str(), &old) != 0) {
        if (errno == ENOENT) open_temporary();
    } else if (!S_ISREG(old.st_mode)) {
        descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    } else if (access(path_.c_str(), W_OK) == 0) {
        open_temporary();
        if (descriptor_ >= 0) fchmod(descriptor_, old.st_mode & 0777);
    }
    if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::open_temporary() {
    target_ = follow_links(path_);
#ifdef O_TMPFILE
    // A file with no name leaves nothing behind when the process is killed.
    if (access("/proc/self/fd", X_OK) == 0) {
        descriptor_ =
            open((fs::path(target_).parent_path() / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode);
        if (descriptor_ >= 0) return;
    }
#endif
    temporary_ = claim_temporary_name(target_, [&](const std::string& name) {
        descriptor_ = open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode);
        return descriptor_ >= 0;
    });
}

void OutputFile::fail() const {
    if (errno == EPIPE) throw ClosedPipe();
    throw Error("write-failed", "cannot write: " + std::generic_category().message(errno), path_);
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno == EPIPE && outlasts_reader_) return;
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void OutputFile::commit() {
    if (!target_.empty() && temporary_.empty()) {
        const std::string nameless = fmt::format("/proc/self/fd/{}", descriptor_);
        temporary_ = claim_temporary_name(target_, [&](const std::string& name) {
            return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
        });
        if (temporary_.empty()) fail();
    }
    if (close(std::exchange(descriptor_, -1)) != 0) fail();
    if (!target_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
}

bool OutputFile::is_terminal() const {
    return isatty(descriptor_) == 1;
}

void write_file(const std::string& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

bool file_holds(const std::string& path, std::string_view bytes) {
    std::error_code failure;
    if (fs::file_size(path, failure) != bytes.size() || failure) return false;
    std::string stored(bytes.size(), '\0');
    std::ifstream file(path, std::ios::binary);
    return file.read(stored.data(), static_cast<std::streamsize>(stored.size())) && stored == bytes;
}

bool write_file_if_changed(const std::string& path, std::string_view bytes) {
    if (file_holds(path, bytes)) return false;
    write_file(path, bytes);
    return true;
}

}  // namespace collide
