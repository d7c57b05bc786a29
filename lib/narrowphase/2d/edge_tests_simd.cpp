// Highway compiles this file once for each instruction set.
#include <algorithm>
#include <bit>

#include "narrowphase/2d/edge_tests.hpp"
#include "platform/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "narrowphase/2d/edge_tests_simd.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace collide::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Work goes in steps of four edges or vertices, the last repeated to fill a step. Triangles and boxes then take the
// same single step, and no loop's end is mispredicted.
constexpr std::size_t kStep = 4;
using EdgeLanes = hn::CappedTag<double, kStep>;
using EdgeVector = hn::Vec<EdgeLanes>;

struct EdgeVectors {
    EdgeVector x, y;    // where each edge starts
    EdgeVector dx, dy;  // and how it runs
};

template <class VertexAt>
HWY_INLINE void load_vertices(const VertexAt& vertex_at, EdgeVector& x, EdgeVector& y) {
    const EdgeLanes lanes;
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
    const hn::Half<EdgeLanes> half;
    const auto even = hn::Combine(lanes, hn::LoadU(half, &vertex_at(2).x), hn::LoadU(half, &vertex_at(0).x));
    const auto odd = hn::Combine(lanes, hn::LoadU(half, &vertex_at(3).x), hn::LoadU(half, &vertex_at(1).x));
    x = hn::InterleaveLower(lanes, even, odd);
    y = hn::InterleaveUpper(lanes, even, odd);
#else
    double columns[2][kStep];
    for (std::size_t k = 0; k < hn::Lanes(lanes); ++k) {
        columns[0][k] = vertex_at(k).x;
        columns[1][k] = vertex_at(k).y;
    }
    x = hn::LoadU(lanes, columns[0]);
    y = hn::LoadU(lanes, columns[1]);
#endif
}

HWY_INLINE EdgeVectors load_edges(RingView ring, std::size_t first) {
    const std::size_t last = ring.size() - 1;
    EdgeVectors edges;
    load_vertices([&](std::size_t k) -> const Vec2& { return ring[std::min(first + k, last)]; }, edges.x, edges.y);
    load_vertices([&](std::size_t k) -> const Vec2& { return ring[(first + k + 1) * std::size_t{first + k < last}]; },
                  edges.dx, edges.dy);
    edges.dx = hn::Sub(edges.dx, edges.x);
    edges.dy = hn::Sub(edges.dy, edges.y);
    return edges;
}

HWY_INLINE EdgeVector lanes_cross(EdgeVector ax, EdgeVector ay, EdgeVector bx, EdgeVector by) {
    return hn::Sub(hn::Mul(ax, by), hn::Mul(ay, bx));
}

HWY_INLINE EdgeVector lanes_dot(EdgeVector ax, EdgeVector ay, EdgeVector bx, EdgeVector by) {
    return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by));
}

// A bit for each of the first `count` values that is at least `least`.
HWY_INLINE std::uint32_t at_least(const double* values, std::size_t count, double least) {
    const EdgeLanes lanes;
    std::uint32_t mask = 0;
    for (std::size_t i = 0; i < count; i += hn::Lanes(lanes)) {
        std::uint8_t bits[8];
        hn::StoreMaskBits(lanes, hn::Le(hn::Set(lanes, least), hn::LoadU(lanes, values + i)), bits);
        mask |= std::uint32_t{bits[0]} << i;
    }
    return mask & ((1U << count) - 1);
}

