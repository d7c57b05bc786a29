#include "support/text.hpp"

#include <array>

#include "helpers/catch.hpp"

using namespace collide;

TEST_CASE("globs match runs, single characters and sets", "[support]") {
    CHECK(glob_match("wall*", "wall/12"));
    CHECK(glob_match("*a*b", "xaxxab"));
    CHECK(glob_match("сте?а", "стена"));
    CHECK(glob_match("hit[0-9]", "hit7"));
    CHECK(glob_match("Walls [old]", "Walls [old]"));
    CHECK(glob_match("a\\*", "a*"));
    CHECK_FALSE(glob_match("a\\*", "ab"));
    CHECK_FALSE(glob_match("hit[!0-9]", "hit7"));
    CHECK_FALSE(glob_match("wall", "walls"));
    CHECK_FALSE(glob_match("*a", ""));
}

TEST_CASE("a near miss is suggested and a far one is not", "[support]") {
    const std::array<std::string_view, 4> choices{"circle", "position", "rect", "a"};
    CHECK(near_miss("cirlce", choices) == "circle");
    CHECK(near_miss("pos", choices) == "position");
    CHECK(near_miss("Rectangle", choices) == "rect");
    CHECK(near_miss("colour", choices).empty());
    CHECK(near_miss("x", choices).empty());
}

TEST_CASE("printable text cannot drive a terminal", "[support]") {
    CHECK(printable("a\x1b[31m\n") == "a\\x1b[31m\\n");
    CHECK(printable("стена") == "стена");
    CHECK(printable("\xff\xc2\x9b") == "\\xff\\x9b");
    CHECK(display_width("壁é") == 3);
    CHECK(counted(1234567, "shape") == "1,234,567 shapes");
}
