#include "bake/roles/cells.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "scene/roles.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

const TileGrid* grid_of_tiles(const Part& part) {
    const auto* map = std::get_if<Tilemap>(&part.geometry);
    return map != nullptr && !map->grid->is_image ? map->grid.get() : nullptr;
}

std::size_t count_filled_cells(const TileGrid& grid) {
    return grid.cells.size() - static_cast<std::size_t>(std::ranges::count(grid.cells, TileGrid::kEmpty));
}

// 0 unless it is tiles: a tilemap, a sparse map's compound of them, or a map's compound of instances.
std::size_t count_cells(const Scene& scene, const Shape& shape) {
    if (const TileGrid* grid = grid_of_tiles(shape.part)) return count_filled_cells(*grid);
    const auto* compound = std::get_if<Compound>(&shape.part.geometry);
    if (compound == nullptr) return 0;
    const bool may_be_of_map = !scene.levels.empty() || !shape.attributes().file.empty();
    std::size_t count = 0;
    for (const Part& part : compound->parts) {
        const TileGrid* grid = grid_of_tiles(part);
        const bool is_tile = may_be_of_map && std::holds_alternative<Instance>(part.geometry);
        const bool is_only_moved = part.placement.rotation == 0 && part.placement.scale == Vec2{1, 1};
        if (!is_only_moved || (grid == nullptr && !is_tile)) return 0;
        count += grid != nullptr ? count_filled_cells(*grid) : 1;
    }
    return count;
}

void append_cell_shapes(const Shape& shape, std::set<std::string>& ids, std::vector<Shape>& out) {
    const Placement& outer = shape.part.placement;
    const Transform transform = to_transform(outer);
    const auto add = [&](Geometry geometry, Vec2 corner, Vec2 unit) {
        const Vec2 at = outer.position + corner;
        std::string id =
            fmt::format("{}/{:.0f},{:.0f}", shape.id, std::floor(at.x / unit.x + 0.5), std::floor(at.y / unit.y + 0.5));
        if (!ids.insert(id).second) {
            id += fmt::format("~{}", out.size());
            while (!ids.insert(id).second) id += '~';
        }
        const Placement placement{apply(transform, corner), outer.rotation, outer.scale};
        out.push_back({std::move(id), {std::move(geometry), placement}, shape.shared_attributes, shape.line});
    };
    const auto add_part = [&](const Part& part, Vec2 offset) {
        const TileGrid* grid = grid_of_tiles(part);
        if (grid == nullptr) return add(part.geometry, offset, {1, 1});
        for (std::uint32_t row = 0; row < grid->height; ++row) {
            for (std::uint32_t column = 0; column < grid->width; ++column) {
                const std::uint32_t value = grid->at(column, row);
                if (value == TileGrid::kEmpty) continue;
                add(value == TileGrid::kFull ? Geometry{Rect{grid->tile_size}}
                                             : Geometry{Compound{{grid->tiles[value - TileGrid::kFirstShaped]}}},
                    offset + scaled(Vec2{1.0 * column, 1.0 * row}, grid->tile_size), grid->tile_size);
            }
        }
    };
    const auto* compound = std::get_if<Compound>(&shape.part.geometry);
    if (compound == nullptr) return add_part(shape.part, {});
    for (const Part& part : compound->parts) add_part(part, part.placement.position);
}

}  // namespace

std::optional<Scene> split_into_cells(const Scene& scene, std::vector<bool>& apart) {
    std::vector<bool> is_split(scene.shapes.size());
    std::size_t cells = 0;
    std::size_t bytes = 0;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        const Shape& shape = scene.shapes[i];
        if (!apart[i] && shape.attributes().role != Role::marker) continue;
        const std::size_t count = count_cells(scene, shape);
        is_split[i] = count > 0;
        cells += count;
        bytes += count * (shape.id.size() + shape.attributes().properties.size());
        if (cells <= limits::kGeneratedShapes && bytes <= limits::kCopiedText) continue;
        const std::string message =
            fmt::format("each of its cells would be a shape; expected at most {}, with {} of ids and properties",
                        counted(limits::kGeneratedShapes, "shape"), counted(limits::kCopiedText, "byte"));
        throw Error(about_shape(scene, shape, {Severity::error, "limit-exceeded", message}));
    }
    if (cells == 0) return std::nullopt;

    std::set<std::string> ids;
    for (const Shape& shape : scene.shapes) ids.insert(shape.id);
    Scene split = scene;
    split.shapes.clear();
    std::vector<bool> split_apart;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        is_split[i] ? append_cell_shapes(scene.shapes[i], ids, split.shapes) : split.shapes.push_back(scene.shapes[i]);
        split_apart.resize(split.shapes.size(), apart[i]);
    }
    apart = std::move(split_apart);
    return split;
}

}  // namespace collide
