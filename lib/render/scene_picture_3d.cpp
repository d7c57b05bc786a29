#include "render/scene_picture_3d.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "polygon/unite.hpp"
#include "scene/limits.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

struct OrthographicView {
    std::string_view caption;
    int across;
    int upright;

    Vec2 of(Vec3 point) const { return {point[across], point[upright]}; }
    int depth_axis() const { return 3 - across - upright; }

    // The top is seen with z toward the reader when y is up, which keeps the scene right-handed.
    YAxis y_axis(YAxis of_scene) const { return (upright == 1) == (of_scene == YAxis::up) ? YAxis::up : YAxis::down; }
    double toward_reader(YAxis of_scene) const { return (across == 0) == (of_scene == YAxis::up) ? 1 : -1; }
};

constexpr std::array<OrthographicView, 3> kOrthographicViews{
    {{"front (x, y)", 0, 1}, {"side (z, y)", 2, 1}, {"top (x, z)", 0, 2}}};

Contour shadow_of(const Polytope& piece, const OrthographicView& view) {
    Ring points;
    for (const Vec3 vertex : piece.vertices) points.push_back(view.of(vertex));
    return {convex_hull(points), piece.radius};
}

Contours united_shadow(std::span<const Polytope> pieces, const OrthographicView& view) {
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

// The edges between two faces that look toward the reader.
void add_near_edges(const Polytope& piece, const OrthographicView& view, double toward_reader, Contours& out) {
    if (piece.faces.size() <= 2 || piece.edges.size() > limits::kEdgesDrawn) return;
    const auto shows = [&](std::uint32_t face) {
        return piece.faces[face].normal[view.depth_axis()] * toward_reader > tolerance::kParallel;
    };
    for (const PolytopeEdge& edge : piece.edges) {
        if (!shows(edge.left) || !shows(edge.right)) continue;
        out.push_back({{view.of(piece.vertices[edge.from]), view.of(piece.vertices[edge.to])}, 0, false});
    }
}

void draw_body_3d(Figure& figure, const in_3d::Body& body, const OrthographicView& view, YAxis y_axis,
                  bool with_pieces) {
    const std::span<const Polytope> pieces =
        body.composite != nullptr ? std::span(body.composite->pieces()) : std::span(&body.piece, 1);
    figure.outline = united_shadow(pieces, view);
    for (const Polytope& piece : pieces) {
        add_near_edges(piece, view, view.toward_reader(y_axis), figure.outline);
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
std::vector<Bounds2> cells_seen(const std::vector<Bounds3>& cells, const OrthographicView& view) {
    std::map<std::pair<Vec2, Vec2>, Bounds2> distinct;
    for (const Bounds3& cell : cells)
        distinct[{view.of(cell.min), view.of(cell.max)}] = {view.of(cell.min), view.of(cell.max)};
    std::vector<Bounds2> seen;
    seen.reserve(distinct.size());
    for (const auto& entry : distinct) seen.push_back(entry.second);
    return seen;
}

}  // namespace

Contours front_outline(std::span<const Polytope> pieces) {
    return united_shadow(pieces, kOrthographicViews[0]);
}

void add_panels(Picture& picture, const Scene& scene, const World<3>& world, const Annotations<3>& found,
                bool with_pieces) {
    const Labels& labels = world.labels;
    const YAxis y_axis = world.settings.y_axis;
    const std::vector<std::uint32_t> layers = picture_layers(picture, labels);

    const std::size_t first_panel = picture.panels.size();
    std::vector<std::uint32_t> figure_numbers(world.size());
    for (const std::vector<std::uint32_t>& shapes : shapes_by_space(labels)) {
        const std::string& space = labels.space(shapes.front());
        for (const OrthographicView& view : kOrthographicViews) {
            Panel panel{(space.empty() ? "" : space + ": ") + std::string(view.caption), view.y_axis(y_axis)};
            panel.is_another_view = &view != kOrthographicViews.data();
            if (!found.cells.empty()) panel.cells = cells_seen(found.cells[labels.space_number(shapes.front())], view);
            panel.figures.resize(shapes.size());
            parallel_for(shapes.size(), [&](std::size_t k) {
                const std::uint32_t i = shapes[k];
                panel.figures[k] = {scene.shapes[i].id, layers[i]};
                draw_body_3d(panel.figures[k], world.bodies[i], view, y_axis, with_pieces);
                figure_numbers[i] = static_cast<std::uint32_t>(k);
            });
            picture.panels.push_back(std::move(panel));
        }
    }
    for (const Contact<3>& contact : found.contacts.list) {
        std::size_t panel = first_panel + kOrthographicViews.size() * labels.space_number(contact.a);
        picture.panels[panel].marker_depths.push_back({contact.points[0].z, contact.normal.z});
        for (const OrthographicView& view : kOrthographicViews) {
            Ring points;
            for (std::size_t i = 0; i < contact.point_count; ++i) points.push_back(view.of(contact.points[i]));
            picture.panels[panel++].markers.push_back({figure_numbers[contact.a], figure_numbers[contact.b],
                                                       contact.kind, contact.amount, view.of(contact.normal), points,
                                                       contact.exact});
        }
    }
}

}  // namespace collide
