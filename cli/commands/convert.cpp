#include <memory>

#include "commands/commands.hpp"
#include "framework/inputs.hpp"
#include "support/output_file.hpp"
#include "writers/scene_json.hpp"

namespace collide::cli {
namespace {

struct ConvertFlags {
    std::string file;
    std::string output;
    InputFlags input;
};

int run_convert(const ConvertFlags& flags, Console& console) {
    OutputFile output(flags.output);
    for_each_scene({flags.file}, flags.input, console, [&](Scene&& scene) {
        if (!accept_warnings(scene.warnings, flags.input, console)) return;
        console.clear_progress();
        write_scene_json(scene, [&](std::string_view bytes) { output.write(bytes); });
    });
    if (!console.had_errors()) output.commit();
    return kExitDone;
}

}  // namespace

Command convert_command() {
    const auto flags = std::make_shared<ConvertFlags>();
    Command command{
        .name = "convert",
        .summary = "Write any supported file as a scene",
        .options = {file_argument(flags->file), output_option(flags->output)},
        .examples = {{"collide convert level.tmx --solid layer=Ground", "See the shapes that a Tiled map gives"},
                     {"collide convert world.ldtk --layer walls -o walls.json", "Keep one layer of an LDtk project"},
                     {"collide convert run.png --frame-size 32x48", "Make a shape of each frame of a sprite sheet"}},
        .run = [flags](Console& console) { return run_convert(*flags, console); },
    };
    add_input_options(command.options, flags->input);
    return command;
}

}  // namespace collide::cli
