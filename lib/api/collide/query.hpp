// Questions about a scene, as `collide query` answers them.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene.hpp"

namespace collide::api {

// A shape to ask about.
class Probe {
public:
    // One shape in the scene format, as in {"type": "circle", "radius": 8, "position": [40, 20]}.
    explicit Probe(std::string_view json, int dimensions = 2);

    // One of a scene's own shapes, where it stands.
    Probe(Scene scene, std::size_t shape);

private:
    friend struct Access;

    Scene scene_;
    std::size_t shape_ = 0;
};

// The shapes that a question is about.
struct Filter {
    std::vector<std::string> layers = {};   // layers' globs or other WHATs; empty: all
    std::optional<std::string> space = {};  // needed if the scene has several
};

struct Hit {
    std::size_t shape = 0;
    double t = 0;  // the share of the way, from 0 to 1
    Vector point;
    Vector normal;
    bool inside = false;  // it started inside the shape
};

struct Nearest {
    std::size_t shape = 0;
    double distance = 0;  // 0 if they touch or overlap
    Vector on_probe;
    Vector on_shape;
};

struct Sight {
    Vector from = {};
    std::vector<std::string> blockers = {};  // WHATs; empty: all
    std::optional<double> radius = {};
    std::optional<Probe> view = {};  // only what lies in this shape is seen
};

struct Seen {
    std::vector<std::size_t> shapes;        // at least partly
    std::vector<std::vector<Vector>> area;  // one ring, unless a view cuts it up; holes have negative area
};

struct Travel {
    std::vector<std::string> blockers = {};  // WHATs; empty: the solids
    std::optional<Vector> to = {};           // a place for the probe's origin, to find a path to
};

struct Reached {
    std::vector<std::size_t> shapes;  // that it can come to touch or overlap, blockers aside
    bool inside = false;              // it starts in a blocker, and reaches nothing
    bool enclosed = true;
    std::optional<Vector> leak;               // unless it is enclosed: a place in the gap that lets it out
    double leak_width = 0;                    // 0 if it starts outside
    std::vector<std::vector<Vector>> rings;   // the places that its origin can take; holes have negative area
    std::optional<std::vector<Vector>> path;  // straight moves of its origin, if there is a way to `to`
};

// A scene prepared and indexed. It never changes, so copies are cheap and threads may share it. Shapes are named by
// their places in the scene, and lists of them are in scene order.
class World {
public:
    explicit World(const Scene& scene);

    // The scene's, then those about its geometry.
    std::vector<Diagnostic> warnings() const;

    // Touching counts.
    std::vector<std::size_t> at(Vector point, const Filter& filter = {}) const;
    std::vector<std::size_t> meeting(const Probe& probe, const Filter& filter = {}) const;

    // Touching does not count. The probe fits if there are none.
    std::vector<std::size_t> blockers(const Probe& probe, const Filter& filter = {}) const;

    std::optional<Hit> ray(Vector from, Vector to, const Filter& filter = {}) const;

    // The last moment before an overlap; sliding along a surface is no hit.
    std::optional<Hit> sweep(const Probe& probe, Vector by, const Filter& filter = {}) const;

    std::optional<Nearest> nearest(const Probe& probe, const Filter& filter = {}) const;

    // In 2D.
    Seen visible(const Sight& sight, const Filter& filter = {}) const;

    // In 2D: where a convex probe can slide, without turning. Calls with the same body and blockers share their work.
    Reached reach(const Probe& probe, const Travel& travel = {}, const Filter& filter = {}) const;

private:
    class Data;
    template <int D>
    class DataOf;

    std::shared_ptr<const Data> data_;
};

}  // namespace collide::api
