#include <memory>

#include <fmt/core.h>

#include "commands/commands.hpp"
#include "framework/inputs.hpp"
#include "framework/search_flags.hpp"
#include "jobs/drawing.hpp"
#include "render/html.hpp"
#include "render/svg.hpp"
#include "scene/limits.hpp"
#include "support/output_file.hpp"
#include "support/text.hpp"

namespace collide::cli {
namespace {

struct RenderFlags {
    std::string file;
    std::string output;
    std::string format;
    std::vector<std::string> spaces;
    Overlays show;
    unsigned width = kDefaultPictureWidth;
    std::string visible_from;
    std::optional<double> radius;
    std::vector<std::string> blockers;
    SearchFlags search;
    InputFlags input;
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
    if (flags.visible_from.empty()) {
        if (flags.radius || !flags.blockers.empty())
            throw Error("usage", "--radius and --blockers go with --visible-from");
        return std::nullopt;
    }
    if (flags.radius && (*flags.radius == 0 || *flags.radius > limits::kCoordinate))
        throw Error("usage", fmt::format("--radius expects a number above 0, up to {:g}", limits::kCoordinate));
    const std::vector<double> from = parse_numbers("--visible-from", flags.visible_from, 2);
    return Viewer{{from[0], from[1]}, flags.radius, flags.blockers};
}

// A slip in a glob would otherwise give a picture that looks right.
void require_matches(std::string_view option, const std::vector<std::string>& globs,
                     const std::vector<std::string>& known, const std::string& file) {
    const std::vector<std::string_view> names(known.begin(), known.end());
    for (const std::string& glob : globs) {
        if (std::none_of(names.begin(), names.end(), [&](std::string_view name) { return glob_match(glob, name); }))
            throw Error("usage", fmt::format("{}: nothing matches \"{}\"{}", option, glob, did_you_mean(glob, names)),
                        file);
    }
}

void keep_spaces(Scene& scene, const std::vector<std::string>& globs) {
    if (globs.empty()) return;
    require_matches("--space", globs, Labels(scene.shapes).spaces(), scene.name);
    std::erase_if(scene.shapes, [&](const Shape& shape) { return !glob_match_any(globs, shape.attributes().space); });
}

class RenderRun {
public:
    RenderRun(const RenderFlags& flags, Console& console)
        : flags_(flags),
          console_(console),
          page_(wants_page(flags)),
          drawing_{flags.show, contact_options(flags.search), checked_viewer(flags)} {
        if (flags.width < 240 || flags.width > 32'000) throw Error("usage", "--width expects 240 to 32000 pixels");
        picture_ = {
            .title = flags.file == "-" ? "standard input" : flags.file, .show = flags.show, .width = flags.width};
        // These two only steer the search for contacts, so they ask for it.
        if (page_ || flags.search.margin > 0 || !flags.search.between.empty())
            picture_.show.contacts = drawing_.wanted.contacts = true;
        if (page_) drawing_.wanted.pieces = drawing_.wanted.cells = true;
    }

    int run() {
        OutputFile output(flags_.output);
        for_each_scene({flags_.file}, flags_.input, console_, [&](Scene&& scene) {
            with_dimension(scene, [&](auto dimension) { draw<dimension()>(scene); });
        });
        if (console_.had_errors()) return kExitDone;
        console_.clear_progress();
        caption_scenes();
        note_missing_cells();
        (page_ ? write_html : write_svg)(picture_, [&](std::string_view bytes) { output.write(bytes); });
        output.commit();
        return kExitDone;
    }

private:
    template <int D>
    void draw(Scene& scene) {
        keep_spaces(scene, flags_.spaces);
        World<D> world(scene);
        require_matches("--blockers", flags_.blockers, world.labels.layers(), scene.name);
        for (Diagnostic& warning : unmatched_layers(drawing_.search, world.labels, world.name))
            world.warnings.push_back(std::move(warning));
        if (!accept_warnings(world.warnings, flags_.input, console_)) return;
        drawing_.search.progress = [&](double share) { console_.show_progress(flags_.file, share); };
        draw_scene(picture_, scene, world, drawing_);
        scene_of_panel_.resize(picture_.panels.size(), ++scenes_);
    }

    // Standard input may hold several.
    void caption_scenes() {
        for (std::size_t i = 0; scenes_ > 1 && i < picture_.panels.size(); ++i) {
            std::string& caption = picture_.panels[i].caption;
            caption = fmt::format("scene {}{}{}", scene_of_panel_[i], caption.empty() ? "" : ": ", caption);
        }
    }

    void note_missing_cells() {
        const auto has_cells = [](const Panel& panel) { return !panel.cells.empty(); };
        if (!flags_.show.cells || std::any_of(picture_.panels.begin(), picture_.panels.end(), has_cells)) return;
        console_.report(
            Diagnostic{.severity = Severity::note,
                       .code = "no-cells",
                       .message = "these shapes are compared pairwise, with no cells to draw; try --broadphase grid",
                       .file = flags_.file});
    }

    const RenderFlags& flags_;
    Console& console_;
    bool page_;
    SceneDrawing drawing_;
    Picture picture_;
    std::size_t scenes_ = 0;
    std::vector<std::size_t> scene_of_panel_;
};

}  // namespace

Command render_command() {
    const auto flags = std::make_shared<RenderFlags>();
    std::vector<Option> options = {
        file_argument(flags->file),
        output_option(flags->output),
        {"-f,--format",
         "FORMAT",
         "A picture or a page (default: html if the output is named so, else svg)",
         &flags->format,
         {"svg", "html"}},
        {"--contacts", "", "Mark contacts, with an arrow for the move that parts each overlap", &flags->show.contacts},
        {"--ids", "", "Name each shape, and give each marked contact's depth or distance", &flags->show.ids},
        {"--pieces", "", "Draw the convex pieces", &flags->show.pieces},
        {"--bounds", "", "Draw the bounding boxes", &flags->show.bounds},
        {"--cells", "", "Draw the cells of the spatial index", &flags->show.cells},
        {"--visible-from", "X,Y", "Light what can be seen from a point, and fade the shapes that cannot",
         &flags->visible_from},
        {"--radius", "D", "How far --visible-from sees", &flags->radius},
        {"--blockers", "GLOB", "The layers that block its sight (default: all); repeatable", &flags->blockers},
        {"--space", "GLOB", "Draw only matching spaces (default: all, side by side); repeatable", &flags->spaces},
        {"--width", "N", "The picture's greatest width in pixels (default: 960)", &flags->width},
    };
    add_search_options(options, flags->search);
    add_input_options(options, flags->input);
    return {"render",
            "Draw a scene as SVG, or as a page to explore",
            options,
            {{"collide render level.json --contacts --ids -o level.svg", "Draw the shapes and their contacts"},
             {"collide render level.tmx -o level.html", "Make a page with pan, zoom and a list of contacts"},
             {"collide bake level.tmx --merge | collide render - --pieces -o baked.svg", "See the baked pieces"}},
            [flags](Console& console) { return RenderRun(*flags, console).run(); }};
}

}  // namespace collide::cli
