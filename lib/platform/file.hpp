// The system's files, pipes and standard streams. Failures are error codes, for the caller to word.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

namespace collide {

class SystemFile {
public:
    SystemFile() = default;
    SystemFile(const SystemFile&) = delete;
    SystemFile& operator=(const SystemFile&) = delete;
    ~SystemFile();

    // `-` is standard input.
    std::error_code open_to_read(const std::string& path);

    // These return how many bytes they read: 0 at the end. Several threads may call read_at, which does not move on.
    std::size_t read(std::span<char> into, std::error_code& failure);
    std::size_t read_at(std::size_t offset, std::span<char> into, std::error_code& failure) const;

    std::optional<std::size_t> size() const;  // of a regular file
    bool is_at_start() const;
    bool is_ready() const;  // whether read() would return without waiting

    // Writes beside `path` and renames over it on commit(). A symbolic link is followed and permissions are kept.
    // Standard output, devices and pipes are written directly.
    std::error_code open_to_replace(const std::string& path);
    std::error_code write(std::string_view bytes);
    std::error_code commit();

    bool is_terminal() const;

private:
    void open_temporary(const std::string& path);

#ifdef _WIN32
    void* handle_ = nullptr;
    std::optional<std::size_t> position_;  // in a regular file, whose own is moved by read_at
#else
    int descriptor_ = -1;
#endif
    std::string replaced_;   // the regular file to replace; empty when writing directly
    std::string temporary_;  // empty while the new file has no name
};

// Whether `path` is empty, `-`, or POSIX's name for standard output.
inline bool names_standard_output(std::string_view path) {
    return path.empty() || path == "-" || path == "/dev/stdout";
}

enum class FileKind : std::uint8_t { missing, regular, folder, stream };  // a stream is a pipe, a socket or a device

struct FileIdentity {
    FileKind kind = FileKind::missing;
    std::string key;  // the same for every spelling of the file and every link to it, also before it exists
};

// `-` is what standard input is connected to, or else standard output.
FileIdentity identify_file(const std::string& path, bool is_input);

// A C stream of this thread's that discards what is written to it. May be null.
std::FILE* null_stream();

}  // namespace collide
