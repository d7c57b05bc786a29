#include "readers/godot/file_cache.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "platform/paths.hpp"
#include "readers/context.hpp"
#include "readers/godot/text/field.hpp"
#include "readers/godot/text/parser.hpp"
#include "support/encoding.hpp"
#include "support/paths.hpp"

namespace collide::godot {
namespace {

Settings read_settings(const std::string& path) {
    Settings settings;
    const File file{path};
    for (const Section& section : parse_sections(load_text(path), path, Dialect::settings)) {
        for (std::size_t i = 0; section.tag == "layer_names" && i < kLayerCount; ++i) {
            settings.layers_2d[i] = Field(file, section.property(fmt::format("2d_physics/layer_{}", i + 1))).text();
            settings.layers_3d[i] = Field(file, section.property(fmt::format("3d_physics/layer_{}", i + 1))).text();
        }
    }
    return settings;
}

// A scene or a resource has its own in its first line. In an import's settings, its own comes first.
std::string stated_uid(const std::string& path, bool in_first_line) try {
    Bytes bytes;
    InputFile(path).read_some(bytes);
    const std::string_view text = bytes.view().substr(0, in_first_line ? bytes.view().find('\n') : std::string::npos);
    const std::string_view uid = text.substr(std::min(text.find("uid://"), text.size()));
    return std::string(uid.substr(0, uid.find_first_of("\"\r\n")));
} catch (const Error&) {
    return {};  // whatever needs the file will say so
}

// As Godot does, this leaves out hidden folders and those that hold `.gdignore`.
UidIndex index_uids(const std::string& folder) {
    namespace fs = std::filesystem;
    UidIndex index;
    std::error_code ignored;
    const fs::path root = system_path(folder.empty() ? "." : folder);
    fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, ignored);
    for (; entry != fs::recursive_directory_iterator(); entry.increment(ignored)) {
        fs::path path = entry->path();
        if (entry->is_directory(ignored) &&
            (path_text(path.filename()).starts_with('.') || fs::exists(path / ".gdignore", ignored))) {
            entry.disable_recursion_pending();
        }
        const bool is_own = path.extension() == ".tscn" || path.extension() == ".tres";
        const bool is_beside = path.extension() == ".import" || path.extension() == ".uid";
        if ((!is_own && !is_beside) || !entry->is_regular_file(ignored)) continue;
        const std::string uid = stated_uid(path_text(path), is_own);
        if (uid.empty()) continue;
        const std::string target = path_text((is_own ? path : path.replace_extension()).lexically_relative(root));
        std::string& known = index[uid];
        if (known.empty() || target < known) known = target;
    }
    return index;
}

}  // namespace

template <class T, class Make>
std::shared_ptr<const T> FileCache::once(Shelf<T>& shelf, const std::string& path, const Make& make) {
    const std::string key = canonical_path(path);
    std::unique_lock lock(mutex_);
    const Lazy<Outcome<T>>& entry = shelf[key];
    lock.unlock();
    const Outcome<T>& outcome = entry.get([&]() -> Outcome<T> {
        try {
            return {std::make_shared<const T>(make())};
        } catch (const Error& error) {
            return {nullptr, error.diagnostic()};
        }
    });
    if (outcome.value) return outcome.value;
    // Whoever came first may have spelled the path another way.
    Diagnostic failure = outcome.failure;
    failure.file = path;
    throw Error(std::move(failure));
}

std::shared_ptr<const Document> FileCache::document(const std::string& path, std::optional<std::string_view> text) {
    return once(documents_, path,
                [&] { return text ? read_document(*text, path) : read_document(load_text(path), path); });
}

std::shared_ptr<const Settings> FileCache::settings(const std::string& path) {
    return once(settings_, path, [&] { return read_settings(path); });
}

std::shared_ptr<const UidIndex> FileCache::uids(const std::string& folder) {
    return once(uids_, folder.empty() ? "." : folder, [&] { return index_uids(folder); });
}

std::shared_ptr<const LayerUse> FileCache::layer_use(const std::string& folder) {
    return once(layer_uses_, folder.empty() ? "." : folder, [&] { return find_layer_use(folder, *this); });
}

}  // namespace collide::godot
