// LDtk's tiles have no collision shapes, so only those that rules choose count. In each layer of a level, the tiles
// with the same enum tags, properties and role make one tilemap. Tiles may be stacked, and need not lie on the grid.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "readers/ldtk/level.hpp"
#include "readers/tile_rules.hpp"

namespace collide {

class LdtkTiles {
public:
    LdtkTiles(TileRules& rules, ReadContext& context) : rules_(rules), context_(context) {}

    // Each is looked into when a layer needs it, so the document must outlive those calls.
    void read_definitions(const JsonValue& definitions);

    // Takes a Tiles layer, an auto-layer, or the tiles that rules have put on an IntGrid. Returns whether it gave
    // shapes.
    bool add_layer(const JsonValue& layer, const LevelFrame& frame, EditorScene& scene);

    struct Tileset {
        std::string name;
        std::int64_t size = 0;  // of a tile; 0 if its definition is not at hand
        std::int64_t padding = 0;
        std::int64_t spacing = 0;
        std::int64_t columns = 0;
        std::map<std::uint32_t, std::vector<std::string>> tags;
    };

private:
    const Tileset& tileset_of(const JsonValue& layer);

    TileRules& rules_;
    ReadContext& context_;
    std::map<std::int64_t, JsonValue> layer_definitions_;  // these three by uid
    std::map<std::int64_t, JsonValue> tileset_definitions_;
    std::map<std::int64_t, Tileset> tilesets_;
};

}  // namespace collide
