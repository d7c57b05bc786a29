#include "world/parting.hpp"

#include <cmath>

#include "world/world.hpp"

namespace collide {
namespace {

bool is_one_piece(const Body& body) {
    return body.kind != Body::Kind::composite;
}

bool is_one_piece(const in_3d::Body& body) {
    return body.composite == nullptr;
}

}  // namespace

template <int D>
Parting parting_of(const World<D>& world, std::uint32_t a, std::uint32_t b, Vec3 separation) {
    // Lengths are counted in the last decimal that results have, so that whole steps stay whole.
    constexpr double kPerUnit = 1e9;
    const auto size_of = [&](std::uint32_t shape) { return length(world.bodies.bounds()[shape].size()); };
    const bool moves_first = size_of(a) + tolerance::kDefaultContact < size_of(b);
    Vec3 by = separation * (moves_first ? -kPerUnit : kPerUnit);
    double step = is_one_piece(world.bodies[a]) && is_one_piece(world.bodies[b]) ? kPerUnit / 1000 : 1;
    while (step > 1 && magnitude(by) < 100 * step) step /= 10;
    for (int axis = 0; axis < 3; ++axis)
        by[axis] = std::copysign(std::ceil(std::round(std::abs(by[axis])) / step) * step, by[axis]) / kPerUnit + 0.0;
    return {moves_first, by};
}

template Parting parting_of(const World<2>&, std::uint32_t, std::uint32_t, Vec3);
template Parting parting_of(const World<3>&, std::uint32_t, std::uint32_t, Vec3);

}  // namespace collide
