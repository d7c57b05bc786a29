// Results as a reviewer wants them: by shape, where a run has them by check.
//
// A shape's findings from every test and rule come together, and so do those of its frames and key times. What is said
// again word for word, as of each frame of one slice, is kept once. Shapes that were changed alike and have nothing
// else wrong, such as the instances of one edited prototype, follow one of them, which is in the edited file if any is.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "rules/results.hpp"

namespace collide {

// From the most pressing to the least.
enum class Standing : std::uint8_t {
    unchecked,  // an error kept a check from running
    broken,     // a rule of a suite, or an error of lint
    warning,    // of lint
    changed,    // since a snapshot or an old version
    accepted,   // by this run
};

// It refers to the results.
struct Remark {
    const CheckResult* check = nullptr;
    const Finding* finding = nullptr;
    Standing standing = Standing::broken;
    std::string shape;  // the ids, without a frame
    std::string other;
    std::vector<std::string> frames = {};  // those of which it is said
};

// One shape of one file, or the file itself.
struct Subject {
    std::string file;
    std::string shape;
    std::string label;
    std::vector<Remark> remarks = {};  // the most pressing first, and contacts last
    std::size_t leader = 0;            // the subject that it follows; its own place if none

    Standing standing() const { return remarks.front().standing; }
};

// In the order of their first findings.
std::vector<Subject> digest(const Results& results);

// Its message, with the other shape's frame left out if it is said of several.
std::string remark_text(const Remark& remark);

// Whether it grew, shrank, moved, appeared or vanished.
bool is_change_of_geometry(const Finding& finding);

// What the readers said, each thing once.
struct ReadingNotes {
    Diagnostics left_out;  // geometry that was not read, so not checked
    Diagnostics warnings;
    Diagnostics others;
};

ReadingNotes reading_notes(const Results& results);

}  // namespace collide
