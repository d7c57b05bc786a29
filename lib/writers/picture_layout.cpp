#include "writers/picture_layout.hpp"

#include <algorithm>

namespace collide {
namespace {

// Pixels.
constexpr double kPanelPadding = 14;
constexpr double kCaptionHeight = 24;
constexpr double kRulerHeight = 26;
constexpr double kNarrowestPanel = 140;

Bounds2 panel_content(const Panel& panel, const Overlays& show, std::vector<double>& figure_sizes) {
    Bounds2 content;
    for (const Figure& figure : panel.figures) {
        const Bounds2 bounds = contour_bounds(figure.outline);
        content.add(bounds);
        if (!bounds.empty() && bounds.min != bounds.max) figure_sizes.push_back(largest(bounds.size()));
    }
    for (const Marker& marker : panel.markers) {
        if (show.contacts) content.add(marker.points[0] + marker.normal * marker.amount);
    }
    if (panel.light) content.add(panel.light->source);
    return content.empty() ? Bounds2{{0, 0}, {0, 0}} : content;
}

void share_frame_if_alike(std::vector<Bounds2>& frames) {
    Bounds2 all;
    Vec2 biggest;
    for (const Bounds2& frame : frames) {
        all.add(frame);
        biggest = highest(biggest, frame.size());
    }
    if (largest(all.size() - biggest * 1.6) <= 0) std::fill(frames.begin(), frames.end(), all);
}

// The greatest scale at which a grid of such frames is no taller than the sheet is wide, or else at which they are as
// small as is legible.
double common_scale(const std::vector<Bounds2>& frames, double sheet_width) {
    Vec2 biggest;
    for (const Bounds2& frame : frames) biggest = highest(biggest, frame.size());
    if (largest(biggest) <= 0) biggest = {1, 1};
    const auto scale_within = [&](Vec2 room) {
        return 1 / largest(Vec2{biggest.x / (room.x - 2 * kPanelPadding), biggest.y / (room.y - 2 * kPanelPadding)});
    };
    double best = scale_within(Vec2::all(kNarrowestPanel));
    for (std::size_t columns = 1; columns <= frames.size(); ++columns) {
        const auto rows = static_cast<double>((frames.size() + columns - 1) / columns);
        const Vec2 room{std::floor((sheet_width - kSheetMargin) / static_cast<double>(columns) - kRulerWidth) - 1,
                        sheet_width * 0.8 / rows - kCaptionHeight - kRulerHeight};
        if (std::min(room.x, room.y) >= kNarrowestPanel) best = std::max(best, scale_within(room));
    }
    return best;
}

}  // namespace

Layout lay_out(const Picture& picture) {
    std::vector<double> sizes;
    std::vector<Bounds2> frames;
    for (const Panel& panel : picture.panels) frames.push_back(panel_content(panel, picture.show, sizes));
    share_frame_if_alike(frames);
    const double width = picture.width;
    const double scale = common_scale(frames, width);
    const bool captions = std::any_of(picture.panels.begin(), picture.panels.end(),
                                      [](const Panel& panel) { return !panel.caption.empty(); });
    const double above = captions ? kCaptionHeight : 0;

    Layout layout;
    Vec2 corner{kRulerWidth, above};
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const Vec2 content = frames[i].size() * scale + Vec2::all(2 * kPanelPadding);
        const Vec2 size{std::max(std::round(content.x), kNarrowestPanel), std::round(content.y)};
        if (corner.x > kRulerWidth && corner.x + size.x + kSheetMargin > width)
            corner = {kRulerWidth, layout.size.y + above};
        const double y_scale = picture.panels[i].y_axis == YAxis::up ? -scale : scale;
        layout.panels.push_back({{corner, corner + size}, frames[i].centre(), {scale, y_scale}});
        layout.size = highest(layout.size, corner + size + Vec2{kSheetMargin, kRulerHeight});
        corner.x += size.x + kRulerWidth;
    }
    if (!sizes.empty()) {
        const auto middle = sizes.begin() + static_cast<std::ptrdiff_t>(sizes.size() / 2);
        std::nth_element(sizes.begin(), middle, sizes.end());
        layout.typical_figure = *middle * scale;
    }
    return layout;
}

}  // namespace collide
