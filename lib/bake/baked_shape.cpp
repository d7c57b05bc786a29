#include "bake/baked_shape.hpp"

#include <algorithm>
#include <utility>

#include "bake/box2d_rules.hpp"
#include "bake/deviation.hpp"
#include "decompose/2d/covered_area.hpp"
#include "geometry/bounds_tree.hpp"
#include "geometry/orientation.hpp"
#include "polygon/simplify.hpp"
#include "polygon/unite.hpp"
#include "support/stopwatch.hpp"

namespace collide {
namespace {

// How far two measures of one area may differ.
double area_slack(const Rings& area) {
    double length = 0;
    for (const Ring& ring : area) length += perimeter(ring);
    return tolerance::kAreaCheck * signed_area(area) + 4 * seam_width(area) * length;
}

double total_area(const Pieces& pieces) {
    double area = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) area += piece_area(pieces[i]);
    return area;
}

// Points written in a line seldom land exactly on one in binary, and each false corner would cost a piece.
void drop_false_corners(Rings& area) {
    const double seam = seam_width(area);
    simplify(area, seam, [&](Vec2 before, Vec2 vertex, Vec2 after) {
        const double twice_area = cross(vertex - before, after - before);
        return twice_area * twice_area <= seam * seam * length_squared(after - before) &&
               orientation(before, vertex, after) != 0;
    });
}

// Returns the deviation.
double weld_area(Rings& area, double width) {
    const Rings before = std::exchange(area, weld(area, width));
    return area == before ? 0 : stray_distance(area, before);
}

// Where parts only touch, their own pieces may be fewer than those of their union.
void prefer_separate_pieces(const std::vector<Rings>& parts, const Rings& united, const PartitionOptions& options,
                            Pieces& pieces) {
    if (parts.size() < 2 || parts.size() >= pieces.size()) return;
    double area = 0;
    for (const Rings& part : parts) area += signed_area(part);
    if (area - signed_area(united) > tolerance::kAreaCheck * area / 2) return;
    Pieces separate;
    for (const Rings& part : parts) add_partition(part, options, separate);
    if (separate.size() < pieces.size()) pieces = std::move(separate);
}

void verify_pieces(const Pieces& pieces, const Rings& area, unsigned max_vertices) {
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (convex_winding(pieces[i].vertices) > 0 && (max_vertices == 0 || pieces[i].size() <= max_vertices)) continue;
        throw Error("internal-error", "a baked piece is not convex or has too many vertices");
    }
    if (std::abs(total_area(pieces) - signed_area(area)) > area_slack(area)) {
        throw Error("internal-error", "the baked pieces do not add up to the shape's area");
    }
}

// Closed curves become loops around a solid, or around a hole if they lie inside an odd number of the others.
void close_curves(BakedGeometry& geometry) {
    Rings rings;
    std::erase_if(geometry.curves, [&](const Polyline& curve) {
        if (!curve.closed || signed_area(curve.points) == 0) return false;
        rings.push_back(curve.points);
        return true;
    });
    const BoundsTree<2> tree(rings.size(), [&](std::size_t i) { return bounds_of(rings[i]); });
    for (const Ring& ring : rings) {
        const Bounds2 bounds = bounds_of(ring);
        bool is_hole = false;
        tree.find_if([&](const Bounds2& other) { return contains(other, bounds); },
                     [&](std::uint32_t i) {
                         const bool larger = std::abs(signed_area(rings[i])) > std::abs(signed_area(ring));
                         if (larger && encloses(rings[i], lerp(ring[0], ring[1], 0.5))) is_hole = !is_hole;
                         return false;
                     });
        Ring& loop = geometry.loops.emplace_back(ring);
        if ((signed_area(loop) < 0) != is_hole) std::reverse(loop.begin(), loop.end());
    }
}

Bounds2 flattened_bounds(const Flattened& flat) {
    Bounds2 bounds = geometry_bounds({flat.simple, flat.curves});
    for (const Rings& area : flat.areas) {
        for (const Ring& ring : area) bounds.add(bounds_of(ring));
    }
    return bounds;
}

