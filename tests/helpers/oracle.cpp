#include "helpers/oracle.hpp"

#include <algorithm>
#include <stdexcept>

#include <geos_c.h>

#include "support/function_ref.hpp"

namespace collide::testing {
namespace {

GEOSContextHandle_t geos() {
    static const std::shared_ptr<GEOSContextHandle_HS> context(GEOS_init_r(), GEOS_finish_r);
    return context.get();
}

GeosGeometry own(GEOSGeometry* geometry) {
    if (geometry == nullptr) throw std::runtime_error("GEOS failed");
    return {geometry, [](GEOSGeometry* owned) { GEOSGeom_destroy_r(geos(), owned); }};
}

GEOSCoordSequence* sequence_of(Ring points, bool closed, const Transform& transform) {
    if (closed) points.push_back(points[0]);
    GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(geos(), static_cast<unsigned>(points.size()), 2);
    for (unsigned i = 0; i < points.size(); ++i) {
        const Vec2 point = apply(transform, points[i]);
        GEOSCoordSeq_setXY_r(geos(), sequence, i, point.x, point.y);
    }
    return sequence;
}

GeosGeometry line_of(const Ring& points, bool closed, const Transform& transform) {
    if (points.size() == 1) return own(GEOSGeom_createPoint_r(geos(), sequence_of(points, false, transform)));
    return own(GEOSGeom_createLineString_r(geos(), sequence_of(points, closed, transform)));
}

GeosGeometry area_of(const Polygon& polygon, const Transform& transform) {
    const auto ring_of = [&](const Ring& ring) {
        return GEOSGeom_createLinearRing_r(geos(), sequence_of(ring, true, transform));
    };
    std::vector<GEOSGeometry*> holes(polygon.holes.size());
    std::transform(polygon.holes.begin(), polygon.holes.end(), holes.begin(), ring_of);
    return own(
        GEOSGeom_createPolygon_r(geos(), ring_of(polygon.points), holes.data(), static_cast<unsigned>(holes.size())));
}

GeosGeometry box_of(Vec2 low, Vec2 high, const Transform& transform) {
    return area_of({{low, {high.x, low.y}, high, {low.x, high.y}}, {}}, transform);
}

GeosGeometry union_of(const std::vector<GeosGeometry>& parts) {
    std::vector<GEOSGeometry*> copies;
    copies.reserve(parts.size());
    for (const GeosGeometry& part : parts) copies.push_back(GEOSGeom_clone_r(geos(), part.get()));
    const GeosGeometry all = own(GEOSGeom_createCollection_r(geos(), GEOS_GEOMETRYCOLLECTION, copies.data(),
                                                             static_cast<unsigned>(copies.size())));
    // Without a grid, GEOS 3.11 may fill a hole where edges all but coincide.
    constexpr double kGrid = 1e-11;
    return own(GEOSUnaryUnionPrec_r(geos(), all.get(), kGrid));
}

double measure(const GEOSGeometry* geometry) {
    double area = 0;
    GEOSArea_r(geos(), geometry, &area);
    return area;
}

double separation(const GeosGeometry& a, const GeosGeometry& b) {
    double distance = 0;
    GEOSDistance_r(geos(), a.get(), b.get(), &distance);
    return distance;
}

int dimension(const GeosGeometry& geometry) {
    return GEOSGeom_getDimensions_r(geos(), geometry.get());
}

// Whether `b` reaches more than `slack` into the flat-sided areas of `a`, taken together.
bool reaches_into(const Figure& a, const Figure& b, double slack) {
    std::vector<GeosGeometry> areas;
    for (const Figure::Element& element : a.elements) {
        if (dimension(element.core) == 2) areas.push_back(element.core);
    }
    if (areas.empty()) return false;
    const GeosGeometry inner = own(GEOSBuffer_r(geos(), union_of(areas).get(), -slack, 4));
    return std::any_of(b.elements.begin(), b.elements.end(), [&](const Figure::Element& element) {
        return GEOSIntersects_r(geos(), inner.get(), element.core.get()) == 1;
    });
}

Ring points_of(const GeosGeometry& line) {
    const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos(), line.get());
    unsigned size = 0;
    GEOSCoordSeq_getSize_r(geos(), sequence, &size);
    Ring points(size);
    for (unsigned i = 0; i < size; ++i) GEOSCoordSeq_getXY_r(geos(), sequence, i, &points[i].x, &points[i].y);
    return points;
}

// Whether two segments each have an end more than `slack` to both sides of the other.
bool curves_cross(const GeosGeometry& a, const GeosGeometry& b, double slack) {
    if (dimension(a) != 1 || dimension(b) != 1) return false;
    const auto straddles = [&](const Vec2* line, const Vec2* ends) {
        const Vec2 along = normalized(line[1] - line[0]);
        const double first = cross(along, ends[0] - line[0]);
        const double second = cross(along, ends[1] - line[0]);
        return std::min(first, second) < -slack && std::max(first, second) > slack;
    };
    const Ring p = points_of(a);
    const Ring q = points_of(b);
    for (std::size_t i = 0; i + 1 < p.size(); ++i) {
        for (std::size_t j = 0; j + 1 < q.size(); ++j) {
            if (straddles(&p[i], &q[j]) && straddles(&q[j], &p[i])) return true;
        }
    }
    return false;
}

GeosGeometry united(const Figure& figure) {
    std::vector<GeosGeometry> cores;
    for (const Figure::Element& element : figure.elements) cores.push_back(element.core);
    return union_of(cores);
}

// Halves each triangle of what `a` has beyond `b`, for as long as it could hold a farther point.
double farthest_beyond(const GeosGeometry& a, const GeosGeometry& b, double precision, double farthest) {
    const GeosGeometry beyond = own(GEOSDifference_r(geos(), a.get(), b.get()));
    const GeosGeometry cut = own(GEOSConstrainedDelaunayTriangulation_r(geos(), beyond.get()));
    Rings triangles;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos(), cut.get()); ++i) {
        const GEOSGeometry* ring = GEOSGetExteriorRing_r(geos(), GEOSGetGeometryN_r(geos(), cut.get(), i));
        Ring& corners = triangles.emplace_back(3);
        for (unsigned k = 0; k < 3; ++k)
            GEOSCoordSeq_getXY_r(geos(), GEOSGeom_getCoordSeq_r(geos(), ring), k, &corners[k].x, &corners[k].y);
    }
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        Ring at = triangles[i];
        while (distance(at[0], at[1]) < std::max(distance(at[1], at[2]), distance(at[2], at[0])))
            std::rotate(at.begin(), at.begin() + 1, at.end());
        const Vec2 middle = lerp(at[0], at[1], 0.5);
        const double here = separation(line_of({middle}, false, {}), b);
        farthest = std::max(farthest, here);
        if (here + std::max(distance(middle, at[0]), distance(middle, at[2])) <= farthest + precision) continue;
        triangles.push_back({at[0], middle, at[2]});
        triangles.push_back({middle, at[1], at[2]});
    }
    return farthest;
}

