#include "readers/aseprite/sheet.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include <fmt/core.h>

#include "readers/aseprite/animation.hpp"
#include "readers/choosing.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace aseprite {
namespace {

// An entry of `frames`: one frame of the sprite, or of one of its layers.
struct SheetCell {
    std::string name;
    JsonValue value;
};

using SheetFrames = std::vector<std::vector<SheetCell>>;

// In document order. Names may repeat, since their format is the user's.
std::vector<SheetCell> sheet_cells(const JsonValue& list) {
    std::vector<SheetCell> cells;
    if (list.is_object()) {
        list.each_member([&](const JsonValue& cell) { cells.push_back({std::string(cell.key()), cell}); });
    } else {
        list.each_item([&](const JsonValue& cell) { cells.push_back({cell["filename"].text_or(""), cell}); });
    }
    return cells;
}

// The `(LAYER)` of a name such as `TITLE (LAYER) #TAG FRAME`, whose title is that of `first`. Empty if it has none. A
// number in brackets is how some tools count frames.
std::string bracketed_layer(std::string_view name, std::string_view first) {
    name = name.substr(0, name.find(" #"));
    const std::size_t open = name.find(" (");
    const std::size_t close = name.rfind(')');
    if (open == name.npos || close == name.npos || close < open || !first.starts_with(name.substr(0, open + 2)))
        return {};
    const std::string_view mark = name.substr(open + 1, close - open);
    return mark.find_first_not_of("()0123456789") == mark.npos ? std::string() : std::string(mark);
}

bool has_default_form(std::string_view name) {
    return name.ends_with(".aseprite") || name.ends_with(".ase");
}

// A sheet that is split by layers repeats every frame, with the layer's name in brackets. A format of the user's own
// may put anything there, above all the tag.
SheetFrames sheet_frames(const JsonValue& root) {
    std::vector<std::string> listed;
    for (const JsonValue& layer : root["meta"]["layers"].items())
        listed.push_back("(" + layer["name"].text_or("") + ")");
    std::set<std::string> tags;
    root["meta"]["frameTags"].each_item(
        [&](const JsonValue& tag) { tags.insert("(" + tag["name"].text_or("") + ")"); });
    const std::vector<SheetCell> cells = sheet_cells(root["frames"]);
    SheetFrames frames;
    std::map<std::string, std::size_t> seen;  // by layer
    for (const SheetCell& cell : cells) {
        const bool is_default = has_default_form(cell.name);
        std::string layer = is_default ? bracketed_layer(cell.name, cells[0].name) : "";
        if (tags.contains(layer)) layer.clear();
        if (!listed.empty()) {
            const auto found = std::find_if(listed.begin(), listed.end(), [&](const std::string& mark) {
                return cell.name.find(mark) != std::string::npos && (is_default || !tags.contains(mark));
            });
            layer = found == listed.end() ? "" : *found;
        }
        const std::size_t number = seen[layer]++;
        if (number == frames.size()) frames.emplace_back();
        frames[number].push_back(cell);
    }
    return frames;
}

std::size_t frame_number(const JsonValue& value) {
    // Aseprite stores frame numbers in 16 bits.
    constexpr std::int64_t kLastFrame = 65535;
    return static_cast<std::size_t>(value.integer(0, kLastFrame));
}

SliceKey read_sheet_key(const JsonValue& value) {
    const auto size_of = [](const JsonValue& box) { return Vec2{box["w"].number(), box["h"].number()}; };
    const JsonValue bounds = value["bounds"];
    if (!bounds.is_object()) bounds.expected("x, y, w and h");
    SliceKey key{frame_number(value["frame"]), read_x_and_y(bounds), size_of(bounds)};
    key.place = location_of(value);
    if (value["pivot"].exists()) key.pivot = value["pivot"].vector<2>();
    if (value["center"].exists()) key.center = {read_x_and_y(value["center"]), size_of(value["center"])};
    return key;
}

// A slice that has no keys is written without the list.
std::vector<SliceKey> read_sheet_keys(const JsonValue& list, const std::string& name) {
    std::vector<SliceKey> keys;
    list.each_item("a list of keys", [&](const JsonValue& key) { keys.push_back(read_sheet_key(key)); });
    std::stable_sort(keys.begin(), keys.end(), [](const SliceKey& a, const SliceKey& b) { return a.frame < b.frame; });
    for (std::size_t i = 1; i < keys.size(); ++i) {
        if (keys[i].frame != keys[i - 1].frame) continue;
        keys[i].place.fail("bad-value", fmt::format("slice \"{}\" has two keys for frame {}", name, keys[i].frame));
    }
    return keys;
}

Slice read_sheet_slice(const JsonValue& item, const Source& source) {
    Slice slice{item["name"].text()};
    for (const JsonValue& member : item["properties"].members())
        slice.properties[std::string(member.key())] = member.json();
    if (item["data"].exists()) slice.properties["data"] = item["data"].json();
    try {
        slice.keys = read_sheet_keys(item["keys"], slice.name);
    } catch (const Error& error) {
        if (may_keep_layer(source.options, slice.name)) throw;
        source.context.warnings.emplace_back(error.diagnostic()).severity = Severity::warning;
    }
    if (!item["keys"].exists())
        source.context.warn(location_of(item), "no-geometry", fmt::format("slice \"{}\" has no keys", slice.name));
    return slice;
}

// The FRAME of Aseprite's usual name, `TITLE FRAME.aseprite`.
std::optional<std::size_t> number_in_name(std::string_view name) {
    if (!has_default_form(name)) return std::nullopt;
    const std::string_view digits = name.substr(name.rfind(' ') + 1);
    std::size_t number = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return failure == std::errc() && *end == '.' ? std::optional(number) : std::nullopt;
}

// Keys and tags count the sprite's own frames, whichever of them were exported.
void doubt_missing_frames(const Animation& animation, const SheetFrames& frames, ReadContext& context) {
    const auto warn = [&](const SourceLocation& place, const std::string& sign) {
        context.warn(place, "frame-mismatch",
                     sign + "; keys count the sprite's own frames, so export all of them, or give the .aseprite file");
    };
    const std::string exported = "but the sheet has " + counted(frames.size(), "frame");
    for (const Slice& slice : animation.slices) {
        if (slice.keys.empty() || slice.keys.back().frame < frames.size()) continue;
        const SliceKey& last = slice.keys.back();
        return warn(last.place,
                    fmt::format("slice \"{}\" has a key at frame {}, {}", slice.name, last.frame, exported));
    }
    for (const Tag& tag : animation.tags) {
        if (tag.last >= frames.size())
            return warn(tag.place, fmt::format("tag \"{}\" ends at frame {}, {}", tag.name, tag.last, exported));
    }
    for (std::size_t i = 1; i < frames.size(); ++i) {
        const std::optional<std::size_t> before = number_in_name(frames[i - 1][0].name);
        const std::optional<std::size_t> number = number_in_name(frames[i][0].name);
        if (before && number && *number > *before + 1)
            return warn(location_of(frames[i][0].value), fmt::format("frame {} follows frame {}", *number, *before));
    }
}

// Without its image.
Cutout read_sheet_cutout(const JsonValue& cell) {
    if (cell["rotated"].flag_or(false))
        cell["rotated"].fail("bad-value", "rotated frames are not read; pack them upright");
    const auto pixels = [&](std::string_view key) {
        return static_cast<std::uint32_t>(cell["frame"][key].integer(0, limits::kImagePixels));
    };
    const JsonValue trim = cell["spriteSourceSize"];
    return {nullptr,
            {pixels("x"), pixels("y"), pixels("w"), pixels("h")},
            {.origin = trim.exists() ? read_x_and_y(trim) : Vec2{}}};
}

}  // namespace
}  // namespace aseprite

