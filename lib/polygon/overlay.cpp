#include "polygon/overlay.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <string>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "polygon/even_odd.hpp"
#include "support/diagnostic.hpp"

namespace collide {
namespace {

// GEOS wants no ring to touch itself, so a ring is split wherever it returns to a vertex.
void add_simple_loops(const Ring& ring, Rings& loops) {
    std::map<Vec2, std::size_t> places;
    Ring open;
    for (const Vec2 point : ring) {
        const auto [known, is_new] = places.try_emplace(point, open.size());
        if (is_new) {
            open.push_back(point);
            continue;
        }
        const std::size_t start = known->second;
        loops.emplace_back(open.begin() + static_cast<std::ptrdiff_t>(start), open.end());
        for (; open.size() > start + 1; open.pop_back()) places.erase(open.back());
    }
    loops.push_back(std::move(open));
}

// One GEOS context, and the way into and out of it. Geometries must not outlive it.
class Geos {
    struct Deleter {
        GEOSContextHandle_t context;
        void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context, geometry); }
    };

public:
    using Owned = std::unique_ptr<GEOSGeometry, Deleter>;

    Geos() {
        GEOSContext_setErrorMessageHandler_r(
            context_, [](const char* message, void* last) { *static_cast<std::string*>(last) = message; }, &failure_);
    }
    Geos(const Geos&) = delete;
    Geos& operator=(const Geos&) = delete;
    ~Geos() { GEOS_finish_r(context_); }

    // Calls a GEOS function that makes a geometry.
    template <class Function, class... Arguments>
    Owned make(Function function, Arguments... arguments) const {
        Owned made(function(context_, arguments...), Deleter{context_});
        if (!made) throw Error("internal-error", "the outlines could not be combined: " + failure_);
        return made;
    }

    void add_polygons(const Rings& area, std::vector<Owned>& polygons) const {
        if (area.size() == 1 && is_short_and_simple(area[0])) return polygons.push_back(polygon(area));
        for (const Face& face : fill_even_odd(area).faces) {
            Rings loops;
            for (const Ring& ring : face.rings) add_simple_loops(ring, loops);
            const auto smaller = [](const Ring& a, const Ring& b) { return signed_area(a) < signed_area(b); };
            std::swap(loops.front(), *std::max_element(loops.begin(), loops.end(), smaller));
            polygons.push_back(polygon(loops));
        }
    }

    Owned collection(std::vector<Owned>& members) const {
        std::vector<GEOSGeometry*> given = released(members);
        return make(GEOSGeom_createCollection_r, int{GEOS_GEOMETRYCOLLECTION}, given.data(),
                    static_cast<unsigned>(given.size()));
    }

    Rings to_rings(const Owned& geometry) const {
        Rings rings;
        for (int i = 0; i < GEOSGetNumGeometries_r(context_, geometry.get()); ++i) {
            const GEOSGeometry* member = GEOSGetGeometryN_r(context_, geometry.get(), i);
            if (GEOSGeomTypeId_r(context_, member) != GEOS_POLYGON || GEOSisEmpty_r(context_, member) != 0) continue;
            rings.push_back(points_of(GEOSGetExteriorRing_r(context_, member)));
            for (int hole = 0; hole < GEOSGetNumInteriorRings_r(context_, member); ++hole) {
                rings.push_back(points_of(GEOSGetInteriorRingN_r(context_, member, hole)));
            }
        }
        return clean_rings(std::move(rings));
    }

private:
    static std::vector<GEOSGeometry*> released(std::vector<Owned>& geometries) {
        std::vector<GEOSGeometry*> pointers;
        pointers.reserve(geometries.size());
        for (Owned& geometry : geometries) pointers.push_back(geometry.release());
        return pointers;
    }

    // The first loop is the outline.
    Owned polygon(const Rings& loops) const {
        std::vector<Owned> rings;
        for (const Ring& loop : loops) {
            std::vector<double> coordinates;
            for (const Vec2 point : loop) coordinates.insert(coordinates.end(), {point.x, point.y});
            coordinates.insert(coordinates.end(), {loop[0].x, loop[0].y});
            const auto size = static_cast<unsigned>(loop.size() + 1);
            rings.push_back(make(GEOSGeom_createLinearRing_r,
                                 GEOSCoordSeq_copyFromBuffer_r(context_, coordinates.data(), size, 0, 0)));
        }
        std::vector<GEOSGeometry*> given = released(rings);
        return make(GEOSGeom_createPolygon_r, given[0], given.data() + 1, static_cast<unsigned>(given.size() - 1));
    }

    Ring points_of(const GEOSGeometry* ring) const {
        const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(context_, ring);
        unsigned size = 0;
        GEOSCoordSeq_getSize_r(context_, sequence, &size);
        Ring points(size);
        for (unsigned i = 0; i < size; ++i) GEOSCoordSeq_getXY_r(context_, sequence, i, &points[i].x, &points[i].y);
        return points;
    }

    GEOSContextHandle_t context_ = GEOS_init_r();
    std::string failure_;
};

Rings overlay_pair(decltype(&GEOSIntersection_r) operation, const Rings& a, const Rings& b) {
    const Geos geos;
    const auto whole = [&](const Rings& area) {
        std::vector<Geos::Owned> polygons;
        geos.add_polygons(area, polygons);
        return geos.make(GEOSUnaryUnion_r, geos.collection(polygons).get());
    };
    return geos.to_rings(geos.make(operation, whole(a).get(), whole(b).get()));
}

}  // namespace

Rings overlay_union(const std::vector<Rings>& areas) {
    const Geos geos;
    std::vector<Geos::Owned> polygons;
    for (const Rings& area : areas) geos.add_polygons(area, polygons);
    return geos.to_rings(geos.make(GEOSUnaryUnion_r, geos.collection(polygons).get()));
}

Rings overlay_intersection(const Rings& a, const Rings& b) {
    return overlay_pair(GEOSIntersection_r, a, b);
}

Rings overlay_difference(const Rings& a, const Rings& b) {
    return overlay_pair(GEOSDifference_r, a, b);
}

}  // namespace collide
