#include "readers/godot/tree/transforms.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "geometry/tolerance.hpp"
#include "readers/godot/shapes/placing.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

// Godot puts this in place of a 2D scale of 0.
constexpr double kLeastScale = 1e-5;

constexpr std::array<std::string_view, 19> kTransformProperties = {
    "position",   "rotation",     "rotation_degrees",  "scale",          "skew",       "transform",     "translation",
    "top_level",  "offset_left",  "offset_top",        "margin_left",    "margin_top", "rect_position", "rect_rotation",
    "rect_scale", "pivot_offset", "rect_pivot_offset", "rotation_order", kCellField};

// Files hold a quarter turn as 1.5708, which would tilt every wall that was turned by one.
double degrees_of(double radians) {
    const double degrees = radians * kDegreesPerRadian;
    const double nearest = std::round(degrees / 90) * 90;
    return std::abs(degrees - nearest) <= tolerance::kGodotDigits / 2 * kDegreesPerRadian ? nearest : degrees;
}

// A Node2D's or a Control's.
class Pose {
public:
    void set(const Field& field) {
        const std::string_view name = field.name;
        if (name == "transform") return set_matrix(field.transform());
        if (name == "position" || name == "rect_position") {
            position_ = field.vector(position_);
        } else if (name == "offset_left" || name == "margin_left") {
            position_.x = field.number(0);
        } else if (name == "offset_top" || name == "margin_top") {
            position_.y = field.number(0);
        } else if (name == "rotation") {
            rotation_ = degrees_of(field.number(0));
        } else if (name == "rotation_degrees" || name == "rect_rotation") {
            rotation_ = field.number(0);
        } else if (name == "scale" || name == "rect_scale") {
            scale_ = field.vector(scale_);
        } else if (name == "skew") {
            skew_ = degrees_of(field.number(0));
        } else if (name == "pivot_offset" || name == "rect_pivot_offset") {
            pivot_ = field.vector(pivot_);
        } else {
            return;
        }
        matrix_.reset();
    }

    Transform transform() const {
        if (matrix_) return *matrix_;
        const auto nonzero = [](double scale) { return scale == 0 ? kLeastScale : scale; };
        Transform result{direction_at(rotation_) * nonzero(scale_.x),
                         left_of(direction_at(rotation_ + skew_)) * nonzero(scale_.y)};
        result.origin = position_ + pivot_ - apply_to_direction(result, pivot_);
        return result;
    }

private:
    void set_matrix(const Transform& matrix) {
        matrix_ = matrix;
        position_ = matrix.origin;
        rotation_ = degrees_toward(matrix.x_axis);
        const double side = determinant(matrix) < 0 ? -1 : 1;
        scale_ = {length(matrix.x_axis), length(matrix.y_axis) * side};
        skew_ = degrees_toward(right_of(matrix.y_axis * side)) - rotation_;
    }

    std::optional<Transform> matrix_;  // if that was set last
    Vec2 position_;
    double rotation_ = 0;
    Vec2 scale_{1, 1};
    double skew_ = 0;
    Vec2 pivot_;
};

// A Node3D's. Files hold its matrix, and animations set its parts.
class Pose3 {
public:
    void set(const Field& field) {
        const std::string_view name = field.name;
        if (name == "transform") {
            matrix_ = field.transform_3d();
            is_split_ = false;
        } else if (name == "position" || name == "translation") {
            matrix_.origin = field.vector(matrix_.origin);
        } else if (name == "rotation_order") {
            order_ = kOrders[static_cast<std::size_t>(field.integer(2, 0, 5))];
        } else if (name == "scale" || name == "rotation" || name == "rotation_degrees") {
            if (!is_split_) split();
            const double unit = name == "rotation" ? kDegreesPerRadian : 1;
            Vec3& part = name == "scale" ? scale_ : angles_;
            part = field.vector(part / unit) * unit;
            join();
        }
    }

    const Transform3& transform() const { return matrix_; }

private:
    // The axes of the three turns, outermost first.
    static constexpr std::array<std::array<int, 3>, 6> kOrders = {
        {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}};