// The places of the core's origin at which it meets an element: swept along each edge, and within an area.
GeosGeometry grown_by(const GeosGeometry& element, const Ring& core, double radius) {
    std::vector<GeosGeometry> grown;
    const GeosGeometry lines = dimension(element) == 2 ? own(GEOSBoundary_r(geos(), element.get())) : element;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos(), lines.get()); ++i) {
        const Ring line = points_of(own(GEOSGeom_clone_r(geos(), GEOSGetGeometryN_r(geos(), lines.get(), i))));
        for (std::size_t k = line.size() > 1 ? 1 : 0; k < line.size(); ++k) {
            Ring corners;
            for (const Vec2 corner : core)
                corners.insert(corners.end(), {line[k] - corner, line[k > 0 ? k - 1 : 0] - corner});
            grown.push_back(own(GEOSConvexHull_r(geos(), line_of(corners, false, {}).get())));
        }
    }
    if (dimension(element) == 2) grown.push_back(element);
    const GeosGeometry sum = core.size() == 1 ? element : union_of(grown);
    return radius > 0 ? own(GEOSBuffer_r(geos(), sum.get(), radius, 24)) : sum;
}

}  // namespace

Figure figure_of(const Part& part, const Transform& outer) {
    const Transform transform = outer * to_transform(part.placement);
    Figure figure;
    const auto add = [&](GeosGeometry core, double radius = 0) {
        figure.elements.push_back({std::move(core), radius * length(transform.x_axis)});
    };
    const auto add_part = [&](const Part& inner) {
        for (Figure::Element& element : figure_of(inner, transform).elements) figure.elements.push_back(element);
    };
    const auto add_tiles = [&](const TileGrid& grid) {
        for (std::uint32_t row = 0; row < grid.height; ++row) {
            for (std::uint32_t column = 0; column < grid.width; ++column) {
                if (grid.at(column, row) != TileGrid::kFull) continue;
                const Vec2 low = scaled(Vec2{1.0 * column, 1.0 * row}, grid.tile_size);
                add(box_of(low, low + grid.tile_size, transform));
            }
        }
    };
    std::visit(
        Overloaded{
            [&](const Point&) {
                add(line_of({{0, 0}}, false, transform));
            },
            [&](const Circle& circle) {
                add(line_of({{0, 0}}, false, transform), circle.radius);
            },
            [&](const Rect& rect) { add(box_of({}, rect.size, transform)); },
            [&](const Box& box) { add(box_of(box.size * -0.5, box.size * 0.5, transform)); },
            [&](const Segment& segment) {
                add(line_of({segment.a, segment.b}, false, transform));
            },
            [&](const Capsule& capsule) {
                add(line_of({capsule.a, capsule.b}, false, transform), capsule.radius);
            },
            [&](const Polyline& line) { add(line_of(line.points, line.closed, transform)); },
            [&](const Polygon& polygon) { add(area_of(polygon, transform)); },
            [&](const Compound& compound) { std::for_each(compound.parts.begin(), compound.parts.end(), add_part); },
            [&](const Tilemap& map) { add_tiles(*map.grid); },
            [&](const Instance& use) { add_part(use.of->part); },
            [](const auto&) { throw std::logic_error("no exact figure for this type"); },
        },
        part.geometry);
    return figure;
}