HWY_INLINE EdgeVector store_separations(RingView ring, RingView other, Vec2 offset, double* separations) {
    const EdgeLanes lanes;
    EdgeVector widest = hn::Set(lanes, -kInfinity);
    for (std::size_t i = 0; ring.size() > 1 && i < ring.size(); i += hn::Lanes(lanes)) {
        const EdgeVectors edges = load_edges(ring, i);
        EdgeVector least = hn::Set(lanes, kInfinity);
        for (std::size_t j = 0; j < other.size(); j += kStep) {
#pragma GCC unroll 4
            for (std::size_t k = 0; k < kStep; ++k) {
                const Vec2& vertex = other[std::min(j + k, other.size() - 1)];
                least =
                    hn::Min(least, lanes_cross(hn::Set(lanes, vertex.x), hn::Set(lanes, vertex.y), edges.dx, edges.dy));
            }
        }
        const EdgeVector shift = lanes_cross(hn::Sub(hn::Set(lanes, offset.x), edges.x),
                                             hn::Sub(hn::Set(lanes, offset.y), edges.y), edges.dx, edges.dy);
        const EdgeVector separation =
            hn::Div(hn::Add(least, shift), hn::Sqrt(lanes_dot(edges.dx, edges.dy, edges.dx, edges.dy)));
        hn::StoreU(separation, lanes, separations + i);
        widest = hn::Max(widest, separation);
    }
    return widest;
}

WidestEdges find_widest_edges(RingView a, RingView b, Vec2 offset, double noise) {
    double by_a[kSmallPolygon];
    double by_b[kSmallPolygon];
    const EdgeVector both = hn::Max(store_separations(a, b, offset, by_a), store_separations(b, a, -offset, by_b));
    const double widest = hn::GetLane(hn::MaxOfLanes(EdgeLanes(), both));
    if (noise < 0) return {widest, 0};
    return {widest, at_least(by_a, a.size(), widest - noise) | at_least(by_b, b.size(), widest - noise)
                                                                   << kSmallPolygon};
}

ClosestEdges find_closest_edges(RingView polygon, Vec2 point, double noise) {
    const EdgeLanes lanes;
    double nearness[kSmallPolygon];  // minus the squared distance
    EdgeVector nearest = hn::Set(lanes, -kInfinity);
    EdgeVector outside = hn::Zero(lanes);
    for (std::size_t i = 0; i < polygon.size(); i += hn::Lanes(lanes)) {
        const EdgeVectors edges = load_edges(polygon, i);
        const EdgeVector x = hn::Sub(hn::Set(lanes, point.x), edges.x);
        const EdgeVector y = hn::Sub(hn::Set(lanes, point.y), edges.y);
        const EdgeVector along =
            hn::Div(lanes_dot(x, y, edges.dx, edges.dy), lanes_dot(edges.dx, edges.dy, edges.dx, edges.dy));
        const EdgeVector share = hn::Min(hn::Max(along, hn::Zero(lanes)), hn::Set(lanes, 1.0));
        const EdgeVector away_x = hn::Sub(x, hn::Mul(edges.dx, share));
        const EdgeVector away_y = hn::Sub(y, hn::Mul(edges.dy, share));
        const EdgeVector value = hn::Neg(lanes_dot(away_x, away_y, away_x, away_y));
        hn::StoreU(value, lanes, nearness + i);
        nearest = hn::Max(nearest, value);
        outside = hn::Max(outside, lanes_cross(x, y, edges.dx, edges.dy));
    }
    const double best = hn::GetLane(hn::MaxOfLanes(lanes, nearest));
    const double distance = std::sqrt(-best);
    const auto edge = static_cast<std::uint32_t>(std::countr_zero(at_least(nearness, polygon.size(), best)));
    return {distance, at_least(nearness, polygon.size(), -(distance + noise) * (distance + noise)), edge,
            hn::GetLane(hn::MaxOfLanes(lanes, outside)) > 0};
}

}  // namespace collide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace collide {

WidestEdges widest_edges(RingView a, RingView b, Vec2 offset, double noise) {
    return COLLIDE_DISPATCH(find_widest_edges)(a, b, offset, noise);
}

double widest_separation(RingView a, RingView b, Vec2 offset) {
    return COLLIDE_DISPATCH(find_widest_edges)(a, b, offset, -1).separation;
}

ClosestEdges closest_edges(RingView polygon, Vec2 point, double noise) {
    return COLLIDE_DISPATCH(find_closest_edges)(polygon, point, noise);
}

}  // namespace collide
#endif
