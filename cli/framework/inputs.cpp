#include "framework/inputs.hpp"

#include <new>

#include "framework/overwrite.hpp"
#include "readers/options.hpp"

namespace collide::cli {

void add_input_options(std::vector<Option>& options, InputFlags& flags) {
    const std::vector<Option> shared = {
        {"--layer", "GLOB", "Keep only shapes on matching layers; repeatable", &flags.read.layers},
        {"--from", "FORMAT", "Read the input as this format instead of detecting it", &flags.read.from, format_names()},
        {"--solid", "RULE", "Tiled: tiles that fill their cell, by layer=GLOB, class=GLOB or property=NAME; repeatable",
         &flags.read.solid},
        {"--alpha", "N", "PNG: the least opacity of a solid pixel, 1 to 255 (default: 128)", &flags.read.alpha},
        {"--frame-size", "WxH", "PNG: cut a sheet into frames of this size", &flags.read.frame_size},
        {"--slice-keys",
         "MODE",
         "Aseprite: a key lasts until the next one, or for its own frame",
         &flags.read.slice_keys,
         {"hold", "exact"}},
        {"--base-dir", "DIR", "Resolve the references of standard input from here", &flags.read.base_dir},
        {"--strict", "", "Treat warnings as errors", &flags.strict},
    };
    options.insert(options.end(), shared.begin(), shared.end());
}

Option files_argument(std::vector<std::string>& files) {
    return {"FILE", "PATH", "Scenes or editor files; - is standard input", &files, {}, true};
}

Option file_argument(std::string& file) {
    return {"FILE", "PATH", "A scene or an editor file; - is standard input", &file, {}, true};
}

Option output_option(std::string& path) {
    return {"-o,--output", "PATH", "Write here instead of to standard output", &path};
}

bool accept_warnings(const Diagnostics& warnings, const InputFlags& flags, Console& console) {
    bool accepted = true;
    for (Diagnostic warning : warnings) {
        if (flags.strict && warning.severity == Severity::warning) {
            warning.severity = Severity::error;
            accepted = false;
        }
        console.report(warning);
    }
    return accepted;
}

ReadOptions read_options(const InputFlags& flags, const Console& console) {
    ReadOptions options = flags.read;
    options.on_reference = [&console](const std::string& path) { refuse_replacing({path}, console.outputs()); };
    return options;
}

void for_each_scene(const std::vector<std::string>& files, const InputFlags& flags, Console& console,
                    FunctionRef<void(Scene&&)> use) {
    check_options(flags.read);
    const ReadOptions options = read_options(flags, console);
    const auto report = [&](const Error& error) {
        // These two are not the fault of one file, and end the run.
        const std::string& code = error.diagnostic().code;
        if (code == "write-failed" || code == "usage") throw Error(error.diagnostic());
        console.report(error.diagnostic());
    };
    for (std::size_t i = 0; i < files.size(); ++i) {
        const auto guarded = [&](FunctionRef<void()> step) {
            try {
                step();
            } catch (const Error& error) {
                report(error);
            } catch (const std::bad_alloc&) {
                report(out_of_memory(files[i]));
            }
        };
        console.show_progress(files[i], static_cast<double>(i) / static_cast<double>(files.size()));
        const auto use_scene = [&](Scene&& scene) { guarded([&] { use(std::move(scene)); }); };
        guarded([&] { read_scenes(files[i], options, use_scene, report); });
    }
}

Error out_of_memory(const std::string& file) {
    return {"out-of-memory", "there is not enough memory for this input", file};
}

}  // namespace collide::cli
