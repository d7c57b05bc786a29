#include "readers/aseprite/animation.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace collide::aseprite {
namespace {

Properties key_properties(const Slice& slice, const SliceKey& key) {
    Properties properties = slice.properties;
    if (key.pivot) properties["pivot"] = fmt::format("[{},{}]", key.pivot->x, key.pivot->y);
    if (key.center) {
        const auto [corner, size] = *key.center;
        properties["center"] = fmt::format("[{},{},{},{}]", corner.x, corner.y, size.x, size.y);
    }
    return properties;
}

}  // namespace

FrameShapes::FrameShapes(const Animation& animation, const Source& source)
    : source_(source), frames_(animation.durations.size()) {
    std::vector<std::string> tags(frames_.size());
    for (const Tag& tag : animation.tags) {
        const std::string name = quote_json(tag.name);
        for (std::size_t frame = tag.first; frame <= tag.last && frame < tags.size(); ++frame) {
            source.context.spend_text(name.size(), tag.place);
            tags[frame].append(tags[frame].empty() ? "" : ",").append(name);
        }
    }
    for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
        Properties& properties = frames_[frame].properties;
        properties = {{"frame", std::to_string(frame)}, {"tags", "[" + tags[frame] + "]"}};
        if (const std::optional<double> duration = animation.durations[frame])
            properties["duration"] = fmt::format("{}", *duration);
    }
}

void FrameShapes::add(std::size_t first, std::size_t end, ShapeLabel label, Part part, Properties properties) {
    source_.context.spend_shapes(end - first, label.place);
    source_.context.spend_text(label.id.size() + label.layer.size(), label.place);
    spend_on(properties, label.place, source_.context);
    for (std::size_t frame = first; frame < end; ++frame) frames_[frame].entries.push_back(entries_.size());
    entries_.push_back({std::move(label), std::move(part), std::move(properties)});
}

void FrameShapes::add_slices(const std::vector<Slice>& slices) {
    UniqueNames names;
    for (const Slice& slice : slices) {
        const std::string id = names.claim(slice.name);
        for (const SliceKey& key : slice.keys) {
            if (key.frame >= frames_.size()) break;
            // Aseprite has been known to save such keys, and shows nothing for them.
            if (key.size.x < 0 || key.size.y < 0) {
                source_.context.warn(key.place, "bad-value",
                                     fmt::format("slice \"{}\" has a negative size at frame {}, which hides it",
                                                 excerpt(slice.name), key.frame));
            }
            if (key.size.x <= 0 || key.size.y <= 0) continue;
            const std::size_t next = &key == &slice.keys.back() ? frames_.size() : (&key + 1)->frame;
            const std::size_t end = source_.options.slice_keys == "exact" ? key.frame + 1 : next;
            add(key.frame, std::min(end, frames_.size()), {.id = id, .layer = slice.name, .place = key.place},
                {Rect{key.size}, {key.corner}}, key_properties(slice, key));
        }
    }
}

Scene FrameShapes::finish() const {
    EditorScene scene(source_);
    for (std::size_t frame = 0; frame < frames_.size(); ++frame) {
        for (const std::size_t index : frames_[frame].entries) {
            const Entry& entry = entries_[index];
            ShapeLabel label = entry.label;
            label.space = std::to_string(frame);
            label.id += '/' + label.space;
            scene.add(label, entry.part, overlaid(entry.properties, frames_[frame].properties));
        }
    }
    return scene.finish();
}

}  // namespace collide::aseprite
