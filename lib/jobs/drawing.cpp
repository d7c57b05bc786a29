#include "jobs/drawing.hpp"

#include <algorithm>

#include "bake/shape_tasks.hpp"
#include "render/reach_picture.hpp"
#include "render/scene_picture_3d.hpp"
#include "world/reach/question.hpp"

namespace collide {
namespace {

// The cells of the index that find_contacts() builds over each space.
template <int D>
std::vector<std::vector<Bounds<D>>> index_cells(const World<D>& world, const ContactOptions& search) {
    const PairFilter filter(world.labels, world.settings.ignore, search.between, search.masks);
    std::vector<std::vector<Bounds<D>>> cells;
    for (const std::vector<std::uint32_t>& shapes : shapes_by_space(world.labels)) {
        std::vector<Bounds<D>> boxes;
        for (const std::uint32_t shape : shapes) {
            if (filter.involves(shape)) boxes.push_back(world.bodies.bounds()[shape]);
        }
        cells.push_back(
            make_index<D>({boxes, std::max(world.settings.tolerance, search.margin) / 2}, search.index)->cells());
    }
    return cells;
}

void add_seen(Annotations<2>& found, const World<2>& world, const Viewer& viewer, const IndexOptions& options) {
    Sight sight{.from = viewer.from, .radius = viewer.radius};
    const QueryIndex<2> index(world, options);
    if (!viewer.blockers.empty()) sight.blockers = index.choose(viewer.blockers).shapes;
    found.viewer = viewer.from;
    for (std::uint32_t space = 0; space < world.labels.spaces().size(); ++space) {
        found.seen.push_back(find_visible(index, {space}, sight));
    }
}

// The picture follows the body's centre, wherever its origin is.
void add_reach(std::span<Panel> panels, const World<2>& world, const Traveller& traveller) {
    ReachQuestion question{traveller.shape, nullptr, traveller.to};
    if (!traveller.blockers.empty()) {
        question.blockers =
            std::make_shared<const std::vector<bool>>(matching_shapes(traveller.blockers, world.labels.shapes()));
    }
    for (std::uint32_t space = 0; space < panels.size(); ++space) {
        ReachCache cache;
        const Reached found = find_reach(world, {space}, question, cache);
        const Vec2 to_centre = found.body.centre - traveller.shape.placement.position;
        const auto centred = [&](const Ring& ring) { return transformed(ring, {.origin = to_centre}); };
        Rings region(found.rings.size());
        std::transform(found.rings.begin(), found.rings.end(), region.begin(), centred);
        ReachSketch sketch{std::make_shared<const Rings>(std::move(region)), outline_of(found.body)};
        if (found.leak) {
            sketch.path = centred(found.leak->path);
            sketch.gap = found.leak->opening.line();
            sketch.leaks = true;
        }
        Ring& cut_off = sketch.cut_off;
        cut_off.reserve(found.cut_off.size() + 1);
        for (const std::uint32_t shape : found.cut_off) cut_off.push_back(world.bodies.bounds()[shape].centre());
        if (traveller.to && !found.path) cut_off.push_back(*traveller.to + to_centre);
        add_reach_highlights(panels[space], sketch);
        if (found.path) add_path_highlight(panels[space], centred(*found.path));
        if (found.inside) add_stuck_highlight(panels[space], found.body.centre);
    }
}

}  // namespace

template <int D>
void draw_scene(Picture& picture, const Scene& scene, const World<D>& world, const SceneDrawing& drawing) {
    Annotations<D> found;
    if constexpr (D == 2) {
        // A world shares one prototype's pieces among its instances; a picture draws each.
        CutCache cache;
        require_expansion_within_limit(scene, cache);
        if (drawing.viewer) add_seen(found, world, *drawing.viewer, drawing.search.index);
    } else {
        if (drawing.viewer) throw Error("not-in-3d", "--visible-from has no meaning in a 3D scene", scene.name);
        if (drawing.traveller) throw Error("not-in-3d", kReachIn3d, scene.name);
        require_within_limit_3d(scene);
    }
    if (drawing.wanted.cells) found.cells = index_cells(world, drawing.search);
    if (drawing.wanted.contacts) found.contacts = find_contacts(world, drawing.search);
    const std::size_t first_panel = picture.panels.size();
    add_panels(picture, scene, world, found, {drawing.wanted.pieces, drawing.for_page});
    if constexpr (D == 2) {
        if (drawing.traveller) add_reach(std::span(picture.panels).subspan(first_panel), world, *drawing.traveller);
    }
}

template void draw_scene(Picture&, const Scene&, const World<2>&, const SceneDrawing&);
template void draw_scene(Picture&, const Scene&, const World<3>&, const SceneDrawing&);

}  // namespace collide
