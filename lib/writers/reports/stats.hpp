// Where one scene's time and memory went.
#pragma once

#include <string>

#include "world/contacts.hpp"

namespace collide {

struct RunStats {
    std::string scene;
    std::string project;
    unsigned threads = 1;
    std::size_t shapes = 0;
    std::size_t pieces = 0;
    std::size_t contacts = 0;
    std::size_t peak_memory_bytes = 0;
    ContactStats search;
    double read_ms = 0;
    double prepare_ms = 0;
    double write_ms = 0;

    double total_ms() const { return read_ms + prepare_ms + search.broad_ms + search.narrow_ms + write_ms; }
};

std::string stats_table(const RunStats& stats, bool colour);

// `project: PATH`, or nothing if there is none.
std::string project_line(const std::string& project);

// One line.
std::string stats_json(const RunStats& stats);

}  // namespace collide
