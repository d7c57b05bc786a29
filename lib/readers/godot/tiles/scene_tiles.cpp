#include "readers/godot/tiles/scene_tiles.hpp"

#include <map>

#include <fmt/core.h>

#include "readers/godot/tiles/tile_set.hpp"

namespace collide::godot {

std::vector<SceneTile> scene_tiles(const Node& node, Loader& loader) {
    std::vector<SceneTile> tiles;
    const Resource resource = loader.resource(node.fields["tile_set"], "TileSet");
    if (!resource.is_readable()) return tiles;
    const std::unique_ptr<TileSet> set = read_tile_set(resource, node.name, node.fields, loader);
    if (!set->has_scenes()) return tiles;
    std::map<TileKey, Field> scenes;
    for (const CellLayer& layer : read_cell_layers(node, loader.context())) {
        const bool enabled = node.fields[layer.enabled_name].flag(true);
        for (const Cell& cell : layer.cells) {
            const auto [known, is_new] = scenes.try_emplace(cell.tile);
            if (is_new) known->second = set->tile(cell.tile).value_or(Tile{}).scene;
            if (!known->second.exists()) continue;
            if (!enabled) {
                loader.note(layer.data.location(), "placeholder", "the scene tiles of a disabled layer are left out");
                break;
            }
            Transform transform = cell.tile.flips();
            transform.origin = set->corner_of(cell) + set->cell_size() / 2;
            tiles.push_back(
                {fmt::format("{}[{},{}]", layer.name, cell.x, cell.y), known->second, layer.data, transform});
        }
    }
    return tiles;
}

}  // namespace collide::godot
