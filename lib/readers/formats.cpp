#include "readers/formats.hpp"

#include <fmt/core.h>

#include "readers/png.hpp"

namespace collide {

std::vector<std::string> format_names() {
    return {"scene", "png"};
}

bool starts_like_json(std::string_view text) {
    const char first = JsonCursor({text}).peek();
    return first == '{' || first == '[';
}

Scene read_json_document(const JsonOutline& outline, const Source& source) {
    return read_native_scene(outline, source);
}

Scene read_other_document(std::string_view bytes, const Source& source) {
    if (is_png(bytes) || source.options.from == "png") return read_png(bytes, source);
    if (JsonCursor({bytes}).at_end()) source.at(0).fail("unknown-format", "the input is empty");
    source.at(0).fail("unknown-format", "expected a scene or a PNG image");
}

Scene read_only_scene(Bytes bytes, const Source& source) {
    decode_text(bytes, source.name);
    Scene scene;
    if (starts_like_json(bytes.view())) {
        JsonCursor cursor({bytes.view()});
        const std::optional<JsonOutline> outline = outline_json(cursor);
        if (!outline) reject_json({bytes.view()}, source.name);
        scene = read_json_document(*outline, source);
        if (!cursor.at_end())
            source.at(cursor.line()).fail("bad-syntax", "expected one scene here, but more follows it");
    } else {
        scene = read_other_document(bytes.view(), source);
    }
    bytes = {};
    scene.name = source.name;
    check_unique_ids(scene);
    return scene;
}

}  // namespace collide
