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

// At angles that put no two corners of a cube in line. It looks from the side that the signs of `side` give, and where
// they are near 0 from the right, above and in front.
inline View3 angled_view(YAxis y_axis, Vec3 side = {}) {
    const Vec2 turn = direction_at(35);
    const Vec2 tilt = direction_at(25);
    const double up = y_axis == YAxis::up ? 1 : -1;
    Vec3 toward{turn.y * tilt.x, tilt.y * up, turn.x * tilt.x * up};
    for (int axis = 0; axis < 3; ++axis) {
        if (side[axis] * toward[axis] < -magnitude(side) / 10) toward[axis] = -toward[axis];
    }
    const Vec3 across = normalized(cross(Vec3{0, up, 0}, toward));
    return {"pieces, from an angle", across, cross(toward, across), toward, YAxis::up};
}

}  // namespace collide
