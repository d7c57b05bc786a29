#include "jobs/batch.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "platform/file.hpp"
#include "readers/godot/file_cache.hpp"
#include "readers/options.hpp"
#include "readers/project.hpp"
#include "support/text.hpp"

namespace collide {

std::shared_ptr<Projects> ProjectChoice::projects(const std::string& suite, bool has_assets) const {
    if (none && !path.empty()) throw Error("usage", "expected a project file or none, not both");
    return none ? nullptr : std::make_shared<Projects>(path, has_assets && suite != "-" ? suite : "");
}

void protect_inputs(const Inputs& inputs, Outputs& outputs) {
    for (const std::string& file : inputs.files) outputs.protect(file);
    if (!inputs.project.path.empty()) outputs.protect(inputs.project.path);
}

bool has_live_input(const Inputs& inputs) {
    return std::any_of(inputs.files.begin(), inputs.files.end(),
                       [](const std::string& file) { return identify_file(file, true).kind == FileKind::stream; });
}

Batch::Batch(const Inputs& inputs, Reporter& reporter, Outputs* outputs)
    : inputs_(inputs),
      reporter_(reporter),
      outputs_(outputs != nullptr ? *outputs : own_outputs_),
      read_(inputs.read),
      is_live_(has_live_input(inputs)) {
    check_options(read_);
    read_.projects = inputs.project.projects();
    read_.godot_files = std::make_shared<godot::FileCache>();
    read_.on_reference = [this](const std::string& path) { outputs_.protect(path); };
    protect_inputs(inputs, outputs_);
}

void Batch::read(const std::string& file, FunctionRef<void(Scene&&)> use, FunctionRef<void(const Error&)> on_error) {
    sums_up_notes_ = inputs_.files.size() > 1;
    const auto fail = [&](const Error& error) {
        // The reader that met a reference to an output takes the refusal for the fault of one scene.
        if (outputs_.has_refused() && error.diagnostic().code == "usage") throw Error(error.diagnostic());
        on_error(error);
    };
    const auto attempt = [&](FunctionRef<void()> step) {
        try {
            step();
        } catch (const Error& error) {
            fail(error);
        } catch (const std::bad_alloc&) {
            fail(out_of_memory(file));
        }
    };
    const auto on_scene = [&](Scene&& scene) { attempt([&] { use(std::move(scene)); }); };
    attempt([&] { read_scenes(file, read_, on_scene, fail); });
}

void Batch::for_each_scene(FunctionRef<void(Scene&&)> use) {
    for_each_scene(use, [](const std::string&, const Diagnostic&) {});
}

void Batch::for_each_scene(FunctionRef<void(Scene&&)> use,
                           FunctionRef<void(const std::string& file, const Diagnostic&)> on_reported) {
    const std::vector<std::string>& files = inputs_.files;
    for (std::size_t i = 0; i < files.size(); ++i) {
        reporter_.show_progress(files[i], static_cast<double>(i) / static_cast<double>(files.size()));
        read(files[i], use, [&](const Error& error) {
            const std::string& code = error.diagnostic().code;
            if (code == "write-failed" || code == "usage") throw Error(error.diagnostic());
            reporter_.report(error.diagnostic());
            on_reported(files[i], error.diagnostic());
        });
    }
    report_on_all();
}

void Batch::report_on_all() {
    for (auto& [code, by_file] : std::exchange(notes_, {})) {
        Diagnostic& first = by_file.begin()->second;
        if (by_file.size() > 1) first.message += "; likewise in " + counted(by_file.size() - 1, "other file");
        reporter_.report(first);
    }
    if (read_.projects && !reporter_.had_errors()) static_cast<void>(accept(read_.projects->unused_whats()));
}

bool Batch::accept(const Diagnostics& warnings, Diagnostics* held) const {
    bool accepted = true;
    for (Diagnostic warning : warnings) {
        if (sums_up_notes_ && warning.severity == Severity::note &&
            (warning.code == "no-geometry" || warning.code == "text-skipped")) {
            const std::lock_guard lock(notes_mutex_);
            notes_[warning.code].try_emplace(warning.file, warning);
            continue;
        }
        if (inputs_.strict && warning.severity == Severity::warning) warning.severity = Severity::error;
        accepted = accepted && warning.severity != Severity::error;
        held != nullptr ? held->push_back(std::move(warning)) : reporter_.report(warning);
    }
    return accepted;
}

}  // namespace collide
