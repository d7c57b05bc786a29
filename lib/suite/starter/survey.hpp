// What each of a project's files is, and how it seems meant to be read.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "readers/read.hpp"
#include "rules/finding.hpp"
#include "suite/starter/listing.hpp"
#include "suite/starter/samples.hpp"
#include "suite/starter/solid_tiles.hpp"

namespace collide {

// Each kind that a project has is one test.
enum class AssetKind : std::uint8_t {
    none,     // not ours, or with no shapes
    picture,  // that was not asked for
    godot,
    animated,  // a small Godot scene, such as a character, whose animations change its shapes
    level,
    tileset,
    sprite,
    body,
    scene,
    model,
    image,
};

struct Asset {
    std::string file;  // from the suite's folder
    std::string path;  // from the current one
    AssetKind kind = AssetKind::none;
    std::optional<Diagnostic> failure;  // why it is not guarded, although it should be
    std::optional<Diagnostic> doubt;    // why it may be guarded only in part
    std::string project;                // a project file that says how to read it, so that nothing is guessed
    ReadOptions read;
    Guesses guesses;  // but for roles
    SolidTiles tiles;
    Samples samples;  // of a level or a Godot scene

    // Once it is read as the suite will.
    bool has_shapes = false;
    bool has_levels = false;  // several, or one with a name
    Findings findings;
    std::set<std::string> layers;
    std::size_t most_pieces = 0;  // in 2D
};

// `images` are globs from the project's folder. `projects` may be null.
std::vector<Asset> survey(const Listing& listing, const std::string& suite_folder,
                          const std::vector<std::string>& images, const std::shared_ptr<Projects>& projects);

std::vector<std::string> files_of(const std::vector<Asset*>& assets);

}  // namespace collide
