#include "commands/commands.hpp"
#include "writers/scene_json.hpp"

namespace collide::cli {

Command convert_command() {
    struct Flags {
        Inputs inputs;
        std::string output;
    };
    const auto flags = std::make_shared<Flags>();
    const auto run = [flags](Reporter& reporter) {
        Batch batch(flags->inputs, reporter);
        const auto is_scene = [](const std::string& format) { return format == "scene"; };
        OutputFile& output = batch.outputs().open(flags->output, {is_scene});
        batch.for_each_scene([&](Scene&& scene) {
            if (!batch.accept(scene.warnings)) return;
            reporter.clear_progress();
            write_scene_json(scene, [&](std::string_view bytes) { output.write(bytes); });
        });
        if (!reporter.had_errors()) batch.outputs().commit();
        return true;
    };
    return {"convert",
            "Write any supported file as a scene",
            Options{file_argument(flags->inputs), output_option(flags->output)} + input_options(flags->inputs),
            {{"collide convert level.tmx --solid layer=Ground", "See the shapes that a Tiled map gives"},
             {"collide convert world.ldtk --layer walls -o walls.json", "Keep one layer of an LDtk project"},
             {"collide convert run.png --frame-size 32x48", "Make a shape of each frame of a sprite sheet"}},
            run};
}

}  // namespace collide::cli
