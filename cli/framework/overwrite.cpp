#include "framework/overwrite.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "support/diagnostic.hpp"

namespace collide::cli {

void refuse_replacing(const std::vector<std::string>& inputs, const std::vector<std::string>& outputs) {
    for (const std::string& output : outputs) {
        std::error_code missing;
        if (output == "-" || !std::filesystem::is_regular_file(output, missing)) continue;
        for (const std::string& input : inputs) {
            if (std::filesystem::equivalent(input, output, missing))
                throw Error("usage", fmt::format("the output would replace the input \"{}\"", input));
        }
    }
}

}  // namespace collide::cli
