#include "readers/rings/rings.hpp"

#include "readers/editor_scene.hpp"
#include "support/paths.hpp"

namespace collide {

Evidence recognise_rings(const JsonInput& input) {
    JsonCursor cursor(input.outline.whole);
    return cursor.take('[') && cursor.peek() == '[' ? Evidence::signature : Evidence::none;
}

Scene read_rings(const JsonValue& root, const Source& source) {
    const auto read_ring = [](const JsonValue& value, std::size_t least) {
        Ring ring;
        value.each_item([&](const JsonValue& point) { ring.push_back(point.vector<2>()); });
        if (ring.size() < least) value.expected(least > 1 ? "a ring of at least 3 points" : "a ring of points");
        return ring;
    };
    const std::vector<JsonValue> items = root.items();
    if (items.empty()) root.expected("a list of rings");
    const std::vector<JsonValue> inner = items.front().items();
    const bool one_ring = !inner.empty() && !inner.front().is_list() && !inner.front().is_object();
    Polygon polygon{read_ring(one_ring ? root : items.front(), 3)};
    for (std::size_t i = 1; !one_ring && i < items.size(); ++i) polygon.holes.push_back(read_ring(items[i], 1));
    EditorScene scene(source);
    scene.add({.id = stem_of(source.name, "polygon"), .place = location_of(root)}, {std::move(polygon)}, {});
    return scene.finish();
}

}  // namespace collide
