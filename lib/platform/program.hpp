// Running another program, and a folder for it to work in. Failures are error codes, for the caller to word.
#pragma once

#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace collide {

struct ProgramResult {
    std::error_code failure;  // it could not be started
    bool succeeded = false;
    std::string output;
    std::string errors;
};

// Runs `arguments[0]`, found on the PATH, with no shell, and waits for it.
ProgramResult run_program(std::vector<std::string> arguments, std::string_view input = {});

// A new private folder, which is removed with all in it.
class TemporaryFolder {
public:
    TemporaryFolder() = default;
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::error_code create();

    // Absolute, with no links in it.
    const std::string& path() const { return path_; }

private:
    std::string path_;
};

}  // namespace collide
