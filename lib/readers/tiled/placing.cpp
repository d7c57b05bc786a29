#include "readers/tiled/placing.hpp"

#include <algorithm>
#include <array>
#include <functional>

namespace collide::tiled {
namespace {

// A staggered map is a hexagonal one whose flat sides have no length. Tiled does this sum in whole pixels.
struct Honeycomb {
    Vec2 slope;  // the extent of a slanted side
    Vec2 side;   // the flat side's length, on the staggered axis

    explicit Honeycomb(const Grid& grid) : side(grid.stagger_x ? Vec2{grid.hex_side, 0} : Vec2{0, grid.hex_side}) {
        slope = {std::trunc((grid.cell.x - side.x) / 2), std::trunc((grid.cell.y - side.y) / 2)};
    }
    Vec2 step() const { return slope + side; }
    Vec2 size() const { return slope + step(); }
};

// The object's geometry about its own position.
Part outline_part(const Object& object, const Transform& transform) {
    switch (object.kind) {
        case Object::Kind::ellipse: return mapped_ellipse(object.size, transform);
        case Object::Kind::capsule: return mapped_capsule(object.size, transform);
        case Object::Kind::point: return mapped_box({}, transform);
        case Object::Kind::polygon: return ring_part(mapped_ring(object.points, transform));
        case Object::Kind::polyline:
            return object.points.size() < 2 ? ring_part(mapped_ring(object.points, transform))
                                            : Part{Polyline{mapped_ring(object.points, transform)}};
        default: return mapped_box(object.size, transform);
    }
}

// What the projection does to directions.
Transform slant_of(const Grid& grid) {
    const Transform whole = projection(grid);
    return {whole.x_axis, whole.y_axis, {}};
}

}  // namespace

Transform projection(const Grid& grid) {
    if (grid.orientation == Orientation::isometric) {
        const double across = grid.cell.x / (2 * grid.cell.y);
        return {{across, 0.5}, {-across, 0.5}, {grid.rows * grid.cell.x / 2, 0}};
    }
    return {{1, grid.skew.y / grid.cell.x}, {grid.skew.x / grid.cell.y, 1}, {}};
}

Vec2 cell_corner(const Grid& grid, std::int64_t column, std::int64_t row) {
    const auto x = static_cast<double>(column);
    const auto y = static_cast<double>(row);
    if (grid.orientation == Orientation::isometric) return scaled(Vec2{x - y + grid.rows - 1, x + y}, grid.cell / 2);
    if (grid.orientation != Orientation::staggered && grid.orientation != Orientation::hexagonal) {
        return {x * grid.cell.x + (y + 1) * grid.skew.x, y * grid.cell.y + x * grid.skew.y};
    }
    const Honeycomb comb(grid);
    const double shift = (((grid.stagger_x ? column : row) & 1) != 0) != grid.stagger_even ? 1 : 0;
    const Vec2 steps = grid.stagger_x ? Vec2{x, 2 * y + shift} : Vec2{2 * x + shift, y};
    return scaled(steps, comb.step()) + Vec2{0, comb.size().y - grid.cell.y};
}

Ring cell_outline(const Grid& grid) {
    const Vec2 cell = grid.cell;
    if (grid.orientation == Orientation::isometric)
        return {{cell.x / 2, 0}, {cell.x, cell.y / 2}, {cell.x / 2, cell.y}, {0, cell.y / 2}};
    if (grid.orientation != Orientation::staggered && grid.orientation != Orientation::hexagonal) {
        return {{-grid.skew.x, 0}, {cell.x - grid.skew.x, grid.skew.y}, {cell.x, cell.y + grid.skew.y}, {0, cell.y}};
    }
    const Honeycomb comb(grid);
    const Vec2 near = comb.slope;
    const Vec2 far = comb.step();
    const Vec2 size = comb.size();
    Ring ring{{near.x, 0},     {far.x, 0},       {size.x, near.y}, {size.x, far.y},
              {far.x, size.y}, {near.x, size.y}, {0, far.y},       {0, near.y}};
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    return mapped_ring(ring, translation_by({0, cell.y - size.y}));
}

Bounds2 map_bounds(const Map& map) {
    Bounds2 cells;
    for (const Layer& layer : map.layers) {
        for (const Chunk& chunk : layer.chunks) {
            if (!map.infinite || std::all_of(chunk.ids.begin(), chunk.ids.end(), std::logical_not())) continue;
            const Vec2 corner{static_cast<double>(chunk.x), static_cast<double>(chunk.y)};
            const std::size_t rows = chunk.ids.size() / chunk.width;
            cells.add(Bounds2{corner, corner + Vec2{static_cast<double>(chunk.width), static_cast<double>(rows)}});
        }
    }
    if (cells.empty()) cells = {{}, highest(map.size, Vec2{1, 1})};
    // Every other row or column may be staggered, so two at each end decide.
    const auto ends = [](double first, double end) {
        return std::array{first, std::min(first + 1, end - 1), std::max(first, end - 2), end - 1};
    };
    const Bounds2 cell = bounds_of(cell_outline(map.grid));
    Bounds2 bounds;
    for (const double x : ends(cells.min.x, cells.max.x)) {
        for (const double y : ends(cells.min.y, cells.max.y))
            bounds.add(moved(cell, cell_corner(map.grid, static_cast<std::int64_t>(x), static_cast<std::int64_t>(y))));
    }
    return bounds;
}

Part turned_and_moved(Part part, double rotation, Vec2 position) {
    const bool round = std::holds_alternative<Circle>(part.geometry) || std::holds_alternative<Point>(part.geometry);
    part.placement = {apply(to_transform({position, rotation}), part.placement.position), round ? 0 : rotation};
    return part;
}

Part object_part(const Object& object, const Grid& grid, Vec2 offset) {
    const Vec2 position = apply(projection(grid), object.position) + offset;
    return turned_and_moved(outline_part(object, slant_of(grid)), object.rotation, position);
}

Transform tile_transform(const TileUse& use, Vec2 image_size, Vec2 size, const Grid& grid) {
    Vec2 scale{size.x / image_size.x, size.y / image_size.y};
    if (use.tileset->keep_aspect) scale = Vec2::all(std::min(scale.x, scale.y));
    const auto flipped = [&](std::uint32_t bit) { return (use.flips & bit) != 0; };
    Vec2 centre = size / 2 + scaled(use.tileset->offset, scale);
    Transform turn = scaling_by({flipped(kFlipHorizontal) ? -1.0 : 1.0, flipped(kFlipVertical) ? -1.0 : 1.0});
    if (grid.orientation == Orientation::hexagonal) {
        turn = to_transform({.rotation = (flipped(kFlipDiagonal) ? 60.0 : 0.0) + (flipped(kTurn120) ? 120.0 : 0.0)}) *
               turn;
    } else if (flipped(kFlipDiagonal)) {
        turn = turn * Transform{{0, 1}, {1, 0}, {}};
        // The box's sides are swapped, and it keeps its bottom-left corner.
        centre += Vec2{size.y - size.x, size.y - size.x} / 2;
    }
    return translation_by(centre) * turn * scaling_by(scale) * translation_by(-image_size / 2);
}

std::vector<PropertiedPart> collision_parts(const Tileset& tileset, const Tile& tile, const GivenTile& given,
                                            Vec2 image_size, const Transform& transform) {
    if (given.shape != nullptr) return {{mapped_with_tile(*given.shape, transform)}};
    // On an isometric grid, objects are measured from the top of the diamond at the foot of the image.
    const double foot = tileset.grid.orientation == Orientation::isometric ? image_size.y - tileset.grid.cell.y : 0;
    std::vector<PropertiedPart> parts;
    for (const Object& object : tile.objects) {
        if (object.kind == Object::Kind::text) continue;
        PropertiedPart& part = parts.emplace_back();
        const Vec2 position = apply(projection(tileset.grid), object.position) + Vec2{0, foot};
        part.part =
            outline_part(object, transform * to_transform({position, object.rotation}) * slant_of(tileset.grid));
        part.properties = overlaid(object.defaults, object.properties);
        if (!object.class_name.empty()) part.properties["class"] = quote_json(object.class_name);
    }
    return parts;
}

}  // namespace collide::tiled
