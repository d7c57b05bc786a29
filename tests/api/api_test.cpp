#include <cmath>
#include <limits>

#include <collide/collide.hpp>

#include "helpers/catch.hpp"

namespace {

namespace api = collide::api;
using ShapeIndices = std::vector<std::size_t>;

api::Scene small_room() {
    return api::Scene::parse(R"([
        {"id": "floor", "layer": "wall", "type": "polygon", "properties": {"ice": true},
         "points": [[0, 0], [100, 0], [100, 10], [10, 10], [10, 50], [0, 50]]},
        {"id": "ball", "type": "circle", "radius": 5, "position": [50, 13]},
        {"id": "bullet", "type": "circle", "radius": 1, "position": [20, 30], "motion": [-40, 0]}])");
}

bool is_at(api::Vector vector, double x, double y) {
    return std::hypot(vector.x - x, vector.y - y, vector.z) < 1e-9;
}

template <class Work>
std::string code_thrown_by(const Work& work) {
    try {
        work();
    } catch (const api::Error& error) {
        return error.diagnostic().code;
    }
    return "nothing";
}

}  // namespace

TEST_CASE("a scene is read, described and written", "[api]") {
    const api::Scene scene = api::Scene::parse(small_room().json());
    REQUIRE(scene.size() == 3);
    CHECK(scene.id(1) == "ball");
    CHECK(scene.layer(0) == "wall");
    CHECK(scene.properties(0) == R"({"ice":true})");
    CHECK(scene.pieces(1).at(0).radius == 5);
    CHECK(is_at(scene.pieces(1).at(0).vertices.at(0), 50, 13));
    CHECK_THROWS_AS(scene.id(3), std::out_of_range);
    CHECK(api::Scene::read("samples/level.json", {.layers = {"prop"}}).size() == 3);
    CHECK(api::Scene::parse(R"([{"type": "point", "colour": 1}])").warnings().at(0).code == "unknown-key");
}

TEST_CASE("check gives overlaps, near pairs and tunnelling", "[api]") {
    const api::Report report = api::check(small_room(), {.margin = 9.5, .threads = 1});
    REQUIRE(report.contacts.size() == 2);
    CHECK(report.contacts[0].kind == api::ContactKind::overlap);
    CHECK(std::abs(report.contacts[0].depth - 2) < 1e-9);
    CHECK(is_at(report.contacts[0].normal, 0, 1));
    CHECK(report.contacts[1].kind == api::ContactKind::near);
    CHECK(std::abs(report.contacts[1].distance - 9) < 1e-9);
    CHECK(report.contacts[1].depth == 0);
    CHECK(api::check(small_room(), {.between = {{"wall", "wall"}}}).contacts.empty());

    const api::Contact shot = api::check(small_room(), {.swept = true}).contacts.at(1);
    CHECK(shot.tunnels);
    CHECK(std::abs(shot.t - 9.0 / 40) < 1e-6);
}

TEST_CASE("the library's check warns of a mistyped layer", "[api]") {
    CHECK(api::check(small_room(), {.between = {{"wall", "def*"}}}).warnings.empty());

    const api::Report report = api::check(small_room(), {.between = {{"wal", "default"}}});
    CHECK(report.contacts.empty());
    REQUIRE(report.warnings.size() == 1);
    CHECK(report.warnings[0].code == "no-such-layer");
    CHECK(report.warnings[0].message.ends_with(R"(no layer matches "wal"; did you mean "wall"?)"));
}

TEST_CASE("bake honours roles", "[api]") {
    const api::Scene scene = api::Scene::parse(R"([
        {"id": "spawn", "type": "point", "position": [3, 4], "role": "marker"},
        {"id": "gem", "type": "rect", "size": [8, 8], "properties": {"class": "coin"}}])");
    const api::Baked baked = api::bake(scene, {.target = api::Target::rects, .merge = true});
    CHECK(baked.rejections.empty());
    CHECK(baked.scene.role(0) == api::Role::marker);
    CHECK(baked.file.find(R"({"id":"spawn","x":3,"y":4,)") != std::string::npos);
    CHECK(baked.scene.warnings().at(0).code == "solid-by-default");
    CHECK(api::bake(scene, {.target = api::Target::lua}).file.starts_with("return {"));
}

TEST_CASE("bake gives pieces and the target's file", "[api]") {
    CHECK(api::bake(small_room()).scene.pieces(0).size() == 2);
    CHECK(api::bake(small_room(), {.partition = api::Partition::triangles}).scene.pieces(0).size() == 4);
    CHECK(api::bake(small_room(), {.fit = api::Fit::hull}).scene.pieces(0).at(0).vertices.size() == 5);
    CHECK(api::bake(small_room(), {.target = api::Target::godot4}).file.starts_with("[gd_scene"));
    const api::Scene speck = api::Scene::parse(R"([{"id": "speck", "type": "rect", "size": [0.001, 0.001]}])");
    CHECK(api::bake(speck, {.target = api::Target::box2d}).rejections.at(0).shape == "speck");
}

