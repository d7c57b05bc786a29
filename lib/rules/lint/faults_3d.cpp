#include "rules/lint/faults_3d.hpp"

#include <fmt/core.h>

#include "decompose/3d/flatten.hpp"
#include "decompose/3d/mesh.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

void add_placed_fault(MeshFault& total, const MeshFault& fault, const Transform3& transform) {
    if (total.count == 0) total.position = apply(transform, fault.position);
    total.count += fault.count;
}

// Where a part that should have volume lies, if it has none.
MeshFault collapse_of(const Geometry3& geometry) {
    if (std::holds_alternative<Point>(geometry) || std::holds_alternative<Segment3>(geometry)) return {};
    CutCache3 cache;
    PolytopeStore store;
    Cut3 cut;
    cut_3d(geometry, {}, cache, store, cut);
    return {cut.pieces[0].has_volume() ? 0U : 1U, cut.pieces[0].centre};
}

}  // namespace

Findings find_faults_3d(const Scene& scene, std::size_t index) {
    MeshFaults total;
    MeshFault collapsed;
    each_placed_geometry(scene.shapes[index].part, [&](const Geometry3& geometry, const Transform3& transform) {
        const auto* mesh = std::get_if<Mesh>(&geometry);
        if (mesh == nullptr) return add_placed_fault(collapsed, collapse_of(geometry), transform);
        const MeshFaults faults = clean_mesh(*mesh->data).faults;
        for (const auto kind : {&MeshFaults::open_edges, &MeshFaults::crowded_edges, &MeshFaults::flipped_edges,
                                &MeshFaults::degenerate_faces}) {
            add_placed_fault(total.*kind, faults.*kind, transform);
        }
    });
    Findings findings;
    const auto report = [&](const MeshFault& fault, const char* code, std::string_view noun, std::string_view rest) {
        if (fault.count == 0) return;
        findings.push_back(
            shape_finding(scene, index, code, fmt::format("has {} {}", counted(fault.count, noun), rest)));
        findings.back().diagnostic.position = {fault.position.x, fault.position.y, fault.position.z};
    };
    report(total.open_edges, "open-mesh", "edge", "with a face on one side only, so it is hollow there");
    report(total.crowded_edges, "non-manifold", "edge", "shared by more than two faces");
    report(total.flipped_edges, "flipped-face", "edge", "between faces that disagree on which side is out");
    report(total.degenerate_faces, "degenerate-face", "face", "with no area");
    report(collapsed, "zero-volume", "part", "with no volume");
    return findings;
}

}  // namespace collide
