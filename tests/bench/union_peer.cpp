// GEOS's union of the outlines in a scene from `bake --chains`, none of which has a hole: union_peer SCENE. Prints one
// JSON line; the time leaves out reading and making the polygons.
#include <cstdio>
#include <vector>

#include <geos_c.h>

#include "geos_polygon.hpp"
#include "peer.hpp"

int main(int argc, char** argv) try {
    if (argc != 2) return 2;
    initGEOS(nullptr, nullptr);
    const nlohmann::json document = peer::read_json(argv[1]);
    std::vector<GEOSGeometry*> polygons;
    for (const nlohmann::json& shape : document["shapes"]) {
        for (const nlohmann::json& part : shape["parts"]) polygons.push_back(peer::geos_polygon(part["points"], 0, 0));
    }
    GEOSGeometry* all =
        GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, polygons.data(), static_cast<unsigned>(polygons.size()));

    peer::Clock clock;
    const GEOSGeometry* united = GEOSUnaryUnion(all);
    const double ms = clock.lap_ms();
    double area = 0;
    GEOSArea(united, &area);
    std::printf("{\"area\":%.3f,\"ms\":%.3f}\n", area, ms);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
