#include "render/picture.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "scene/roles.hpp"
#include "support/text.hpp"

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

double distance_to_outline(const Contours& outline, Vec2 point) {
    double nearest = kInfinity;
    for (const Contour& contour : outline) {
        const Ring& ring = contour.points;
        for (std::size_t i = 0; contour.has_area() && i < ring.size(); ++i) {
            const Vec2 closest = closest_on_segment(ring[i], ring[next_index(i, ring.size())], point);
            nearest = std::min(nearest, length_squared(closest - point));
        }
    }
    return std::sqrt(nearest);
}

}  // namespace

std::uint32_t layer_for(Picture& picture, const std::string& layer_name, Role role) {
    const std::string name = role == Role::solid ? layer_name : fmt::format("{} ({})", layer_name, role_name(role));
    const auto found = std::find_if(picture.layers.begin(), picture.layers.end(),
                                    [&](const PictureLayer& layer) { return layer.name == name; });
    const auto number = static_cast<std::uint32_t>(found - picture.layers.begin());
    if (found == picture.layers.end())
        picture.layers.push_back({name, layer_colour(number), role == Role::sensor || role == Role::marker});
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

std::string clipped_text(std::string_view text, std::size_t characters) {
    std::size_t end = 0;
    std::size_t last_start = 0;
    for (; characters > 0 && end < text.size(); --characters) {
        last_start = end;
        end += std::max<std::size_t>(1, utf8_length(text.substr(end)));
    }
    return end == text.size() ? std::string(text) : std::string(text.substr(0, last_start)) + "…";
}

std::string short_id(std::string_view id) {
    constexpr std::size_t kLongest = 28;
    constexpr std::size_t kLongestPart = 9;
    if (clipped_text(id, kLongest) == id) return std::string(id);
    std::string parts;
    for (std::size_t slash = id.find('/'); slash != std::string_view::npos; slash = id.find('/')) {
        parts += clipped_text(id.substr(0, slash), kLongestPart) + '/';
        id.remove_prefix(slash + 1);
    }
    return parts + clipped_text(id, parts.empty() ? kLongest : kLongestPart);
}

std::string short_name(const Figure& figure) {
    constexpr std::size_t kLongestLabel = 28;
    const std::string id = short_id(figure.id);
    const bool says_more = !figure.label.empty() && id.find(fmt::format("/{}/", figure.label)) == std::string::npos;
    return !says_more ? id : fmt::format("{} {}", id, clipped_text(figure.label, kLongestLabel));
}

Bounds2 contour_bounds(const Contours& contours) {
    Bounds2 bounds;
    for (const Contour& contour : contours) bounds.add(grown(bounds_of(contour.points), contour.radius));
    return bounds;
}

LabelSpot label_spot(const Contours& outline) {
    const Ring& first = outline.front().points;
    LabelSpot best{lerp(first[(first.size() - 1) / 2], first[first.size() / 2], 0.5), outline.front().radius};
    // Places near the middle come first, and are kept unless another has clearly more room.
    constexpr double kWorthMoving = 1.3;
    const Bounds2 bounds = contour_bounds(outline);
    for (const double down : {0.5, 0.65, 0.35, 0.8, 0.2, 0.93, 0.07}) {
        const double y = lerp(bounds.min, bounds.max, down).y;
        const Interval run = widest_run(outline, y);
        if (run.empty()) continue;
        for (const double across : {0.5, 0.25, 0.75}) {
            const Vec2 at = lerp(Vec2{run.low, y}, Vec2{run.high, y}, across);
            const double room = distance_to_outline(outline, at);
            if (room > best.room * kWorthMoving) best = {at, room};
        }
    }
    return best;
}

}  // namespace collide
