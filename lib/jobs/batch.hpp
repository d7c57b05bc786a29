// The runner under every job: it reads the inputs, goes on after a bad scene, and guards the outputs.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "jobs/outputs.hpp"
#include "readers/read.hpp"

namespace collide {

// Takes all that a job has to say beside its outputs, from any thread.
class Reporter {
public:
    virtual ~Reporter() = default;

    void report(const Diagnostic& diagnostic) {
        if (diagnostic.severity == Severity::error) had_errors_ = true;
        show(diagnostic);
    }
    void report(const Diagnostics& diagnostics) {
        for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
    }
    bool had_errors() const { return had_errors_; }

    // Like report(), but for a check that failed, which is no error of the run.
    virtual void show(const Diagnostic& diagnostic) = 0;
    // Summaries and statistics, already safe for a terminal.
    virtual void print(std::string_view text) = 0;
    virtual void show_progress(std::string_view activity, double share_done) = 0;
    void clear_progress() { print({}); }

    // Whether to colour an output, and what is printed.
    virtual bool colours(bool is_terminal) const = 0;
    virtual bool colours_printed() const = 0;
    virtual bool wants_summaries() const = 0;

private:
    std::atomic<bool> had_errors_ = false;
};

struct ProjectChoice {
    std::string path;  // empty: each input's nearest
    bool none = false;

    // Null for none. A suite that has assets is the project of the files that have no nearer one.
    std::shared_ptr<Projects> projects(const std::string& suite = {}, bool has_assets = false) const;
};

struct Inputs {
    std::vector<std::string> files;  // `-` is standard input
    ReadOptions read;
    bool strict = false;  // a warning is an error, and gives up its scene
    ProjectChoice project;
};

// Keeps the files and a named project from being replaced.
void protect_inputs(const Inputs& inputs, Outputs& outputs);

// Whether an input is a pipe or a terminal. Its writer may wait for each answer, and it may never end.
bool has_live_input(const Inputs& inputs);

class Batch {
public:
    // Given no `outputs`, it has its own.
    Batch(const Inputs& inputs, Reporter& reporter, Outputs* outputs = nullptr);

    Outputs& outputs() { return outputs_; }

    bool is_live() const { return is_live_; }

    // How to read the inputs. The files that they refer to are then protected from the outputs.
    const ReadOptions& read_options() const { return read_; }

    // Calls `use` for each scene of `file`. An Error from reading or from `use` goes to `on_error`, and reading goes on
    // unless that throws or an output was refused.
    void read(const std::string& file, FunctionRef<void(Scene&&)> use, FunctionRef<void(const Error&)> on_error);

    // The same for each input in turn. Errors are reported; only a failed write or bad usage ends the batch.
    void for_each_scene(FunctionRef<void(Scene&&)> use);
    void for_each_scene(FunctionRef<void(Scene&&)> use,
                        FunctionRef<void(const std::string& file, const Diagnostic&)> on_reported);

    // For when all has been read: sums up the notes that many inputs had, and warns of what a project says in vain.
    void report_on_all();

    // Reports a scene's warnings, or adds them to `held` to be reported later. False says to give up the scene.
    [[nodiscard]] bool accept(const Diagnostics& warnings, Diagnostics* held = nullptr) const;

private:
    const Inputs& inputs_;
    Reporter& reporter_;
    Outputs own_outputs_;
    Outputs& outputs_;
    ReadOptions read_;
    bool is_live_ = false;
    std::atomic<bool> sums_up_notes_ = false;
    mutable std::mutex notes_mutex_;
    mutable std::map<std::string, std::map<std::string, Diagnostic>> notes_;  // by code, then the first of each file
};

inline Error out_of_memory(const std::string& file) {
    return {"out-of-memory", "there is not enough memory for this input", file};
}

}  // namespace collide
