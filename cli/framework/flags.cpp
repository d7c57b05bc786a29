#include "framework/flags.hpp"

#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/limits.hpp"
#include "support/input.hpp"
#include "writers/engines/targets.hpp"

namespace collide::cli {

Option files_argument(Inputs& inputs) {
    return {"FILE", "PATH", "Scenes or editor files; - is standard input", &inputs.files, {}, true};
}

Option file_argument(Inputs& inputs) {
    return {"FILE", "PATH", "A scene or an editor file; - is standard input", &inputs.files.emplace_back(), {}, true};
}

Option output_option(std::string& path) {
    return {"-o,--output", "PATH", "Write here instead of to standard output", &path};
}

Option target_option(std::string help, Target& target) {
    const auto set = [&target](const std::string& name) { target = target_named(name); };
    return {"--target", "NAME", std::move(help), set, target_names()};
}

Option fit_option(std::string help, Fit& fit) {
    const auto set = [&fit](const std::string& name) { fit = fit_named(name); };
    return {"--fit", "SHAPE", std::move(help), set, fit_names()};
}

Options project_options(ProjectChoice& project) {
    return {{"--project", "PATH", "Take reading options from this file's assets (default: the nearest collide.json)",
             &project.path},
            {"--no-project", "", "Use no project file", &project.none}};
}

Options input_options(Inputs& inputs) {
    const std::vector<std::string> modes = {"hold", "exact"};
    const Options choosing = {
        {"--layer", "GLOB", "Keep only shapes on matching layers; repeatable", &inputs.read.layers},
        {"--only", "WHAT", "Keep only matching shapes, as in class=coin+level=Cave*; repeatable", &inputs.read.only},
        {"--except", "WHAT", "Leave out matching shapes; repeatable", &inputs.read.except},
        {"--role", "ROLE:WHAT", "Make matching shapes solid, one_way, sensor, marker or decor; repeatable",
         &inputs.read.roles},
    };
    const Options reading = {
        {"--from", "FORMAT", "Read the input as this format instead of detecting it", &inputs.read.from,
         format_names()},
        {"--solid", "RULE",
         "Tiled and LDtk: tiles that fill their cell, by layer=GLOB, class=GLOB, property=NAME, "
         "tile=TILESET/ID, tileset=GLOB or tag=GLOB; repeatable",
         &inputs.read.solid},
        {"--alpha", "N", "The least opacity of a solid pixel, 1 to 255 (default: 128)", &inputs.read.alpha},
        {"--frame-size", "WxH", "Cut an image into frames of this size", &inputs.read.frame_size},
        {"--slice-keys", "MODE", "Aseprite: a key lasts until the next one, or for its own frame",
         &inputs.read.slice_keys, modes},
        {"--pixels", "GLOB", "Aseprite: make shapes of these layers' pixels, or of the visible picture; repeatable",
         &inputs.read.pixels},
        {"--animations", "GLOB", "Godot: add a space for each key time of these animations; repeatable",
         &inputs.read.animations},
        {"--close", "", "3D: make open meshes solid by capping their holes", &inputs.read.close},
        {"--base-dir", "DIR", "Resolve the references of standard input from here", &inputs.read.base_dir},
        {"--strict", "", "Treat warnings as errors", &inputs.strict},
    };
    return grouped("Choosing shapes", choosing) + grouped("Reading", reading + project_options(inputs.project));
}

Options report_options(ReportPaths& paths, const std::string& usual) {
    paths.version = program_version();
    const std::string help = "The report's format (default: by the output's extension, else " + usual + ")";
    const Options options = {
        output_option(paths.output),
        enum_option<ResultsFormat>({"-f,--format", "FORMAT", help}, kResultsFormatNames, paths.format),
        {"--json", "PATH", "Also write the report as JSON", &paths.json},
        {"--junit", "PATH", "Also write it as JUnit XML", &paths.junit},
        {"--sarif", "PATH", "Also write it as SARIF", &paths.sarif},
        {"--html", "PATH", "Also write it as a page with pictures", &paths.html},
    };
    return grouped("Reports", options);
}

Options index_options(SearchFlags& flags) {
    const Options options = {
        enum_option<IndexKind>({"--broadphase", "INDEX", "How to find nearby shapes; all give the same result"},
                               kIndexNames, flags.index.kind),
        {"--cell-size", "D", "The grid's finest cell size (default: chosen from the shapes)", &flags.index.cell_size}};
    return grouped("Speed", options);
}

Options search_options(SearchFlags& flags) {
    const Options options = {
        {"--margin", "D", "Also report pairs at most D apart, as near", &flags.margin},
        {"--between", "WHAT,WHAT", "Test only these pairs, as in actor,wall or class=coin,role=solid; repeatable",
         &flags.layer_pairs},
        {"--masks", "", "Test only the pairs that the engine would, by their bodies, layers and masks", &flags.masks}};
    return grouped("Which pairs", options) + index_options(flags);
}

Options stats_options(bool& printed, std::string& json_path) {
    return grouped("Speed", {{"--stats", "", "Print times, counts and memory on standard error", &printed},
                             {"--stats-json", "PATH", "Write the same as JSON, one line for each scene", &json_path}});
}

Option detail_option(std::string help, SearchFlags& flags) {
    const auto set = [&flags](const std::string& level) { flags.measure = level == "full"; };
    return {"--detail", "LEVEL", std::move(help), set, {"full", "pairs"}};
}

ContactOptions contact_options(const SearchFlags& flags) {
    ContactOptions options = static_cast<const ContactOptions&>(flags);
    if (flags.index.cell_size == 0.0) throw Error("usage", "--cell-size expects a number above 0");
    if (flags.margin > limits::kCoordinate)
        throw Error("usage", fmt::format("--margin expects at most {:g}", limits::kCoordinate));
    for (const std::string& pair : flags.layer_pairs) {
        const std::size_t comma = pair.find(',');
        if (comma == 0 || comma == std::string::npos || comma + 1 == pair.size() || pair.rfind(',') != comma) {
            throw Error("usage", "--between expects two layers, as in actor,wall, not \"" + pair +
                                     "\" (write ? for a comma in a name)");
        }
        options.between.emplace_back(pair.substr(0, comma), pair.substr(comma + 1));
    }
    return options;
}

std::vector<double> parse_numbers(std::string_view option, std::string_view text, std::size_t count) {
    std::vector<double> numbers;
    for (std::string_view rest = text;; rest.remove_prefix(rest.find(',') + 1)) {
        double number = 0;
        if (!parse_decimal(rest.substr(0, rest.find(',')), number) || std::abs(number) > limits::kCoordinate) break;
        numbers.push_back(number);
        if (rest.find(',') != std::string_view::npos) continue;
        if (numbers.size() == count) return numbers;
        break;
    }
    throw Error("usage", fmt::format("{} expects {}, not \"{}\"", option,
                                     count == 1   ? "a number"
                                     : count == 2 ? "X,Y"
                                                  : "X,Y,Z",
                                     text));
}

std::string shape_json(std::string_view option, std::string_view text, std::size_t dimensions) {
    if (text.starts_with('{')) return std::string(text);
    const std::size_t mark = text.find_first_of(":@");
    std::vector<double> position = parse_numbers(option, text.substr(0, mark), dimensions);
    std::string fields = R"("type":"point")";
    if (mark != std::string_view::npos && text[mark] == '@') {
        fields = fmt::format(R"("type":"{}","radius":{})", dimensions == 2 ? "circle" : "sphere",
                             parse_numbers(option, text.substr(mark + 1), 1)[0]);
    } else if (mark != std::string_view::npos) {
        std::vector<double> size = parse_numbers(option, text.substr(mark + 1), dimensions);
        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            position[axis] = (position[axis] + size[axis]) / 2;
            size[axis] = 2 * std::abs(size[axis] - position[axis]);
        }
        fields = fmt::format(R"("type":"box","size":[{}])", fmt::join(size, ","));
    }
    return fmt::format(R"({{{},"position":[{}]}})", fields, fmt::join(position, ","));
}

Option blockers_option(std::vector<std::string>& whats) {
    return {"--blockers", "WHAT",
            "The shapes that block --visible-from (default: all) or --reach (default: the solids); repeatable", &whats};
}

void require_companions(const Companions& given) {
    if (!given.visible_from && (given.radius || (given.blockers && !given.reach)))
        throw Error("usage", "--radius and --blockers go with --visible-from; --blockers also with --reach");
    if (given.to && !given.reach) throw Error("usage", "--to goes with --reach");
}

Command printing_command(Command command, std::function<std::string(const std::string&)> text) {
    const auto choice = std::make_shared<std::string>();
    const auto path = std::make_shared<std::string>();
    command.options[0].target = choice.get();
    command.options.push_back(output_option(*path));
    command.run = [choice, path, text = std::move(text)](Reporter&) {
        Outputs outputs;
        outputs.open(*path).write(text(*choice));
        outputs.commit();
        return true;
    };
    return command;
}

}  // namespace collide::cli
