// What a tile set says about its cells and its tiles, in either version. Failures throw Error.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "readers/godot/tiles/cells.hpp"
#include "readers/godot/traits.hpp"

namespace collide::godot {

struct TilePart {
    Part part;  // from its cell's corner, flips included
    std::uint32_t physics_layer = 0;
    std::optional<Vec2> one_way;  // the direction in which it stops things
    Field written;
};

struct Tile {
    std::vector<TilePart> parts;
    Properties data;  // its custom data
    Field scene;      // for a scene tile
};

class TileSet {
public:
    virtual ~TileSet() = default;

    virtual Vec2 cell_size() const = 0;
    virtual Vec2 corner_of(const Cell& cell) const = 0;
    virtual CellLattice lattice() const = 0;
    virtual bool has_scenes() const = 0;

    // Nothing if there is no such tile.
    virtual std::optional<Tile> tile(const TileKey& key) const = 0;

    // Those that have shapes, unflipped.
    virtual std::vector<TileKey> solid_tiles() const = 0;
    virtual std::string name_of(const TileKey& key) const = 0;

    // Sets the layers and the material.
    virtual void describe(std::uint32_t physics_layer, Traits& traits) const = 0;
};

// `user` names the node in warnings. In Godot 3 the grid and the layers are among that node's `fields`.
std::unique_ptr<TileSet> tile_set_4(const Resource& resource, const std::string& user, Loader& loader);
std::unique_ptr<TileSet> tile_set_3(const Resource& resource, const std::string& user, const Fields& fields,
                                    Loader& loader);

// For a readable resource.
inline std::unique_ptr<TileSet> read_tile_set(const Resource& resource, const std::string& user, const Fields& fields,
                                              Loader& loader) {
    return resource.file->version() == 3 ? tile_set_3(resource, user, fields, loader)
                                         : tile_set_4(resource, user, loader);
}

// The number that follows `before` at the start of `text`, which moves past both.
std::optional<std::uint32_t> take_number(std::string_view& text, std::string_view before);

}  // namespace collide::godot