bool starts_like_aseprite_sheet(std::string_view text) {
    return text.starts_with(R"({ "frames":)");
}

std::string with_user_data_escaped(std::string_view text) {
    constexpr std::string_view kOpening = R"("data": ")";
    std::string escaped;
    for (std::size_t start = text.find(kOpening); start != text.npos; start = text.find(kOpening)) {
        std::size_t at = start + kOpening.size();
        escaped.append(text.substr(0, at));
        std::size_t line_breaks = 0;
        for (; at < text.size() && text[at] != '"'; ++at) {
            const auto byte = static_cast<unsigned char>(text[at]);
            // On Windows the line ends of the whole file are doubled, those in its strings too.
            if (text.substr(at).starts_with("\r\n")) continue;
            if (byte == '\n') ++line_breaks;
            if (byte == '\\' && at + 1 < text.size()) escaped += text[at++];
            escaped += byte < ' ' ? fmt::format("\\u{:04x}", byte) : std::string(1, text[at]);
        }
        escaped.append(text.substr(at, 1)).append(line_breaks, '\n');
        text.remove_prefix(std::min(at + 1, text.size()));
    }
    return escaped.append(text);
}

Evidence recognise_aseprite_sheet(const JsonInput& input) {
    const JsonValue root = input.root();
    if (!root.mentions("frames") || !root.mentions("meta")) return Evidence::none;
    const JsonValue meta = root["meta"];
    bool found = meta.mentions("slices") || meta.mentions("frameTags") || meta.mentions("image");
    const auto look_at = [&](const JsonValue& cell) { found = found || cell.mentions("frame"); };
    if (root["frames"].is_object()) root["frames"].each_member(look_at);
    if (root["frames"].is_list()) root["frames"].each_item(look_at);
    return found ? Evidence::own_key : Evidence::none;
}

