#include "render/scene_picture_3d.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "polygon/unite.hpp"
#include "render/facets.hpp"
#include "scene/label.hpp"
#include "scene/limits.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

Contour shadow_of(const Polytope& piece, const View3& view) {
    Ring points;
    for (const Vec3 vertex : piece.vertices) points.push_back(view.of(vertex));
    return {convex_hull(points), piece.radius};
}

// The edges between two faces that look toward the reader.
void add_near_edges(const Polytope& piece, const View3& view, Contours& out) {
    if (piece.faces.size() <= 2 || piece.edges.size() > limits::kEdgesDrawn) return;
    const auto shows = [&](std::uint32_t face) {
        return dot(piece.faces[face].normal, view.toward_reader) > tolerance::kParallel;
    };
    for (const PolytopeEdge& edge : piece.edges) {
        if (!shows(edge.left) || !shows(edge.right)) continue;
        out.push_back({{view.of(piece.vertices[edge.from]), view.of(piece.vertices[edge.to])}, 0, false});
    }
}

void draw_body_3d(Figure& figure, const in_3d::Body& body, const View3& view, bool is_shaded, bool with_pieces) {
    const std::span<const Polytope> pieces = pieces_of(body);
    figure.outline = united_shadow(pieces, view);
    for (const Polytope& piece : pieces.first(is_shaded ? 0 : pieces.size())) {
        add_near_edges(piece, view, figure.outline);
        if (with_pieces && pieces.size() > 1) figure.pieces.push_back(shadow_of(piece, view));
    }
    std::erase_if(figure.pieces, [](const Contour& contour) { return !contour.has_area(); });
    for (Contours* contours : {&figure.outline, &figure.pieces}) {
        for (Contour& contour : *contours) {
            for (Vec2& point : contour.points) point += view.of(body.origin);
        }
    }
}

// Cells that stand behind one another are drawn once.
std::vector<Bounds2> cells_seen(const std::vector<Bounds3>& cells, const View3& view) {
    std::map<std::pair<Vec2, Vec2>, Bounds2> distinct;
    for (const Bounds3& cell : cells)
        distinct[{view.of(cell.min), view.of(cell.max)}] = {view.of(cell.min), view.of(cell.max)};
    std::vector<Bounds2> seen;
    seen.reserve(distinct.size());
    for (const auto& entry : distinct) seen.push_back(entry.second);
    return seen;
}

void shade_pieces(Panel& panel, const World<3>& world, const std::vector<std::uint32_t>& shapes, const View3& view) {
    std::vector<const in_3d::Body*> bodies;
    bodies.reserve(shapes.size());
    for (const std::uint32_t shape : shapes) bodies.push_back(&world.bodies[shape]);
    panel.facets = facets_of(bodies, view, Colouring::by_piece);
    panel.has_rulers = false;
}

}  // namespace

Contours united_shadow(std::span<const Polytope> pieces, const View3& view) {
    Contours outline;
    std::vector<Rings> areas;
    const bool unites = pieces.size() > 1 && pieces.size() <= limits::kPiecesUnitedInPicture;
    for (const Polytope& piece : pieces) {
        Contour shadow = shadow_of(piece, view);
        if (unites && shadow.has_area()) {
            areas.push_back({shadow.radius > 0 ? rounded_outline(shadow.points, shadow.radius) : shadow.points});
        } else {
            outline.push_back(std::move(shadow));
        }
    }
    for (Ring& ring : unite(std::move(areas))) outline.push_back({std::move(ring)});
    // Faces seen edge on give the same line over and over.
    const auto before = [](const Contour& p, const Contour& q) {
        return std::lexicographical_compare(p.points.begin(), p.points.end(), q.points.begin(), q.points.end(),
                                            std::less<>());
    };
    std::stable_sort(outline.begin(), outline.end(), before);
    const auto same = [](const Contour& p, const Contour& q) { return p.points == q.points && p.radius == q.radius; };
    outline.erase(std::unique(outline.begin(), outline.end(), same), outline.end());
    return outline;
}

void add_panels(Picture& picture, const Scene& scene, const World<3>& world, const Annotations<3>& found,
                PanelDetail detail) {
    const Labels& labels = world.labels;
    const std::vector<std::uint32_t> layers = picture_layers(picture, labels);
    const std::array<View3, 3> straight = straight_views(world.settings.y_axis);
    std::vector<View3> views(straight.begin(), straight.end());
    if (picture.show.pieces) views.push_back(angled_view(world.settings.y_axis));

    const std::size_t first_panel = picture.panels.size();
    std::vector<std::uint32_t> figure_numbers(world.size());
    for (const std::vector<std::uint32_t>& shapes : shapes_by_space(labels)) {
        for (std::uint32_t number = 0; number < views.size(); ++number) {
            const View3& view = views[number];
            const bool is_angled = number == straight.size();
            Panel panel = panel_for_space_of(scene.shapes[shapes.front()], view.y_axis);
            panel.caption.append(panel.caption.empty() ? "" : ": ").append(view.caption);
            panel.view = number;
            panel.axes = {view.across, view.upright};
            if (!found.cells.empty() && !is_angled)
                panel.cells = cells_seen(found.cells[labels.space_number(shapes.front())], view);
            panel.figures.resize(shapes.size());
            panel.figure_facts.resize(detail.facts && number == 0 ? shapes.size() : 0);
            parallel_for(shapes.size(), [&](std::size_t k) {
                const std::uint32_t i = shapes[k];
                const Shape& shape = scene.shapes[i];
                panel.figures[k] = {shape.id, layers[i], {}, {}, label_of(shape.id, shape.attributes())};
                draw_body_3d(panel.figures[k], world.bodies[i], view, is_angled, detail.pieces);
                if (!panel.figure_facts.empty())
                    panel.figure_facts[k] = {shape.shared_attributes, as_3d(shape.part).placement.position};
                figure_numbers[i] = static_cast<std::uint32_t>(k);
            });
            if (is_angled) shade_pieces(panel, world, shapes, view);
            picture.panels.push_back(std::move(panel));
        }
    }
    for (const Contact<3>& contact : found.contacts.list) {
        std::size_t panel = first_panel + views.size() * labels.space_number(contact.a);
        if (detail.facts) {
            picture.panels[panel].marker_facts.push_back(
                {contact.points[0], parting_of(world, contact.a, contact.b, contact.normal * contact.amount)});
        }
        for (const View3& view : views) {
            Ring points;
            for (std::size_t i = 0; i < contact.point_count; ++i) points.push_back(view.of(contact.points[i]));
            picture.panels[panel++].markers.push_back({figure_numbers[contact.a], figure_numbers[contact.b],
                                                       contact.kind, contact.amount, view.of(contact.normal), points,
                                                       contact.exact});
        }
    }
}

}  // namespace collide
