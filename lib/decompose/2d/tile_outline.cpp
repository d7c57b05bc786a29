#include "decompose/2d/tile_outline.hpp"

#include <array>
#include <cstdint>

namespace collide {
namespace {

struct GridStep {
    std::int64_t column;
    std::int64_t row;
};

// By heading, turning left from +x: one step, and the cell that is ahead on the left of a grid point.
constexpr std::array<GridStep, 4> kGridSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr std::array<GridStep, 4> kCellAheadLeft{{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}}};

}  // namespace

Rings tile_outline(const TileGrid& grid, const std::vector<bool>& filled) {
    const auto index_of = [&](GridStep cell) { return static_cast<std::size_t>(cell.row * grid.width + cell.column); };
    const auto filled_ahead_left = [&](GridStep at, std::size_t heading) {
        const GridStep cell{at.column + kCellAheadLeft[heading].column, at.row + kCellAheadLeft[heading].row};
        return cell.column >= 0 && cell.row >= 0 && cell.column < grid.width && cell.row < grid.height &&
               filled[grid.cells[index_of(cell)]];
    };
    std::vector<bool> walked(grid.cells.size());  // each cell's edge at its low y
    const auto walk_from = [&](GridStep at) {
        Ring ring;
        for (std::size_t heading = 0; heading != 0 || !walked[index_of(at)];) {
            if (heading == 0) walked[index_of(at)] = true;
            at = {at.column + kGridSteps[heading].column, at.row + kGridSteps[heading].row};
            const std::size_t right = (heading + 3) % 4;
            const bool blocked = filled_ahead_left(at, right);
            const std::size_t onward = !filled_ahead_left(at, heading) ? (heading + 1) % 4 : blocked ? right : heading;
            if (onward == heading) continue;
            ring.push_back(scaled(Vec2{static_cast<double>(at.column), static_cast<double>(at.row)}, grid.tile_size));
            heading = onward;
        }
        return ring;
    };

    Rings rings;
    for (GridStep at{0, 0}; at.row < grid.height; ++at.row) {
        for (at.column = 0; at.column < grid.width; ++at.column) {
            if (filled_ahead_left(at, 0) && !filled_ahead_left(at, 3) && !walked[index_of(at)]) {
                rings.push_back(walk_from(at));
            }
        }
    }
    return rings;
}

}  // namespace collide
