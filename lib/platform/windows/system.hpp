// The Windows API, and what every use of it needs.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include <windows.h>

namespace collide {

// Between UTF-8 and the system's UTF-16.
std::wstring widened(std::string_view text, unsigned code_page = CP_UTF8, unsigned flags = 0);
std::string narrowed(std::wstring_view text);

// That of the last call that failed, as a std::errc where callers tell it from others.
std::error_code last_error();

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

// Null in place of INVALID_HANDLE_VALUE.
inline OwnedHandle owned(HANDLE handle) {
    return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

// Whether it is a console that obeys escape sequences.
bool shows_colour(HANDLE handle);

}  // namespace collide
