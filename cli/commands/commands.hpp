// One function, and one file, for each command.
#pragma once

#include <vector>

#include "framework/flags.hpp"

namespace collide::cli {

Command check_command();
Command bake_command();
Command lint_command();
Command test_command();
Command diff_command();
Command convert_command();
Command render_command();
Command schema_command();
Command generate_command();
Command query_command();
Command bench_command();

// In the order that the help lists them.
inline std::vector<Command> all_commands() {
    return {check_command(),  bake_command(),    lint_command(),  test_command(),   diff_command(),    query_command(),
            render_command(), convert_command(), bench_command(), schema_command(), generate_command()};
}

}  // namespace collide::cli
