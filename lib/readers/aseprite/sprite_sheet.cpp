#include "readers/aseprite/sprite_sheet.hpp"

#include <algorithm>
#include <map>

#include "readers/editor_scene.hpp"
#include "scene/limits.hpp"
#include "support/encoding.hpp"

namespace collide {
namespace {

SheetCell read_sheet_cell(const JsonValue& frame) {
    if (frame["rotated"].flag_or(false))
        frame["rotated"].fail("bad-value", "rotated frames are not read; pack them upright");
    const auto pixels = [&](std::string_view key) {
        return static_cast<std::uint32_t>(frame["frame"][key].integer(0, limits::kImagePixels));
    };
    const JsonValue trim = frame["spriteSourceSize"];
    return {{pixels("x"), pixels("y"), pixels("w"), pixels("h")}, trim.exists() ? read_x_and_y(trim) : Vec2{}};
}

}  // namespace

SpriteSheet read_aseprite_sheet(const std::string& path) {
    const auto not_a_sheet = [&] {
        return Error("bad-value",
                     R"(fits-sprite needs "image" or "sprite" for a file that is not Aseprite's JSON with its sheet)",
                     path);
    };
    const std::string text = load_text(path);
    if (!starts_like_json(text)) throw not_a_sheet();
    const JsonDocument file({text}, path);
    const JsonValue meta = file.root()["meta"];
    const JsonValue list = file.root()["frames"];
    if (!meta["image"].is_text() || !list.exists()) throw not_a_sheet();

    SpriteSheet sheet{meta["image"].text()};
    std::vector<std::string> marks;
    for (const JsonValue& layer : meta["layers"].items()) marks.push_back("(" + layer["name"].text_or("") + ")");
    std::map<std::string, std::size_t> frames_seen;  // by the layer that is named in brackets
    for (const JsonValue& frame : list.is_object() ? list.members() : list.items()) {
        const std::string name = list.is_object() ? std::string(frame.key()) : frame["filename"].text_or("");
        const auto mark = std::find_if(marks.begin(), marks.end(),
                                       [&](const std::string& known) { return name.find(known) != std::string::npos; });
        const std::size_t number = frames_seen[mark == marks.end() ? "" : *mark]++;
        if (number == sheet.frames.size()) sheet.frames.emplace_back();
        sheet.frames[number].push_back(read_sheet_cell(frame));
    }
    return sheet;
}

}  // namespace collide
