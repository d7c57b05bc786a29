#include <exception>
#include <new>
#include <optional>

#include "commands/commands.hpp"
#include "framework/console.hpp"
#include "support/parallel.hpp"

namespace collide::cli {
namespace {

constexpr int kExitDone = 0;
constexpr int kExitCheckFailed = 1;
constexpr int kExitError = 2;

int run(int argc, const char* const* argv) {
    const std::vector<Command> commands = all_commands();
    std::optional<Console> console(std::in_place, "auto", false);
    bool passed = true;
    try {
        const Invocation invocation = parse_command_line(commands, program_arguments(argc, argv));
        if (invocation.command == nullptr) {
            write_file("-", invocation.text);
        } else {
            console.emplace(invocation.flags.colour, invocation.flags.quiet);
            with_threads(invocation.flags.threads, [&] { passed = invocation.command->run(*console); });
        }
    } catch (const ClosedPipe&) {
        // The reader has all that it wanted.
    } catch (const Error& error) {
        console->report(error.diagnostic());
    } catch (const std::bad_alloc&) {
        console->report(out_of_memory({}).diagnostic());
    } catch (const std::exception& error) {
        console->report(Error("internal-error", error.what()).diagnostic());
    }
    return console->had_errors() ? kExitError : passed ? kExitDone : kExitCheckFailed;
}

}  // namespace
}  // namespace collide::cli

int main(int argc, char** argv) {
    collide::prepare_process();
    return collide::cli::run(argc, argv);
}
