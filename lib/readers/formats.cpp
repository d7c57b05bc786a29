#include "readers/formats.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "readers/editors.hpp"
#include "readers/meshes/obj.hpp"
#include "readers/png/png.hpp"

namespace collide {
namespace {

// Files that people will try, and what to give instead.
struct NearFormat {
    std::size_t offset;
    std::string_view signature;
    std::string_view advice;
};

constexpr std::array<NearFormat, 12> kNearFormats = {{
    {0, "glTF", "this is a glTF model; export it as OBJ"},
    {0, "Kaydara FBX", "this is an FBX model; export it as OBJ"},
    {0, "BLENDER", "this is Blender's own file; export it as OBJ"},
    {0, "solid ", "this is an STL model; export it as OBJ"},
    {4, "\xE0\xA5",
     "this is Aseprite's own file; export its JSON with aseprite -b FILE --list-slices --list-tags --data OUT.json"},
    {0, "version https://git-lfs", "this is a Git LFS pointer; run git lfs pull"},
    {0, "\x1F\x8B", "this file is compressed; pipe it through gunzip"},
    {0, "PK\x03\x04", "this is a ZIP archive; unpack it"},
    {0, "\xFF\xD8\xFF", "this is a JPEG image; only PNG images are read"},
    {0, "GIF8", "this is a GIF image; only PNG images are read"},
    {8, "WEBP", "this is a WebP image; only PNG images are read"},
    {0, "<<<<<<<", "this is a merge conflict marker"},
}};

// Whether the value is a PhysicsEditor body: an object with fixtures, or a list of them.
bool is_physics_body(TextSpan value) {
    JsonCursor cursor(value);
    const bool is_list = cursor.take('[');
    bool found = false;
    cursor.each_member([&](TextSpan key) {
        found = is_list ? key.text == R"("shape")" || key.text == R"("polygons")" || key.text == R"("circle")"
                        : key.text == R"("fixtures")";
        return !found && !cursor.take_value().text.empty();
    });
    return found;
}

std::string_view detect_json_format(const JsonOutline& outline) {
    if (outline.whole.text.starts_with('[')) {
        JsonCursor cursor(outline.whole);
        return cursor.take('[') && cursor.peek() == '[' ? "rings" : "scene";
    }
    const auto has = [&](std::string_view key) { return outline.find(key) != nullptr; };
    const auto is_body = [](const JsonOutline::Member& member) { return is_physics_body(member.value); };
    if (has("generator_info")) return "physicseditor";
    if (!outline.items.empty()) return "scene";
    if (has("jsonversion") || has("layerinstances")) return "ldtk";
    if (has("frames") && has("meta")) return "aseprite";
    if (has("tilewidth") || has("tileheight")) return "tiled";
    if (std::any_of(outline.members.begin(), outline.members.end(), is_body)) return "physicseditor";
    return has("object") || has("maps") || has("patterns") ? "tiled" : "scene";
}

}  // namespace

std::vector<std::string> format_names() {
    return {"scene", "tiled", "ldtk", "aseprite", "physicseditor", "png", "rings", "obj"};
}

bool starts_like_json(std::string_view text) {
    const char first = JsonCursor({text}).peek();
    return first == '{' || first == '[';
}

Scene read_json_document(const JsonOutline& outline, const Source& source) {
    const std::string_view format = source.options.from.empty() ? detect_json_format(outline) : source.options.from;
    if (format == "scene") return read_native_scene(outline, source);
    if (format == "tiled") return read_tiled(outline.whole, source);
    const JsonFile file(outline.whole, source.name);
    if (format == "ldtk") return read_ldtk(file.root(), source);
    if (format == "aseprite") return read_aseprite(file.root(), source);
    if (format == "physicseditor") return read_physics_editor(file.root(), source);
    if (format == "rings") return read_rings(file.root(), source);
    source.at(0).fail("unknown-format", fmt::format("expected the {} format, but this is JSON", format));
}

Scene read_other_document(std::string_view bytes, const Source& source) {
    const std::string& from = source.options.from;
    const auto may_be = [&](std::string_view format) { return from.empty() || from == format; };
    if (JsonCursor({bytes}).at_end()) source.at(0).fail("unknown-format", "the input is empty");
    if (may_be("png") && is_png(bytes)) return read_png(bytes, source);
    for (const NearFormat& near : kNearFormats) {
        if (!bytes.substr(std::min(near.offset, bytes.size())).starts_with(near.signature)) continue;
        source.at(0).fail("unknown-format", std::string(near.advice));
    }
    if (may_be("tiled") && trimmed(bytes).starts_with('<')) return read_tiled({bytes}, source);
    if (may_be("obj") && looks_like_obj(bytes)) return read_obj(bytes, source);
    if (!from.empty()) source.at(0).fail("unknown-format", fmt::format("the file is not in the {} format", from));
    const std::string_view start = trimmed(bytes);
    source.at(0).fail("unknown-format", fmt::format("expected a scene, a file from Tiled, LDtk, Aseprite or "
                                                    "PhysicsEditor, a PNG image or an OBJ model; this starts with `{}`",
                                                    excerpt(start.substr(0, start.find_first_of("\r\n")))));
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
