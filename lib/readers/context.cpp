#include "readers/context.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "platform/paths.hpp"
#include "readers/project.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

namespace fs = std::filesystem;

// `path` as the disk spells it, taking the first name in each folder that differs only in letter case.
fs::path in_any_case(const fs::path& path) {
    std::error_code ignored;
    if (path.empty() || !path.has_relative_path() || fs::exists(path, ignored)) return path;
    const fs::path folder = in_any_case(path.parent_path());
    std::string best;
    fs::directory_iterator entry(folder.empty() ? "." : folder, ignored);
    for (; entry != fs::directory_iterator(); entry.increment(ignored)) {
        const std::string name = path_text(entry->path().filename());
        if (equal_ignoring_case(name, path_text(path.filename())) && (best.empty() || name < best)) best = name;
    }
    return folder / (best.empty() ? path.filename() : system_path(best));
}

}  // namespace

void ReadContext::start_again() {
    constexpr std::size_t kMostKept = 256;
    if (imports.size() + images.size() + sprites.size() > kMostKept) *this = {};
    warnings.clear();
    importing.clear();
    cells = generated_shapes = imported_shapes = imported_vertices = copied_text = 0;
}

void ReadContext::warn(const SourceLocation& place, std::string code, std::string message) {
    warnings.push_back(place.diagnostic(Severity::warning, std::move(code), std::move(message)));
}

void ReadContext::note(const SourceLocation& place, std::string code, std::string message) {
    warnings.push_back(place.diagnostic(Severity::note, std::move(code), std::move(message)));
}

std::string ReadContext::find_file(const std::string& folder, std::string_view reference, const SourceLocation& place) {
    if (reference.empty() || reference.size() > limits::kPathBytes || reference.find('\0') != std::string_view::npos) {
        place.fail("bad-value", "expected a file's path");
    }
    std::string portable(reference);
    std::replace(portable.begin(), portable.end(), '\\', '/');
    std::error_code ignored;
    const fs::path written = system_path(folder) / system_path(portable);
    // `a/../b` is not `b` when `a` is a link, so the shorter spelling is used only if it is the same file.
    const fs::path tidy = written.lexically_normal();
    fs::path path = fs::exists(written, ignored) && !fs::equivalent(written, tidy, ignored) ? written : tidy;
    if (!fs::exists(path, ignored)) {
        path = in_any_case(path);
        if (!fs::exists(path, ignored)) {
            const bool has_drive = portable.size() > 2 && portable[1] == ':';
            place.fail("missing-file", fmt::format("cannot find \"{}\"{}", reference,
                                                   has_drive ? "; use a path relative to this file"
                                                   : tidy == system_path(portable) ? ""
                                                                                   : " at " + path_text(tidy)));
        }
        warn(place, "letter-case",
             fmt::format("\"{}\" is spelled {} on disk; that file is used", reference, path_text(path)));
    }
    if (!fs::is_regular_file(path, ignored)) {
        place.fail("read-failed", fmt::format("{} is not a regular file", path_text(path)));
    }
    std::string found = path == "-" ? "./-" : path_text(path);
    use_file(found);
    return found;
}

void ReadContext::use_file(const std::string& path) {
    if (std::find(files.begin(), files.end(), path) == files.end()) files.push_back(path);
    if (on_reference) on_reference(path);
}

ReadOptions ReadContext::options_for(const std::string& path, const ReadOptions& asked) {
    ReadOptions options = asked.projects ? asked.projects->options_for(path, asked) : asked;
    if (!options.project.empty()) use_file(options.project);
    for (const std::string& file : options.project_files) use_file(file);
    return options;
}

void ReadContext::spend_cells(std::uint64_t width, std::uint64_t height, const SourceLocation& place) {
    if (width > limits::kCells || height > limits::kCells || width * height > limits::kCells - cells) {
        place.fail("limit-exceeded", fmt::format("tile layers, tilemaps and images come to more than {}",
                                                 counted(limits::kCells, "cell")));
    }
    cells += width * height;
}

void ReadContext::spend_shapes(std::size_t count, const SourceLocation& place) {
    if (count > limits::kGeneratedShapes - generated_shapes) {
        place.fail("limit-exceeded",
                   fmt::format("the file makes more than {} and parts", counted(limits::kGeneratedShapes, "shape")));
    }
    generated_shapes += count;
}

void ReadContext::spend_text(std::size_t bytes, const SourceLocation& place) {
    if (bytes > limits::kCopiedText - copied_text) {
        place.fail("limit-exceeded", fmt::format("ids and properties that shapes inherit come to more than {}",
                                                 counted(limits::kCopiedText, "byte")));
    }
    copied_text += bytes;
}

std::string UniqueNames::claim(const std::string& name) {
    std::size_t& uses = uses_[name];
    if (++uses == 1) return name;
    while (true) {
        std::string numbered = fmt::format("{}~{}", name, uses);
        if (uses_.emplace(numbered, 1).second) return numbered;
        ++uses;
    }
}

}  // namespace collide
