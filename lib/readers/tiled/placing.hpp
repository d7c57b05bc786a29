// Where Tiled draws things: cells, objects and tiles as geometry in screen pixels.
#pragma once

#include <cstdint>
#include <vector>

#include "readers/common/mapped_parts.hpp"
#include "readers/tile_rules.hpp"
#include "readers/tiled/model.hpp"

namespace collide::tiled {

// The top-left corner of the box, one cell in size, at whose bottom-left a cell's tile is drawn.
Vec2 cell_corner(const Grid& grid, std::int64_t column, std::int64_t row);

// A cell's diamond, hexagon or parallelogram, from that corner.
Ring cell_outline(const Grid& grid);

// What the editor shows of the map: all its cells, or on an infinite map the chunks that hold tiles.
Bounds2 map_bounds(const Map& map);

// From the coordinates in which objects are stored to the screen.
Transform projection(const Grid& grid);

// An object that is not a tile, first projected, then turned about its position.
Part object_part(const Object& object, const Grid& grid, Vec2 offset);

// `part`, whose own placement is only a position, turned about the origin and moved.
Part turned_and_moved(Part part, double rotation, Vec2 position);

// From the pixels of a tile's image to a box of `size` whose top-left corner is the origin.
Transform tile_transform(const TileUse& use, Vec2 image_size, Vec2 size, const Grid& grid);

// The shape that a tile is given, else its collision objects, taken through `transform`.
std::vector<PropertiedPart> collision_parts(const Tileset& tileset, const Tile& tile, const GivenTile& given,
                                            Vec2 image_size, const Transform& transform);

}  // namespace collide::tiled
