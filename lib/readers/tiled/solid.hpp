// Which tiles without collision shapes are solid all over: nothing in Tiled says, so the user does.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "readers/options.hpp"
#include "readers/tiled/model.hpp"

namespace collide::tiled {

class SolidTiles {
public:
    explicit SolidTiles(const Source& source);

    // A tile also has its layer's class and properties. Remembers what it is asked, for the messages below.
    bool includes(const Layer& layer, const Tile& tile);

    // Whether the property does no more than say that a tile is solid.
    bool is_marker(const std::string& name, const std::string& value) const;

    // Call after each layer that has tiles; if it gave no geometry, or tiles that look solid gave none, a note names
    // the rules that would give some.
    void finish_layer(const Layer& layer, bool has_geometry);

    // Warns of each rule that matched no tile.
    void finish() const;

private:
    const Source& source_;
    std::vector<SolidRule> rules_;
    std::vector<bool> matched_;
    std::set<std::string> layer_choices_;
    std::set<std::string> file_choices_;
    std::string unheeded_marker_;  // on a tile of this layer that has no shapes
};

}  // namespace collide::tiled
