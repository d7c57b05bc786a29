#include "bake/targets/rectangles_only.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "decompose/2d/rectangles.hpp"
#include "polygon/simplify.hpp"
#include "polygon/unite.hpp"

namespace collide {

std::optional<Diagnostic> keep_only_rectangles(Flattened& flat, const Target& target) {
    std::optional<Diagnostic> first;
    const auto reject = [&](const char* what, Vec2 position) {
        if (first) return;
        first = {.severity = Severity::error,
                 .code = "unsupported-shape",
                 .message = fmt::format("{} has no shape for a {}", target.engine, what),
                 .position = {position.x, position.y}};
    };
    const auto is_slanted = [](const Rings& area) { return !is_rectilinear(area); };
    if (std::any_of(flat.areas.begin(), flat.areas.end(), is_slanted)) {
        // Two triangles may be the halves of a rectangle. Upright areas stay apart if they can, as ledges must.
        const auto slanted = std::stable_partition(flat.areas.begin(), flat.areas.end(), is_rectilinear);
        const auto united_from = [&](std::vector<Rings>::iterator begin) {
            Rings area = unite(std::vector<Rings>(begin, flat.areas.end()));
            simplify(area, seam_width(area));
            return area;
        };
        auto replaced = slanted;
        Rings whole = united_from(replaced);
        if (is_slanted(whole) && slanted != flat.areas.begin()) {
            replaced = flat.areas.begin();
            whole = united_from(replaced);
        }
        if (is_slanted(whole)) reject("slanted edge", slanted->front().front());
        flat.areas.erase(first ? slanted : replaced, flat.areas.end());
        if (!first) flat.areas.push_back(std::move(whole));
    }
    if (!flat.simple.empty()) reject(target.unsupported(flat.simple[0]), flat.simple[0].vertices[0]);
    if (!flat.curves.empty()) reject("line", flat.curves[0].points[0]);
    flat.simple.clear();
    flat.curves.clear();
    return first;
}

}  // namespace collide
