#include "platform/program.hpp"

#include "platform/paths.hpp"

namespace collide {

std::vector<std::string> changed_environment(std::vector<std::string> entries, const EnvironmentChanges& changes) {
    for (const auto& [name, value] : changes) {
        const std::string start = name + '=';
        std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(start); });
        if (value) entries.push_back(start + *value);
    }
    return entries;
}

std::error_code TemporaryFolder::create() {
    std::error_code failure;
    std::filesystem::path parent = std::filesystem::temp_directory_path(failure);
    if (!failure) parent = std::filesystem::canonical(parent, failure);
    return failure ? failure : create_in(parent);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    if (!path_.empty()) std::filesystem::remove_all(system_path(path_), ignored);
}

}  // namespace collide
