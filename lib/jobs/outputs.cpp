#include "jobs/outputs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "platform/file.hpp"
#include "readers/formats.hpp"
#include "readers/project.hpp"
#include "suite/snapshot_file.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// These are written where they stand, even if the shell has sent them to a file.
bool is_standard_stream(const std::string& path) {
    return names_standard_output(path) || path == "/dev/stderr";
}

// An editor's own file may be one that is not read, or be damaged, as by a merge conflict.
std::optional<std::string> protected_format(const std::string& path) {
    if (identify_file(path, false).kind != FileKind::regular) return std::nullopt;
    if (std::optional<std::string> format = input_format_of(path)) return format;
    const std::string name = lower_case(path.substr(path.rfind('/') + 1));
    if (name == kProjectFileName) return "suite";
    if (is_snapshot_file(path)) return "snapshot";
    const std::string extension = name.substr(std::min(name.rfind('.'), name.size()));
    return path_matches(files_glob(FileUse::editor), "file" + extension) ? std::optional(extension) : std::nullopt;
}

std::string output_name(const OutputRole& role) {
    return role.made_from.empty() ? "the output" : fmt::format("the output for \"{}\"", role.made_from);
}

}  // namespace

void Outputs::protect(const std::string& input) {
    const FileIdentity file = identify_file(input, true);
    if (file.kind != FileKind::regular) return;
    const std::lock_guard lock(mutex_);
    inputs_.try_emplace(file.key, input);
    if (const auto found = claims_.find(file.key); found != claims_.end()) refuse_if_input(found->second, file.key);
}

void Outputs::refuse_if_input(const Claim& claim, const std::string& key) {
    const auto input = inputs_.find(key);
    if (input == inputs_.end() || claim.path == "-") return;
    has_refused_ = true;
    const std::string name = input->second == "-" ? "file that is on standard input" : '"' + input->second + '"';
    throw Error("usage", fmt::format("{} would replace the input {}", output_name(claim.role), name));
}

void Outputs::claim(const std::string& path, OutputRole role) {
    const FileIdentity file = identify_file(path, false);
    if (path.empty() || file.kind == FileKind::stream || file.kind == FileKind::folder) return;
    Claim claim{path, std::move(role)};
    refuse_if_input(claim, file.key);
    if (const auto found = claims_.find(file.key); found != claims_.end()) {
        const Claim& other = found->second;
        if (is_standard_stream(path) && is_standard_stream(other.path)) return;
        throw Error("usage",
                    claim.role.made_from.empty()
                        ? fmt::format("two outputs would go to \"{}\"", path == "-" ? other.path : path)
                        : fmt::format("{} would replace {}", output_name(claim.role), output_name(other.role)));
    }
    claims_.emplace(file.key, std::move(claim));
}

OutputFile& Outputs::open(const std::string& path, OutputRole role) {
    claim(path.empty() ? "-" : path, std::move(role));
    return opened_.emplace_back(path);
}

void Outputs::approve() {
    for (const auto& [key, claim] : claims_) {
        // The run may have made the file since, as a snapshot.
        refuse_if_input(claim, identify_file(claim.path, false).key);
        if (is_standard_stream(claim.path)) continue;
        const std::optional<std::string> format = protected_format(claim.path);
        if (!format || (claim.role.may_replace && claim.role.may_replace(*format))) continue;
        throw Error(
            "usage",
            fmt::format("{} would replace this file, which is in the {} format; name another, or remove it first",
                        output_name(claim.role), *format),
            claim.path);
    }
}

void Outputs::commit() {
    approve();
    for (OutputFile& file : opened_) file.commit();
}

}  // namespace collide
