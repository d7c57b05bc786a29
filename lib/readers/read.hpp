// Files in, scenes out: the entry point for every input format. Failures throw Error.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"
#include "support/function_ref.hpp"
#include "support/location.hpp"

namespace collide {

inline constexpr unsigned kDefaultAlpha = 128;

// Tiles by number: `terrain/26` or `terrain/30-33`.
struct TileRange {
    std::string tileset;  // a glob
    std::uint32_t first = 0;
    std::uint32_t last = 0;
};

// What a project gives some tiles. Later rules override earlier ones, field by field.
struct TileRule {
    TileRange tiles;
    std::optional<Part> shape;  // in pixels from the top left corner of the unflipped tile; it replaces the tile's own
    std::optional<Role> role;
    std::string properties;  // a compact JSON object, or empty
    SourceLocation location;
};

class Projects;
namespace godot {
class FileCache;
}

// An empty option was not given, so a project may fill it in.
struct ReadOptions {
    std::string from;      // one of format_names(); empty: detect it from the content
    std::string base_dir;  // resolves the references of standard input and of text; empty: the current folder
    std::vector<std::string> layers;  // globs; when given, only shapes on matching layers are kept
    std::vector<std::string> only;    // WHATs; when given, only shapes that match one are kept
    std::vector<std::string> except;  // WHATs of shapes to leave out
    std::vector<std::string> roles;   // `ROLE:WHAT`; the last match wins
    std::vector<std::string> solid;   // tiles that fill their cell; see SolidRule
    std::vector<TileRule> tiles;
    std::optional<unsigned> alpha;  // the least opacity of a solid pixel, 1 to 255
    std::string frame_size;         // `WxH` cuts an image into frames
    std::string slice_keys;         // Aseprite: a key lasts until the next (`hold`, the default) or one frame (`exact`)
    std::vector<std::string> pixels;      // Aseprite: globs of the layers whose pixels are shapes, or `visible`
    std::vector<std::string> animations;  // Godot: globs of the animations whose key times become spaces
    std::optional<bool> close;            // 3D: whether to cap the holes of open meshes

    std::shared_ptr<Projects> projects;             // null: use no project file
    std::string stands_for;                         // the path that the project knows this input by, if not its own
    std::shared_ptr<godot::FileCache> godot_files;  // shared by a run's scenes; null: each parses its own

    // Set by Projects::options_for.
    std::string project;
    std::vector<std::string> project_files;  // the others that it names
    std::vector<std::string> from_project;   // the WHATs that only it gave
    bool in_project = false;                 // it has an entry for this file

    unsigned least_alpha() const { return alpha.value_or(kDefaultAlpha); }

    // If set, hears of each file that is referred to, before it is read: so also when the scene then fails.
    std::function<void(const std::string&)> on_reference;
    // If set, hears of each value of `solid` that would match some of the file's tiles, with its name unescaped.
    std::function<void(const std::string&)> on_solid_choice;
};

std::vector<std::string> format_names();

// The one of those that the file's content shows it to be in. Nothing for any other file, such as a report.
std::optional<std::string> input_format_of(const std::string& path);

// Reads a file that holds one scene. `-` is standard input.
Scene read_scene(const std::string& path, const ReadOptions& options = {});

// The same for bytes in memory; `name` stands for the file in messages.
Scene parse_scene(std::string_view bytes, const std::string& name = "-", const ReadOptions& options = {});

// Reads a file or stream that may hold several scenes one after another. A bad scene goes to `on_error`, and reading
// goes on if the next one's start can be found.
void read_scenes(const std::string& path, const ReadOptions& options, FunctionRef<void(Scene&&)> on_scene,
                 FunctionRef<void(const Error&)> on_error);

}  // namespace collide
