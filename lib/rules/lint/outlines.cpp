#include "rules/lint/outlines.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "decompose/2d/flatten.hpp"
#include "geometry/oriented_tree.hpp"
#include "polygon/unite.hpp"
#include "rules/overhang.hpp"
#include "scene/label.hpp"
#include "support/disjoint_sets.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Half the width of a square, and about the whole width of a strip.
double mean_width(RingView ring) {
    return 2 * signed_area(ring) / perimeter(ring);
}

// No feature of a tilemap or a sprite is a slip if it is as large as a cell.
double cell_size(const Part& part) {
    const Framed view = framed(part);
    const auto* map = std::get_if<Tilemap>(view.geometry);
    if (map == nullptr) return kInfinity;
    const double scale = std::sqrt(std::abs(determinant(view.frame * view.inner)));
    return scale * std::min(map->grid->tile_size.x, map->grid->tile_size.y);
}

// Where a collapsed segment starts. A prototype or a tile is looked at once, however often it is used.
std::optional<Vec2> collapsed_in(const Part& part, std::set<const Part*>& seen) {
    std::optional<Vec2> found;
    const auto look_once = [&](const Part& shared) {
        if (seen.insert(&shared).second) found = collapsed_in(shared, seen);
    };
    if (const auto* segment = std::get_if<Segment>(&part.geometry)) {
        if (segment->is_collapsed) found = segment->a;
    } else if (const auto* compound = std::get_if<Compound>(&part.geometry)) {
        for (std::size_t i = 0; !found && i < compound->parts.size(); ++i)
            found = collapsed_in(compound->parts[i], seen);
    } else if (const auto* use = std::get_if<Instance>(&part.geometry)) {
        look_once(use->of->part);
    } else if (const auto* map = std::get_if<Tilemap>(&part.geometry)) {
        const TileGrid& grid = *map->grid;
        for (std::size_t i = 0; !found && i < grid.cells.size(); ++i) {
            if (grid.cells[i] >= TileGrid::kFirstShaped) look_once(grid.tiles[grid.cells[i] - TileGrid::kFirstShaped]);
            const std::size_t row = i / grid.width;
            if (found)
                *found += scaled({static_cast<double>(i % grid.width), static_cast<double>(row)}, grid.tile_size);
        }
    }
    return found ? std::optional(apply(to_transform(part.placement), *found)) : found;
}

// Unites the areas that are linked by whole shared edges, as the pieces of one outline are.
std::vector<Rings> rejoined(std::vector<Rings> areas) {
    if (areas.size() < 2) return areas;
    DisjointSets linked(areas.size());
    std::map<std::array<double, 4>, std::size_t> owners;
    for (std::size_t i = 0; i < areas.size(); ++i) {
        std::vector<Edge> edges;
        add_edges(areas[i], edges);
        for (const Edge& edge : edges) {
            const auto twin = owners.find({edge.to.x, edge.to.y, edge.from.x, edge.from.y});
            if (twin != owners.end()) linked.join(twin->second, i);
            owners[{edge.from.x, edge.from.y, edge.to.x, edge.to.y}] = i;
        }
    }
    std::map<std::size_t, std::vector<Rings>> groups;
    for (std::size_t i = 0; i < areas.size(); ++i) groups[linked.leader(i)].push_back(std::move(areas[i]));
    areas.clear();
    for (auto& group : groups) areas.push_back(unite(std::move(group.second)));
    return areas;
}

// Among some others, each pair of edges that come within `reach`, the earlier first.
void for_each_close_pair(const std::vector<Edge>& edges, double reach,
                         FunctionRef<void(const Edge&, const Edge&)> visit) {
    std::vector<OrientedBox> boxes(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) boxes[i] = oriented_box_of(std::array{edges[i].from, edges[i].to});
    const OrientedTree tree(std::move(boxes), [&](std::size_t i) { return edges[i].bounds(); });
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
        tree.for_each(grown(edges[i].bounds(), reach), grown(tree.box(i), reach), [&](std::uint32_t k) {
            if (k > i) visit(edges[i], edges[k]);
        });
    }
}

