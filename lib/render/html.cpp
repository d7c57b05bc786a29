#include "render/html.hpp"

#include <map>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "render/page_images.hpp"
#include "render/picture_layout.hpp"
#include "scene/roles.hpp"
#include "support/embedded.hpp"
#include "writers/xml_text.hpp"

// viewer/model.js reads what is written here, and describes it.
namespace collide {
namespace {

// A JSON string that cannot end the script element that holds it.
std::string page_string(std::string_view text) {
    std::string safe;
    for (const char letter : json_string(text))
        safe += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
    return safe;
}

// Each coordinate follows a comma.
void append_coordinates(std::string& out, RingView points) {
    for (const Vec2 point : points) {
        append_measured(out += ',', point.x);
        append_measured(out += ',', point.y);
    }
}

void append_contours(std::string& out, const Contours& contours) {
    out += '[';
    for (const Contour& contour : contours) {
        out += &contour == contours.data() ? "[" : ",[";
        append_measured(out, contour.has_area() ? contour.radius : -1);
        append_coordinates(out, contour.points);
        out += ']';
    }
    out += ']';
}

void append_page_figure(std::string& out, const Figure& figure) {
    out += fmt::format("[{},{}", page_string(figure.id), figure.layer);
    const Vec2 label = figure.outline.empty() ? Vec2{} : label_spot(figure.outline).at;
    append_coordinates(out, {&label, 1});
    append_contours(out += ',', figure.outline);
    append_contours(out += ',', figure.pieces);
    if (const std::string name = short_name(figure); name != figure.id || !figure.label.empty())
        out += fmt::format(",{},{}", page_string(name), page_string(figure.label));
    out += ']';
}

void append_page_marker(std::string& out, const Marker& marker) {
    out += fmt::format("[{},{},{},{},{}", marker.a, marker.b, static_cast<int>(marker.kind), marker.exact ? 1 : 0,
                       measured(marker.amount));
    append_coordinates(out, {&marker.normal, 1});
    append_coordinates(out, marker.points);
    out += ']';
}

void append_page_box(std::string& out, const Bounds2& box) {
    out += fmt::format("[{},{},{},{}]", measured(box.min.x), measured(box.min.y), measured(box.max.x),
                       measured(box.max.y));
}

template <class Item>
void write_page_list(std::string_view key, const std::vector<Item>& items, void (*append)(std::string&, const Item&),
                     Sink sink) {
    sink(fmt::format(",\n\"{}\":[", key));
    const auto format = [&](Block block, std::string& out) {
        for (std::size_t i = block.begin; i < block.end; ++i) append(out += i == 0 ? "\n" : ",\n", items[i]);
    };
    parallel_text(items.size(), 512, format, sink);
    sink("]");
}

void append_page_level(std::string& out, const NamedFrame& level) {
    append_page_box(out += "{\"name\":" + page_string(level.name) + ",\"box\":", level.bounds);
    out += '}';
}

void append_page_highlight(std::string& out, const Highlight& highlight) {
    constexpr std::string_view kKinds[] = {"area", "path", "arrow", "point"};
    out += fmt::format(R"({{"kind":"{}","name":{},"colour":{},"caption":{},"rings":)",
                       kKinds[static_cast<std::size_t>(highlight.kind)], page_string(highlight.name),
                       page_string(highlight.colour), page_string(highlight.caption));
    Contours contours;
    for (const Ring& ring : highlight.rings) contours.push_back({ring, 0, highlight.kind == Highlight::Kind::area});
    append_contours(out, contours);
    out += '}';
}

void append_page_facet(std::string& out, const Facet& facet) {
    append_contours(out += fmt::format("[{},{},{},", facet.figure, page_string(facet.colour), facet.has_edges ? 1 : 0),
                    facet.outline);
    out += ']';
}

void append_page_backdrop(std::string& out, const Backdrop& backdrop) {
    append_page_box(out += fmt::format("[{},", backdrop.image), backdrop.pixels);
    append_coordinates(out, Ring{backdrop.transform.x_axis, backdrop.transform.y_axis, backdrop.transform.origin});
    out += ']';
}

void append_page_image(std::string& out, const std::string& image) {
    out += page_string(in_base64(image));
}

void append_page_axis(std::string& out, const Vec3& axis) {
    append_vector(out, axis, append_exact);
}

void append_marker_facts(std::string& out, const MarkerFacts& facts) {
    append_vector(out += '[', facts.at, append_measured);
    append_vector(out += facts.parting.moves_first ? ",1," : ",0,", facts.parting.by, append_measured);
    out += ']';
}

struct NumberedFacts {
    std::size_t attributes = 0;
    Vec3 position;
};

void append_figure_facts(std::string& out, const NumberedFacts& facts) {
    append_vector(out += fmt::format("[{},", facts.attributes), facts.position, append_measured);
    out += ']';
}

void append_page_attributes(std::string& out, const ShapeAttributes* const& attributes) {
    out += fmt::format("[{},{},{}]", page_string(attributes->layer), page_string(role_name(role_of(*attributes))),
                       page_string(attributes->properties));
}

// Attributes that figures share are written once.
void write_figure_facts(const std::vector<FigureFacts>& figures, Sink sink) {
    const ShapeAttributes defaults;
    std::map<const ShapeAttributes*, std::size_t> numbers;
    std::vector<const ShapeAttributes*> distinct;
    std::vector<NumberedFacts> numbered;
    numbered.reserve(figures.size());
    for (const FigureFacts& facts : figures) {
        const auto [known, is_new] = numbers.try_emplace(facts.attributes.get(), distinct.size());
        if (is_new) distinct.push_back(facts.attributes ? facts.attributes.get() : &defaults);
        numbered.push_back({known->second, facts.position});
    }
    write_page_list("attributes", distinct, append_page_attributes, sink);
    write_page_list("figureFacts", numbered, append_figure_facts, sink);
}

std::string page_light(const Light& light) {
    std::string out = ",\"light\":{\"source\":";
    append_vector(out, light.source, append_measured);
    append_contours(out += ",\"area\":", light.area);
    out += ",\"seen\":\"";
    for (const bool seen : light.seen) out += seen ? '1' : '0';
    return out + "\"}";
}

void write_page_panel(const Panel& panel, const PanelPlace& place, Sink sink) {
    std::string head = "{\"caption\":" + page_string(panel.caption);
    append_page_box(head += ",\"box\":", place.box);
    append_vector(head += ",\"centre\":", place.centre, append_exact);
    append_vector(head += ",\"scale\":", place.scale, append_exact);
    head += fmt::format(R"(,"view":{},"isFrame":{},"hasRulers":{},"spaceName":{})", panel.view, panel.is_frame,
                        panel.has_rulers, page_string(panel.space));
    sink(head + (panel.light ? page_light(*panel.light) : ""));
    write_page_list("figures", panel.figures, append_page_figure, sink);
    write_page_list("markers", panel.markers, append_page_marker, sink);
    write_figure_facts(panel.figure_facts, sink);
    write_page_list("markerFacts", panel.marker_facts, append_marker_facts, sink);
    write_page_list("axes", panel.axes, append_page_axis, sink);
    write_page_list("facets", panel.facets, append_page_facet, sink);
    write_page_list("backdrops", panel.backdrops, append_page_backdrop, sink);
    write_page_list("levels", panel.levels, append_page_level, sink);
    write_page_list("highlights", panel.highlights, append_page_highlight, sink);
    write_page_list("cells", panel.cells, append_page_box, sink);
    sink("}");
}

void append_page_layer(std::string& out, const PictureLayer& layer) {
    out += fmt::format(R"({{"name":{},"colour":{},"dashed":{}}})", page_string(layer.name), page_string(layer.colour),
                       layer.dashed);
}

void write_page_data(const Picture& picture, Sink sink) {
    const Layout layout = lay_out(picture);
    const Overlays& show = picture.show;
    sink(fmt::format(R"({{"show":{{"contacts":{},"ids":{},"pieces":{},"bounds":{},"cells":{}}},)", show.contacts,
                     show.ids, show.pieces, show.bounds, show.cells));
    sink(fmt::format(R"("markerColours":["{}","{}","{}"])", kMarkerColours[0], kMarkerColours[1], kMarkerColours[2]));
    write_page_list("images", picture.images, append_page_image, sink);
    write_page_list("layers", picture.layers, append_page_layer, sink);
    sink(",\n\"panels\":[");
    for (std::size_t i = 0; i < picture.panels.size(); ++i) {
        if (i > 0) sink(",\n");
        write_page_panel(picture.panels[i], layout.panels[i], sink);
    }
    sink("]}");
}

}  // namespace

// The page names what goes into it as {{title}}, {{data}} or {{FILE}}.
void write_html(const Picture& picture, Sink sink) {
    std::string_view page = embedded_file("render/viewer/page.html");
    for (std::size_t open = page.find("{{"); open != std::string_view::npos; open = page.find("{{")) {
        const std::size_t close = page.find("}}", open);
        const std::string name(page.substr(open + 2, close - open - 2));
        sink(page.substr(0, open));
        if (name == "title") {
            sink(xml_escaped(picture.title));
        } else if (name == "data") {
            write_page_data(picture, sink);
        } else {
            sink(embedded_file("render/viewer/" + name));
        }
        page.remove_prefix(close + 2);
    }
    sink(page);
}

}  // namespace collide
