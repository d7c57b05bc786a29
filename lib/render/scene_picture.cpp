#include "render/scene_picture.hpp"

#include <algorithm>

#include "decompose/2d/cut.hpp"
#include "decompose/2d/flatten.hpp"
#include "polygon/unite.hpp"
#include "support/parallel.hpp"
#include "world/query/visibility.hpp"

namespace collide {
namespace {

Contour contour_of(const Piece& piece, Vec2 origin) {
    Contour contour{{piece.vertices.begin(), piece.vertices.end()}, piece.radius};
    for (Vec2& point : contour.points) point += origin;
    return contour;
}

Contours seamless_outline(const Part& part) {
    Flattened flat;
    flatten(part.geometry, to_transform({{}, part.placement.rotation, part.placement.scale}), flat);
    const bool alone = flat.areas.size() + flat.simple.size() == 1;
    Contours outline;
    for (std::size_t i = 0; i < flat.simple.size(); ++i) {
        const Piece piece = flat.simple[i];
        if (alone || piece.radius == 0) {
            outline.push_back(contour_of(piece, {}));
        } else {
            flat.areas.push_back({rounded_outline(piece.vertices, piece.radius)});
        }
    }
    for (Ring& ring : unite(std::move(flat.areas))) outline.push_back({std::move(ring)});
    for (Polyline& curve : flat.curves) {
        if (curve.closed) curve.points.push_back(curve.points.front());
        outline.push_back({std::move(curve.points), 0, false});
    }
    for (Contour& contour : outline) {
        for (Vec2& point : contour.points) point += part.placement.position;
    }
    return outline;
}

Figure figure_of(const Shape& shape, const Body& body, std::uint32_t layer, bool with_pieces) {
    if (body.kind != Body::Kind::composite) return {shape.id, layer, {contour_of(body.piece(), body.origin)}};
    Figure figure{shape.id, layer, seamless_outline(shape.part)};
    const Pieces& pieces = body.composite->pieces();
    for (std::size_t i = 0; with_pieces && i < pieces.size(); ++i) {
        if (pieces[i].has_area()) figure.pieces.push_back(contour_of(pieces[i], body.origin));
    }
    return figure;
}

// A world shares one prototype's pieces among its instances; a picture draws each.
void require_drawable_size(const Scene& scene) {
    CutCache cache;
    double vertices = 0;
    for (const Shape& shape : scene.shapes) {
        vertices += cache.expanded_size(shape.part);
        try {
            require_expansion_within_limit(vertices);
        } catch (const Error& error) {
            throw Error(about_shape(scene, shape, error.diagnostic()));
        }
    }
}

// `panels` are the world's spaces, and `figure_numbers` its shapes' places in them.
void add_lights(std::span<Panel> panels, std::span<const std::uint32_t> figure_numbers, const World<2>& world,
                const SceneDrawing& drawing) {
    const Viewer& viewer = *drawing.viewer;
    Sight sight{.from = viewer.from, .radius = viewer.radius};
    if (!viewer.blockers.empty()) sight.blockers = matching_layers(world.labels, viewer.blockers);
    const QueryIndex<2> index(world, drawing.search.index);
    for (std::uint32_t space = 0; space < panels.size(); ++space) {
        Seen seen = find_visible(index, {space}, sight);
        Light light{viewer.from, {}, std::vector<bool>(panels[space].figures.size())};
        for (Ring& ring : seen.area) light.area.push_back({std::move(ring)});
        for (const std::uint32_t shape : seen.shapes) light.seen[figure_numbers[shape]] = true;
        panels[space].light = std::move(light);
    }
}

}  // namespace

Contours outline_of(const Part& part) {
    require_expansion_within_limit(CutCache().expanded_size(part));
    return seamless_outline(part);
}

void draw_scene(Picture& picture, const Scene& scene, const World<2>& world, const SceneDrawing& drawing) {
    require_drawable_size(scene);
    const Labels& labels = world.labels;
    std::vector<std::uint32_t> layers;
    for (const std::string& name : labels.layers()) layers.push_back(layer_named(picture, name));

    const std::size_t first_panel = picture.panels.size();
    std::vector<std::uint32_t> figure_numbers(world.size());
    for (const std::vector<std::uint32_t>& shapes : shapes_by_space(labels)) {
        Panel panel{labels.space(shapes.front()), world.settings.y_axis};
        panel.figures.resize(shapes.size());
        parallel_blocks(shapes.size(), std::clamp<std::size_t>(shapes.size() / 64, 1, 256), [&](Block block) {
            for (std::size_t k = block.begin; k < block.end; ++k) {
                const std::uint32_t i = shapes[k];
                panel.figures[k] =
                    figure_of(scene.shapes[i], world.bodies[i], layers[labels.layer_number(i)], drawing.wanted.pieces);
                figure_numbers[i] = static_cast<std::uint32_t>(k);
            }
        });
        if (drawing.wanted.cells) panel.cells = index_cells(world, shapes, drawing.search);
        picture.panels.push_back(std::move(panel));
    }
    if (drawing.viewer) add_lights(std::span(picture.panels).subspan(first_panel), figure_numbers, world, drawing);
    if (!drawing.wanted.contacts) return;
    const Contacts<2> contacts = find_contacts(world, drawing.search);
    for (const Contact<2>& contact : contacts.list) {
        picture.panels[first_panel + labels.space_number(contact.a)].markers.push_back(
            {figure_numbers[contact.a],
             figure_numbers[contact.b],
             contact.kind,
             contact.amount,
             contact.normal,
             {contact.points.begin(), contact.points.begin() + contact.point_count},
             contact.exact});
    }
}

}  // namespace collide