double gap_between(const Figure& a, const Figure& b) {
    double gap = kInfinity;
    for (const Figure::Element& p : a.elements) {
        for (const Figure::Element& q : b.elements)
            gap = std::min(gap, separation(p.core, q.core) - p.radius - q.radius);
    }
    return gap;
}

double gap_to_point(const Figure& figure, Vec2 point) {
    return gap_between(figure, figure_of({Point{}, {point}}));
}

bool overlap_beyond(const Figure& a, const Figure& b, double slack) {
    const double gap = gap_between(a, b);
    if (gap > 0) return false;
    if (gap < -slack || reaches_into(a, b, slack) || reaches_into(b, a, slack)) return true;
    for (const Figure::Element& p : a.elements) {
        for (const Figure::Element& q : b.elements) {
            if (curves_cross(p.core, q.core, slack)) return true;
        }
    }
    return false;
}

double even_odd_area(const Rings& rings) {
    std::vector<std::pair<Vec2, Vec2>> edges;
    std::vector<double> stops;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Vec2 from = ring[i];
            const Vec2 along = ring[next_index(i, ring.size())] - from;
            stops.push_back(from.x);
            for (const auto& [start, other] : edges) {
                const double t = cross(start - from, other) / cross(along, other);
                const double u = cross(start - from, along) / cross(along, other);
                if (t > 0 && t < 1 && u > 0 && u < 1) stops.push_back(from.x + along.x * t);
            }
            edges.emplace_back(from, along);
        }
    }
    std::sort(stops.begin(), stops.end());
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
    double area = 0;
    for (std::size_t i = 1; i < stops.size(); ++i) {
        const double x = (stops[i - 1] + stops[i]) / 2;
        std::vector<double> heights;
        for (const auto& [from, along] : edges) {
            const double t = (x - from.x) / along.x;
            if (t > 0 && t < 1) heights.push_back(from.y + along.y * t);
        }
        std::sort(heights.begin(), heights.end());
        for (std::size_t k = 1; k < heights.size(); k += 2)
            area += (heights[k] - heights[k - 1]) * (stops[i] - stops[i - 1]);
    }
    return area;
}

double union_area(const Rings& convex_rings) {
    std::vector<GeosGeometry> areas;
    for (const Ring& ring : convex_rings) areas.push_back(area_of({ring, {}}, {}));
    return measure(union_of(areas).get());
}

double union_area(const Figure& figure) {
    std::vector<GeosGeometry> cores;
    cores.reserve(figure.elements.size());
    for (const Figure::Element& element : figure.elements) cores.push_back(element.core);
    return measure(union_of(cores).get());
}

double hausdorff_distance(const Figure& a, const Figure& b, double precision) {
    const GeosGeometry first = united(a);
    const GeosGeometry second = united(b);
    return farthest_beyond(first, second, precision, farthest_beyond(second, first, precision, 0));
}

double outline_hausdorff_distance(const Figure& a, const Figure& b) {
    double found = 0;
    if (GEOSHausdorffDistanceDensify_r(geos(), united(a).get(), united(b).get(), 1.0 / 20, &found) == 0)
        throw std::runtime_error("GEOS failed");
    return found;
}

double area_lost_within(const Figure& whole, const Figure& part, double depth) {
    const GeosGeometry inner = own(GEOSBuffer_r(geos(), united(whole).get(), -depth, 8));
    return measure(own(GEOSDifference_r(geos(), inner.get(), united(part).get())).get());
}

FreeRegion free_region(const std::vector<Figure>& blockers, const Ring& core, double radius, double rounding,
                       Vec2 start) {
    std::vector<GeosGeometry> grown;
    for (const Figure& blocker : blockers) {
        for (const Figure::Element& element : blocker.elements)
            grown.push_back(grown_by(element.core, core, (radius + element.radius) * rounding));
    }
    const GeosGeometry frame = box_of({-1000, -1000}, {1000, 1000}, {});
    const GeosGeometry free = own(GEOSDifference_r(geos(), frame.get(), union_of(grown).get()));
    for (int i = 0; i < GEOSGetNumGeometries_r(geos(), free.get()); ++i) {
        const GeosGeometry region = own(GEOSGeom_clone_r(geos(), GEOSGetGeometryN_r(geos(), free.get(), i)));
        if (separation(region, line_of({start}, false, {})) == 0)
            return {{{{region}}}, separation(region, line_of({{999, 999}}, false, {})) > 0};
    }
    return {};
}

}  // namespace collide::testing
