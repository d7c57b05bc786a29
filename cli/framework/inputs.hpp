// What every command that reads scenes has in common.
#pragma once

#include <string>
#include <vector>

#include "framework/command.hpp"
#include "readers/read.hpp"
#include "support/function_ref.hpp"

namespace collide::cli {

struct InputFlags {
    ReadOptions read;
    bool strict = false;
};

// Appends --from, --layer, --strict and the other options that steer reading.
void add_input_options(std::vector<Option>& options, InputFlags& flags);

Option files_argument(std::vector<std::string>& files);
Option file_argument(std::string& file);
Option output_option(std::string& path);

// Prints warnings. Under --strict they are printed as errors, and false says to give up on this scene.
[[nodiscard]] bool accept_warnings(const Diagnostics& warnings, const InputFlags& flags, Console& console);

// The options in `flags`, which then also refuse to refer to a file that the command would write.
ReadOptions read_options(const InputFlags& flags, const Console& console);

// Calls `use` for each scene of each file in turn. An Error from reading or from `use` is reported and the batch goes
// on; only a failed write or bad usage ends it.
void for_each_scene(const std::vector<std::string>& files, const InputFlags& flags, Console& console,
                    FunctionRef<void(Scene&&)> use);

Error out_of_memory(const std::string& file);

}  // namespace collide::cli
