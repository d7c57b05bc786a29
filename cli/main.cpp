#include <exception>
#include <new>

#include "commands/commands.hpp"
#include "framework/command_line.hpp"
#include "framework/inputs.hpp"
#include "platform/process.hpp"
#include "support/output_file.hpp"
#include "support/parallel.hpp"

namespace collide::cli {
namespace {

ColourMode colour_mode(const std::string& name) {
    return name == "always" ? ColourMode::always : name == "never" ? ColourMode::never : ColourMode::automatic;
}

int run(int argc, const char* const* argv) {
    const std::vector<Command> commands = all_commands();
    const Invocation invocation = parse_command_line(commands, argc, argv);
    if (invocation.command == nullptr) {
        write_file("-", invocation.text);
        return kExitDone;
    }
    Console console(colour_mode(invocation.flags.colour), invocation.flags.quiet, invocation.outputs);
    int status = kExitDone;
    try {
        with_threads(invocation.flags.threads, [&] { status = invocation.command->run(console); });
    } catch (const Error& error) {
        console.report(error.diagnostic());
    } catch (const ClosedPipe&) {
        // The reader has all that it wanted.
    }
    return console.had_errors() ? kExitError : status;
}

int fail(const Error& error) {
    Console(ColourMode::automatic, false).report(error.diagnostic());
    return kExitError;
}

}  // namespace
}  // namespace collide::cli

int main(int argc, char** argv) {
    using namespace collide;
    prepare_process();
    try {
        return cli::run(argc, argv);
    } catch (const ClosedPipe&) {
        return cli::kExitDone;
    } catch (const Error& error) {
        return cli::fail(error);
    } catch (const std::bad_alloc&) {
        return cli::fail(cli::out_of_memory({}));
    } catch (const std::exception& error) {
        return cli::fail(Error("internal-error", error.what()));
    }
}
