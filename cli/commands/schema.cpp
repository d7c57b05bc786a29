#include "commands/commands.hpp"
#include "support/embedded.hpp"

namespace collide::cli {

Command schema_command() {
    struct Flags {
        std::string name;
        std::string output;
    };
    const auto flags = std::make_shared<Flags>();
    return {"schema",
            "Print the JSON Schema of a format",
            {{"FORMAT", "FORMAT", "The format", &flags->name, {"scene", "report", "suite"}, true},
             output_option(flags->output)},
            {{"collide schema scene -o scene.schema.json", "Let an editor complete and check scenes"}},
            [flags](Reporter&) {
                write_only_output(flags->output, embedded_file("schemas/" + flags->name + ".schema.json"));
                return true;
            }};
}

}  // namespace collide::cli