class ShapeBaker {
public:
    ShapeBaker(Flattened flat, double scale, const BakeOptions& options)
        : flat_(std::move(flat)), scale_(scale), options_(options) {
        partition_ = {options.method, {options.max_vertices}};
        if (!options.target.box2d_limits) return;
        box2d_ = box2d_limits(options.pixels_per_meter / scale, 2 * length(flattened_bounds(flat_).size()));
        partition_.rules = {options.max_vertices == 0 ? kBox2dMostVertices : options.max_vertices, box2d_->flatness};
    }

    BakedShape make() {
        baked_.warnings = std::move(flat_.warnings);
        baked_.geometry.curves = std::move(flat_.curves);
        area_ = flat_.areas.size() == 1 ? unite(std::exchange(flat_.areas, {})) : unite(flat_.areas);
        drop_false_corners(area_);
        report().pieces_before = flat_.parts;
        report().area_before = covered_area(area_, flat_.simple);
        const Rings before = flat_.simple.empty() ? Rings{} : area_;
        reshape();
        if (options_.chains) {
            add_loops();
        } else {
            add_pieces();
        }
        for (std::size_t i = 0; i < flat_.simple.size(); ++i) baked_.geometry.pieces.add(flat_.simple[i]);
        if (box2d_) report().deviation += space_points_for_box2d(*box2d_, baked_);
        const bool is_as_before = !flat_.simple.empty() && area_ == before;
        report().area = is_as_before ? report().area_before : covered_area(area_, flat_.simple);
        return std::move(baked_);
    }

private:
    ShapeReport& report() { return baked_.report; }

    void reshape() {
        if (options_.weld > 0) report().deviation += weld_area(area_, options_.weld / scale_);
        if (options_.simplify > 0) {
            const double within = options_.simplify / scale_;
            report().deviation +=
                std::max(simplify(area_, within), simplify(baked_.geometry.curves, within, kAnyVertex));
        }
        if (box2d_ && !options_.chains) report().deviation += drop_vertices_for_box2d(*box2d_, area_);
    }

    void add_loops() {
        simplify(area_, 0);
        if (box2d_) report().deviation += space_loops_for_box2d(*box2d_, area_, baked_);
        baked_.geometry.loops = area_;
        close_curves(baked_.geometry);
    }

    void add_pieces() {
        const Stopwatch stopwatch;
        Pieces& pieces = baked_.geometry.pieces;
        add_partition(area_, partition_, pieces);
        if (options_.weld == 0 && options_.simplify == 0 && !box2d_) {
            prefer_separate_pieces(flat_.areas, area_, partition_, pieces);
        }
        baked_.partition_ms = stopwatch.elapsed_ms();
        verify_pieces(pieces, area_, partition_.rules.max_vertices);
        if (box2d_) report().deviation += repair_pieces_for_box2d(*box2d_, partition_, scale_, area_, baked_);
    }

    Flattened flat_;
    double scale_;
    const BakeOptions& options_;
    PartitionOptions partition_;
    std::optional<Box2dLimits> box2d_;
    Rings area_;  // what the polygons cover so far
    BakedShape baked_;
};

Diagnostics placed_diagnostics(Diagnostics diagnostics, const Transform& frame) {
    for (Diagnostic& diagnostic : diagnostics) {
        const Vec2 position = apply(frame, {diagnostic.position[0], diagnostic.position[1]});
        diagnostic.position = {position.x, position.y};
    }
    return diagnostics;
}

// A polygon no wider than rounding would be read back as a curve.
bool is_speck(const Piece& piece) {
    const Bounds2 bounds = bounds_of(piece.vertices);
    return signed_area(piece.vertices) <= tolerance::rounding(magnitude(bounds)) * largest(bounds.size());
}

void add_fault(Fault fault, BakedShape& baked) {
    const Diagnostic& found = fault.diagnostic;
    Diagnostics& list = found.severity == Severity::error ? baked.rejections : baked.warnings;
    const auto is_alike = [&](const Diagnostic& known) { return known.code == found.code; };
    if (std::none_of(list.begin(), list.end(), is_alike)) list.push_back(found);
    baked.faults.push_back(std::move(fault));
}

