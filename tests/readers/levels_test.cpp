// The bounds of levels, as their editors show them.
#include <string>

#include "helpers/catch.hpp"
#include "readers/read.hpp"

namespace collide {
namespace {

Bounds2 bounds_of_map(const std::string& attributes, const std::string& body = {}) {
    const Scene scene = parse_scene("<map " + attributes + ">" + body + "</map>");
    REQUIRE(scene.levels.size() == 1);
    CHECK(scene.levels[0].name.empty());
    return scene.levels[0].bounds;
}

// The sizes are those of the pictures that tmxrasterizer draws.
TEST_CASE("a Tiled map is one level, as large as Tiled draws it", "[readers]") {
    const std::string size = R"(width="5" height="3" tilewidth="32" tileheight="16" )";
    CHECK(bounds_of_map(size) == Bounds2{{}, {160, 48}});
    CHECK(bounds_of_map(size + R"(orientation="isometric")") == Bounds2{{}, {128, 64}});
    CHECK(bounds_of_map(size + R"(orientation="staggered")") == Bounds2{{}, {176, 32}});
    CHECK(bounds_of_map(size + R"(orientation="hexagonal" hexsidelength="12" staggeraxis="x" staggerindex="even")") ==
          Bounds2{{}, {120, 56}});
}

TEST_CASE("an infinite map reaches as far as its chunks with tiles", "[readers]") {
    CHECK(bounds_of_map(R"(width="5" height="3" tilewidth="8" tileheight="8" infinite="1")",
                        R"(<tileset firstgid="1" tilewidth="8" tileheight="8"/><layer><data encoding="csv">
                           <chunk x="-2" y="4" width="2" height="1">0,1</chunk>
                           <chunk x="8" y="8" width="2" height="1">0,0</chunk></data></layer>)") ==
          Bounds2{{-16, 32}, {0, 40}});
}

TEST_CASE("each LDtk level has its name, its bounds and its space", "[readers]") {
    const Scene scene = parse_scene(R"({"jsonVersion": "1.5.3", "worldLayout": "LinearVertical", "levels": [
        {"identifier": "A", "pxWid": 48, "pxHei": 32, "layerInstances": []},
        {"identifier": "B", "pxWid": 16, "pxHei": 8, "worldDepth": 1, "layerInstances": []}]})");
    REQUIRE(scene.levels.size() == 2);
    CHECK(scene.levels[0].bounds == Bounds2{{}, {48, 32}});
    CHECK(scene.levels[1].name == "B");
    CHECK(scene.levels[1].bounds == Bounds2{{0, 32}, {16, 40}});
    CHECK(scene.levels[1].space == "depth=1");
}

}  // namespace
}  // namespace collide
