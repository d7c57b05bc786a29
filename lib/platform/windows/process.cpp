#include "platform/process.hpp"

#include <cstdio>

#include <fcntl.h>
#include <io.h>

#include "platform/windows/system.hpp"
// This needs the header above.
#include <shellapi.h>

namespace collide {
namespace {

// The console outlives the process, so it gets its own encoding back.
class Utf8Console {
public:
    Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console() { SetConsoleOutputCP(former_); }

private:
    UINT former_ = GetConsoleOutputCP();
};

}  // namespace

void prepare_process() {
    for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    static const Utf8Console console;
    for (const DWORD which : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
        if (DWORD mode = 0; GetConsoleMode(GetStdHandle(which), &mode) != 0)
            SetConsoleMode(GetStdHandle(which), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

// Those of main() have lost what the system's legacy encoding cannot hold.
std::vector<std::string> program_arguments(int /*argc*/, const char* const* /*argv*/) {
    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count),
                                                                LocalFree);
    std::vector<std::string> arguments(words ? count : 0);
    for (std::size_t i = 0; i < arguments.size(); ++i) arguments[i] = narrowed(words.get()[i]);
    return arguments;
}

std::string environment_variable(const char* name) {
    const std::wstring wide_name = widened(name);
    std::wstring value(GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
    value.resize(GetEnvironmentVariableW(wide_name.c_str(), value.data(), static_cast<DWORD>(value.size())));
    return narrowed(value);
}

bool standard_error_is_terminal() {
    return shows_colour(GetStdHandle(STD_ERROR_HANDLE));
}

}  // namespace collide
