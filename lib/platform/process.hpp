// The process as a whole: its settings, its environment and its terminal.
#pragma once

#include <string>
#include <vector>

namespace collide {

// For a program's main(), never the library. A closed pipe and a file past its quota then show as failed writes,
// the allocator is suited to freeing a whole scene at once, and on Windows text is UTF-8 and streams are binary.
void prepare_process();

// In UTF-8, the program's own name first.
std::vector<std::string> program_arguments(int argc, const char* const* argv);

// Empty if it is not set.
std::string environment_variable(const char* name);

bool standard_error_is_terminal();

}  // namespace collide