class JointFinder {
public:
    JointFinder(const Scene& scene, const ShapeIndices& solids, std::optional<double> gap) : scene_(scene) {
        std::vector<Edge> edges;
        for (const std::uint32_t index : solids) {
            const Part& part = scene.shapes[index].part;
            Flattened flat;
            flatten(part.geometry, to_transform(part.placement), flat);
            if (cell_size(part) == kInfinity) flat.areas = rejoined(std::move(flat.areas));
            for (Rings& area : flat.areas) {
                double outline = 0;
                for (const Ring& ring : area) outline += perimeter(ring);
                const double size = std::min(4 * signed_area(area) / outline, cell_size(part));
                units_.push_back({index, gap.value_or(std::min(tolerance::kSlipShare * size, tolerance::kWidestSlip))});
                widest_ = std::max(widest_, units_.back().slip);
                add_edges(area, edges);
                unit_of_edge_.resize(edges.size(), units_.size() - 1);
                areas_.push_back(std::move(area));
            }
        }
        if (units_.size() > 1) unit_edges_ = EdgeTree(std::move(edges));
    }

    Findings run() {
        if (units_.size() < 2) return {};
        const Rings boundary = unite(std::move(areas_));
        noise_ = seam_width(boundary);
        std::vector<Edge> edges;
        add_edges(boundary, edges);
        for_each_close_pair(edges, widest_ + noise_,
                            [&](const Edge& edge, const Edge& facing) { consider_gap(edge, facing); });
        for (const Ring& ring : boundary) {
            const auto at = [&](std::size_t i) { return ring[i % ring.size()]; };
            for (std::size_t i = 0; i < ring.size(); ++i) consider_step({at(i), at(i + 1)}, {at(i + 2), at(i + 3)});
        }
        return findings();
    }

private:
    // One polygon with all its pieces, or a shaped tile; or all the full tiles of a map.
    struct Unit {
        std::uint32_t shape;
        double slip;  // the widest gap or step beside it that is a slip
    };

    struct Joint {
        double size = 0;
        Vec2 position;
        std::size_t count = 0;
    };

    bool is_slip(double size, double widest) const {
        return size > scene_.settings.tolerance + noise_ && size <= widest + noise_;
    }

    void consider_gap(const Edge& edge, const Edge& facing) {
        const Vec2 along = normalized(edge.to - edge.from);
        if (dot(along, normalized(facing.to - facing.from)) > -tolerance::kGapParallel) return;
        const double start = dot(facing.to - edge.from, along);
        const double end = dot(facing.from - edge.from, along);
        const Interval shared{std::max(start, 0.0), std::min(end, distance(edge.from, edge.to))};
        if (shared.high <= shared.low) return;
        const auto across = [&](double t) { return lerp(facing.to, facing.from, (t - start) / (end - start)); };
        const auto width_at = [&](double t) { return dot(across(t) - edge.from, right_of(along)); };
        const double width = std::max(width_at(shared.low), width_at(shared.high));
        if (std::min(width_at(shared.low), width_at(shared.high)) < -noise_) return;
        const double middle = (shared.low + shared.high) / 2;
        const Vec2 here = edge.from + along * middle;
        record(true, width, shared.high - shared.low, {here, across(middle)}, lerp(here, across(middle), 0.5));
    }

    void consider_step(const Edge& before, const Edge& after) {
        const Vec2 riser = after.from - before.to;
        if (length(riser) > widest_ + noise_) return;
        const Vec2 in = normalized(before.to - before.from);
        const Vec2 out = normalized(after.to - after.from);
        const double height = std::min(std::abs(cross(in, riser)), std::abs(cross(out, riser)));
        const bool zigzag = cross(in, riser) * cross(riser, out) < 0;
        if (!zigzag || dot(in, out) < tolerance::kStepAligned || height < tolerance::kStepAligned * length(riser))
            return;
        const double run = std::min(distance(before.from, before.to), distance(after.from, after.to));
        const double aside = std::min(run / 2, length(riser));
        record(false, length(riser), run, {before.to - in * aside, after.from + out * aside},
               lerp(before.to, after.from, 0.5));
    }

