#include "render/picture_layout.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

// Pixels.
constexpr double kPanelPadding = 14;
constexpr double kCaptionHeight = 24;
constexpr double kRulerHeight = 26;
constexpr double kNarrowestPanel = 140;

void add_figure_sizes(const Panel& panel, std::vector<double>& sizes) {
    for (const Figure& figure : panel.figures) {
        const Bounds2 bounds = contour_bounds(figure.outline);
        if (!bounds.empty() && bounds.min != bounds.max) sizes.push_back(largest(bounds.size()));
    }
}

void share_frame_if_alike(std::vector<Bounds2>& frames) {
    Bounds2 all;
    for (const Bounds2& frame : frames) all.add(frame);
    const auto fills_half = [&](const Bounds2& frame) { return largest(all.size() - frame.size() * 2) <= 0; };
    const auto alike = static_cast<std::size_t>(std::count_if(frames.begin(), frames.end(), fills_half));
    if (4 * alike >= 3 * frames.size()) std::fill(frames.begin(), frames.end(), all);
}

Layout flow_panels(const Picture& picture, const std::vector<Bounds2>& frames, double scale) {
    const bool captions = std::any_of(picture.panels.begin(), picture.panels.end(),
                                      [](const Panel& panel) { return !panel.caption.empty(); });
    const double above = captions ? kCaptionHeight : 0;
    Layout layout;
    Vec2 corner{kRulerWidth, above};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Vec2 content = frames[i].size() * scale + Vec2::all(2 * kPanelPadding);
        const Vec2 size{std::max(std::round(content.x), kNarrowestPanel), std::round(content.y)};
        if (corner.x > kRulerWidth && corner.x + size.x + kSheetMargin > picture.width)
            corner = {kRulerWidth, layout.size.y + above};
        const double y_scale = picture.panels[i].y_axis == YAxis::up ? -scale : scale;
        layout.panels.push_back({{corner, corner + size}, frames[i].centre(), {scale, y_scale}});
        layout.size = highest(layout.size, corner + size + Vec2{kSheetMargin, kRulerHeight});
        corner.x += size.x + kRulerWidth;
    }
    return layout;
}

// Shrinks until the sheet is no taller than it is wide, or until the panels are as small as is legible.
Layout fit_panels(const Picture& picture, const std::vector<Bounds2>& frames) {
    double longest = 0;
    for (const Bounds2& frame : frames) longest = std::max(longest, largest(frame.size()));
    if (longest < tolerance::kSmallestFrame) longest = 1;
    const double smallest = kNarrowestPanel - 2 * kPanelPadding;
    for (double pixels = picture.width - kRulerWidth - kSheetMargin - 2 * kPanelPadding;; pixels *= 0.95) {
        Layout layout = flow_panels(picture, frames, std::max(pixels, smallest) / longest);
        if (layout.size.y <= picture.width || pixels <= smallest) return layout;
    }
}

}  // namespace

Bounds2 panel_content(const Panel& panel, const Overlays& show) {
    Bounds2 content;
    for (const Figure& figure : panel.figures) content.add(contour_bounds(figure.outline));
    for (const Marker& marker : panel.markers) {
        if (show.contacts) content.add(marker.points[0] + marker.normal * marker.amount);
    }
    for (const NamedFrame& level : panel.levels) content.add(level.bounds);
    for (const Highlight& highlight : panel.highlights) {
        for (const Ring& ring : highlight.rings) content.add(bounds_of(ring));
    }
    for (const Backdrop& backdrop : panel.backdrops) {
        const Vec2 size = backdrop.pixels.size();
        for (const Vec2 corner : {Vec2{}, size, Vec2{size.x, 0}, Vec2{0, size.y}})
            content.add(apply(backdrop.transform, corner));
    }
    if (panel.light) content.add(panel.light->source);
    return content;
}

Layout lay_out(const Picture& picture) {
    std::vector<double> sizes;
    std::vector<Bounds2> frames;
    for (const Panel& panel : picture.panels) {
        const Bounds2 frame = panel.region.empty() ? panel_content(panel, picture.show) : panel.region;
        frames.push_back(frame.empty() ? Bounds2{{0, 0}, {0, 0}} : frame);
        add_figure_sizes(panel, sizes);
    }
    share_frame_if_alike(frames);
    Layout layout = fit_panels(picture, frames);
    if (!sizes.empty()) {
        const auto middle = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 2);
        std::nth_element(sizes.begin(), middle, sizes.end());
        layout.typical_figure = *middle * layout.panels[0].scale.x;
    }
    return layout;
}

}  // namespace collide
