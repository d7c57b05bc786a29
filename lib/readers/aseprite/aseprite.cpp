// Slices become one rect for each frame in which they show, on the untrimmed canvas. Each frame is a space.
#include "readers/aseprite/aseprite.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "readers/editor_scene.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

struct SliceKey {
    std::size_t frame = 0;
    Vec2 corner;
    Vec2 size;
    Properties properties;
    SourceLocation place;
};

struct Slice {
    std::string name;
    std::string id;
    std::vector<SliceKey> keys;  // by frame
};

std::size_t frame_number(const JsonValue& value) {
    // Aseprite stores frame numbers in 16 bits.
    constexpr std::int64_t kLastFrame = 65535;
    return static_cast<std::size_t>(value.integer(0, kLastFrame));
}

// In document order. A sheet split by layers repeats every frame, with the layer's name in brackets.
std::vector<JsonValue> animation_frames(const JsonValue& root) {
    const JsonValue list = root["frames"];
    std::vector<JsonValue> frames = list.is_object() ? list.members() : list.items();
    const auto name_of = [&](const JsonValue& frame) {
        return list.is_object() ? std::string(frame.key()) : frame["filename"].text_or("");
    };
    if (frames.empty()) return frames;
    const std::string first = name_of(frames.front());
    for (const JsonValue& layer : root["meta"]["layers"].items()) {
        const std::string mark = "(" + layer["name"].text_or("") + ")";
        if (first.find(mark) == std::string::npos) continue;
        std::erase_if(frames, [&](const JsonValue& frame) { return name_of(frame).find(mark) == std::string::npos; });
        break;
    }
    return frames;
}

SliceKey read_slice_key(const JsonValue& key, const Properties& of_slice) {
    const auto size_of = [](const JsonValue& box) {
        const Vec2 size{box["w"].number(), box["h"].number()};
        if (size.x < 0 || size.y < 0) box.expected("a width and height of 0 or more");
        return size;
    };
    const JsonValue bounds = key["bounds"];
    if (!bounds.is_object()) bounds.expected("x, y, w and h");
    SliceKey result{frame_number(key["frame"]), read_x_and_y(bounds), size_of(bounds), of_slice, location_of(key)};
    if (key["pivot"].exists()) {
        const Vec2 pivot = key["pivot"].vector<2>();
        result.properties["pivot"] = fmt::format("[{},{}]", pivot.x, pivot.y);
    }
    if (key["center"].exists()) {
        const Vec2 corner = read_x_and_y(key["center"]);
        const Vec2 size = size_of(key["center"]);
        result.properties["center"] = fmt::format("[{},{},{},{}]", corner.x, corner.y, size.x, size.y);
    }
    return result;
}

std::vector<Slice> read_slices(const JsonValue& list, ReadContext& context) {
    std::vector<Slice> slices;
    UniqueNames names;
    list.each_item([&](const JsonValue& item) {
        Slice& slice = slices.emplace_back();
        slice.name = item["name"].text();
        slice.id = names.claim(slice.name);
        Properties properties;
        for (const JsonValue& member : item["properties"].members())
            properties[std::string(member.key())] = member.json();
        if (item["data"].exists()) properties["data"] = item["data"].json();
        if (!item["keys"].is_list()) item["keys"].expected("a list of keys");
        item["keys"].each_item([&](const JsonValue& key) {
            spend_on(properties, location_of(key), context);
            slice.keys.push_back(read_slice_key(key, properties));
        });
        std::stable_sort(slice.keys.begin(), slice.keys.end(),
                         [](const SliceKey& a, const SliceKey& b) { return a.frame < b.frame; });
        for (std::size_t i = 1; i < slice.keys.size(); ++i) {
            if (slice.keys[i].frame != slice.keys[i - 1].frame) continue;
            slice.keys[i].place.fail(
                "bad-value", fmt::format("slice \"{}\" has two keys for frame {}", slice.name, slice.keys[i].frame));
        }
    });
    return slices;
}

// `frame`, `tags` and `duration` for each of `count` frames.
std::vector<Properties> frame_properties(const JsonValue& root, const std::vector<JsonValue>& frames, std::size_t count,
                                         ReadContext& context) {
    std::vector<std::string> tags(count);
    root["meta"]["frameTags"].each_item([&](const JsonValue& tag) {
        const std::string name = quote_json(tag["name"].text());
        const SourceLocation place = location_of(tag);
        const std::size_t end = std::min(frame_number(tag["to"]) + 1, count);
        for (std::size_t frame = frame_number(tag["from"]); frame < end; ++frame) {
            context.spend_text(name.size(), place);
            tags[frame].append(tags[frame].empty() ? "" : ",").append(name);
        }
    });
    std::vector<Properties> all(count);
    for (std::size_t frame = 0; frame < count; ++frame) {
        all[frame] = {{"frame", std::to_string(frame)}, {"tags", "[" + tags[frame] + "]"}};
        if (frame < frames.size() && frames[frame]["duration"].exists()) {
            all[frame]["duration"] = fmt::format("{}", frames[frame]["duration"].number());
        }
    }
    return all;
}

}  // namespace

Evidence recognise_aseprite(const JsonInput& input) {
    return input.root().mentions("frames") && input.root().mentions("meta") ? Evidence::own_key : Evidence::none;
}

Scene read_aseprite(const JsonValue& root, const Source& source) {
    if (!root["frames"].exists()) root["frames"].expected("a list or an object of frames");
    const std::vector<JsonValue> frames = animation_frames(root);
    const std::vector<Slice> slices = read_slices(root["meta"]["slices"], source.context);
    if (slices.empty()) {
        source.context.warn(location_of(root["meta"]), "no-geometry",
                            "there are no slices; draw hitboxes with the Slice tool and export with --list-slices");
    }
    std::size_t count = frames.size();
    for (const Slice& slice : slices) {
        if (slice.keys.empty() || slice.keys.back().frame < count) continue;
        count = slice.keys.back().frame + 1;
        source.context.warn(slice.keys.back().place, "frame-mismatch",
                            fmt::format("slice \"{}\" has a key at frame {}, but the sheet has {}; keys count the "
                                        "sprite's own frames, so export all of them",
                                        slice.name, count - 1, counted(frames.size(), "frame")));
    }
    const std::vector<Properties> of_frame = frame_properties(root, frames, count, source.context);

    // Keys are laid out slice by slice and then sorted, so that frames in which nothing shows cost nothing.
    struct Showing {
        std::size_t frame;
        const Slice* slice;
        const SliceKey* key;
    };
    std::vector<Showing> showings;
    for (const Slice& slice : slices) {
        for (const SliceKey& key : slice.keys) {
            if (key.size.x == 0 || key.size.y == 0) continue;
            const std::size_t next = &key == &slice.keys.back() ? count : (&key + 1)->frame;
            const std::size_t end = source.options.slice_keys == "exact" ? key.frame + 1 : next;
            source.context.spend_shapes(end - key.frame, key.place);
            for (std::size_t frame = key.frame; frame < end; ++frame) showings.push_back({frame, &slice, &key});
        }
    }
    std::stable_sort(showings.begin(), showings.end(),
                     [](const Showing& a, const Showing& b) { return a.frame < b.frame; });
    EditorScene scene(source);
    for (const auto& [frame, slice, key] : showings) {
        scene.add({fmt::format("{}/{}", slice->id, frame), slice->name, std::to_string(frame), key->place},
                  {Rect{key->size}, {key->corner}}, overlaid(key->properties, of_frame[frame]));
    }
    return scene.finish();
}

}  // namespace collide
