// What a shape is made of, as its file described it. Nothing here is cut, cleaned or placed.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "geometry/ring.hpp"
#include "geometry/transform.hpp"

namespace collide {

struct Part;
struct Prototype;
struct TileGrid;
struct Part3;

struct Point {};

struct Circle {
    double radius = 0;
};

struct Ellipse {
    Vec2 radii;
};

// Covers 0..size.
struct Rect {
    Vec2 size;
};

// Centred on the origin.
struct Box {
    Vec2 size;
};

struct Segment {
    Vec2 a;
    Vec2 b;
    bool is_collapsed = false;  // an editor has it as a rectangle or an ellipse
};

struct Capsule {
    Vec2 a;
    Vec2 b;
    double radius = 0;
};

struct Polyline {
    std::vector<Vec2> points;
    bool closed = false;
};

// Filled even-odd over all its rings, whatever their winding.
struct Polygon {
    Ring points;
    Rings holes;
};

// An editor's cells, be they isometric, staggered or hexagonal: each such grid repeats after two columns and two rows.
struct CellLattice {
    Ring outline;                 // of a cell, from its corner; convex
    std::array<Vec2, 4> corners;  // of the cells (0, 0), (1, 0), (0, 1) and (1, 1)
    Vec2 two_columns;
    Vec2 two_rows;
};

// The union of its parts.
struct Compound {
    std::vector<Part> parts;
    std::shared_ptr<const CellLattice> lattice = {};  // for tiles that no Tilemap can hold
};

// Also stands for a sprite, with one cell for each pixel.
struct Tilemap {
    std::shared_ptr<const TileGrid> grid;
};

struct Instance {
    std::shared_ptr<const Prototype> of;
};

// The geometry of every shape in a 3D scene. The solid carries its own placement.
struct Part3Ref {
    std::shared_ptr<const Part3> part3;
};

using Geometry = std::variant<Point, Circle, Ellipse, Rect, Box, Segment, Capsule, Polyline, Polygon, Compound, Tilemap,
                              Instance, Part3Ref>;

struct Part {
    Geometry geometry;
    Placement placement;
};

struct Prototype {
    std::string name;
    Part part;
};

// Row 0 starts at the origin and rows run along +y.
struct TileGrid {
    static constexpr std::uint32_t kEmpty = 0;
    static constexpr std::uint32_t kFull = 1;
    static constexpr std::uint32_t kFirstShaped = 2;  // cell values from here on index `tiles`

    Vec2 tile_size{1, 1};
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<std::uint32_t> cells;  // row by row
    std::vector<Part> tiles;           // in scene units from the cell's low corner; they may overhang it
    bool is_image = false;             // its cells are pixels, whose rows mean nothing to a game
    Vec2 first_cell = {};              // the column and row that its editor gives to cell (0, 0)

    std::uint32_t at(std::uint32_t column, std::uint32_t row) const { return cells[std::size_t{row} * width + column]; }
};

}  // namespace collide
