#include "decompose/3d/convex/region.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace collide::convex {
namespace {

void add_whole_triangle(const Solid& solid, std::uint32_t triangle, Region& region) {
    region.fragments.add(solid.triangles()[triangle].corners);
    region.triangles.push_back(triangle);
}

void finish_uncut(const Solid& solid, Region& region) {
    region.points = region.fragments.corners;
    sort_and_drop_repeats(region.points);
    region.cell = box_around(region.points, solid.axes(), solid.size() / 16);
}

}  // namespace

Region whole_region(const Solid& solid) {
    Region region;
    for (std::uint32_t t = 0; t < solid.triangles().size(); ++t) add_whole_triangle(solid, t, region);
    finish_uncut(solid, region);
    return region;
}

std::vector<Region> shell_regions(const Solid& solid) {
    std::map<std::uint32_t, Region> by_shell;
    for (std::uint32_t t = 0; t < solid.triangles().size(); ++t)
        add_whole_triangle(solid, t, by_shell[solid.shell_of(solid.triangles()[t])]);
    std::vector<Region> regions;
    regions.reserve(by_shell.size());
    for (auto& [shell, region] : by_shell) {
        region.shell = shell;
        finish_uncut(solid, region);
        regions.push_back(std::move(region));
    }
    return regions;
}

std::array<Region, 2> cut_region(const Solid& solid, const Region& region, const Plane& plane, double flat) {
    const std::array<Plane, 2> planes{plane, flipped(plane)};
    std::array<Region, 2> sides;
    for (std::size_t i = 0; i < region.fragments.size(); ++i) {
        const Interval range = heights_of(region.fragments[i], plane);
        std::array<bool, 2> reaches{range.low < -flat, flat < range.high};
        if (!reaches[0] && !reaches[1])
            reaches[dot(solid.triangles()[region.triangles[i]].outward(), plane.normal) >= 0 ? 0 : 1] = true;
        for (std::size_t s = 0; s < 2; ++s) {
            if (!reaches[s]) continue;
            append_part_behind(region.fragments[i], planes[s], flat, sides[s].fragments.corners);
            sides[s].fragments.end_polygon();
            sides[s].triangles.push_back(region.triangles[i]);
        }
    }
    for (std::size_t s = 0; s < 2; ++s) {
        Region& side = sides[s];
        side.shell = region.shell;
        side.points = side.fragments.corners;
        // Fragments may reach `flat` outside their cell, and the plane may pass between.
        const bool divides_cell = divides(plane, region.cell.corners, solid.noise());
        side.cell = divides_cell ? cell_behind(region.cell, planes[s], solid.noise()) : region.cell;
        if (heights_of(side.cell.corners, planes[s]).low < -solid.noise())
            append_solid_corners(solid, side.shell, side.cell, flat, side.points);
        sort_and_drop_repeats(side.points);
    }
    return sides;
}

// Cuts follow faces, so corners are often on the surface. A point just inside the cell then decides.
void append_solid_corners(const Solid& solid, ShellChoice shell, const Cell& cell, double flat, Points& out) {
    const Vec3 centre = mean_point(cell.corners);
    double depth = kInfinity;
    for (const Plane& plane : cell.planes) depth = std::min(depth, -plane.height_of(centre));
    const double share = depth > 4 * flat ? 2 * flat / depth : 0.5;
    for (const Vec3 corner : cell.corners) {
        const bool is_on_surface = solid.has_surface_within(corner, flat);
        if (solid.contains(is_on_surface ? lerp(corner, centre, share) : corner, shell)) out.push_back(corner);
    }
}

}  // namespace collide::convex
