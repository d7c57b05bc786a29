#include "platform/file.hpp"

#include <cerrno>
#include <filesystem>
#include <memory>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/paths.hpp"

namespace collide {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;

std::error_code error_if(bool failed) {
    return {failed ? errno : 0, std::generic_category()};
}

// Repeats a read or a write that a signal interrupts.
template <class Call>
std::size_t transfer(const Call& call, std::error_code& failure) {
    ssize_t count = call();
    while (count < 0 && errno == EINTR) count = call();
    failure = error_if(count < 0);
    return count < 0 ? 0 : static_cast<std::size_t>(count);
}

// Tries hidden names beside `path` until `create` takes one. Empty on failure, with errno set.
template <class Create>
std::string claim_temporary_name(const std::string& path, const Create& create) {
    const std::string stem = fs::path(path).replace_filename(".collide-" + std::to_string(getpid()) + '-');
    for (unsigned attempt = 0;; ++attempt) {
        std::string name = stem + std::to_string(attempt) + ".tmp";
        if (create(name)) return name;
        if (errno != EEXIST) return {};
    }
}

}  // namespace

fs::path system_path(std::string_view path) {
    return path;
}

std::string path_text(const fs::path& path) {
    return path.native();
}

SystemFile::~SystemFile() {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

std::error_code SystemFile::open_to_read(const std::string& path) {
    descriptor_ = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    return error_if(descriptor_ < 0);
}

std::size_t SystemFile::read(std::span<char> into, std::error_code& failure) {
    return transfer([&] { return ::read(descriptor_, into.data(), into.size()); }, failure);
}

std::size_t SystemFile::read_at(std::size_t offset, std::span<char> into, std::error_code& failure) const {
    return transfer([&] { return pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset)); }, failure);
}

std::optional<std::size_t> SystemFile::size() const {
    struct stat status {};
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
    return static_cast<std::size_t>(status.st_size);
}

bool SystemFile::is_at_start() const {
    return lseek(descriptor_, 0, SEEK_CUR) == 0;
}

bool SystemFile::is_ready() const {
    pollfd watched{descriptor_, POLLIN, 0};
    return poll(&watched, 1, 0) > 0;
}

std::error_code SystemFile::open_to_replace(const std::string& path) {
    if (names_standard_output(path) || path == "/dev/stderr") {
        descriptor_ = dup(names_standard_output(path) ? STDOUT_FILENO : STDERR_FILENO);
    } else if (struct stat old{}; stat(path.c_str(), &old) != 0) {
        if (errno == ENOENT) open_temporary(path);
    } else if (!S_ISREG(old.st_mode)) {
        descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    } else if (access(path.c_str(), W_OK) == 0) {
        open_temporary(path);
        if (descriptor_ >= 0) fchmod(descriptor_, old.st_mode & 0777);
    }
    return error_if(descriptor_ < 0);
}

void SystemFile::open_temporary(const std::string& path) {
    replaced_ = follow_links(path);
#ifdef O_TMPFILE
    // A file with no name leaves nothing behind when the process is killed.
    if (access("/proc/self/fd", X_OK) == 0) {
        const fs::path folder = fs::path(replaced_).parent_path() / ".";
        descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kNewFileMode);
        if (descriptor_ >= 0) return;
    }
#endif
    temporary_ = claim_temporary_name(replaced_, [&](const std::string& name) {
        descriptor_ = open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kNewFileMode);
        return descriptor_ >= 0;
    });
}

std::error_code SystemFile::write(std::string_view bytes) {
    std::error_code failure;
    while (!bytes.empty() && !failure) {
        bytes.remove_prefix(transfer([&] { return ::write(descriptor_, bytes.data(), bytes.size()); }, failure));
    }
    return failure;
}

std::error_code SystemFile::commit() {
    if (!replaced_.empty() && temporary_.empty()) {
        const std::string nameless = "/proc/self/fd/" + std::to_string(descriptor_);
        temporary_ = claim_temporary_name(replaced_, [&](const std::string& name) {
            return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
        });
        if (temporary_.empty()) return error_if(true);
    }
    const bool failed = close(std::exchange(descriptor_, -1)) != 0 ||
                        (!replaced_.empty() && std::rename(temporary_.c_str(), replaced_.c_str()) != 0);
    if (!failed) temporary_.clear();
    return error_if(failed);
}

bool SystemFile::is_terminal() const {
    return isatty(descriptor_) == 1;
}

FileIdentity identify_file(const std::string& path, bool is_input) {
    struct stat status {};
    if ((path == "-" ? fstat(is_input ? STDIN_FILENO : STDOUT_FILENO, &status) : stat(path.c_str(), &status)) != 0) {
        std::error_code ignored;
        return {.key = fs::weakly_canonical(fs::absolute(follow_links(path), ignored), ignored)};
    }
    const FileKind other = S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::stream;
    return {S_ISREG(status.st_mode) ? FileKind::regular : other,
            std::to_string(status.st_dev) + ':' + std::to_string(status.st_ino)};
}

std::FILE* null_stream() {
    thread_local const std::unique_ptr<FILE, int (*)(FILE*)> stream(std::fopen("/dev/null", "we"), std::fclose);
    return stream.get();
}

}  // namespace collide
