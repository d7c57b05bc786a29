#pragma once

#include <geos_c.h>
#include <nlohmann/json.hpp>

namespace peer {

// The list of points, moved by (x, y).
inline GEOSGeometry* geos_polygon(const nlohmann::json& points, double x, double y) {
    const auto count = static_cast<unsigned>(points.size());
    GEOSCoordSequence* ring = GEOSCoordSeq_create(count + 1, 2);
    for (unsigned i = 0; i <= count; ++i)
        GEOSCoordSeq_setXY(ring, i, points[i % count][0].get<double>() + x, points[i % count][1].get<double>() + y);
    return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(ring), nullptr, 0);
}

}  // namespace peer
