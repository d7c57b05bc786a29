// The sides from which a 3D scene is seen. All views are parallel projections at the scene's own scale.
#pragma once

#include <array>
#include <string_view>

#include "scene/scene.hpp"

namespace collide {

struct View3 {
    std::string_view caption;
    Vec3 across;  // the picture's x and y
    Vec3 upright;
    Vec3 toward_reader;
    YAxis y_axis = YAxis::down;  // the picture's

    Vec2 of(Vec3 point) const { return {dot(point, across), dot(point, upright)}; }
};

// The front, the side and the top, each as a right-handed scene looks from outside.
inline std::array<View3, 3> straight_views(YAxis y_axis) {
    constexpr Vec3 kX{1, 0, 0};
    constexpr Vec3 kY{0, 1, 0};
    constexpr Vec3 kZ{0, 0, 1};
    const bool is_up = y_axis == YAxis::up;
    const double sign = is_up ? 1 : -1;
    return {{{"front (x, y)", kX, kY, kZ * sign, y_axis},
             {"side (z, y)", kZ, kY, kX * -sign, y_axis},
             {"top (x, z)", kX, kZ, kY * sign, is_up ? YAxis::down : YAxis::up}}};
}

// From above, in front and to the right, at angles that put no two corners of a cube in line.
inline View3 angled_view(YAxis y_axis) {
    const Vec2 turn = direction_at(35);
    const Vec2 tilt = direction_at(25);
    const Vec3 flip = y_axis == YAxis::up ? Vec3{1, 1, 1} : Vec3{1, -1, -1};
    const Vec3 across = scaled(Vec3{turn.x, 0, -turn.y}, flip);
    const Vec3 toward = scaled(Vec3{turn.y * tilt.x, tilt.y, turn.x * tilt.x}, flip);
    return {"pieces, from an angle", across, cross(toward, across), toward, YAxis::up};
}

}  // namespace collide
