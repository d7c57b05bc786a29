// As a user's program would, this includes the installed headers after the system's, with none of it turned off.
#undef WIN32_LEAN_AND_MEAN
#undef NOGDI
#include <windows.h>
// The order is what is tested.
#include <collide/collide.hpp>

#include "helpers/catch.hpp"
#include "platform/paths.hpp"
#include "platform/program.hpp"

#ifndef near
#error "the installed headers must leave the system's macro as it was"
#endif

using namespace collide;

namespace {

// Beside this program, which has the same name otherwise.
std::string echo_program() {
    std::string path(MAX_PATH, '\0');
    path.resize(GetModuleFileNameA(nullptr, path.data(), MAX_PATH));
    return path.substr(0, path.rfind('\\')) + "\\echo_arguments.exe";
}

}  // namespace

TEST_CASE("a near contact has a name that windows.h leaves alone") {
    CHECK(static_cast<int>(api::ContactKind::nearby) == 2);
}

TEST_CASE("drives and shares are roots, and backslashes are separators") {
    CHECK(with_forward_slashes(R"(C:\game\a.tmx)") == "C:/game/a.tmx");
    CHECK(root_of("C:/game/a.tmx") == "C:/");
    CHECK(root_of("//host/share/a.tmx") == "//host/share/");
    CHECK(root_of("HEAD:/a.tmx").empty());
}

TEST_CASE("arguments, variables and streams reach a program as they are") {
    const std::string bytes("a\r\nb\n\x1a\0c", 8);
    const ProgramResult result =
        run_program({echo_program(), "地图 é", R"(say "a\" b\)", ""}, bytes, {{"ECHOED", "ü"}});
    CHECK(!result.failure);
    CHECK(result.succeeded);
    CHECK(result.output == R"(地图 é|say "a\" b\||ü|)" + bytes);
    CHECK(result.errors == "a line\n");
    CHECK(!run_program({echo_program()}).succeeded);
}
