// What the readers of one scene share: the files read, the warnings, and how much of each limit is left.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "readers/read.hpp"
#include "support/input.hpp"
#include "support/location.hpp"

namespace collide {

struct ReadContext {
    std::vector<std::string> files;
    std::function<void(const std::string&)> on_reference;
    Diagnostics warnings;
    std::vector<std::string> importing;                           // the chain of files being imported now
    std::map<std::string, std::shared_ptr<const Scene>> imports;  // by path and options
    std::map<std::string, std::shared_ptr<const struct AlphaImage>> images;
    std::map<std::string, std::shared_ptr<const TileGrid>> sprites;
    std::map<std::string, std::shared_ptr<const struct MeshData>> meshes;
    std::size_t cells = 0;
    std::size_t generated_shapes = 0;
    std::size_t imported_shapes = 0;
    std::size_t imported_vertices = 0;
    std::size_t copied_text = 0;

    // For a context that reads one shape after another: resets the limits' counters, and keeps the files that have
    // been read unless they are many.
    void start_again();

    void warn(const SourceLocation& place, std::string code, std::string message);
    void note(const SourceLocation& place, std::string code, std::string message);

    // Adds a file to `files`.
    void use_file(const std::string& path);

    // `asked`, filled in from the project of the file at `path`, which joins `files`.
    ReadOptions options_for(const std::string& path, const ReadOptions& asked);

    // The path of the regular file that `reference`, written at `place`, names from `folder`; it joins `files`.
    // Backslashes separate folders, and a file whose name differs only in letter case is taken with a warning.
    std::string find_file(const std::string& folder, std::string_view reference, const SourceLocation& place);

    // These count against the limits, and are called before allocating.
    void spend_cells(std::uint64_t width, std::uint64_t height, const SourceLocation& place);
    void spend_shapes(std::size_t count, const SourceLocation& place);
    void spend_text(std::size_t bytes, const SourceLocation& place);
};

// One file being read.
struct Source {
    std::string name;    // for messages
    std::string folder;  // where its references start
    const ReadOptions& options;
    ReadContext& context;
    const ReadOptions& given = options;  // before its project filled them in

    SourceLocation at(std::uint32_t line) const { return {name, line}; }
};

// Hands out each name once: a repeated one gets `~2`, `~3`.
class UniqueNames {
public:
    std::string claim(const std::string& name);

private:
    std::map<std::string, std::size_t> uses_;
};

}  // namespace collide
