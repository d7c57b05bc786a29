#include <fmt/core.h>

#include "commands/commands.hpp"
#include "jobs/check.hpp"
#include "jobs/drawing.hpp"
#include "jobs/frame_sprites.hpp"
#include "readers/native/lone_shapes.hpp"
#include "render/frames.hpp"
#include "render/html.hpp"
#include "render/svg/svg.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide::cli {
namespace {

struct RenderFlags {
    std::string output;
    std::string format;
    std::vector<std::string> spaces;
    Overlays show;
    unsigned width = kDefaultPictureWidth;
    std::string visible_from;
    std::string reach;
    std::string to;
    std::optional<double> radius;
    std::vector<std::string> blockers;
    SearchFlags search;
    Inputs inputs;
};

bool wants_page(const RenderFlags& flags) {
    if (!flags.format.empty()) return flags.format == "html";
    const std::string name = lower_case(flags.output);
    for (const std::string_view other : {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".pdf", ".svgz"}) {
        if (name.ends_with(other))
            throw Error(
                "usage",
                fmt::format("render writes .svg or .html, not {}; convert the SVG, as with rsvg-convert", other));
    }
    return name.ends_with(".html") || name.ends_with(".htm");
}

std::optional<Viewer> checked_viewer(const RenderFlags& flags) {
    require_companions({!flags.visible_from.empty(), !flags.reach.empty(), flags.radius.has_value(),
                        !flags.blockers.empty(), !flags.to.empty()});
    if (flags.visible_from.empty()) return std::nullopt;
    if (flags.radius && (*flags.radius == 0 || *flags.radius > limits::kCoordinate))
        throw Error("usage", fmt::format("--radius expects a number above 0, up to {:g}", limits::kCoordinate));
    const std::vector<double> from = parse_numbers("--visible-from", flags.visible_from, 2);
    return Viewer{{from[0], from[1]}, flags.radius, flags.blockers};
}

std::optional<Traveller> checked_traveller(const RenderFlags& flags) {
    if (flags.reach.empty()) return std::nullopt;
    JsonDocument document("--reach");
    const std::string json = shape_json("--reach", flags.reach, 2);
    Traveller traveller{LoneShapeReader(2, flags.inputs.read.base_dir).read(document.parse({json, 0})), flags.blockers};
    if (flags.to.empty()) return traveller;
    const std::vector<double> to = parse_numbers("--to", flags.to, 2);
    traveller.to = Vec2{to[0], to[1]};
    return traveller;
}

// A slip in a glob would otherwise give a picture that looks right.
[[noreturn]] void reject_unmatched(std::string_view option, std::string_view what, std::string_view hint,
                                   const Scene& scene) {
    throw Error("usage", fmt::format("{}: nothing matches \"{}\"{}", option, what, hint), scene.name);
}

void keep_spaces(Scene& scene, const std::vector<std::string>& globs) {
    if (globs.empty()) return;
    const Labels labels(scene.shapes);
    const std::vector<std::string_view> names(labels.spaces().begin(), labels.spaces().end());
    for (const std::string& glob : globs) {
        if (std::none_of(names.begin(), names.end(), [&](std::string_view name) { return glob_match(glob, name); }))
            reject_unmatched("--space", glob, did_you_mean(glob, names), scene);
    }
    std::erase_if(scene.shapes, [&](const Shape& shape) { return !glob_match_any(globs, shape.attributes().space); });
}

// Standard input may hold several scenes.
void caption_scenes(Picture& picture, const std::vector<std::size_t>& scene_of_panel) {
    for (std::size_t i = 0; i < picture.panels.size(); ++i) {
        std::string& caption = picture.panels[i].caption;
        caption = fmt::format("scene {}{}{}", scene_of_panel[i], caption.empty() ? "" : ": ", caption);
    }
}

bool run_render(const RenderFlags& flags, Reporter& reporter) {
    const std::string& file = flags.inputs.files[0];
    const bool page = wants_page(flags);
    SceneDrawing drawing{flags.show, contact_options(flags.search), checked_viewer(flags)};
    drawing.traveller = checked_traveller(flags);
    drawing.search.progress = [&](double share) { reporter.show_progress(file, share); };
    if (flags.width < 240 || flags.width > 32'000) throw Error("usage", "--width expects 240 to 32000 pixels");
    Picture picture{.title = file == "-" ? "standard input" : file, .show = flags.show, .width = flags.width};
    // These only steer the search for contacts, so they ask for it.
    if (page || flags.search.margin > 0 || !flags.search.layer_pairs.empty() || flags.search.masks)
        picture.show.contacts = drawing.wanted.contacts = true;
    if (page) drawing.wanted.pieces = drawing.wanted.cells = drawing.for_page = true;

    Batch batch(flags.inputs, reporter);
    OutputFile& output = batch.outputs().open(flags.output);
    std::size_t scenes = 0;
    std::vector<std::size_t> scene_of_panel;
    batch.for_each_scene([&](Scene&& scene) {
        keep_spaces(scene, flags.spaces);
        with_dimension(scene, [&](auto dimension) {
            const Check<dimension()> check(scene, drawing.search);
            for (const std::string& what : flags.blockers) {
                if (unmatched_what(check.world.labels, what))
                    reject_unmatched("--blockers", what, suggest_match(what, check.world.labels.shapes()), scene);
            }
            if (batch.accept(check.world.warnings)) draw_scene(picture, scene, check.world, drawing);
        });
        const std::span<Panel> panels = std::span(picture.panels).subspan(scene_of_panel.size());
        if (page) reporter.report(add_frame_sprites(picture, panels, scene, batch.read_options()));
        align_frames(panels);
        scene_of_panel.resize(picture.panels.size(), ++scenes);
    });
    if (reporter.had_errors()) return true;
    reporter.clear_progress();
    if (scenes > 1) caption_scenes(picture, scene_of_panel);
    const auto has_cells = [](const Panel& panel) { return !panel.cells.empty(); };
    if (flags.show.cells && std::none_of(picture.panels.begin(), picture.panels.end(), has_cells)) {
        reporter.report({Severity::note, "no-cells",
                         "these shapes are compared pairwise, with no cells to draw; try --broadphase grid", file});
    }
    (page ? write_html : write_svg)(picture, [&](std::string_view bytes) { output.write(bytes); });
    batch.outputs().commit();
    return true;
}

}  // namespace

Command render_command() {
    const auto flags = std::make_shared<RenderFlags>();
    const Options options = {
        file_argument(flags->inputs),
        output_option(flags->output),
        {"-f,--format",
         "FORMAT",
         "A picture or a page (default: html if the output is named so, else svg)",
         &flags->format,
         {"svg", "html"}},
        {"--space", "GLOB", "Draw only matching spaces (default: all, side by side); repeatable", &flags->spaces},
        {"--width", "N", "The picture's greatest width in pixels (default: 960)", &flags->width},
    };
    const Options overlays = {
        {"--contacts", "", "Mark contacts, with an arrow for the move that parts each overlap", &flags->show.contacts},
        {"--ids", "", "Name each shape, and give each marked contact's depth or distance", &flags->show.ids},
        {"--pieces", "", "Draw the convex pieces; in 3D, also in colours from an angle", &flags->show.pieces},
        {"--bounds", "", "Draw the bounding boxes", &flags->show.bounds},
        {"--cells", "", "Draw the cells of the spatial index", &flags->show.cells},
        {"--visible-from", "X,Y", "Light what can be seen from a point, and fade the shapes that cannot",
         &flags->visible_from},
        {"--radius", "D", "How far --visible-from sees", &flags->radius},
        {"--reach", "SHAPE", "Shade where a convex shape can slide to; mark what it cannot reach, and its way out",
         &flags->reach},
        {"--to", "X,Y", "Draw the path of --reach to this place", &flags->to},
        blockers_option(flags->blockers),
    };
    return {"render",
            "Draw a scene as SVG, or as a page to explore",
            options + grouped("Overlays", overlays) + search_options(flags->search) + input_options(flags->inputs),
            {{"collide render level.json --contacts --ids -o level.svg", "Draw the shapes and their contacts"},
             {"collide render level.tmx -o level.html", "Make a page with pan, zoom and a list of contacts"},
             {"collide bake level.tmx --merge | collide render - --pieces -o baked.svg", "See the baked pieces"}},
            [flags](Reporter& reporter) { return run_render(*flags, reporter); }};
}

}  // namespace collide::cli
