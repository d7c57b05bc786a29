#include "commands/commands.hpp"
#include "support/embedded.hpp"

namespace collide::cli {

Command schema_command() {
    return printing_command(
        {"schema",
         "Print the JSON Schema of a format",
         {{"FORMAT", "FORMAT", "The format", {}, {"scene", "report", "suite"}, true}},
         {{"collide schema scene -o scene.schema.json", "Let an editor complete and check scenes"}}},
        [](const std::string& name) { return std::string(embedded_file("schemas/" + name + ".schema.json")); });
}

}  // namespace collide::cli
