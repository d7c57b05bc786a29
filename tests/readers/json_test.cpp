#include <algorithm>
#include <array>
#include <string>

#include "helpers/catch.hpp"
#include "helpers/random.hpp"
#include "json/value.hpp"
#include "readers/native/json_line.hpp"
#include "readers/options.hpp"
#include "scene/properties.hpp"

namespace collide {
namespace {

Diagnostic fault_of(FunctionRef<void()> action) {
    try {
        action();
    } catch (const Error& error) {
        return error.diagnostic();
    }
    return {};
}

// An object whose strings and comments are full of what the scanners look for.
std::string tricky_object(testing::Random& random, int depth) {
    constexpr std::array<const char*, 8> kInString = {"{", "}", "\\\"", "\\\\", "//", "/*", "]", "plain text "};
    constexpr std::array<const char*, 6> kBetween = {"", " ", "\n", "\r\n", "/* } \" */", "// }\n"};
    const bool plain = random.chance(0.7);
    std::string text = "{";
    for (int member = random.integer(0, 4); member > 0; --member) {
        text.append(kBetween[random.integer(0, plain ? 3 : 5)]).append("\"");
        for (int i = random.integer(0, 9); i > 0; --i) text += kInString[random.integer(plain ? 4 : 0, 7)];
        text.append("}\":")
            .append(depth > 0 && random.chance(0.5) ? tricky_object(random, depth - 1) : "[1]")
            .append(",");
    }
    return text + "}";
}

TEST_CASE("every scanner finds the end of an object", "[readers]") {
    testing::Random random(1);
    for (int round = 0; round < 1000; ++round) {
        const std::string object = tricky_object(random, 3);
        const std::string text = object + std::string(random.integer(0, 100), '}');
        JsonCursor cursor({text});
        REQUIRE(cursor.take_value().text == object);
        REQUIRE(cursor.line() == 1 + std::count(object.begin(), object.end(), '\n'));

        DocumentSplitter splitter;
        std::size_t end = 0;
        for (std::size_t size = 0; end == 0 && size <= text.size(); ++size)
            end = splitter.find_end({text.data(), size});
        REQUIRE(end == object.size());
    }
}

TEST_CASE("JSON values know their line and key", "[readers]") {
    const JsonFile file({"{\"z\": 1, // note\n\"a\": [\n\"2\", {\"b\": \"\\u00e9\"},],}"}, "x.json");
    const JsonValue root = file.root();
    CHECK(root.members().front().key() == "z");
    CHECK(root["a"].json() == R"(["2",{"b":"\u00e9"}])");
    CHECK(root["A"].items()[0].number() == 2);
    CHECK(root["a"].items()[1]["b"].text() == "é");
    CHECK(root["none"]["deeper"].number_or(5) == 5);
    const Diagnostic fault = fault_of([&] { root["a"].items()[1]["b"].number(); });
    CHECK(describe_place(fault) == "x.json:3");
    CHECK(fault.field == "b");
    CHECK(fault_of([&] { root["none"].text(); }).code == "missing-field");
}

TEST_CASE("reading options come from JSON", "[readers]") {
    const JsonFile file({R"({"solid": "layer=a", "alpha": 3, "frame_size": [4, 5], "slice_keys": "Exact"})"}, "x");
    const ReadOptions options = read_options(file.root(), {.layers = {"kept"}});
    CHECK(options.solid == std::vector<std::string>{"layer=a"});
    CHECK(options.layers == std::vector<std::string>{"kept"});
    CHECK(options.alpha == 3);
    CHECK(options.frame_size == "4x5");
    CHECK(options.slice_keys == "exact");
    const JsonFile bad({"{\n\"solid\": [\"a\"]}"}, "x");
    CHECK(fault_of([&] { read_options(bad.root()); }).line == 2);
}

TEST_CASE("a line holds vectors and shapes", "[readers]") {
    JsonLine line;
    line.parse(R"({"at": {"x": 1, "y": 2}, "layers": "a", "shape": {"type": "circle", "radius": 3}})", 7);
    CHECK(line.vec2("at") == Vec2{1, 2});
    CHECK(line.names("layers") == std::vector<std::string>{"a"});
    CHECK(std::get<Circle>(line.shape("shape").geometry).radius == 3);
    CHECK(fault_of([&] { line.vec2("to"); }).line == 7);
    line.parse(R"({"shape": {"type": "point", "postion": [1, 2]}})");
    CHECK(fault_of([&] { line.shape("shape"); }).field == "shape.postion");
}

TEST_CASE("like physics gives equal text", "[readers]") {
    CHECK(physics_properties(R"({"name":"x","isSensor":false,"group":1})").empty());
    CHECK(physics_properties(R"({"One Way":"True","bounce":1.0})") == R"({"one_way":true,"restitution":1})");
    CHECK(physics_properties(R"({"collisionFilter":{"category":2,"mask":3}})") ==
          physics_properties(R"({"maskBits":"3","filter":{"categoryBits":2}})"));
}

}  // namespace
}  // namespace collide
