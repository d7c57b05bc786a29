// What lint, a rule or a comparison has to say about one place in one file.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/ring.hpp"
#include "scene/scene.hpp"
#include "world/parting.hpp"

namespace collide {

struct WorldShape;

// One connected area that a shape gained or lost.
struct ChangedPlace {
    bool added = false;
    Bounds2 bounds;
    double area = 0;
    Rings rings;
    std::vector<std::array<std::int64_t, 2>> cells;  // column and row, for tiles
};

// What to draw of a body that is cut off, or that gets out.
struct ReachSketch {
    std::shared_ptr<const Rings> region;  // where its centre can go
    Ring body;                            // at the start
    Ring path = {};                       // to the gap, or out through it
    Ring gap = {};                        // a line across it, a point if it is shut, or nothing
    Ring cut_off = {};                    // a point on each shape that it cannot reach
    bool leaks = false;
};

struct Finding {
    Diagnostic diagnostic;
    std::string other;             // the id of a second shape that is involved
    std::string former;            // the shape's id in the old version, if that differs
    std::optional<double> amount;  // the depth, distance, count or share that the message gives
    Rings sprite;                  // the opaque pixels that the shape was held against
    std::vector<ChangedPlace> places;
    std::vector<std::string> repeats;  // the ids of other instances that have the same fault
    std::shared_ptr<const ReachSketch> reach;
    std::shared_ptr<const WorldShape> mesh = {};  // that a collider was held against
    std::optional<Parting> parting = {};  // of an overlap that is unwanted or new; the first shape is the finding's own
};

using Findings = std::vector<Finding>;

// An error about a whole file, or about one shape in it.
Finding file_finding(const std::string& file, std::string code, std::string message);
Finding shape_finding(const Scene& scene, std::size_t shape, std::string code, std::string message);

constexpr bool is_change_of_form(std::string_view code) {
    return code == "shape-grew" || code == "shape-shrank" || code == "shape-changed";
}

// Keeps `dimensions` coordinates, rounded for reading.
void locate(Finding& finding, Vec3 position, int dimensions);

constexpr Vec3 in_space(Vec2 point) {
    return {point.x, point.y, 0};
}
constexpr Vec3 in_space(Vec3 point) {
    return point;
}
constexpr Vec2 in_plane(Vec3 point) {
    return {point.x, point.y};
}
constexpr Bounds2 in_plane(const Bounds3& bounds) {
    return {in_plane(bounds.min), in_plane(bounds.max)};
}

// For sentences: three decimals, or three digits of a small number. `(1, 2)` and `16 x 32`.
std::string spoken(double value);
std::string spoken_vector(Vec3 vector, int dimensions);
std::string spoken_size(Vec3 size, int dimensions);

}  // namespace collide
