// Standard error: diagnostics, summaries and the progress line.
#pragma once

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <utility>

#include <fmt/core.h>

#include "jobs/batch.hpp"
#include "platform/process.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "writers/reports/results.hpp"

namespace collide::cli {

class Console final : public Reporter {
public:
    // `colour` is the value of --color. `quiet` hides all but errors.
    Console(std::string colour, bool quiet) : colour_(std::move(colour)), quiet_(quiet) {}
    ~Console() override { print({}); }

    bool colours(bool is_terminal) const override {
        if (colour_ != "auto") return colour_ == "always";
        return is_terminal && environment_variable("NO_COLOR").empty() && environment_variable("TERM") != "dumb";
    }
    bool colours_printed() const override { return colours(is_terminal_); }
    bool wants_summaries() const override { return !quiet_; }

    void show(const Diagnostic& diagnostic) override {
        if (!quiet_ || diagnostic.severity == Severity::error)
            print(diagnostic_line(diagnostic, true, colours_printed()));
    }

    void print(std::string_view text) override {
        const std::lock_guard lock(mutex_);
        if (std::exchange(progress_shown_, false)) write(kEraseLine);
        write(text);
    }

    // Shown only on a terminal, once the run has lasted long enough to need it.
    void show_progress(std::string_view activity, double share_done) override {
        if (!is_terminal_ || quiet_) return;
        const std::lock_guard lock(mutex_);
        const double now = running_.elapsed_ms();
        if (now < next_progress_ms_) return;
        next_progress_ms_ = now + kProgressIntervalMs;
        progress_shown_ = true;
        constexpr std::size_t kBarWidth = 20;
        const double share = std::clamp(share_done, 0.0, 1.0);
        const std::string bar(static_cast<std::size_t>(share * kBarWidth), '=');
        // Wrapping is off while it is written: a wrapped line could not be erased.
        write(fmt::format("{}\x1b[?7l[{:<{}}] {:3.0f}% {:.1f}s {}\x1b[?7h", kEraseLine, bar, kBarWidth, share * 100,
                          now / 1000, printable(activity)));
    }

private:
    static constexpr double kFirstProgressMs = 500;
    static constexpr double kProgressIntervalMs = 100;
    static constexpr std::string_view kEraseLine = "\r\x1b[K";

    static void write(std::string_view text) {
        if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stderr);
    }

    std::string colour_;
    bool quiet_;
    bool is_terminal_ = standard_error_is_terminal() && environment_variable("TERM") != "dumb";
    std::mutex mutex_;
    Stopwatch running_;
    double next_progress_ms_ = kFirstProgressMs;
    bool progress_shown_ = false;
};

}  // namespace collide::cli
