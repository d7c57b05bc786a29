#include "platform/program.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "platform/paths.hpp"
#include "platform/process.hpp"
#include "platform/windows/system.hpp"

namespace collide {
namespace {

// A file that a child may inherit, and that goes when it is closed.
OwnedHandle scratch_file(const TemporaryFolder& folder, const std::string& name) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    return owned(CreateFileW(widened(folder.path() + '/' + name).c_str(), GENERIC_READ | GENERIC_WRITE, 0, &inherited,
                             CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

std::string all_written_to(HANDLE file) {
    SetFilePointer(file, 0, nullptr, FILE_BEGIN);
    std::string text;
    std::array<char, 16384> block{};
    DWORD count = 0;
    while (ReadFile(file, block.data(), static_cast<DWORD>(block.size()), &count, nullptr) != 0 && count > 0)
        text.append(block.data(), count);
    return text;
}

// A program gets one line, and splits it. Backslashes are doubled only before a quote.
std::wstring command_line_of(const std::vector<std::string>& arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char c : argument) {
            if (c == '"') line.append(backslashes + 1, '\\');
            backslashes = c == '\\' ? backslashes + 1 : 0;
            line += c;
        }
        line.append(backslashes, '\\') += '"';
    }
    return widened(line);
}

std::wstring environment_block(const EnvironmentChanges& changes) {
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> own(GetEnvironmentStringsW(),
                                                                           FreeEnvironmentStringsW);
    std::vector<std::string> entries;
    for (std::wstring_view entry = own.get(); !entry.empty(); entry = entry.data() + entry.size() + 1)
        entries.push_back(narrowed(entry));
    std::wstring block;
    for (const std::string& entry : changed_environment(std::move(entries), changes)) block += widened(entry) + L'\0';
    return block + L'\0';
}

// CreateProcess would look in the current folder first, where a project could have put its own.
std::wstring find_on_path(const std::string& name) {
    std::wstring found(32768, L'\0');
    found.resize(SearchPathW(widened(environment_variable("PATH")).c_str(), widened(name).c_str(), L".exe",
                             static_cast<DWORD>(found.size()), found.data(), nullptr));
    return found;
}

}  // namespace

ProgramResult run_program(std::vector<std::string> arguments, std::string_view input,
                          const EnvironmentChanges& environment) {
    const std::wstring program = find_on_path(arguments[0]);
    if (program.empty()) return {std::make_error_code(std::errc::no_such_file_or_directory)};
    TemporaryFolder folder;
    if (const std::error_code failure = folder.create()) return {failure};
    // Unlike pipes, files cannot fill up while the other side waits.
    const OwnedHandle in = scratch_file(folder, "in");
    const OwnedHandle out = scratch_file(folder, "out");
    const OwnedHandle errors = scratch_file(folder, "errors");
    DWORD written = 0;
    if (!in || !out || !errors ||
        (!input.empty() && WriteFile(in.get(), input.data(), static_cast<DWORD>(input.size()), &written, nullptr) == 0))
        return {last_error()};
    SetFilePointer(in.get(), 0, nullptr, FILE_BEGIN);

    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = in.get();
    startup.hStdOutput = out.get();
    startup.hStdError = errors.get();
    PROCESS_INFORMATION started{};
    if (CreateProcessW(program.c_str(), command_line_of(arguments).data(), nullptr, nullptr, TRUE,
                       CREATE_UNICODE_ENVIRONMENT, environment_block(environment).data(), nullptr, &startup,
                       &started) == 0)
        return {last_error()};
    const OwnedHandle child(started.hProcess);
    const OwnedHandle thread(started.hThread);
    DWORD status = 0;
    if (WaitForSingleObject(child.get(), INFINITE) != WAIT_OBJECT_0 || GetExitCodeProcess(child.get(), &status) == 0)
        return {last_error()};
    return {{}, status == 0, all_written_to(out.get()), all_written_to(errors.get())};
}

std::error_code TemporaryFolder::create_in(const std::filesystem::path& parent) {
    // The user's temporary folder is private already, so a name that can be guessed is safe.
    for (unsigned attempt = 0;; ++attempt) {
        const std::filesystem::path folder =
            parent / ("collide-" + std::to_string(GetCurrentProcessId()) + '-' + std::to_string(attempt));
        if (CreateDirectoryW(folder.c_str(), nullptr) != 0) {
            path_ = path_text(folder);
            return {};
        }
        if (GetLastError() != ERROR_ALREADY_EXISTS) return last_error();
    }
}

}  // namespace collide
