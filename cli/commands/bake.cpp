#include "jobs/bake.hpp"

#include "commands/commands.hpp"

namespace collide::cli {

Command bake_command() {
    struct Flags : BakeJob {
        bool fast = false;
        bool triangles = false;
    };
    const auto flags = std::make_shared<Flags>();
    BakeOptions& options = flags->options;
    const auto set_y = [&options](const std::string& way) { options.y_axis = way == "up" ? YAxis::up : YAxis::down; };
    const auto set_origin = [&options](const std::string& name) { options.origin = origin_named(name); };
    const auto set_naming = [&options](const std::string& name) {
        options.naming = name == "unreal" ? Naming::unreal : Naming::godot;
    };
    const auto set_split = [&split = flags->split](const std::string& key) { split = key; };
    const auto set_convex = [&options](const std::string& text) { options.convex = convex_tolerance_named(text); };
    const auto run = [flags](Reporter& reporter) {
        if (flags->fast && flags->triangles) throw Error("usage", "expected --fast or --triangles, not both");
        if (flags->fast) flags->options.method = PartitionMethod::fast;
        if (flags->triangles) flags->options.method = PartitionMethod::triangles;
        return run_bake(*flags, reporter);
    };
    const auto set_tool = [flags](const std::string& name) {
        flags->depfile_for = name == "make" ? BuildTool::make : BuildTool::ninja;
    };
    const Options own = {
        files_argument(flags->inputs),
        {"-o,--output", "PATH", "Write here instead of to standard output; a folder for several inputs",
         &flags->output},
        target_option("What to write", options.target),
        {"--split", "KEY", "Write a file in the folder -o for each value of a property, or each layer or space",
         set_split},
        {"--origin", "PLACE", "Put (0, 0) at each level's top-left corner, or at its bottom-left (default: world)",
         set_origin, origin_names()},
    };
    const Options shaping = {
        {"--merge", "", "Unite the shapes that share a layer, a space, a role and their physics", &options.merge},
        {"--keep-apart", "NAME", "Do not merge shapes that differ in this property, or that match KEY=GLOB; repeatable",
         &options.keep_apart},
        {"--weld", "D", "Close gaps up to D wide within each baked shape", &options.weld},
        {"--simplify", "D", "Remove vertices, staying within D of the outline", &options.simplify},
        fit_option("Replace each shape by the smallest of these around it", options.fit),
        {"--max-vertices", "N", "Give no piece more than N vertices", &options.max_vertices},
        {"--fast", "", "Cut quickly, into more pieces", &flags->fast},
        {"--triangles", "", "Cut into triangles", &flags->triangles},
        {"--chains", "", "Write outlines as loops instead of cutting them", &options.chains},
        {"--convex", "D", "3D: cover each shape with few hulls that stay within D of it, such as 0.05 or 2%",
         set_convex},
        {"--max-pieces", "N", "With --convex: give no shape more than N hulls, even if they stray farther",
         &options.max_pieces},
        {"--keep-open", "", "With --convex: cap no holes, so that a tunnel or a pipe gets thin walls",
         &options.keep_open},
    };
    const Options engines = {
        {"--pixels-per-meter", "N", "Box2D and Lua: scene units in a metre (default: 32)", &options.pixels_per_meter},
        {"--y-axis", "WAY", "Where y points in the engine (default: up for Box2D, else down)", set_y, {"up", "down"}},
        {"--naming",
         "ENGINE",
         "GLB: whose importer the colliders are named for (default: godot)",
         set_naming,
         {"godot", "unreal"}},
    };
    const Options builds = {
        {"--check", "", "Write nothing; exit 1 if the stored output is not what would be written", &flags->check},
        {"--depfile", "PATH", "List the files that each output is made from, for Make or Ninja", &flags->depfile},
        {"--depfile-for",
         "TOOL",
         "Spell the depfile for this tool alone, which matters for names with signs such as = or ;",
         set_tool,
         {"make", "ninja"}},
        {"--report", "PATH", "Write every shape's pieces, area and deviation as JSON", &flags->report},
    };
    return {"bake",
            "Make level collision data: merged, convex and ready for an engine",
            own + grouped("Shaping", shaping) + grouped("Engines", engines) + grouped("Builds", builds) +
                stats_options(flags->stats, flags->stats_json) + input_options(flags->inputs),
            {{"collide bake level.tmx --merge --target godot4 -o level.tscn", "One seamless body for each layer"},
             {"collide bake level.tmx --merge --chains --target box2d", "Floors that nothing snags on"},
             {"collide bake world.ldtk --merge --split level --origin level -o baked", "A file for each level"},
             {"collide bake hero.png --simplify 1.5 --max-vertices 8", "A hitbox from a sprite"},
             {"collide bake chair.obj --convex 2% --target obj -o hulls.obj", "Convex colliders for a prop"},
             {"collide bake levels/*.tmx -o baked --check", "Fail if the stored data is out of date"}},
            run};
}

}  // namespace collide::cli