Fault fault_at(Severity severity, const char* code, std::string message, const Piece& piece) {
    const RingView at = piece.vertices;
    Vec2 offset;
    for (const Vec2 vertex : at) offset += (vertex - at[0]) / static_cast<double>(at.size());
    return {{.severity = severity, .code = code, .message = std::move(message), .position = {at[0].x, at[0].y}},
            at[0] + offset,
            std::min<std::size_t>(at.size(), 3),
            piece.radius > 0};
}

}  // namespace

void BakedShape::reject(const char* code, std::string message, const Piece& piece) {
    add_fault(fault_at(Severity::error, code, std::move(message), piece), *this);
}

void BakedShape::reject(const char* code, std::string message, Vec2 position) {
    add_fault({fault_at(Severity::error, code, std::move(message), {{&position, 1}}).diagnostic, position}, *this);
}

void BakedShape::warn(const char* code, std::string message, const Piece& piece) {
    add_fault(fault_at(Severity::warning, code, std::move(message), piece), *this);
}

BakedShape make_baked_shape(Flattened flat, double scale, const BakeOptions& options) {
    return ShapeBaker(std::move(flat), scale, options).make();
}

BakedGeometry placed(const BakedGeometry& geometry, const Transform& frame) {
    BakedGeometry result{{}, geometry.curves, {}};
    Pieces one;
    for (const bool keep_specks : {false, true}) {
        for (std::size_t i = 0; i < geometry.pieces.size(); ++i) {
            one.clear();
            one.add(geometry.pieces[i], frame);
            if (keep_specks || geometry.pieces[i].size() < 3 || !is_speck(one[0])) result.pieces.add(one[0]);
        }
        if (!result.pieces.empty()) break;
    }
    for (Polyline& curve : result.curves) {
        for (Vec2& point : curve.points) point = apply(frame, point);
    }
    for (const Ring& loop : geometry.loops) result.loops.push_back(transformed(loop, frame));
    return result;
}

BakedShape placed(const BakedShape& baked, const Transform& frame) {
    BakedShape result{placed(baked.geometry, frame), baked.report, placed_diagnostics(baked.warnings, frame),
                      placed_diagnostics(baked.rejections, frame)};
    const double area_scale = std::abs(determinant(frame));
    result.report.area_before *= area_scale;
    result.report.area *= area_scale;
    result.report.deviation *= std::sqrt(area_scale);
    return result;
}

Bounds2 geometry_bounds(const BakedGeometry& geometry) {
    Bounds2 bounds;
    for (std::size_t i = 0; i < geometry.pieces.size(); ++i) bounds.add(piece_bounds(geometry.pieces[i]));
    for (const Polyline& curve : geometry.curves) bounds.add(bounds_of(curve.points));
    for (const Ring& loop : geometry.loops) bounds.add(bounds_of(loop));
    return bounds;
}

Part piece_part(const Piece& piece) {
    const RingView at = piece.vertices;
    if (at.size() > 2) return {Polygon{Ring(at.begin(), at.end())}};
    if (at.size() == 2)
        return piece.radius > 0 ? Part{Capsule{at[0], at[1], piece.radius}} : Part{Segment{at[0], at[1]}};
    return piece.radius > 0 ? Part{Circle{piece.radius}, {at[0]}} : Part{Point{}, {at[0]}};
}

Part compound_part(const BakedGeometry& geometry) {
    Compound compound;
    compound.parts.reserve(geometry.size());
    for (std::size_t i = 0; i < geometry.pieces.size(); ++i) compound.parts.push_back(piece_part(geometry.pieces[i]));
    for (const Polyline& curve : geometry.curves) compound.parts.push_back({curve});
    for (const Ring& loop : geometry.loops) compound.parts.push_back({Polyline{loop, true}});
    return {std::move(compound)};
}

}  // namespace collide
