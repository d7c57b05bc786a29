#include "writers/picture.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace collide {
namespace {

// The widest stretch of the line at `y` that is inside the rings; empty if none is.
Interval widest_run(const Contours& outline, double y) {
    std::vector<double> crossings;
    for (const Contour& contour : outline) {
        if (contour.radius > 0 || !contour.has_area()) continue;
        for (std::size_t i = 0; i < contour.points.size(); ++i) {
            const Vec2 from = contour.points[i];
            const Vec2 to = contour.points[next_index(i, contour.points.size())];
            if ((from.y <= y) != (to.y <= y)) crossings.push_back(lerp(from, to, (y - from.y) / (to.y - from.y)).x);
        }
    }
    std::sort(crossings.begin(), crossings.end());
    Interval widest = kEmptyInterval;
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
        if (crossings[i + 1] - crossings[i] > widest.high - widest.low) widest = {crossings[i], crossings[i + 1]};
    }
    return widest;
}

}  // namespace

std::uint32_t layer_named(Picture& picture, const std::string& name) {
    const auto found = std::find_if(picture.layers.begin(), picture.layers.end(),
                                    [&](const PictureLayer& layer) { return layer.name == name; });
    const auto number = static_cast<std::uint32_t>(found - picture.layers.begin());
    if (found == picture.layers.end()) picture.layers.push_back({name, layer_colour(number)});
    return number;
}

std::string layer_colour(std::size_t number) {
    constexpr std::uint32_t kHues[] = {0x3f9142, 0x64748b, 0xb4692b, 0x2563eb, 0xd9a400,
                                       0x9333ea, 0x0d9fb0, 0xd6569f, 0x8a9a1b, 0x3b3f99};
    constexpr std::uint32_t kBrightness[] = {100, 62, 80, 45};  // percent, for each time round the hues
    const std::uint32_t hue = kHues[number % std::size(kHues)];
    const std::uint32_t brightness = kBrightness[number / std::size(kHues) % std::size(kBrightness)];
    const auto channel = [&](int shift) { return (hue >> shift & 0xff) * brightness / 100; };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(16), channel(8), channel(0));
}

Bounds2 contour_bounds(const Contours& contours) {
    Bounds2 bounds;
    for (const Contour& contour : contours) bounds.add(grown(bounds_of(contour.points), contour.radius));
    return bounds;
}

Vec2 label_point(const Contours& outline) {
    const Ring& first = outline.front().points;
    Vec2 best = lerp(first[(first.size() - 1) / 2], first[first.size() / 2], 0.5);
    // The middle is kept unless another height has much more room.
    constexpr double kWorthMoving = 1.5;
    const Bounds2 bounds = contour_bounds(outline);
    double width_to_beat = 0;
    for (const double share : {0.5, 0.7, 0.3, 0.87, 0.13}) {
        const double y = lerp(bounds.min, bounds.max, share).y;
        const Interval run = widest_run(outline, y);
        if (run.high - run.low <= width_to_beat) continue;
        width_to_beat = (run.high - run.low) * kWorthMoving;
        best = {(run.low + run.high) / 2, y};
    }
    return best;
}

}  // namespace collide