    // `sides` has a point on the boundary at either side of the joint.
    void record(bool is_gap, double size, double run, const Edge& sides, Vec2 position) {
        if (!is_slip(size, widest_) || run < tolerance::kJointRun * size) return;
        const Unit& first = units_[unit_of_edge_[unit_edges_.nearest(sides.from)]];
        const Unit& second = units_[unit_of_edge_[unit_edges_.nearest(sides.to)]];
        const double slip = std::min(first.slip, second.slip);
        if (&first == &second || !is_slip(size, slip) || run < slip) return;
        Joint& joint = joints_[{std::max(first.shape, second.shape), std::min(first.shape, second.shape), !is_gap}];
        if (joint.count++ == 0 || size > joint.size + noise_) {
            joint.size = size;
            joint.position = position;
        }
    }

    Findings findings() const {
        Findings all;
        for (const auto& [key, joint] : joints_) {
            const auto [shape, other, is_step] = key;
            const std::string& other_id = scene_.shapes[other].id;
            std::string message = fmt::format("a {} of {} ", is_step ? "step" : "gap", spoken(joint.size));
            message += shape == other ? "lies between two of its parts"
                                      : "lies between it and " + describe_shape(scene_.shapes[other]);
            if (joint.count > 1) message += fmt::format(", the largest of {}", with_separators(joint.count));
            Finding finding = shape_finding(scene_, shape, is_step ? "tiny-step" : "hairline-gap", std::move(message));
            if (shape != other) finding.other = other_id;
            finding.amount = joint.size;
            locate(finding, in_space(joint.position), 2);
            all.push_back(std::move(finding));
        }
        return all;
    }

    const Scene& scene_;
    std::vector<Unit> units_;
    std::vector<Rings> areas_;
    std::vector<std::size_t> unit_of_edge_;
    EdgeTree unit_edges_;
    double widest_ = 0;
    double noise_ = 0;
    std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, Joint>
        joints_;  // by later shape, earlier shape, is a step
};

}  // namespace

Findings find_collapsed(const Scene& scene, std::size_t index) {
    std::set<const Part*> seen;
    const std::optional<Vec2> at = collapsed_in(scene.shapes[index].part, seen);
    if (!at) return {};
    const Geometry& geometry = scene.shapes[index].part.geometry;
    const std::string what = std::holds_alternative<Segment>(geometry)   ? "it"
                             : std::holds_alternative<Tilemap>(geometry) ? "a shape of the tile here"
                                                                         : "a part of it";
    Finding finding =
        shape_finding(scene, index, "zero-area", what + " has no width or no height, so it is read as a line");
    locate(finding, in_space(*at), 2);
    return {finding};
}

Findings find_slivers(const Scene& scene, std::size_t index, std::optional<double> gap) {
    const Part& part = scene.shapes[index].part;
    const double widest = std::min(gap.value_or(tolerance::kWidestSlip), cell_size(part)) / 2;
    for (const Ring& ring : area_outline(part, RoundParts::left_out)) {
        const double width = mean_width(ring);
        const double long_side = length(bounds_of(ring).size());
        if (width <= 0 || width >= widest || width > tolerance::kSliverShare * long_side) continue;
        Finding finding =
            shape_finding(scene, index, "sliver",
                          fmt::format("is {} long but on average only {} wide", spoken(long_side), spoken(width)));
        finding.amount = width;
        locate(finding, in_space(bounds_of(ring).centre()), 2);
        return {finding};
    }
    return {};
}

Findings find_bad_joints(const Scene& scene, const ShapeIndices& solids, std::optional<double> gap) {
    return JointFinder(scene, solids, gap).run();
}

}  // namespace collide
