// Reading scenes, and the values that the rest of the library shares.
#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace collide::api {

// As in "1.2.3".
std::string_view version();

// In a 2D scene z is 0.
struct Vector {
    double x = 0;
    double y = 0;
    double z = 0;
};

// What does not apply is empty or 0.
struct Diagnostic {
    std::string code;  // stable, as in "self-crossing"
    std::string message;
    std::string file;
    std::size_t line = 0;
    std::string shape;  // its id
    std::string field;
    std::vector<double> position;
};

// Bad input, a bad option or a passed limit. what() gives the place and the problem in one line.
class Error : public std::runtime_error {
public:
    Error(const std::string& text, Diagnostic diagnostic);

    const Diagnostic& diagnostic() const noexcept { return *diagnostic_; }

private:
    std::shared_ptr<const Diagnostic> diagnostic_;
};

// Each is the command-line option of the same name. One that is left as it is here may be set by the file's project.
struct ReadOptions {
    std::string from = {};
    std::string base_dir = {};
    std::vector<std::string> layers = {};
    std::vector<std::string> solid = {};
    unsigned alpha = 128;
    std::string frame_size = {};
    std::string slice_keys = "hold";
    std::vector<std::string> only = {};
    std::vector<std::string> except = {};
    std::vector<std::string> roles = {};  // each as --role takes it: "sensor:class=coin"
    std::string project = {};
    bool no_project = false;
    std::vector<std::string> pixels = {};
    std::vector<std::string> animations = {};
    bool close = false;
};

// What a shape is for. Decor is left out on reading.
enum class Role { solid, one_way, sensor, marker };

// All the points within `radius` of a convex polygon of positive area, a segment or a point. In 3D, of the
// vertices' hull.
struct Piece {
    std::vector<Vector> vertices;
    double radius = 0;
};

// Never changes, so copies are cheap and threads may share it. A shape is named by its index, from 0 to size() - 1;
// any other throws std::out_of_range.
class Scene {
public:
    // Any supported format, detected from the content.
    static Scene read(const std::string& path, const ReadOptions& options = {});
    static Scene parse(std::string_view bytes, const ReadOptions& options = {});

    int dimensions() const;
    std::size_t size() const;
    const std::string& id(std::size_t shape) const;
    const std::string& layer(std::size_t shape) const;
    const std::string& space(std::size_t shape) const;
    const std::string& properties(std::size_t shape) const;  // JSON; empty if it has none
    Role role(std::size_t shape) const;

    // The shapes that match a WHAT, such as "class=coin+level=Cave*", in order.
    std::vector<std::size_t> select(const std::string& what) const;

    // A 2D shape's convex pieces, in world coordinates.
    std::vector<Piece> pieces(std::size_t shape) const;

    // A 3D shape's convex parts, in world coordinates. Throws if it has a mesh, which bake() can turn into hulls.
    std::vector<Piece> hulls(std::size_t shape) const;

    // In a scene from bake(), at least how far a shape strays from its input, a `fit` aside. Otherwise 0.
    double deviation(std::size_t shape) const;

    std::vector<Diagnostic> warnings() const;

    // In the scene format.
    std::string json() const;

private:
    friend struct Access;
    struct Data;

    Scene() = default;

    std::shared_ptr<const Data> data_;
};

}  // namespace collide::api
