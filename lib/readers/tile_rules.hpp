// What the user says about tiles, since the editors do not: which are solid all over (`solid`), and their shapes, roles
// and properties by number (`tiles`).
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "readers/editor_scene.hpp"
#include "readers/options.hpp"

namespace collide {

struct GivenTile {
    const Part* shape = nullptr;  // replaces the tile's own
    std::optional<Role> role;
    Properties properties;
};

struct TileLayerName {
    std::string name;
    std::string path;
    std::string class_name;
    SourceLocation place;
    bool has_cells = false;  // shapes that its tiles only draw, so that `layer=` does not choose them
};

struct TileFacts {
    std::string tileset;
    std::uint32_t id = 0;
    Properties properties;  // with its layer's, and those given
    std::vector<std::string> tags;
    bool has_shapes = false;
};

// Remembers what it is asked, for its messages.
class TileRules {
public:
    explicit TileRules(const Source& source);

    const GivenTile& given(const std::string& tileset, std::uint32_t id);

    // Whether the tile counts even without shapes: a `solid` rule matches it, or it is given a role other than decor.
    bool is_solid(const TileLayerName& layer, const TileFacts& tile);

    // Whether the property does no more than say that a tile is solid.
    bool is_marker(const std::string& name, const std::string& value) const;

    bool has_solid_rules() const { return !solid_.empty(); }

    // False if no rule can apply to a tile of this layer.
    bool may_apply_to(const TileLayerName& layer) const;

    // The tiles of a tileset that rules name by number. `tileset=` gives the widest range.
    std::vector<TileRange> named_tiles(const std::string& tileset) const;

    // For a layer that has cells: naming it changes nothing, but is no mistake.
    void accept_layer(const TileLayerName& layer);

    // For a layer whose tiles were not asked about.
    void offer(const TileLayerName& layer, const std::vector<std::string>& tags);

    // Call after each map. If it has no solids, or tiles that look solid gave none, one note names the rules that would
    // give some.
    void advise(bool has_solids);

    // Warns of each rule that matched no tile. A project's rules serve many maps, so it hears of those that did match,
    // and only a likely slip warns here.
    void finish() const;

private:
    void settle_or_doubt(const std::string& label, bool matched, const std::string& hint) const;

    struct Advice {
        std::vector<std::string> layers;
        std::set<std::string> choices;
        SourceLocation place;
    };

    const Source& source_;
    std::vector<SolidRule> solid_;
    std::vector<bool> solid_matched_;
    std::vector<bool> tiles_matched_;
    std::map<std::pair<std::string, std::uint32_t>, GivenTile> given_;
    std::set<std::string> tilesets_;
    std::set<std::string> choices_;  // in the whole file
    Advice shapeless_;
    Advice marked_;  // tiles with a marker and no shapes
};

}  // namespace collide
