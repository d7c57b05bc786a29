// A scene from plain values. Each type and field means what it does in the scene format.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "scene.hpp"

// A namespace of their own, since most programs have types of these names.
namespace collide::api::shapes {

using Points = std::vector<Vector>;

struct Point {};

// A sphere in 3D.
struct Circle {
    double radius = 0;
};

// Centred on the origin.
struct Box {
    Vector size = {};
};

// With no radius, a segment.
struct Capsule {
    Vector a = {};
    Vector b = {};
    double radius = 0;
};

// From here to Tilemap, 2D only. A Rect covers 0..size.
struct Rect {
    Vector size = {};
};

struct Ellipse {
    Vector radii = {};
};

struct Polyline {
    Points points = {};
    bool closed = false;
};

struct Polygon {
    Points points = {};
    std::vector<Points> holes = {};
};

struct Tilemap {
    Vector tile_size = {};
    std::vector<std::string> rows = {};  // `.` and space are empty, and any other character is a full tile
};

// These two are 3D only.
struct Hull {
    Points points = {};
};

struct Mesh {
    Points vertices = {};
    std::vector<std::vector<std::uint32_t>> faces = {};
    bool close = false;
};

using Geometry = std::variant<Point, Circle, Box, Capsule, Rect, Ellipse, Polyline, Polygon, Tilemap, Hull, Mesh>;

struct Part {
    Geometry geometry = {};
    Vector position = {};
    Vector rotation = {};  // degrees about x, then y, then z; in 2D only about z
    Vector scale = {1, 1, 1};
};

struct Shape {
    std::string id = {};           // empty: `#` and its index
    std::vector<Part> parts = {};  // it is their union
    std::string layer = "default";
    std::string space = {};
    std::optional<Role> role = {};
    std::string properties = {};  // JSON
    Vector motion = {};
};

struct Settings {
    int dimensions = 2;
    std::optional<double> tolerance = {};
    bool y_up = false;
    std::vector<std::pair<std::string, std::string>> ignore = {};  // pairs of layers that are not tested
};

// Throws Error for a value that a scene file could not have, and names its shape and field.
Scene make_scene(const std::vector<Shape>& shapes, const Settings& settings = {});

}  // namespace collide::api::shapes
