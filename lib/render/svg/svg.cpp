#include "render/svg/svg.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "render/svg/svg_labels.hpp"
#include "render/svg/svg_path.hpp"
#include "support/text.hpp"
#include "writers/xml_text.hpp"

namespace collide {
namespace {

// Pixels.
constexpr double kTitleHeight = 42;
constexpr double kLegendRow = 22;
constexpr double kNarrowestSheet = 320;

// Lines and letters shrink with the shapes of a crowded picture, which then reads well once zoomed.
struct Pen {
    double size = 1;
    int decimals = 2;

    explicit Pen(double typical_figure) {
        if (typical_figure > 0) size = std::clamp(typical_figure / 16, 0.001, 1.0);
        for (double reach = size; reach < 0.5; reach *= 10) ++decimals;
    }

    std::string operator()(double pixels) const { return svg_number(pixels * size, decimals); }
};

std::string layer_paint(const PictureLayer& layer, const Pen& pen) {
    const std::string dashes = layer.dashed ? fmt::format(R"( stroke-dasharray="{} {}")", pen(5), pen(4)) : "";
    return fmt::format(R"(fill="{0}" stroke="{0}" fill-opacity="{1}"{2})", xml_escaped(layer.colour),
                       layer.dashed ? ".06" : ".3", dashes);
}

std::string_view marker_colour(ContactKind kind) {
    return kMarkerColours[static_cast<std::size_t>(kind)];
}

// In pixels. Returns where the shaft should stop.
Vec2 add_arrow_head(SvgPath& head, Vec2 from, Vec2 to, double size) {
    const Vec2 back = normalized(from - to) * std::clamp(distance(from, to) * 0.6, 5 * size, 8 * size);
    head.move(to).line(to + back + left_of(back) * 0.5).line(to + back + right_of(back) * 0.5).close();
    return to + back;
}

// In pixels. For an overlap `ends` is the arrow, and for a near pair the gap.
std::string marker_elements(ContactKind kind, RingView points, const std::array<Vec2, 2>& ends, const Pen& pen) {
    SvgPath dots(pen.decimals);
    SvgPath line(pen.decimals);
    SvgPath head(pen.decimals);
    for (const Vec2 point : points) dots.circle(point, (kind == ContactKind::overlap ? 2 : 3) * pen.size);
    if (kind == ContactKind::near) line.move(ends[0]).line(ends[1]);
    // In a view of a 3D scene the move may point straight at the reader.
    if (kind == ContactKind::overlap && ends[0] != ends[1])
        line.move(ends[0]).line(add_arrow_head(head, ends[0], ends[1], pen.size));
    return line.element("") + dots.element(kind == ContactKind::touch ? R"(fill="#fff")" : R"(stroke="none")") +
           head.element(R"(stroke="none")");
}

// With `rings` in pixels. It keeps its size in a crowded picture, since it is what the picture is for.
std::string highlight_element(const Highlight& highlight, const Rings& rings, int decimals) {
    using enum Highlight::Kind;
    SvgPath lines(decimals);
    SvgPath solid(decimals);
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            if (highlight.kind == point) {
                lines.circle(ring[i], 6);
                solid.circle(ring[i], 2);
            } else if (i == 0) {
                lines.move(ring[i]);
            } else {
                const bool has_head = highlight.kind == arrow && i + 1 == ring.size() && ring[i - 1] != ring[i];
                lines.line(has_head ? add_arrow_head(solid, ring[i - 1], ring[i], 1.3) : ring[i]);
            }
        }
        if (highlight.kind == area) lines.close();
    }
    return fmt::format(R"(<g fill="{0}" stroke="{0}">{1}{2}</g>)", xml_escaped(highlight.colour),
                       lines.element(highlight.kind == area ? R"(fill-opacity=".4" stroke-width="1.2")"
                                                            : R"(fill="none" stroke-width="2")"),
                       solid.element(R"(stroke="none")"));
}

// 1, 2 or 5 times a power of ten, at least `least`.
double round_step(double least) {
    double power = 1;
    while (power > least) power /= 10;
    while (power * 10 < least) power *= 10;
    return power * (power >= least ? 1 : power * 2 >= least ? 2 : power * 5 >= least ? 5 : 10);
}

class PanelSvg {
public:
    PanelSvg(const Picture& picture, const Panel& panel, const PanelPlace& place, const Pen& pen, Sink sink)
        : picture_(picture), panel_(panel), place_(place), pen_(pen), sink_(sink) {}

