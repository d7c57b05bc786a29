#include "readers/aseprite/sprite_sheet.hpp"

#include <algorithm>
#include <map>

#include "readers/editor_scene.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

// Without its image.
Cutout read_sheet_cell(const JsonValue& frame) {
    if (frame["rotated"].flag_or(false))
        frame["rotated"].fail("bad-value", "rotated frames are not read; pack them upright");
    const auto pixels = [&](std::string_view key) {
        return static_cast<std::uint32_t>(frame["frame"][key].integer(0, limits::kImagePixels));
    };
    const JsonValue trim = frame["spriteSourceSize"];
    return {nullptr,
            {pixels("x"), pixels("y"), pixels("w"), pixels("h")},
            {.origin = trim.exists() ? read_x_and_y(trim) : Vec2{}}};
}

}  // namespace

SpriteFinder sheet_sprites(std::string_view text, const Source& source) {
    const JsonDocument file({text}, source.name);
    const JsonValue meta = file.root()["meta"];
    const JsonValue list = file.root()["frames"];
    if (!meta["image"].is_text() || !list.exists()) return {};

    std::vector<std::vector<Cutout>> frames;
    std::vector<std::string> marks;
    for (const JsonValue& layer : meta["layers"].items()) marks.push_back("(" + layer["name"].text_or("") + ")");
    std::map<std::string, std::size_t> frames_seen;  // by the layer that is named in brackets
    for (const JsonValue& frame : list.is_object() ? list.members() : list.items()) {
        const std::string name = list.is_object() ? std::string(frame.key()) : frame["filename"].text_or("");
        const auto mark = std::find_if(marks.begin(), marks.end(),
                                       [&](const std::string& known) { return name.find(known) != std::string::npos; });
        const std::size_t number = frames_seen[mark == marks.end() ? "" : *mark]++;
        if (number == frames.size()) frames.emplace_back();
        frames[number].push_back(read_sheet_cell(frame));
    }
    return [frames, image = meta["image"].text(), &source](const Shape& shape) {
        Sprite sprite{image, frames[frame_of(shape, frames.size(), source.name)]};
        const std::string path = source.context.find_file(source.folder, image, {source.name, shape.line, shape.id});
        for (Cutout& cutout : sprite.cutouts) cutout.image = cached_image(path, source.context);
        return sprite;
    };
}

}  // namespace collide
