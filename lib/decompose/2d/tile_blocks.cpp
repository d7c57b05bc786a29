#include "decompose/2d/tile_blocks.hpp"

namespace collide {

std::vector<Bounds2> tile_blocks(const TileGrid& grid) {
    struct Run {
        std::uint32_t end_column = 0;
        std::uint32_t end_row = 0;
        std::size_t block = 0;
    };
    std::vector<Run> latest_from(grid.height == 0 ? 0 : grid.width);
    std::vector<Bounds2> blocks;
    const auto corner = [&](double column, double row) { return scaled(Vec2{column, row}, grid.tile_size); };
    for (std::uint32_t row = 0; row < grid.height; ++row) {
        for (std::uint32_t column = 0; column < grid.width; ++column) {
            const std::uint32_t begin = column;
            while (column < grid.width && grid.at(column, row) == TileGrid::kFull) ++column;
            if (column == begin) continue;
            Run& run = latest_from[begin];
            if (run.end_row != row || run.end_column != column) {
                run = {column, row, blocks.size()};
                blocks.push_back({corner(begin, row), {}});
            }
            run.end_row = row + 1;
            blocks[run.block].max = corner(column, row + 1);
        }
    }
    return blocks;
}

}  // namespace collide
