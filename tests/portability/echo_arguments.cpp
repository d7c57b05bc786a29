// For the tests on Windows. Writes its arguments, the variable ECHOED and its input, with `|` after each but the last.
// Standard error gets a line, and with no arguments it fails.
#include <array>
#include <cstdio>

#include "platform/file.hpp"
#include "platform/process.hpp"

int main(int argc, char** argv) {
    collide::prepare_process();
    const std::vector<std::string> arguments = collide::program_arguments(argc, argv);
    std::string text;
    for (std::size_t i = 1; i < arguments.size(); ++i) text += arguments[i] + '|';
    text += collide::environment_variable("ECHOED") + '|';
    collide::SystemFile in;
    collide::SystemFile out;
    std::error_code failure = in.open_to_read("-");
    std::array<char, 64> block{};
    while (const std::size_t count = in.read(block, failure)) text.append(block.data(), count);
    std::fputs("a line\n", stderr);
    return failure || out.open_to_replace("-") || out.write(text) || out.commit() || arguments.size() == 1 ? 1 : 0;
}
