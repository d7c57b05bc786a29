#include "support/paths.hpp"

#include "helpers/catch.hpp"

namespace collide {

TEST_CASE("a Windows wildcard ignores case and takes brackets as they are", "[support]") {
    const std::string glob = windows_glob("D:/Game [old]/{a,b}/level?.t*");
    CHECK(glob.starts_with("D:/"));
    CHECK(path_matches(glob, "D:/Game [old]/{a,b}/level1.tmx"));
    CHECK(path_matches(glob, "D:/GAME [OLD]/{a,b}/LEVEL2.TMX"));
    CHECK_FALSE(path_matches(glob, "D:/Game o/{a,b}/level1.tmx"));
    CHECK_FALSE(path_matches(glob, "D:/Game [old]/a/level1.tmx"));
    CHECK_FALSE(path_matches(glob, "D:/Game [old]/{a,b}/level10.tmx"));
}

}  // namespace collide
