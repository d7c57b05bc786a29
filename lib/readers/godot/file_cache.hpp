// Godot's files, each parsed once however many scenes of a run refer to it. Threads may share a cache. It does not
// notice when a file changes, so it must not outlive the run. Failures throw Error.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "readers/godot/layer_use.hpp"
#include "readers/godot/text/document.hpp"
#include "support/diagnostic.hpp"
#include "support/lazy.hpp"

namespace collide::godot {

inline constexpr std::string_view kSettingsFileName = "project.godot";
inline constexpr std::size_t kLayerCount = 32;

// What matters in project.godot.
struct Settings {
    std::array<std::string, kLayerCount> layers_2d;  // empty where a layer has no name
    std::array<std::string, kLayerCount> layers_3d;
};

// Paths from the project's folder, by `uid://...`.
using UidIndex = std::map<std::string, std::string, std::less<>>;

class FileCache {
public:
    // `text` is the file's, if the caller has it already.
    std::shared_ptr<const Document> document(const std::string& path, std::optional<std::string_view> text = {});

    std::shared_ptr<const Settings> settings(const std::string& path);

    // It takes a look at every scene, resource and import in the project.
    std::shared_ptr<const UidIndex> uids(const std::string& folder);

    // It parses every scene and resource in the project.
    std::shared_ptr<const LayerUse> layer_use(const std::string& folder);

private:
    template <class T>
    struct Outcome {
        std::shared_ptr<const T> value;
        Diagnostic failure;  // if there is no value
    };

    template <class T>
    using Shelf = std::map<std::string, Lazy<Outcome<T>>>;  // by canonical path

    template <class T, class Make>
    std::shared_ptr<const T> once(Shelf<T>& shelf, const std::string& path, const Make& make);

    std::mutex mutex_;
    Shelf<Document> documents_;
    Shelf<Settings> settings_;
    Shelf<UidIndex> uids_;
    Shelf<LayerUse> layer_uses_;
};

}  // namespace collide::godot
