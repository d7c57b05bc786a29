#include "readers/common/cell_runs.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "geometry/bounds.hpp"
#include "readers/editor_scene.hpp"

namespace collide {
namespace {

Bounds2 cell_bounds(std::span<const CellRun> runs) {
    Bounds2 bounds;
    for (const CellRun& run : runs) {
        const Vec2 corner{static_cast<double>(run.x), static_cast<double>(run.y)};
        bounds.add(Bounds2{corner, corner + Vec2{static_cast<double>(run.length), 1}});
    }
    return bounds;
}

Part one_tilemap(std::span<const CellRun> runs, const std::vector<Part>& tiles, const SquareGrid& square,
                 ReadContext& context) {
    const Bounds2 bounds = cell_bounds(runs);
    context.spend_cells(static_cast<std::uint64_t>(bounds.size().x), static_cast<std::uint64_t>(bounds.size().y),
                        square.place);
    TileGrid grid{square.cell, static_cast<std::uint32_t>(bounds.size().x),
                  static_cast<std::uint32_t>(bounds.size().y)};
    grid.first_cell = bounds.min;
    grid.cells.resize(std::size_t{grid.width} * grid.height);
    std::unordered_map<std::uint32_t, std::uint32_t> values{{TileGrid::kFull, TileGrid::kFull}};
    for (const CellRun& run : runs) {
        const auto [entry, is_new] = values.try_emplace(run.value, TileGrid::kFirstShaped + grid.tiles.size());
        if (is_new) grid.tiles.push_back(tiles[run.value - TileGrid::kFirstShaped]);
        const std::int64_t start = (run.y - static_cast<std::int64_t>(bounds.min.y)) * grid.width + run.x -
                                   static_cast<std::int64_t>(bounds.min.x);
        std::fill_n(grid.cells.begin() + start, run.length, entry->second);
    }
    return {Tilemap{std::make_shared<const TileGrid>(std::move(grid))},
            {square.origin + scaled(bounds.min, square.cell)}};
}

}  // namespace

void add_run(std::vector<CellRun>& runs, const CellRun& run, const SourceLocation& place, ReadContext& context) {
    CellRun* last = runs.empty() ? nullptr : &runs.back();
    if (last != nullptr && last->y == run.y && last->value == run.value && last->x + last->length == run.x) {
        last->length += run.length;
    } else {
        context.spend_cells(sizeof run / sizeof run.value, 1, place);
        runs.push_back(run);
    }
}

CellLattice lattice_of(Ring outline, FunctionRef<Vec2(int column, int row)> corner_of) {
    const Vec2 first = corner_of(0, 0);
    return {std::move(outline),
            {first, corner_of(1, 0), corner_of(0, 1), corner_of(1, 1)},
            corner_of(2, 0) - first,
            corner_of(0, 2) - first};
}

Part tilemaps_of(std::span<const CellRun> runs, std::vector<Prototype> tiles, const SquareGrid& square,
                 ReadContext& context) {
    constexpr double kAlwaysWhole = 1 << 20;
    constexpr double kCellsPerFilled = 64;
    constexpr int kBlockBits = 6;
    double filled = 0;
    for (const CellRun& run : runs) filled += run.length;
    const Vec2 extent = cell_bounds(runs).size();
    const bool whole = extent.x * extent.y <= std::max(kAlwaysWhole, filled * kCellsPerFilled);
    std::vector<Part> shapes;
    shapes.reserve(tiles.size());
    for (Prototype& tile : tiles) {
        shapes.push_back(whole ? std::move(tile.part)
                               : Part{Instance{std::make_shared<const Prototype>(std::move(tile))}});
    }
    if (whole) return one_tilemap(runs, shapes, square, context);
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<CellRun>> blocks;
    for (const CellRun& run : runs) blocks[{run.y >> kBlockBits, run.x >> kBlockBits}].push_back(run);
    std::vector<Part> parts;
    parts.reserve(blocks.size());
    for (const auto& block : blocks) parts.push_back(one_tilemap(block.second, shapes, square, context));
    return joined(std::move(parts));
}

}  // namespace collide
