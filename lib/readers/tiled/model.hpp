// A Tiled map as plain values, whichever syntax it came in, with its tilesets and templates resolved. A part
// that could not be read holds its `fault`, which matters only if a shape that is asked for depends on that part.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "readers/editor_scene.hpp"

namespace collide::tiled {

// The top four bits of a tile id.
inline constexpr std::uint32_t kFlipHorizontal = 0x80000000;
inline constexpr std::uint32_t kFlipVertical = 0x40000000;
inline constexpr std::uint32_t kFlipDiagonal = 0x20000000;  // on a hexagonal map, a turn of 60 degrees
inline constexpr std::uint32_t kTurn120 = 0x10000000;
inline constexpr std::uint32_t kFlipBits = 0xF0000000;

inline constexpr std::uint32_t kAnyTileCount = ~kFlipBits;

enum class Orientation : std::uint8_t { orthogonal, isometric, staggered, hexagonal, oblique };

// How cells and objects are laid on the screen.
struct Grid {
    Orientation orientation = Orientation::orthogonal;
    Vec2 cell{1, 1};
    double rows = 1;  // isometric: sets where x is 0
    bool stagger_x = false;
    bool stagger_even = false;
    double hex_side = 0;
    Vec2 skew;
};

struct Tileset;

// One use of a tile.
struct TileUse {
    std::shared_ptr<const Tileset> tileset;  // null: no tile, or one of no tileset
    std::uint32_t id = 0;                    // within the tileset
    std::uint32_t flips = 0;
    std::uint32_t global_id = 0;  // without its flips
};

struct Object {
    enum class Kind : std::uint8_t { rectangle, ellipse, capsule, point, polygon, polyline, text };

    Kind kind = Kind::rectangle;
    std::string id;
    Vec2 position;
    Vec2 size;
    double rotation = 0;
    Ring points;
    TileUse tile;
    std::string name;
    std::string class_name;
    Properties properties;
    Properties defaults;  // of its class, else of its tile's
    SourceLocation place;
    std::optional<Diagnostic> fault;  // in its geometry
    std::string outline_from;         // the template that gave its points
};

struct Image {
    std::string file;
    Vec2 size;  // as stored; zero if the file does not say
    SourceLocation place;
};

struct Tile {
    std::optional<Image> image;  // in a collection
    Vec2 cut;                    // the size of its part of that image; zero for all of it
    std::string class_name;
    Properties properties;  // with its `class`
    Properties defaults;    // of its class
    std::vector<Object> objects;
    SourceLocation place;
    std::optional<Diagnostic> fault;
};

struct Tileset {
    std::string name;
    std::string folder;
    Vec2 tile_size;
    Vec2 offset;
    Grid grid;                      // of its tiles' collision objects
    std::optional<Vec2> alignment;  // the anchor of a tile object, as shares of its size
    bool fit_to_cell = false;
    bool keep_aspect = false;
    std::uint32_t count = 0;  // ids below this are valid without being listed
    std::optional<Image> sheet;
    double margin = 0;
    double spacing = 0;
    std::map<std::uint32_t, Tile> tiles;
    SourceLocation place;
    std::optional<Diagnostic> fault;
};

// By first id.
using Tilesets = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;

struct Chunk {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::uint32_t width = 0;
    std::vector<std::uint32_t> ids;
    SourceLocation place;
};

// A tile layer or an object layer, with what its groups pass down to it.
struct Layer {
    std::string name;
    std::string path;
    std::string class_name;
    Vec2 offset;
    Properties properties;
    bool holds_tiles = false;
    std::vector<Chunk> chunks;
    std::vector<Object> objects;
    SourceLocation place;
    std::optional<Diagnostic> fault;
};

struct Map {
    Grid grid;
    Tilesets tilesets;
    std::vector<Layer> layers;
    Vec2 size;  // in cells
    bool infinite = false;
};

// Its tileset need not have such a tile.
TileUse find_tile(const Tilesets& tilesets, std::uint32_t global_id);

// Its entry in its tileset, or one with nothing in it. Throws the fault of either.
const Tile& tile_of(const TileUse& use);

}  // namespace collide::tiled
