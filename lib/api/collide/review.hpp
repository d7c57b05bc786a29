// Faults in a scene and changes between two, as `collide lint` and `collide diff` find them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bake.hpp"
#include "scene.hpp"

namespace collide::api {

// One connected area that a 2D shape gained or lost.
struct ChangedPlace {
    bool added = false;
    Vector low;  // the corners of its bounds
    Vector high;
    double area = 0;
    std::vector<std::array<std::int64_t, 2>> cells;  // column and row, for tiles
};

struct Finding {
    Diagnostic diagnostic;
    bool is_error = false;             // else it is a warning
    std::string other;                 // the id of a second shape that is involved
    std::optional<double> amount;      // the depth, distance, count or share that the message gives
    std::vector<ChangedPlace> places;  // from diff()
    std::vector<std::string> repeats;  // from lint(): the ids of other instances that have the same fault
};

// Each is the command-line option of the same name.
struct LintOptions {
    std::vector<std::string> select = {};
    std::vector<std::string> ignore = {};
    std::optional<double> gap = {};
    std::vector<std::string> solids = {};
    Target target = Target::scene;
    double pixels_per_meter = 32;
};

std::vector<Finding> lint(const Scene& scene, const LintOptions& options = {});

struct DiffOptions {
    double tolerance = 0.001;  // how far a shape may stray and still be the same
    bool contacts = true;      // false: compare the shapes alone
};

// Empty if they are the same. Shapes come first, then contacts.
std::vector<Finding> diff(const Scene& before, const Scene& after, const DiffOptions& options = {});

}  // namespace collide::api
