// GEOS's STRtree and prepared intersects on a scene of polygons: concave_peer SCENE. Prints one JSON line; the time
// leaves out reading and making the polygons.
#include <cstdio>
#include <vector>

#include <geos_c.h>

#include "geos_polygon.hpp"
#include "peer.hpp"

namespace {

struct Search {
    GEOSGeometry** own;
    const GEOSPreparedGeometry* prepared;
    std::size_t contacts;
};

void test_candidate(void* item, void* state) {
    auto* other = static_cast<GEOSGeometry**>(item);
    Search& search = *static_cast<Search*>(state);
    if (other <= search.own) return;
    if (search.prepared == nullptr) search.prepared = GEOSPrepare(*search.own);
    search.contacts += GEOSPreparedIntersects(search.prepared, *other) == 1 ? 1 : 0;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) return 2;
    initGEOS(nullptr, nullptr);
    const nlohmann::json document = peer::read_json(argv[1]);
    std::vector<GEOSGeometry*> polygons;
    for (const nlohmann::json& shape : document["shapes"])
        polygons.push_back(peer::geos_polygon(shape["points"], shape["position"][0], shape["position"][1]));

    peer::Clock clock;
    GEOSSTRtree* tree = GEOSSTRtree_create(10);
    for (GEOSGeometry*& polygon : polygons) GEOSSTRtree_insert(tree, polygon, &polygon);
    std::size_t contacts = 0;
    for (GEOSGeometry*& polygon : polygons) {
        Search search{&polygon, nullptr, 0};
        GEOSSTRtree_query(tree, polygon, test_candidate, &search);
        if (search.prepared != nullptr) GEOSPreparedGeom_destroy(search.prepared);
        contacts += search.contacts;
    }
    std::printf("{\"contacts\":%zu,\"ms\":%.3f}\n", contacts, clock.lap_ms());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
