// What a command is given to run with: standard error, for diagnostics, summaries and the progress line, and the paths
// of its other outputs. Safe to call from any thread.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string_view>

#include "support/diagnostic.hpp"
#include "support/stopwatch.hpp"

namespace collide::cli {

enum class ColourMode : std::uint8_t { automatic, always, never };

class Console {
public:
    Console(ColourMode mode, bool quiet, std::vector<std::string> outputs = {});
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console();

    // Whether to colour a stream, given --color, NO_COLOR and TERM.
    bool colours(bool stream_is_terminal) const;
    bool colours_errors() const { return colours(is_terminal_); }
    bool quiet() const { return quiet_; }
    const std::vector<std::string>& outputs() const { return outputs_; }

    // --quiet hides all but errors. Any error makes the exit status 2.
    void report(const Diagnostic& diagnostic);
    void report(const Diagnostics& diagnostics);
    bool had_errors() const { return had_errors_; }

    // Prints like report(), but leaves the exit status alone: for a check that failed.
    void show(const Diagnostic& diagnostic);

    // Writes text that is already safe for a terminal.
    void print(std::string_view text);

    // Shown only on a terminal, once the run has lasted long enough to need it. `share_done` is 0 to 1.
    void show_progress(std::string_view activity, double share_done);
    void clear_progress() { print({}); }

private:
    ColourMode mode_;
    bool quiet_;
    std::vector<std::string> outputs_;
    bool is_terminal_;
    std::atomic<bool> had_errors_ = false;
    std::mutex mutex_;
    Stopwatch running_;
    double next_progress_ms_;
    bool progress_shown_ = false;
};

}  // namespace collide::cli