TEST_CASE("bake_split gives each level about its own origin", "[api]") {
    const auto level = [](const std::string& name, const std::string& x) {
        return R"({"identifier": ")" + name + R"(", "worldY": 100, "pxWid": 48, "pxHei": 32, "worldX": )" + x +
               R"(, "layerInstances": [{"__identifier": "Walls", "__type": "IntGrid", "__cWid": 1, "__cHei": 1,
                  "__gridSize": 16, "intGridCsv": [1]}]})";
    };
    const api::Scene world =
        api::Scene::parse(R"({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {}, "levels": [)" +
                          level("A", "0") + "," + level("aux", "480") + "]}");
    const auto splits = api::bake_split(world, "level", {.merge = true, .origin = api::Origin::bottom_left});
    REQUIRE(splits.size() == 2);
    CHECK(splits[0].file_name == "A.json");
    CHECK(splits[1].value == "aux");
    CHECK(splits[1].file_name.starts_with("_aux-"));
    CHECK(splits[1].baked.file.find("[[0,-32],[16,-32],[16,-16],[0,-16]]") != std::string::npos);
    CHECK_THROWS_AS(api::bake(world, {.origin = api::Origin::level}), api::Error);
    CHECK_THROWS_AS(api::bake_split(world, "levl"), api::Error);
}

TEST_CASE("a world answers questions after its scene has gone", "[api]") {
    const api::World world(small_room());
    const api::Probe crate(R"({"type": "rect", "size": [10, 10], "position": [70, 10]})");
    CHECK(world.at({50, 9}) == ShapeIndices{0, 1});
    CHECK(world.at({50, 9}, {.layers = {"w*"}}) == ShapeIndices{0});
    CHECK(world.meeting(crate) == ShapeIndices{0});
    CHECK(world.blockers(crate).empty());
    CHECK(world.blockers({small_room(), 1}) == ShapeIndices{0, 1});

    const api::Hit hit = world.ray({30, 40}, {-10, 40}).value();
    CHECK(std::abs(hit.t - 0.5) < 1e-9);
    CHECK(is_at(hit.point, 10, 40));
    CHECK(is_at(hit.normal, 1, 0));
    CHECK_FALSE(world.sweep(crate, {20, 0}));
    CHECK(world.sweep(crate, {-30, 0}).value().shape == 1);

    const api::Nearest nearest = world.nearest(crate, {.layers = {"default"}}).value();
    CHECK(is_at(nearest.on_probe, 70, 13));
    CHECK(is_at(nearest.on_shape, 55, 13));
    CHECK(world.visible({.from = {-5, 30}, .blockers = {"wall"}}).shapes == ShapeIndices{0});
    CHECK(world.visible({.from = {30, 30}, .radius = 12}).shapes == ShapeIndices{2});
}

TEST_CASE("a world tells where a body can slide", "[api]") {
    const api::World world(api::Scene::parse(R"([
        {"type": "tilemap", "tile_size": 10, "rows": ["#####", "#.#..", "#.###", "#####"]},
        {"type": "point", "position": [15, 28], "role": "sensor"},
        {"type": "point", "position": [35, 15], "role": "sensor"}])"));
    const api::Probe tile(R"({"type": "rect", "size": [10, 10], "position": [10, 10]})");
    const api::Reached shut = world.reach(tile, {.to = api::Vector{10, 20}});
    CHECK(shut.shapes == ShapeIndices{1});
    CHECK(shut.enclosed);
    CHECK(is_at(shut.path.value().back(), 10, 20));
    const api::Reached open = world.reach(api::Probe(R"({"type": "circle", "radius": 5, "position": [35, 15]})"));
    CHECK(open.shapes == ShapeIndices{2});
    CHECK(!open.enclosed);
    CHECK(open.leak_width == 10);
    CHECK(world.reach(api::Probe(R"({"type": "circle", "radius": 6, "position": [35, 15]})")).inside);
}

TEST_CASE("bad input throws the installed error", "[api]") {
    const api::World world(small_room());
    CHECK(code_thrown_by([] { api::Scene::parse(R"([{"type": "circel"}])"); }) == "unknown-type");
    CHECK(code_thrown_by([] { api::Scene::parse("[]", {.alpha = 0}); }) == "usage");
    CHECK(code_thrown_by([] { api::check(small_room(), {.margin = -1}); }) == "usage");
    CHECK(code_thrown_by([] { api::bake(small_room(), {.max_vertices = 2}); }) == "usage");
    CHECK(code_thrown_by([] { return api::Probe(R"({"type": "point", "postion": [1, 1]})"); }) == "unknown-key");
    CHECK(code_thrown_by([] { return api::Probe(""); }) == "usage");
    CHECK(code_thrown_by([&] { world.at({std::numeric_limits<double>::quiet_NaN(), 0}); }) == "usage");
    CHECK(code_thrown_by([&] { world.at({0, 0, 1}); }) == "usage");
    CHECK(code_thrown_by([&] { world.at({0, 0}, {.space = "attic"}); }) == "no-such-space");
}

