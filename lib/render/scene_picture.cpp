#include "render/scene_picture.hpp"

#include <algorithm>
#include <map>

#include "decompose/2d/flatten.hpp"
#include "polygon/unite.hpp"
#include "render/frames.hpp"
#include "scene/label.hpp"
#include "scene/levels.hpp"
#include "scene/roles.hpp"
#include "support/parallel.hpp"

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
    const Pieces& pieces = body.composite->pieces();
    if (pieces.size() == 1) return {shape.id, layer, {contour_of(pieces[0], body.origin)}};
    Figure figure{shape.id, layer, seamless_outline(shape.part)};
    for (std::size_t i = 0; with_pieces && i < pieces.size(); ++i) {
        if (pieces[i].has_area()) figure.pieces.push_back(contour_of(pieces[i], body.origin));
    }
    return figure;
}

// Those that any of `shapes` belongs to. A scene that has lost its levels' bounds, as a baked one has, shows its
// shapes'.
std::vector<NamedFrame> level_frames(const Scene& scene, const World<2>& world,
                                     const std::vector<std::uint32_t>& shapes) {
    std::map<std::string, Bounds2> bounds;
    const LevelFinder levels(scene);
    for (const std::uint32_t shape : shapes)
        bounds[levels.name_of(scene.shapes[shape])].add(world.bodies.bounds()[shape]);
    for (const Level& level : scene.levels) {
        if (bounds.contains(level.name)) bounds[level.name] = level.bounds;
    }
    std::vector<NamedFrame> frames;
    for (const auto& [name, box] : bounds) {
        if (!name.empty() && !box.empty()) frames.push_back({name, box});
    }
    return frames;
}

}  // namespace

Panel panel_for_space_of(const Shape& shape, YAxis y_axis) {
    Panel panel{frame_caption(shape.attributes()), y_axis};
    panel.space = shape.attributes().space;
    panel.is_frame = !panel.caption.empty();
    if (!panel.is_frame) panel.caption = panel.space;
    return panel;
}

std::vector<std::uint32_t> picture_layers(Picture& picture, const Labels& labels) {
    std::map<std::pair<std::uint32_t, Role>, std::uint32_t> known;
    std::vector<std::uint32_t> layers;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (i > 0 && &labels.attributes(i) == &labels.attributes(i - 1)) {
            layers.push_back(layers.back());
            continue;
        }
        const Role role = role_of(labels.attributes(i));
        const auto [entry, is_new] = known.try_emplace({labels.layer_number(i), role});
        if (is_new) entry->second = layer_for(picture, labels.layer(i), role);
        layers.push_back(entry->second);
    }
    return layers;
}

void add_panels(Picture& picture, const Scene& scene, const World<2>& world, const Annotations<2>& found,
                PanelDetail detail) {
    const Labels& labels = world.labels;
    const std::vector<std::uint32_t> layers = picture_layers(picture, labels);

    const std::size_t first_panel = picture.panels.size();
    std::vector<std::uint32_t> figure_numbers(world.size());
    for (const std::vector<std::uint32_t>& shapes : shapes_by_space(labels)) {
        Panel panel = panel_for_space_of(scene.shapes[shapes.front()], world.settings.y_axis);
        panel.levels = level_frames(scene, world, shapes);
        panel.figures.resize(shapes.size());
        panel.figure_facts.resize(detail.facts ? shapes.size() : 0);
        parallel_blocks(shapes.size(), std::clamp<std::size_t>(shapes.size() / 64, 1, 256), [&](Block block) {
            for (std::size_t k = block.begin; k < block.end; ++k) {
                const std::uint32_t i = shapes[k];
                const Shape& shape = scene.shapes[i];
                panel.figures[k] = figure_of(shape, world.bodies[i], layers[i], detail.pieces);
                panel.figures[k].label = label_of(shape.id, shape.attributes());
                const Vec2 position = shape.part.placement.position;
                if (detail.facts) panel.figure_facts[k] = {shape.shared_attributes, {position.x, position.y, 0}};
                figure_numbers[i] = static_cast<std::uint32_t>(k);
            }
        });
        const std::uint32_t space = labels.space_number(shapes.front());
        if (!found.cells.empty()) panel.cells = found.cells[space];
        if (!found.seen.empty()) {
            Light& light = panel.light.emplace(Light{found.viewer, {}, std::vector<bool>(shapes.size())});
            for (const Ring& ring : found.seen[space].area) light.area.push_back({ring});
            for (const std::uint32_t shape : found.seen[space].shapes) light.seen[figure_numbers[shape]] = true;
        }
        picture.panels.push_back(std::move(panel));
    }
    for (const Contact<2>& contact : found.contacts.list) {
        Panel& panel = picture.panels[first_panel + labels.space_number(contact.a)];
        if (detail.facts) {
            const Vec2 separation = contact.normal * contact.amount;
            panel.marker_facts.push_back({{contact.points[0].x, contact.points[0].y, 0},
                                          parting_of(world, contact.a, contact.b, {separation.x, separation.y, 0})});
        }
        panel.markers.push_back({figure_numbers[contact.a],
                                 figure_numbers[contact.b],
                                 contact.kind,
                                 contact.amount,
                                 contact.normal,
                                 {contact.points.begin(), contact.points.begin() + contact.point_count},
                                 contact.exact});
    }
}

}  // namespace collide