    void write() const {
        const Overlays& show = picture_.show;
        sink_("<g class=\"panel\">\n");
        write_frame();
        if (panel_.has_rulers) {
            write_ruler(0);
            write_ruler(1);
        }
        if (panel_.is_cut_off) sink_(clip_opening("window"));
        if (show.cells) write_cells();
        if (panel_.light) write_light(*panel_.light);
        write_facets();
        write_each(fmt::format(R"(class="shapes" stroke-width="{}")", pen_(1.5)), panel_.figures.size(),
                   [&](std::size_t i) { return figure_element(i); });
        if (show.bounds) write_bounds();
        if (show.contacts) {
            write_each(fmt::format(R"(class="contacts" stroke-width="{}")", pen_(1.6)), panel_.markers.size(),
                       [&](std::size_t i) { return marker_element(panel_.markers[i]); });
        }
        write_highlights();
        if (panel_.is_cut_off) sink_("</svg>\n");
        write_levels();
        write_labels();
        sink_("</g>\n");
    }

private:
    void write_each(std::string_view attributes, std::size_t count,
                    FunctionRef<std::string(std::size_t)> element) const {
        sink_(fmt::format("<g {}>\n", attributes));
        const auto format = [&](Block block, std::string& out) {
            for (std::size_t i = block.begin; i < block.end; ++i) out += element(i);
        };
        parallel_text(count, 512, format, sink_);
        sink_("</g>\n");
    }

    // A nested picture clips without needing an id, which would clash when two files are put in one page.
    std::string clip_opening(std::string_view name) const {
        const Bounds2& box = place_.box;
        return fmt::format(R"(<svg class="{4}" x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}">)",
                           box.min.x, box.min.y, box.size().x, box.size().y, name);
    }

    void write_facets() const {
        if (panel_.facets.empty()) return;
        const std::string paint = fmt::format(R"(class="facets" stroke-width="{}")", pen_(0.5));
        write_each(paint, panel_.facets.size(), [&](std::size_t i) {
            const Facet& facet = panel_.facets[i];
            SvgPath path(pen_.decimals);
            for (const Contour& contour : facet.outline) path.add(contour, place_);
            return path.element(fmt::format(R"(fill="{}" stroke="{}")", facet.colour,
                                            facet.has_edges ? "#334155" : facet.colour)) +
                   '\n';
        });
    }

    void write_frame() const {
        const Bounds2& box = place_.box;
        sink_(fmt::format(
            "<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" rx=\"4\" fill=\"#f8fafc\" stroke=\"#dbe2ea\"/>\n",
            box.min.x, box.min.y, box.size().x, box.size().y));
        if (panel_.caption.empty()) return;
        sink_(fmt::format("<text class=\"caption\" x=\"{}\" y=\"{}\" font-weight=\"600\" fill=\"#334155\">{}</text>\n",
                          box.min.x, box.min.y - 7, xml_escaped(shortened(panel_.caption, 12, box.size().x + 20))));
    }