    void split() {
        const double side = determinant(matrix_) < 0 ? -1 : 1;
        scale_ = Vec3{length(matrix_.x_axis), length(matrix_.y_axis), length(matrix_.z_axis)} * side;
        const std::array axes{normalized(matrix_.x_axis * side), normalized(matrix_.y_axis * side),
                              normalized(matrix_.z_axis * side)};
        const auto at = [&](int row, int column) { return axes[static_cast<std::size_t>(column)][row]; };
        const auto [i, j, k] = order_;
        const double sign = (i + 1) % 3 == j ? 1 : -1;
        const double across = length(Vec2{at(i, i), at(i, j)});
        angles_[j] = degrees_toward({across, sign * at(i, k)});
        // Looking along the outer axis, the first and last turns are about one line.
        const bool locked = across <= tolerance::kGodotDigits;
        angles_[i] = degrees_toward(locked ? Vec2{at(j, j), sign * at(k, j)} : Vec2{at(k, k), -sign * at(j, k)});
        angles_[k] = locked ? 0 : degrees_toward({at(i, i), -sign * at(i, j)});
        is_split_ = true;
    }

    void join() {
        Transform3 result{.origin = matrix_.origin};
        for (const int axis : order_) {
            Placement3 turn;
            turn.rotation.xyz[axis] = angles_[axis];
            result = result * to_transform_3d(turn);
        }
        matrix_ = result * to_transform_3d({.scale = scale_});
    }

    Transform3 matrix_;
    std::array<int, 3> order_ = kOrders[2];
    bool is_split_ = false;  // the next two describe the matrix
    Vec3 angles_;
    Vec3 scale_;
};

// A script may export a variable under a name that only the other version, or a Control, has for its transform.
bool is_built_in(const Node& node, const Field& field) {
    const std::string_view name = field.name;
    if (name == "skew" || name == "top_level" || (name == "position" && node.is.dimensions == 3))
        return field.file->version() == 4;
    if (name == "translation") return field.file->version() == 3;
    return node.is.may_be_control || !(name.starts_with("offset_") || name.starts_with("margin_") ||
                                       name.starts_with("rect_") || name == "pivot_offset");
}

template <class AnyPose>
auto own_transform(const Node& node) {
    AnyPose pose;
    for (const Field& field : node.fields.all) {
        if (is_built_in(node, field)) pose.set(field);
    }
    return pose.transform();
}

}  // namespace

bool is_transform_property(std::string_view name) {
    return is_one_of(name, kTransformProperties);
}

NodeIndex transform_parent(const Tree& tree, NodeIndex index) {
    const Node& node = tree.nodes[index];
    if (node.parent == kNoNode || tree.nodes[node.parent].is.dimensions != node.is.dimensions) return kNoNode;
    const bool is_shape = node.is.kind == NodeKind::shape || node.is.kind == NodeKind::polygon;
    if (node.is.dimensions == 0) return kNoNode;
    const Field top_level = node.fields["top_level"];
    return !is_shape && is_built_in(node, top_level) && top_level.flag(false) ? kNoNode : node.parent;
}

void place_nodes(Tree& tree) {
    for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
        Node& node = tree.nodes[index];
        const NodeIndex parent = transform_parent(tree, index);
        if (node.is.dimensions == 2) {
            node.global = node.cell * own_transform<Pose>(node);
            if (parent != kNoNode) node.global = tree.nodes[parent].global * node.global;
        } else if (node.is.dimensions == 3) {
            node.global_3d = own_transform<Pose3>(node);
            if (parent != kNoNode) node.global_3d = tree.nodes[parent].global_3d * node.global_3d;
        }
    }
}

Field placing_field(const Tree& tree, NodeIndex index) {
    const auto moves = [](const Field& field) {
        return field.name == "position" || field.name == "transform" || field.name == kCellField;
    };
    Field best;
    for (; index != kNoNode; index = transform_parent(tree, index)) {
        const std::vector<Field>& fields = tree.nodes[index].fields.all;
        for (auto field = fields.rbegin(); field != fields.rend(); ++field) {
            if (!is_transform_property(field->name)) continue;
            if (best.value == nullptr || field->depth < best.depth ||
                (field->depth == best.depth && moves(*field) && !moves(best))) {
                best = *field;
            }
        }
    }
    return best;
}

}  // namespace collide::godot
