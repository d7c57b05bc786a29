// Files in, scenes out: the entry point for every input format. Failures throw Error.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"
#include "support/function_ref.hpp"

namespace collide {

inline constexpr unsigned kDefaultAlpha = 128;

struct ReadOptions {
    std::string from;      // one of format_names(); empty: detect it from the content
    std::string base_dir;  // resolves the references of standard input and of text; empty: the current folder
    std::vector<std::string> layers;  // globs; when given, only shapes on matching layers are kept
    std::vector<std::string> solid;   // Tiled tiles that fill their cell: `layer=GLOB`, `class=GLOB`, `property=NAME`
    unsigned alpha = kDefaultAlpha;   // PNG: the least opacity of a solid pixel, 1 to 255
    std::string frame_size;           // PNG: `WxH` cuts a sheet into frames
    std::string slice_keys = "hold";  // Aseprite: a key lasts until the next (`hold`) or for its own frame (`exact`)
    // If set, hears of each file that is referred to, before it is read: so also when the scene then fails.
    std::function<void(const std::string&)> on_reference;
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
