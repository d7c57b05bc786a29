#include "framework/console.hpp"

#include <algorithm>
#include <cstdio>
#include <string>

#include <fmt/core.h>

#include "platform/process.hpp"
#include "support/text.hpp"
#include "writers/table.hpp"

namespace collide::cli {
namespace {

constexpr double kFirstProgressMs = 500;
constexpr double kProgressIntervalMs = 100;
constexpr std::string_view kEraseLine = "\r\x1b[K";

void write_error_stream(std::string_view text) {
    if (!text.empty()) std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace

Console::Console(ColourMode mode, bool quiet, std::vector<std::string> outputs)
    : mode_(mode),
      quiet_(quiet),
      outputs_(std::move(outputs)),
      is_terminal_(standard_error_is_terminal() && environment_variable("TERM") != "dumb"),
      next_progress_ms_(kFirstProgressMs) {}

Console::~Console() {
    clear_progress();
}

bool Console::colours(bool stream_is_terminal) const {
    if (mode_ != ColourMode::automatic) return mode_ == ColourMode::always;
    return stream_is_terminal && environment_variable("NO_COLOR").empty() && environment_variable("TERM") != "dumb";
}

void Console::report(const Diagnostic& diagnostic) {
    if (diagnostic.severity == Severity::error) had_errors_ = true;
    show(diagnostic);
}

void Console::show(const Diagnostic& diagnostic) {
    const bool is_error = diagnostic.severity == Severity::error;
    if (quiet_ && !is_error) return;
    const bool colour = colours_errors();
    const std::string place = describe_place(diagnostic);
    const Style style = is_error ? Style::red : diagnostic.severity == Severity::warning ? Style::yellow : Style::cyan;
    print(fmt::format("{}: {}: {} {}\n", styled(place.empty() ? "collide" : place, Style::bold, colour),
                      styled(severity_name(diagnostic.severity), style, colour),
                      printable(describe_problem(diagnostic)),
                      styled("[" + diagnostic.code + "]", Style::dim, colour)));
}

void Console::report(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

void Console::print(std::string_view text) {
    const std::lock_guard lock(mutex_);
    if (progress_shown_) write_error_stream(kEraseLine);
    progress_shown_ = false;
    write_error_stream(text);
}

void Console::show_progress(std::string_view activity, double share_done) {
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
    write_error_stream(fmt::format("{}\x1b[?7l[{:<{}}] {:3.0f}% {:.1f}s {}\x1b[?7h", kEraseLine, bar, kBarWidth,
                                   share * 100, now / 1000, printable(activity)));
}

}  // namespace collide::cli
