// Documents in, the model out. Each tileset and template file is read once. Failures throw Error.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "readers/tiled/document.hpp"
#include "readers/tiled/model.hpp"
#include "readers/tiled/property_types.hpp"

namespace collide::tiled {

// `folder` is where the references of a node's file start.
class Loader {
public:
    // The Tiled project is looked for from `home`.
    Loader(const std::string& home, ReadContext& context) : context_(context), types_(home, context) {}

    // Those of the tilesets and tiles read so far.
    const Diagnostics& faults() const { return faults_; }

    Map read_map(const Node& node, const std::string& folder);
    std::shared_ptr<const Tileset> read_tileset(const Node& node, const std::string& folder);

    // `in_tile` is for a tile's collision objects, which cannot themselves be tiles; so references cannot loop.
    Object read_template(const Node& node, const std::string& folder, bool in_tile);

private:
    Tilesets read_tilesets(const std::vector<Node>& nodes, const std::string& folder);
    std::shared_ptr<const Tileset> load_tileset(const Node& node, const std::string& folder);
    Properties completed(Properties properties, const Node& node);
    Tile read_tile(const Node& node, const std::string& folder, Properties properties);
    void read_layers(const Node& parent, const Layer& group, std::size_t depth, const std::string& folder, Map& map);
    void read_content(const Node& node, const std::string& folder, const Map& map, Layer& layer);
    std::vector<Chunk> read_chunks(const Node& layer);

    // `tilesets` is null in a tile.
    Object read_object(const Node& node, const std::string& folder, const Tilesets* tilesets);
    void read_geometry(const Node& node, Object& object);
    const Object& load_template(const Node& instance, const std::string& folder, bool in_tile);

    ReadContext& context_;
    PropertyTypes types_;
    Diagnostics faults_;
    bool infinite_ = false;                                           // of the map being read
    std::map<std::string, std::shared_ptr<const Tileset>> tilesets_;  // by canonical path
    std::map<std::string, Diagnostic> bad_templates_;                 // as below
    std::map<std::string, Object> templates_;                         // by folder and reference
};

}  // namespace collide::tiled
