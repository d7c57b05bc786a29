// The process as a whole: its settings, its environment and its terminal.
#pragma once

#include <string_view>

namespace collide {

// For a program's main(), never the library. A closed pipe and a file past its quota then show as failed writes, and
// the allocator is suited to freeing a whole scene at once.
void prepare_process();

// Empty if it is not set.
std::string_view environment_variable(const char* name);

bool standard_error_is_terminal();

}  // namespace collide
