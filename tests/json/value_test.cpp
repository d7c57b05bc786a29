#include "json/value.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "helpers/catch.hpp"
#include "helpers/random.hpp"
#include "readers/native/lone_shapes.hpp"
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

TEST_CASE("every scanner finds the end of an object", "[json]") {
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

TEST_CASE("JSON values know their line and key", "[json]") {
    const JsonDocument file({"{\"z\": 1, // note\n\"a\": [\n\"2\", {\"b\": \"\\u00e9\"},],}"}, "x.json");
    const JsonValue root = file.root();
    CHECK(root.members().front().key() == "z");
    CHECK(root["a"].json() == R"(["2",{"b":"é"}])");
    CHECK(root["A"].items()[0].number() == 2);
    CHECK(root["a"].items()[1]["b"].text() == "é");
    CHECK(root["none"]["deeper"].number_or(5) == 5);
    const Diagnostic fault = fault_of([&] { root["a"].items()[1]["b"].number(); });
    CHECK(describe_place(fault) == "x.json:3");
    CHECK(fault.field == "b");
    CHECK(fault_of([&] { root["none"].text(); }).code == "missing-field");
}

TEST_CASE("reading options come from JSON", "[json]") {
    const JsonDocument file({R"({"solid": "layer=a", "alpha": 3, "frame_size": [4, 5], "slice_keys": "Exact"})"}, "x");
    const ReadOptions options = overridden({.layers = {"kept"}}, read_options(file.root()));
    CHECK(options.solid == std::vector<std::string>{"layer=a"});
    CHECK(options.layers == std::vector<std::string>{"kept"});
    CHECK(options.alpha == 3);
    CHECK(options.frame_size == "4x5");
    CHECK(options.slice_keys == "exact");
    const JsonDocument bad({"{\n\"solid\": [\"a\"]}"}, "x");
    CHECK(fault_of([&] { read_options(bad.root()); }).line == 2);
}

TEST_CASE("keys match however they are spelled, and only once", "[json]") {
    const JsonDocument file({"{\"\\u0061\": 1, \"b\": null, \"B\": 2, \"c\": 3,\n\"C\": 4}"}, "x");
    const JsonValue root = file.root();
    CHECK(root["A"].number() == 1);
    CHECK(root["b"].number() == 2);
    const Diagnostic repeat = fault_of([&] { root["c"]; });
    CHECK(repeat.code == "duplicate-key");
    CHECK(repeat.line == 2);
    CHECK(root.members().size() == 5);
    CHECK(fault_of([] { JsonDocument({R"({"a": 1, "\u0061": 2})"}, "x").root().members(); }).code == "duplicate-key");
}

TEST_CASE("a vector has exactly its axes", "[json]") {
    const auto read = [](std::string_view text) { return JsonDocument({text}, "x").root().vector<2>(); };
    for (const char* good : {"[1, 2]", R"(["1", 2.0])", R"({"Y": 2, "x": "1"})"}) CHECK(read(good) == Vec2{1, 2});
    for (const char* bad :
         {"[1]", "[1, 2, 3]", R"({"x": 1})", R"({"x": 1, "y": 2, "z": 3})", R"({"x": 1, "X": 2})", "1"})
        CHECK(fault_of([&] { read(bad); }).code == "bad-value");
    CHECK(fault_of([&] { read("[1, 2e12]"); }).code == "limit-exceeded");
}

// Each number is the line that it stands on.
std::string numbered_lines(testing::Random& random, int depth, int& line) {
    std::string text;
    for (int gap = random.integer(0, 2); gap > 0; --gap, ++line) text += random.chance(0.5) ? "\n" : "// ]\"\r\n";
    if (depth == 0 || random.chance(0.2)) return text + std::to_string(line);
    const bool is_list = random.chance(0.5);
    text += is_list ? "[" : "{";
    for (int i = random.integer(0, 4); i > 0; --i)
        text += (is_list ? "" : "\"k\\\"" + std::to_string(i) + "\":") + numbered_lines(random, depth - 1, line) + ",";
    return text + (is_list ? "]" : "}");
}

void require_lines(const JsonValue& value, std::size_t& seen) {
    if (value.is_number()) {
        ++seen;
        REQUIRE(value.line() == value.number());
        return;
    }
    for (const JsonValue& child : value.is_list() ? value.items() : value.members()) require_lines(child, seen);
}

TEST_CASE("every value finds its line", "[json]") {
    testing::Random random(2);
    std::size_t seen = 0;
    for (int round = 0; round < 300; ++round) {
        int line = 5;
        const std::string text = numbered_lines(random, 4, line);
        require_lines(JsonDocument({text, 5}, "x").root(), seen);
    }
    CHECK(seen > 1000);
}

TEST_CASE("a question's fields are named by their path", "[json]") {
    const JsonDocument line(
        {R"({"good": {"type": "circle", "radius": 3}, "bad": {"type": "point", "postion": [1, 2]}})", 7}, "-");
    line.name_fields_from(line.root());
    LoneShapeReader shapes(2, {});
    CHECK(std::get<Circle>(shapes.read(line.root()["good"]).geometry).radius == 3);
    CHECK(fault_of([&] { shapes.read(line.root()["bad"]); }).field == "bad.postion");
    CHECK(fault_of([&] { line.root()["to"].vector<2>(); }).line == 7);
}

TEST_CASE("like physics gives equal text", "[json]") {
    CHECK(physics_properties(R"({"name":"x","isSensor":false,"group":1})").empty());
    CHECK(physics_properties(R"({"One Way":"True","bounce":1.0})") == R"({"one_way":true,"restitution":1})");
    CHECK(physics_properties(R"({"collisionFilter":{"category":2,"mask":3}})") ==
          physics_properties(R"({"maskBits":"3","filter":{"categoryBits":2}})"));
}

}  // namespace
}  // namespace collide
