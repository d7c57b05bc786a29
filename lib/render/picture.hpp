// A picture as plain values, in scene units. svg.hpp and html.hpp write it; scene_picture.hpp makes one of a scene.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "geometry/bounds.hpp"
#include "geometry/ring.hpp"
#include "narrowphase/contact.hpp"
#include "scene/scene.hpp"
#include "world/parting.hpp"

namespace collide {

// With a radius, all that lies within it of a convex ring of positive area, a segment or a point. Without one, a ring,
// an open line or a dot.
struct Contour {
    Ring points;
    double radius = 0;
    bool closed = true;

    bool has_area() const { return radius > 0 || (closed && points.size() > 2); }
};

using Contours = std::vector<Contour>;

struct Figure {
    std::string id;
    std::uint32_t layer = 0;  // a place in Picture::layers
    Contours outline;         // those with area are filled by the non-zero rule: a hole winds against its ring
    Contours pieces = {};     // drawn as thin lines
    std::string label = {};   // its class and name, where its id does not give them
};

// What a page tells of a figure that is picked.
struct FigureFacts {
    std::shared_ptr<const ShapeAttributes> attributes;  // null: the defaults
    Vec3 position;
};

// A shaded face of a 3D piece.
struct Facet {
    Contours outline = {};
    std::string colour = {};
    std::uint32_t figure = 0;
    bool has_edges = true;  // false on a round piece
};

// Part of an image, behind the figures of a page.
struct Backdrop {
    std::uint32_t image = 0;  // a place in Picture::images
    Bounds2 pixels;
    Transform transform;  // from their top left corner

    friend bool operator==(const Backdrop&, const Backdrop&) = default;
};

// A contact. An overlap is an arrow from its first point by `normal * amount`; a near pair is a line between its two.
struct Marker {
    std::uint32_t a = 0;  // places in Panel::figures
    std::uint32_t b = 0;
    ContactKind kind = ContactKind::overlap;
    double amount = 0;
    Vec2 normal;
    std::vector<Vec2> points;  // at least one
    bool exact = true;
};

// What a page tells of a marker that is picked.
struct MarkerFacts {
    Vec3 at;
    Parting parting;  // of an overlap
};

// What can be seen from a point.
struct Light {
    Vec2 source;
    Contours area;
    std::vector<bool> seen;  // by figure; the others are faded
};

// Something pointed out over the figures. Those of one name share an entry in the legend, and a switch in a page.
struct Highlight {
    enum class Kind : std::uint8_t {
        area,   // shaded, by the non-zero rule; a ring without area still shows as a line
        path,   // open lines
        arrow,  // open lines, each with a head at its end
        point,  // a target round each point
    };

    Kind kind = Kind::area;
    std::string name;
    std::string colour;        // "#rrggbb"
    Rings rings;               // at least one, and none empty
    std::string caption = {};  // written beside the first ring's last point
};

struct NamedFrame {
    std::string name;
    Bounds2 bounds;
};

// One coordinate system. Panels are laid out side by side, at one scale.
struct Panel {
    std::string caption;
    YAxis y_axis = YAxis::down;
    std::vector<Figure> figures = {};  // from back to front
    std::vector<Marker> markers = {};
    std::vector<Bounds2> cells = {};
    std::optional<Light> light = {};
    std::vector<NamedFrame> levels = {};
    std::vector<Highlight> highlights = {};  // from back to front; the panel grows to hold them
    std::string space = {};
    bool is_frame = false;    // of an animation
    Bounds2 region = {};      // if not empty, all that it shows, in place of its content's bounds
    bool is_cut_off = false;  // what reaches past the region is hidden
    std::vector<Backdrop> backdrops = {};

    // A 3D space has a panel for each view, all with the same figures and markers, which are counted once.
    std::uint32_t view = 0;
    std::vector<Vec3> axes = {};  // in 3D: the scene's directions along the panel's x and y
    bool has_rulers = true;
    std::vector<Facet> facets = {};  // from back to front; they replace the areas of the figures

    // For a page, in a space's first view: by figure, and by marker.
    std::vector<FigureFacts> figure_facts = {};
    std::vector<MarkerFacts> marker_facts = {};
};

struct PictureLayer {
    std::string name;
    std::string colour;   // "#rrggbb"
    bool dashed = false;  // and barely filled, to lie over another
};

// What is drawn beside the figures. In a page these are only the first state of its switches.
struct Overlays {
    bool pieces = false;
    bool bounds = false;
    bool cells = false;
    bool ids = false;
    bool contacts = false;
};

inline constexpr unsigned kDefaultPictureWidth = 960;

struct Picture {
    std::string title;
    std::vector<PictureLayer> layers = {};
    std::vector<Panel> panels = {};
    Overlays show = {};
    unsigned width = kDefaultPictureWidth;  // pixels
    std::vector<std::string> images = {};   // PNG or WebP files
};

// The index of the layer for such shapes, which is added with the next colour if it is new. Each role but solid makes a
// layer of its own, and those that stop nothing are dashed.
std::uint32_t layer_for(Picture& picture, const std::string& name, Role role);

// A different colour for each of the first few dozen numbers, none of them the red of overlaps.
std::string layer_colour(std::size_t number);

// By ContactKind.
inline constexpr std::string_view kMarkerColours[] = {"#e11d48", "#0f172a", "#c2410c"};

// `text`, cut short with an ellipsis if it has more characters than this.
std::string clipped_text(std::string_view text, std::size_t characters);

// An id short enough to write on a figure: a long one has each part between its slashes clipped.
std::string short_id(std::string_view id);

// The same, followed by the figure's label.
std::string short_name(const Figure& figure);

Bounds2 contour_bounds(const Contours& contours);

// Where a name belongs: well inside the figure if it has area, else on it.
struct LabelSpot {
    Vec2 at;
    double room = 0;  // from there to the outline
};

// The outline must not be empty.
LabelSpot label_spot(const Contours& outline);

}  // namespace collide