Scene read_aseprite_sheet(const JsonValue& root, const Source& source) {
    if (!root["frames"].exists()) root["frames"].expected("a list or an object of frames");
    const JsonValue meta = root["meta"];
    const aseprite::SheetFrames frames = aseprite::sheet_frames(root);
    aseprite::Animation animation;
    for (const auto& cells : frames) {
        const JsonValue duration = cells[0].value["duration"];
        animation.durations.push_back(duration.exists() ? std::optional(duration.number()) : std::nullopt);
    }
    meta["frameTags"].each_item([&](const JsonValue& tag) {
        animation.tags.push_back({tag["name"].text(), aseprite::frame_number(tag["from"]),
                                  aseprite::frame_number(tag["to"]), location_of(tag)});
    });
    meta["slices"].each_item([&](const JsonValue& item) {
        const aseprite::Slice& slice = animation.slices.emplace_back(aseprite::read_sheet_slice(item, source));
        if (!slice.keys.empty() && slice.keys.back().frame >= animation.durations.size())
            animation.durations.resize(slice.keys.back().frame + 1);
    });
    if (animation.slices.empty()) {
        source.context.warn(location_of(meta), "no-geometry",
                            "there are no slices; draw hitboxes with the Slice tool and export with --list-slices");
    } else {
        aseprite::doubt_missing_frames(animation, frames, source.context);
    }
    if (!source.given.pixels.empty())
        source.context.warn(source.at(0), "no-match", "an export has no layers' pixels; give the .aseprite file");
    aseprite::FrameShapes shapes(animation, source);
    shapes.add_slices(animation.slices);
    return shapes.finish();
}

SpriteFinder aseprite_sheet_sprites(std::string_view text, const Source& source) {
    const JsonDocument file({text}, source.name);
    const JsonValue name = file.root()["meta"]["image"];
    if (!name.is_text()) return {};
    std::vector<std::vector<Cutout>> frames;
    for (const auto& cells : aseprite::sheet_frames(file.root())) {
        std::vector<Cutout>& cutouts = frames.emplace_back();
        for (const aseprite::SheetCell& cell : cells) cutouts.push_back(aseprite::read_sheet_cutout(cell.value));
    }
    return [frames, image = name.text(), &source](const Shape& shape) {
        Sprite sprite{image, frames[frame_of(shape, frames.size(), source.name)]};
        const std::string path = source.context.find_file(source.folder, image, {source.name, shape.line, shape.id});
        for (Cutout& cutout : sprite.cutouts) cutout.image = cached_image(path, source.context);
        return sprite;
    };
}

}  // namespace collide
