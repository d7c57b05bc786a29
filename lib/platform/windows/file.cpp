// Handles are read and written directly, so no stream is ever in text mode.
#include "platform/file.hpp"

#include <algorithm>
#include <utility>

#include "platform/paths.hpp"
#include "platform/windows/system.hpp"

namespace collide {
namespace {

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::error_code error_if(bool failed) {
    return failed ? last_error() : std::error_code();
}

// Scripts and Git give the null device its POSIX name.
std::wstring name_to_open(const std::string& path) {
    return path == "/dev/null" ? L"NUL" : widened(path);
}

HANDLE open_path(const std::string& path, DWORD access, DWORD disposition, DWORD flags = FILE_ATTRIBUTE_NORMAL) {
    return owned(CreateFileW(name_to_open(path).c_str(), access, kShareAll, nullptr, disposition, flags, nullptr))
        .release();
}

HANDLE copy_of_standard(DWORD which) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(which), GetCurrentProcess(), &copy, 0, FALSE,
                    DUPLICATE_SAME_ACCESS);
    return copy;
}

DWORD one_transfer(std::size_t bytes) {
    return static_cast<DWORD>(std::min<std::size_t>(bytes, 1 << 30));
}

std::size_t read_handle(HANDLE handle, std::span<char> into, OVERLAPPED* place, std::error_code& failure) {
    DWORD count = 0;
    const bool done = ReadFile(handle, into.data(), one_transfer(into.size()), &count, place) != 0;
    failure = error_if(!done && GetLastError() != ERROR_HANDLE_EOF && GetLastError() != ERROR_BROKEN_PIPE);
    return count;
}

}  // namespace

std::filesystem::path system_path(std::string_view path) {
    return widened(path);
}

std::string path_text(const std::filesystem::path& path) {
    return with_forward_slashes(narrowed(path.native()));
}

SystemFile::~SystemFile() {
    if (handle_ != nullptr) CloseHandle(handle_);
    if (!temporary_.empty()) DeleteFileW(widened(temporary_).c_str());
}

std::error_code SystemFile::open_to_read(const std::string& path) {
    if (path != "-" && identify_file(path, true).kind == FileKind::folder)
        return std::make_error_code(std::errc::is_a_directory);
    handle_ = path == "-" ? copy_of_standard(STD_INPUT_HANDLE) : open_path(path, GENERIC_READ, OPEN_EXISTING);
    if (handle_ == nullptr) return last_error();
    if (LARGE_INTEGER at{}; size() && SetFilePointerEx(handle_, {}, &at, FILE_CURRENT) != 0)
        position_ = static_cast<std::size_t>(at.QuadPart);
    return {};
}

std::size_t SystemFile::read(std::span<char> into, std::error_code& failure) {
    if (!position_) return read_handle(handle_, into, nullptr, failure);
    const std::size_t count = read_at(*position_, into, failure);
    *position_ += count;
    return count;
}

std::size_t SystemFile::read_at(std::size_t offset, std::span<char> into, std::error_code& failure) const {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(std::uint64_t{offset} >> 32);
    return read_handle(handle_, into, &place, failure);
}

std::optional<std::size_t> SystemFile::size() const {
    LARGE_INTEGER bytes{};
    if (GetFileType(handle_) != FILE_TYPE_DISK || GetFileSizeEx(handle_, &bytes) == 0) return std::nullopt;
    return static_cast<std::size_t>(bytes.QuadPart);
}

bool SystemFile::is_at_start() const {
    return position_ == std::size_t{0};
}

bool SystemFile::is_ready() const {
    if (GetFileType(handle_) != FILE_TYPE_PIPE) return position_ || WaitForSingleObject(handle_, 0) == WAIT_OBJECT_0;
    DWORD waiting = 0;
    return PeekNamedPipe(handle_, nullptr, 0, nullptr, &waiting, nullptr) == 0 || waiting > 0;
}

std::error_code SystemFile::open_to_replace(const std::string& path) {
    if (names_standard_output(path) || path == "/dev/stderr") {
        handle_ = copy_of_standard(names_standard_output(path) ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
        return error_if(handle_ == nullptr);
    }
    const FileKind kind = identify_file(path, false).kind;
    if (kind == FileKind::folder) return std::make_error_code(std::errc::is_a_directory);
    if (kind == FileKind::regular && (GetFileAttributesW(widened(path).c_str()) & FILE_ATTRIBUTE_READONLY) != 0)
        return std::make_error_code(std::errc::permission_denied);
    if (kind == FileKind::stream) {
        handle_ = open_path(path, GENERIC_WRITE, OPEN_EXISTING);
    } else {
        open_temporary(path);
    }
    return error_if(handle_ == nullptr);
}

void SystemFile::open_temporary(const std::string& path) {
    std::filesystem::path target = follow_links(widened(path));
    replaced_ = narrowed(target.native());
    target.replace_filename(".collide-" + std::to_string(GetCurrentProcessId()) + '-');
    for (unsigned attempt = 0;; ++attempt) {
        const std::string name = narrowed(target.native()) + std::to_string(attempt) + ".tmp";
        handle_ = open_path(name, GENERIC_WRITE, CREATE_NEW);
        if (handle_ != nullptr) temporary_ = name;
        if (handle_ != nullptr || GetLastError() != ERROR_FILE_EXISTS) return;
    }
}

std::error_code SystemFile::write(std::string_view bytes) {
    for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
        if (WriteFile(handle_, bytes.data(), one_transfer(bytes.size()), &count, nullptr) == 0) return last_error();
    }
    return {};
}

std::error_code SystemFile::commit() {
    if (CloseHandle(std::exchange(handle_, nullptr)) == 0) return last_error();
    if (replaced_.empty()) return {};
    if (MoveFileExW(widened(temporary_).c_str(), widened(replaced_).c_str(), MOVEFILE_REPLACE_EXISTING) == 0)
        return last_error();
    temporary_.clear();
    return {};
}

bool SystemFile::is_terminal() const {
    return shows_colour(handle_);
}

FileIdentity identify_file(const std::string& path, bool is_input) {
    if (path == "/dev/null") return {FileKind::stream, path};
    if (path == "/dev/stderr") return {FileKind::stream, path};
    const bool is_standard = path == "-" || path == "/dev/stdout";
    const OwnedHandle file(is_standard ? copy_of_standard(is_input ? STD_INPUT_HANDLE : STD_OUTPUT_HANDLE)
                                       : open_path(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS));
    if (!file) {
        std::error_code ignored;
        const std::filesystem::path whole = std::filesystem::absolute(follow_links(widened(path)), ignored);
        std::wstring name = std::filesystem::weakly_canonical(whole, ignored).generic_wstring();
        CharLowerBuffW(name.data(), static_cast<DWORD>(name.size()));
        return {.key = narrowed(name)};
    }
    BY_HANDLE_FILE_INFORMATION facts{};
    if (GetFileType(file.get()) != FILE_TYPE_DISK || GetFileInformationByHandle(file.get(), &facts) == 0)
        return {FileKind::stream, path};
    const std::uint64_t index = std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow;
    return {(facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::regular,
            std::to_string(facts.dwVolumeSerialNumber) + ':' + std::to_string(index)};
}

std::FILE* null_stream() {
    thread_local const std::unique_ptr<FILE, int (*)(FILE*)> stream(std::fopen("NUL", "w"), std::fclose);
    return stream.get();
}

}  // namespace collide
