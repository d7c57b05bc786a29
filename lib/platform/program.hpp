// Running another program, and a folder for it to work in. Failures are error codes, for the caller to word.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace collide {

struct ProgramResult {
    std::error_code failure;  // it could not be started
    bool succeeded = false;
    std::string output;
    std::string errors;
};

// Names, and their values or nothing to unset them.
using EnvironmentChanges = std::vector<std::pair<std::string, std::optional<std::string>>>;

// Each entry is `NAME=VALUE`.
std::vector<std::string> changed_environment(std::vector<std::string> entries, const EnvironmentChanges& changes);

// Runs `arguments[0]`, found on the PATH, with no shell, and waits for it.
ProgramResult run_program(std::vector<std::string> arguments, std::string_view input = {},
                          const EnvironmentChanges& environment = {});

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
    std::error_code create_in(const std::filesystem::path& parent);

    std::string path_;
};

}  // namespace collide
