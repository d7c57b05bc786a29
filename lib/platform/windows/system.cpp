#include "platform/windows/system.hpp"

namespace collide {

std::wstring widened(std::string_view text, unsigned code_page, unsigned flags) {
    const int size = static_cast<int>(text.size());
    std::wstring wide(MultiByteToWideChar(code_page, flags, text.data(), size, nullptr, 0), L'\0');
    MultiByteToWideChar(code_page, flags, text.data(), size, wide.data(), static_cast<int>(wide.size()));
    return wide;
}

std::string narrowed(std::wstring_view text) {
    const int size = static_cast<int>(text.size());
    std::string narrow(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, nullptr, 0, nullptr, nullptr), '\0');
    WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), static_cast<int>(narrow.size()), nullptr,
                        nullptr);
    return narrow;
}

std::error_code last_error() {
    const DWORD code = GetLastError();
    switch (code) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND: return std::make_error_code(std::errc::no_such_file_or_directory);
        case ERROR_ACCESS_DENIED: return std::make_error_code(std::errc::permission_denied);
        case ERROR_BROKEN_PIPE:
        case ERROR_NO_DATA:
        case ERROR_PIPE_NOT_CONNECTED: return std::make_error_code(std::errc::broken_pipe);
        default: return {static_cast<int>(code), std::system_category()};
    }
}

bool shows_colour(HANDLE handle) {
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) != 0 && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace collide
