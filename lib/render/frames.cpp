#include "render/frames.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "render/picture_layout.hpp"
#include "scene/what.hpp"

namespace collide {

std::string frame_caption(const ShapeAttributes& attributes) {
    if (attributes.space.empty() || attributes.properties.empty()) return {};
    const auto value = [&](std::string_view key) { return shown_value(value_of_key(key, {}, attributes)); };
    if (attributes.space == fmt::format("{}@{}", value("animation"), value("time")))
        return fmt::format("{} · at {} s", value("animation"), value("time"));
    if (attributes.space != value("frame")) return {};
    std::string caption = attributes.space;
    std::string_view separator = " · ";
    for (const std::string& tag : texts_of_key("tags", {}, attributes)) {
        caption.append(separator).append(tag);
        separator = ", ";
    }
    const std::string duration = value("duration");
    return duration.empty() ? caption : fmt::format("{} · {} ms", caption, duration);
}

void align_frames(std::span<Panel> panels) {
    if (std::none_of(panels.begin(), panels.end(), [](const Panel& panel) { return panel.is_frame; })) return;
    std::vector<Bounds2> regions;
    for (const Panel& panel : panels) {
        regions.resize(std::max<std::size_t>(regions.size(), panel.view + 1));
        regions[panel.view].add(panel_content(panel, {.contacts = true}));
    }
    for (Panel& panel : panels) panel.region = regions[panel.view];
}

}  // namespace collide