    void write_ruler(int axis) const {
        const Bounds2& box = place_.box;
        const Bounds2 range = bounds_between(place_.to_scene(box.min), place_.to_scene(box.max));
        const double step =
            round_step(std::clamp(box.size()[axis] / 5, 24.0, axis == 0 ? 64.0 : 40.0) / place_.scale.x);
        const double first = std::ceil(range.min[axis] / step);
        SvgPath ticks(2);
        std::string numbers;
        double free_from = -kInfinity;
        for (int i = 0; i <= static_cast<int>(range.size()[axis] / step); ++i) {
            const double value = (first + i) * step;
            if (value > range.max[axis]) break;
            const Vec2 pixel = place_.to_sheet(Vec2::all(value));
            const Vec2 at = axis == 0 ? Vec2{pixel.x, box.max.y} : Vec2{box.min.x, pixel.y};
            ticks.move(at).line(at + (axis == 0 ? Vec2{0, 4} : Vec2{-4, 0}));
            const std::string text = measured(value);
            const double width = text_width(text, 10);
            if (axis == 0 ? at.x - width / 2 < free_from : width > kRulerWidth - 8) continue;
            free_from = at.x + width / 2 + 6;
            const Vec2 corner = at + (axis == 0 ? Vec2{0, 15} : Vec2{-7, 3.5});
            numbers +=
                fmt::format(R"(<text x="{}" y="{}">{}</text>)", svg_number(corner.x), svg_number(corner.y), text);
        }
        sink_(fmt::format("<g class=\"ruler-{}\" font-size=\"10\" fill=\"#7c8a9e\" text-anchor=\"{}\">{}{}</g>\n",
                          axis == 0 ? 'x' : 'y', axis == 0 ? "middle" : "end", ticks.element(R"(stroke="#b6c2d1")"),
                          numbers));
    }

    void write_cells() const {
        const Bounds2 frame = bounds_between(place_.to_scene(place_.box.min), place_.to_scene(place_.box.max));
        write_each(fmt::format(R"(class="cells" fill="#38bdf8" fill-opacity=".06" stroke="#7cc4e8" stroke-width="{}")",
                               pen_(0.8)),
                   panel_.cells.size(), [&](std::size_t i) {
                       const Bounds2& cell = panel_.cells[i];
                       SvgPath path(pen_.decimals);
                       if (intersects(cell, frame))
                           path.add(Bounds2{highest(cell.min, frame.min), lowest(cell.max, frame.max)}, place_);
                       return path.element("");
                   });
    }

    void write_highlights() const {
        if (panel_.highlights.empty()) return;
        write_each(R"(class="highlights")", panel_.highlights.size(), [&](std::size_t i) {
            const Highlight& highlight = panel_.highlights[i];
            Rings rings = highlight.rings;
            for (Ring& ring : rings) {
                for (Vec2& point : ring) point = place_.to_sheet(point);
            }
            return fmt::format("<g><title>{}</title>{}</g>\n", xml_escaped(highlight.name),
                               highlight_element(highlight, rings, pen_.decimals));
        });
        SvgLabels captions(place_.box, 12, 2);
        for (const Highlight& highlight : panel_.highlights) captions.avoid(place_.to_sheet(highlight.rings[0].back()));
        for (const Highlight& highlight : panel_.highlights) {
            if (!highlight.caption.empty())
                captions.add_caption(highlight.caption, place_.to_sheet(highlight.rings[0].back()), highlight.colour);
        }
        sink_(captions.elements());
    }

    void write_levels() const {
        if (panel_.levels.empty()) return;
        write_each(R"(class="levels" font-weight="600" fill="#1e293b")", panel_.levels.size(), [&](std::size_t i) {
            const std::string& name = panel_.levels[i].name;
            const Bounds2& bounds = panel_.levels[i].bounds;
            const Bounds2 box = bounds_between(place_.to_sheet(bounds.min), place_.to_sheet(bounds.max));
            const double size = std::clamp((box.size().x - 4) / text_width(name, 1), 4.0, 11.0);
            SvgPath frame(2);
            frame.add(bounds, place_);
            const auto text = [&](std::string_view paint) {
                return fmt::format(R"(<text x="{}" y="{}" font-size="{}"{}>{}</text>)", svg_number(box.min.x + 2),
                                   svg_number(box.min.y + size), svg_number(size), paint,
                                   xml_escaped(shortened(name, size, std::max(box.size().x, 40.0))));
            };
            return frame.element(R"(fill="none" stroke="#94a3b8" stroke-width=".7")") +
                   text(R"( stroke="#fff" stroke-width="2.5" stroke-linejoin="round" aria-hidden="true")") + text("") +
                   '\n';
        });
    }

    void write_light(const Light& light) const {
        SvgPath area(pen_.decimals);
        for (const Contour& contour : light.area) area.add(contour, place_);
        sink_(fmt::format("{}{}{}</svg>\n", clip_opening("light"),
                          area.element(fmt::format(
                              R"(fill="#fde047" fill-opacity=".4" stroke="#eab308" stroke-width="{}")", pen_(0.8))),
                          SvgPath(2)
                              .circle(place_.to_sheet(light.source), 4)
                              .element(R"(fill="#fff" stroke="#a16207" stroke-width="2")")));
    }

    void write_bounds() const {
        write_each(
            fmt::format(R"(class="bounds" fill="none" stroke="#475569" stroke-width="{}" stroke-dasharray="{} {}")",
                        pen_(0.7), pen_(3), pen_(3)),
            panel_.figures.size(), [&](std::size_t i) {
                SvgPath path(pen_.decimals);
                if (!panel_.figures[i].outline.empty()) path.add(contour_bounds(panel_.figures[i].outline), place_);
                return path.element("");
            });
    }

    std::string figure_element(std::size_t i) const {
        const Figure& figure = panel_.figures[i];
        SvgPath areas(pen_.decimals);
        SvgPath lines(pen_.decimals);
        SvgPath dots(pen_.decimals);
        SvgPath pieces(pen_.decimals);
        for (const Contour& contour : figure.outline) {
            if (contour.points.size() == 1 && contour.radius == 0) {
                dots.circle(place_.to_sheet(contour.points[0]), 2.5 * pen_.size);
            } else if (panel_.facets.empty() || !contour.has_area()) {
                (contour.has_area() ? areas : lines).add(contour, place_);
            }
        }
        for (std::size_t k = 0; picture_.show.pieces && k < figure.pieces.size(); ++k)
            pieces.add(figure.pieces[k], place_);
        const PictureLayer& layer = picture_.layers[figure.layer];
        const bool faded = panel_.light && !panel_.light->seen[i];
        return fmt::format("<g {}{}><title>{} ({})</title>{}{}{}{}</g>\n", layer_paint(layer, pen_),
                           faded ? R"( opacity=".3")" : "", xml_escaped(figure.id), xml_escaped(layer.name),
                           areas.element(""), lines.element(fmt::format(R"(fill="none" stroke-width="{}")", pen_(2.2))),
                           dots.element(R"(fill-opacity="1")"),
                           pieces.element(fmt::format(R"(class="pieces" fill="none" stroke-width="{}")", pen_(0.6))));
    }

    std::array<Vec2, 2> marker_ends(const Marker& marker) const {
        const Vec2 start = marker.points.front();
        const Vec2 end =
            marker.kind == ContactKind::near ? marker.points.back() : start + marker.normal * marker.amount;
        return {place_.to_sheet(start), place_.to_sheet(end)};
    }

    std::string marker_element(const Marker& marker) const {
        Ring points = marker.points;
        for (Vec2& point : points) point = place_.to_sheet(point);
        const std::string amount =
            marker.kind == ContactKind::touch ? "" : (marker.exact ? " " : " at most ") + measured(marker.amount);
        return fmt::format("<g fill=\"{0}\" stroke=\"{0}\"><title>{1}, {2}: {3}{4}</title>{5}</g>\n",
                           marker_colour(marker.kind), xml_escaped(panel_.figures[marker.a].id),
                           xml_escaped(panel_.figures[marker.b].id), kind_name(marker.kind), amount,
                           marker_elements(marker.kind, points, marker_ends(marker), pen_));
    }

    void write_labels() const {
        if (!picture_.show.ids) return;
        SvgLabels labels(place_.box, 11 * pen_.size, pen_.decimals);
        const std::span<const Marker> markers(panel_.markers.data(),
                                              picture_.show.contacts ? panel_.markers.size() : 0);
        for (const Marker& marker : markers) {
            const std::array<Vec2, 2> ends = marker_ends(marker);
            for (const double along : {0.0, 0.5, 1.0}) labels.avoid(lerp(ends[0], ends[1], along));
            labels.avoid(place_.to_sheet(marker.points.back()));
        }
        for (const Figure& figure : panel_.figures) {
            if (figure.outline.empty()) continue;
            const Bounds2 bounds = contour_bounds(figure.outline);
            const LabelSpot spot = label_spot(figure.outline);
            labels.add_name(short_name(figure),
                            bounds_between(place_.to_sheet(bounds.min), place_.to_sheet(bounds.max)),
                            {place_.to_sheet(spot.at), spot.room * place_.scale.x});
        }
        for (const Marker& marker : markers) {
            if (marker.kind == ContactKind::touch) continue;
            const std::string amount =
                marker.amount < 100 ? fmt::format("{:.3g}", marker.amount) : svg_number(marker.amount, 0);
            labels.add_note(amount, marker_ends(marker)[1], marker_colour(marker.kind));
        }
        sink_(labels.elements());
    }

    const Picture& picture_;
    const Panel& panel_;
    const PanelPlace& place_;
    const Pen& pen_;
    Sink sink_;
};

// Entries flow in rows from the origin.
class Legend {
public:
    Legend(const Picture& picture, double width) : width_(width) {
        const Pen pen(0);
        std::vector<std::size_t> figures(picture.layers.size());
        std::array<std::size_t, 3> markers{};
        for (const Panel& panel : picture.panels) {
            if (panel.view > 0) continue;
            for (const Figure& figure : panel.figures) ++figures[figure.layer];
            for (const Marker& marker : panel.markers) ++markers[static_cast<std::size_t>(marker.kind)];
        }
        // A close-up holds only some of a layer's shapes.
        const bool has_counts = std::ranges::none_of(picture.panels, &Panel::is_cut_off);
        for (std::size_t i = 0; i < figures.size(); ++i) {
            if (figures[i] == 0) continue;
            add_entry(fmt::format(R"(<rect x="2" y="-10" width="12" height="12" rx="2" {}/>)",
                                  layer_paint(picture.layers[i], pen)),
                      picture.layers[i].name, has_counts ? with_separators(figures[i]) : "");
        }
        for (const ContactKind kind : {ContactKind::overlap, ContactKind::touch, ContactKind::near}) {
            const std::array<Vec2, 2> ends{Vec2{kind == ContactKind::touch ? 10.0 : 0.0, -4}, Vec2{14, -4}};
            const std::string symbol =
                marker_elements(kind, {ends.data(), kind == ContactKind::near ? 2U : 1U}, ends, pen);
            add(fmt::format(R"(<g fill="{0}" stroke="{0}">{1}</g>)", marker_colour(kind), symbol), kind_name(kind),
                picture.show.contacts ? markers[static_cast<std::size_t>(kind)] : 0);
        }
        add_highlights(picture);
    }

    const std::string& elements() const { return elements_; }
    double height() const { return next_.y + kLegendRow; }

private:
    void add_highlights(const Picture& picture) {
        // By Highlight::Kind.
        const Ring symbols[] = {
            {{2, -10}, {14, -10}, {14, 2}, {2, 2}}, {{1, -4}, {15, -4}}, {{1, -4}, {15, -4}}, {{8, -4}}};
        std::set<std::string_view> named;
        for (const Panel& panel : picture.panels) {
            for (const Highlight& highlight : panel.highlights) {
                if (!named.insert(highlight.name).second) continue;
                add_entry(highlight_element(highlight, {symbols[static_cast<std::size_t>(highlight.kind)]}, 2),
                          highlight.name, "");
            }
        }
    }

    void add(std::string_view symbol, std::string_view name, std::size_t count) {
        if (count > 0) add_entry(symbol, name, with_separators(count));
    }

    void add_entry(std::string_view symbol, std::string_view full_name, const std::string& number) {
        const std::string name = shortened(full_name, 12, width_ - 100);
        const double width = 20 + text_width(name + ' ' + number, 12);
        if (next_.x > 0 && next_.x + width > width_) next_ = {0, next_.y + kLegendRow};
        elements_ += fmt::format(
            "<g transform=\"translate({} {})\">{}<text x=\"20\">{} <tspan fill=\"#7c8a9e\">{}</tspan></text></g>\n",
            svg_number(next_.x), svg_number(next_.y), symbol, xml_escaped(name), number);
        next_.x += width + 12;
    }

    double width_;
    Vec2 next_;
    std::string elements_;
};

}  // namespace

void write_svg(const Picture& picture, Sink sink) {
    const Layout layout = lay_out(picture);
    const Pen pen(layout.typical_figure);
    const double width = std::max(layout.size.x, std::min<double>(kNarrowestSheet, picture.width));
    const double text_room = width - kRulerWidth - kSheetMargin;
    const Legend legend(picture, text_room);
    const double legend_top = kTitleHeight + layout.size.y + 16;
    sink(
        fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
                    "font-size=\"12\" "
                    "font-family=\"Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n"
                    "<title>{2}</title>\n<rect width=\"{0}\" height=\"{1}\" rx=\"6\" fill=\"#fff\"/>\n"
                    "<text x=\"{3}\" y=\"28\" font-size=\"15\" font-weight=\"600\" fill=\"#0f172a\">{4}</text>\n"
                    "<g transform=\"translate(0 {5})\">\n",
                    width, legend_top + legend.height() - 4, xml_escaped(picture.title), kRulerWidth,
                    xml_escaped(shortened(picture.title, 15, text_room)), kTitleHeight));
    for (std::size_t i = 0; i < picture.panels.size(); ++i)
        PanelSvg(picture, picture.panels[i], layout.panels[i], pen, sink).write();
    sink(
        fmt::format("</g>\n<g class=\"legend\" transform=\"translate({} {})\" fill=\"#1e293b\" "
                    "stroke-width=\"1.5\">\n{}</g>\n</svg>\n",
                    kRulerWidth, legend_top, legend.elements()));
}

}  // namespace collide
