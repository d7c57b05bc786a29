// CGAL's box pairs and Box2D's manifolds: contacts_peer SCENE. Prints one JSON line. The times are those of the cutoff
// that proves quickest.
#include <cstdio>
#include <vector>

#include <CGAL/box_intersection_d.h>

#include "box2d_scene.hpp"
#include "peer.hpp"

namespace {

using Placed = peer::Box2dScene::Placed;
using Box = CGAL::Box_intersection_d::Box_with_handle_d<float, 2, const Placed*>;

b2Manifold manifold_of(const Placed& a, const Placed& b) {
    const auto circle = [](const Placed& placed) { return static_cast<const b2CircleShape*>(placed.shape); };
    const auto polygon = [](const Placed& placed) { return static_cast<const b2PolygonShape*>(placed.shape); };
    const bool a_round = a.shape->m_type == b2Shape::e_circle;
    const bool b_round = b.shape->m_type == b2Shape::e_circle;
    b2Manifold manifold;
    if (a_round && b_round) {
        b2CollideCircles(&manifold, circle(a), a.transform, circle(b), b.transform);
    } else if (a_round) {
        b2CollidePolygonAndCircle(&manifold, polygon(b), b.transform, circle(a), a.transform);
    } else if (b_round) {
        b2CollidePolygonAndCircle(&manifold, polygon(a), a.transform, circle(b), b.transform);
    } else {
        b2CollidePolygons(&manifold, polygon(a), a.transform, polygon(b), b.transform);
    }
    return manifold;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) return 2;
    peer::Clock clock;
    const nlohmann::json document = peer::read_json(argv[1]);
    const peer::Box2dScene scene(document["shapes"]);
    std::vector<Box> boxes;
    for (const Placed& placed : scene.placed) {
        b2AABB bounds = placed.bounds();
        boxes.emplace_back(&bounds.lowerBound.x, &bounds.upperBound.x, &placed);
    }
    const double read_ms = clock.lap_ms();

    double best_ms = 1e300;
    std::ptrdiff_t best_cutoff = 0;
    std::size_t contacts = 0;
    for (const std::ptrdiff_t cutoff : {200, 500, 1500, 4000}) {
        std::vector<Box> shuffled = boxes;
        std::vector<std::pair<const Placed*, const Placed*>> pairs;
        clock.lap_ms();
        CGAL::box_self_intersection_d(
            shuffled.begin(), shuffled.end(),
            [&](const Box& a, const Box& b) { pairs.emplace_back(a.handle(), b.handle()); }, cutoff);
        contacts = 0;
        for (const auto& [a, b] : pairs) contacts += manifold_of(*a, *b).pointCount > 0 ? 1 : 0;
        const double ms = clock.lap_ms();
        if (ms >= best_ms) continue;
        best_ms = ms;
        best_cutoff = cutoff;
    }
    std::printf("{\"contacts\":%zu,\"ms\":%.3f,\"read_ms\":%.3f,\"cutoff\":%td}\n", contacts, best_ms, read_ms,
                best_cutoff);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