TEST_CASE("a scene from values is the scene that its file would give", "[api]") {
    namespace shapes = api::shapes;
    const api::Scene made =
        shapes::make_scene({{.id = "floor",
                             .parts = {{shapes::Polygon{{{0, 0}, {100, 0}, {100, 10}, {10, 10}, {10, 50}, {0, 50}}}}},
                             .layer = "wall",
                             .properties = R"({"ice": true})"},
                            {.id = "ball", .parts = {{shapes::Circle{5}, {50, 13}}}},
                            {.id = "bullet", .parts = {{shapes::Circle{1}, {20, 30}}}, .motion = {-40, 0}}});
    CHECK(made.json() == small_room().json());

    const api::Scene others = shapes::make_scene(
        {{.parts = {{shapes::Tilemap{{2, 2}, {"#.", "##"}}}}, .layer = "a", .role = api::Role::one_way},
         {.parts = {{shapes::Rect{{1, 4}}, {3, 0}, {0, 0, 90}}, {shapes::Capsule{{9, 9}, {9, 12}}}}, .layer = "b"},
         {.parts = {{shapes::Ellipse{{1, 2}}}, {shapes::Polyline{{{0, 0}, {1, 1}}}}, {}}, .layer = "c"}},
        {.ignore = {{"a", "c"}, {"b", "c"}}});
    CHECK(others.warnings().empty());
    CHECK(others.role(0) == api::Role::one_way);
    const api::Report report = api::check(others);
    REQUIRE(report.contacts.size() == 1);
    CHECK(report.contacts[0].depth == within(1));
}

TEST_CASE("a value that no scene can have is refused", "[api]") {
    namespace shapes = api::shapes;
    const auto code_of = [](const shapes::Shape& shape) {
        return code_thrown_by([&] { shapes::make_scene({shape}); });
    };
    CHECK(code_of({.parts = {{shapes::Circle{-1}}}}) == "bad-value");
    CHECK(code_of({.parts = {{shapes::Point{}, {std::numeric_limits<double>::quiet_NaN(), 0}}}}) == "bad-value");
    CHECK(code_of({.parts = {{shapes::Point{}, {0, 0, 1}}}}) == "bad-value");
    CHECK(code_of({.parts = {{shapes::Point{}, {}, {90}}}}) == "bad-value");
    CHECK(code_of({.parts = {{}}, .properties = "{"}) == "bad-value");
    CHECK(code_of({.parts = {{shapes::Hull{{{0, 0}}}}}}) == "mixed-dimensions");
}

TEST_CASE("a mesh bakes to hulls that a program can read", "[api]") {
    namespace shapes = api::shapes;
    const api::Scene gate = api::Scene::read("samples/gate.obj");
    CHECK(code_thrown_by([&] { gate.hulls(0); }) == "usage");
    const api::Baked baked = api::bake(gate, {.convex = "2%"});
    CHECK(baked.scene.hulls(0).size() == 3);
    CHECK(baked.scene.deviation(0) == within(0, 1e-6));
    // A program may bind a result's members, so their number is part of the promise.
    const auto [walled_up, file, rejections] = api::bake(gate, {.convex = "2%", .max_pieces = 1});
    CHECK(walled_up.deviation(0) > 0.1);
    CHECK(gate.deviation(0) == 0);

    shapes::Shape arch{"arch"};
    for (const api::Piece& hull : baked.scene.hulls(0)) arch.parts.push_back({shapes::Hull{hull.vertices}});
    const api::World world(shapes::make_scene({arch}, {.dimensions = 3}));
    CHECK(world.at({0, 1, 0}).empty());
    CHECK(world.at({1.5, 1, 0}) == ShapeIndices{0});
}

TEST_CASE("lint and diff give the commands' findings", "[api]") {
    const auto tiles = [](const std::string& row) {
        return api::shapes::make_scene({{"floor", {{api::shapes::Tilemap{{16, 16}, {row}}}}}});
    };
    CHECK(api::diff(tiles("#.#"), tiles("#.#")).empty());
    const std::vector<api::Finding> changes = api::diff(tiles("#.#"), tiles("###"));
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].diagnostic.code == "shape-grew");
    REQUIRE(changes[0].places.size() == 1);
    CHECK(changes[0].places[0].area == within(256));
    CHECK(changes[0].places[0].cells.at(0)[0] == 1);
    CHECK(is_at(changes[0].places[0].high, 32, 16));

    const api::Scene bow = api::Scene::parse(R"([{"type": "polygon", "points": [[0, 0], [9, 9], [9, 0], [0, 9]]}])");
    const std::vector<api::Finding> faults = api::lint(bow);
    REQUIRE(faults.size() == 1);
    CHECK(faults[0].diagnostic.code == "self-crossing");
    CHECK(faults[0].is_error);
    CHECK(api::lint(bow, {.ignore = {"self-*"}}).empty());
    CHECK(code_thrown_by([&] { api::lint(bow, {.select = {"no-such"}}); }) == "usage");
}
