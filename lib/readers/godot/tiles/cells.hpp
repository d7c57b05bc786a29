// Which tile is in which cell of a TileMapLayer or of either version's TileMap.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

#include "readers/godot/tree/tree.hpp"

namespace collide::godot {

struct TileKey {
    std::uint32_t source = 0;  // in Godot 3, the tile's id
    std::uint16_t x = 0;       // its place in the atlas
    std::uint16_t y = 0;
    std::uint16_t alternative = 0;
    bool flip_x = false;
    bool flip_y = false;
    bool transposed = false;

    // About the origin: the transpose, then the mirrors.
    Transform flips() const;

    friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

struct Cell {
    std::int16_t x = 0;
    std::int16_t y = 0;
    TileKey tile;
};

struct CellLayer {
    std::string name;          // empty unless the node has several layers
    std::string enabled_name;  // the node's property that turns it off
    Field data;
    std::vector<Cell> cells;  // row by row, each place once
};

// Those that have cells. Throws Error.
std::vector<CellLayer> read_cell_layers(const Node& node, ReadContext& context);

}  // namespace collide::godot
