#include "render/reach_picture.hpp"

#include <algorithm>

#include "rules/overhang.hpp"

namespace collide {
namespace {

// A level is shown whole up to this many bodies, or gaps, across.
constexpr double kBodiesAcross = 48;

Rings areas_within(const Rings& rings, const std::optional<Bounds2>& view) {
    Rings kept;
    for (const Ring& ring : rings) {
        Ring part = !view || contains(*view, bounds_of(ring)) ? ring : cropped_ring(ring, *view);
        if (!part.empty()) kept.push_back(std::move(part));
    }
    return kept;
}

Rings lines_within(const Ring& line, const std::optional<Bounds2>& view) {
    Rings kept;
    bool joined = false;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Vec2 from = line[i - 1];
        const Interval seen = view ? times_inside(moved(*view, -from), line[i] - from, {0, 1}) : Interval{0, 1};
        if (seen.empty()) continue;
        if (!joined) kept.push_back({lerp(from, line[i], seen.low)});
        kept.back().push_back(lerp(from, line[i], seen.high));
        joined = seen.high == 1;
    }
    return kept;
}

}  // namespace

void add_reach_highlights(Panel& panel, const ReachSketch& sketch, const std::optional<Bounds2>& view) {
    using enum Highlight::Kind;
    const auto add = [&](Highlight highlight) {
        if (!highlight.rings.empty()) panel.highlights.push_back(std::move(highlight));
    };
    add({area, "where its centre can go", "#4ade80", areas_within(*sketch.region, view)});
    add({area, "body", "#15803d", areas_within({sketch.body}, view)});
    add({arrow, sketch.leaks ? "way out" : "path", "#7c3aed", lines_within(sketch.path, view)});
    if (sketch.gap.size() == 1 && (!view || contains(*view, sketch.gap[0])))
        add({point, "shut", "#b45309", {sketch.gap}, "shut here"});
    if (sketch.gap.size() == 2) {
        const std::string width = spoken(distance(sketch.gap[0], sketch.gap[1]));
        const std::string name = sketch.leaks ? "leak" : "tightest place";
        add({path, name, "#e11d48", lines_within(sketch.gap, view), name + ", " + width + " wide"});
    }
    Rings marks;
    for (const Vec2 at : sketch.cut_off) {
        if (!view || contains(*view, at)) marks.push_back({at});
    }
    add({point, "cut off", "#e11d48", std::move(marks)});
}

void add_path_highlight(Panel& panel, const Ring& path) {
    if (path.size() > 1) panel.highlights.push_back({Highlight::Kind::arrow, "path", "#0369a1", {path}});
}

void add_stuck_highlight(Panel& panel, Vec2 centre) {
    panel.highlights.push_back({Highlight::Kind::point, "stuck", "#e11d48", {{centre}}, "starts in a blocker"});
}

Bounds2 reach_focus(const ReachSketch& sketch, const Bounds2& subject) {
    const Bounds2 body = bounds_of(sketch.body);
    const Bounds2 gap = bounds_of(sketch.gap);
    Bounds2 focus = body;
    for (const Bounds2& part : {subject, gap, bounds_of(sketch.path)}) focus.add(part);
    Bounds2 whole = focus;
    if (!sketch.region->empty()) whole.add(bounds_of(sketch.region->front()));
    const Bounds2 fault = gap.empty() ? subject : gap;
    const double widest = kBodiesAcross * std::max(largest(body.size()), largest(fault.size()));
    if (widest == 0 || largest(whole.size()) <= widest) return grown(whole, largest(body.size()) / 2);
    return largest(focus.size()) <= widest ? grown(focus, widest / 8) : grown(fault, widest / 4);
}

}  // namespace collide
