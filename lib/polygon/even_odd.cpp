#include "polygon/even_odd.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>

#include "geometry/bounds.hpp"
#include "geometry/orientation.hpp"
#include "polygon/noding.hpp"
#include "scene/limits.hpp"
#include "support/bucket_sort.hpp"
#include "support/diagnostic.hpp"
#include "support/disjoint_sets.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

using VertexId = std::uint32_t;

enum class FillRule : std::uint8_t { even_odd, positive };

bool is_filled(FillRule rule, int winding) {
    return rule == FillRule::even_odd ? winding % 2 != 0 : winding > 0;
}

struct Link {
    VertexId from;
    VertexId to;
    int winding = 0;  // how many more of the rings' edges run this way than the other

    friend auto operator<=>(const Link&, const Link&) = default;
};

// Vertices are in sweep order, and each link runs forward in it.
struct PlanarGraph {
    std::vector<Vec2> vertices;
    std::vector<Link> links;
};

struct SweepResult {
    std::vector<Link> boundary;  // filled on the left
    std::vector<Link> bridges;
};

PlanarGraph net_edges(const Rings& rings, FillRule rule) {
    std::vector<std::pair<Vec2, std::uint32_t>> corners;  // each with its number among those of all the rings
    for (const Ring& ring : rings) {
        for (const Vec2 point : ring) corners.emplace_back(point, static_cast<std::uint32_t>(corners.size()));
    }
    std::sort(corners.begin(), corners.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
    PlanarGraph graph;
    std::vector<VertexId> ids(corners.size());
    for (const auto& [point, number] : corners) {
        if (graph.vertices.empty() || graph.vertices.back() != point) graph.vertices.push_back(point);
        ids[number] = static_cast<VertexId>(graph.vertices.size() - 1);
    }

    std::vector<Link> links;
    links.reserve(ids.size());
    const VertexId* own = ids.data();
    for (const Ring& ring : rings) {
        VertexId previous = own[ring.size() - 1];
        for (const VertexId* end = own + ring.size(); own != end; previous = *own++) {
            if (*own != previous) links.push_back(previous < *own ? Link{previous, *own, 1} : Link{*own, previous, -1});
        }
    }
    bucket_sort(links, graph.vertices.size(), [](Link link) { return link.from; });
    for (const Link link : links) {
        if (!graph.links.empty() && graph.links.back().from == link.from && graph.links.back().to == link.to) {
            graph.links.back().winding += link.winding;
            if (rule == FillRule::even_odd || graph.links.back().winding == 0) graph.links.pop_back();
        } else {
            graph.links.push_back(link);
        }
    }
    return graph;
}

// For each vertex, the first vertex of everything that it is linked to.
std::vector<VertexId> component_starts(const PlanarGraph& graph) {
    DisjointSets components(graph.vertices.size());
    for (const Link link : graph.links) components.join(link.from, link.to);
    std::vector<VertexId> starts(graph.vertices.size());
    for (VertexId v = 0; v < starts.size(); ++v) starts[v] = static_cast<VertexId>(components.leader(v));
    return starts;
}

// A link that the sweep line is crossing, and the gap above it.
struct OpenLink {
    Link link;
    int winding_above;
    mutable VertexId last_seen_above;
};

struct SweepOrder {
    using is_transparent = void;
    const Vec2* at;

    int side(Link link, VertexId v) const { return orientation(at[link.from], at[link.to], at[v]); }
    bool operator()(const OpenLink& open, VertexId v) const { return side(open.link, v) > 0; }
    bool operator()(VertexId v, const OpenLink& open) const { return side(open.link, v) < 0; }
    bool operator()(const OpenLink& a, const OpenLink& b) const {
        if (a.link.from == b.link.from) return side(a.link, b.link.to) > 0;
        return a.link.from < b.link.from ? side(a.link, b.link.from) > 0 : side(b.link, a.link.from) < 0;
    }
};

// Nothing if two links meet anywhere but at their ends. The first such place is always between neighbours in the
// sweep (Shamos and Hoey), so it is found before the order can go wrong.
std::optional<SweepResult> sweep_fill(PlanarGraph& graph, FillRule rule) {
    const SweepOrder order{graph.vertices.data()};
    std::set<OpenLink, SweepOrder> open(order);
    const auto crosses_link_below = [&](auto above) {
        if (above == open.begin() || above == open.end()) return false;
        const Link a = above->link;
        const Link b = std::prev(above)->link;
        return segments_cross(order.at[a.from], order.at[a.to], order.at[b.from], order.at[b.to]);
    };
    const std::vector<VertexId> starts = component_starts(graph);

    SweepResult result;
    auto leaving = graph.links.begin();
    for (VertexId v = 0; v < graph.vertices.size(); ++v) {
        const auto leaving_end = std::find_if(leaving, graph.links.end(), [v](Link link) { return link.from != v; });
        if (starts[v] == v && leaving == leaving_end) continue;  // all its edges cancelled

        auto above = open.lower_bound(v);
        for (; above != open.end() && !order(v, *above); above = open.erase(above)) {
            if (above->link.to != v) return std::nullopt;
        }
        int winding = 0;
        if (above != open.begin()) {
            const OpenLink& below = *std::prev(above);
            winding = below.winding_above;
            if (is_filled(rule, winding) && starts[v] == v) result.bridges.push_back({below.last_seen_above, v});
            below.last_seen_above = v;
        }
        std::sort(leaving, leaving_end, [&](Link a, Link b) { return order.side(a, b.to) > 0; });
        for (; leaving != leaving_end; ++leaving) {
            if (leaving + 1 != leaving_end && order.side(*leaving, (leaving + 1)->to) == 0) return std::nullopt;
            const bool filled_below = is_filled(rule, winding);
            winding += leaving->winding;
            if (crosses_link_below(open.insert(above, {*leaving, winding, v}))) return std::nullopt;
            if (filled_below == is_filled(rule, winding)) continue;
            result.boundary.push_back(filled_below ? Link{leaving->to, v} : *leaving);
        }
        if (crosses_link_below(above)) return std::nullopt;
    }
    return result;
}

// Splits directed links into the cycles that keep one face on their left. Each cycle lists indices into `links`, and
// starts at its first vertex in sweep order; cycles come in that order too.
std::vector<std::vector<std::uint32_t>> trace_cycles(const std::vector<Vec2>& at, const std::vector<Link>& links) {
    std::vector<std::uint32_t> by_angle(links.size());
    std::iota(by_angle.begin(), by_angle.end(), 0);
    const auto start_of = [&](std::uint32_t link) { return links[link].from; };
    bucket_sort(by_angle, at.size(), start_of, [&](std::uint32_t a, std::uint32_t b) {
        return angle_less(at[links[a].from], at[links[a].to], at[links[b].to]);
    });
    std::vector<std::uint32_t> first(at.size() + 1);
    for (const Link link : links) ++first[link.from + 1];
    std::partial_sum(first.begin(), first.end(), first.begin());
    const auto following = [&](Link link) {
        const auto begin = by_angle.begin() + first[link.to];
        const auto end = by_angle.begin() + first[link.to + 1];
        const auto way_back = std::partition_point(
            begin, end, [&](std::uint32_t out) { return angle_less(at[link.to], at[links[out].to], at[link.from]); });
        return *std::prev(way_back == begin ? end : way_back);
    };

    std::vector<std::vector<std::uint32_t>> cycles;
    std::vector<bool> walked(links.size());
    for (const std::uint32_t start : by_angle) {
        if (walked[start]) continue;
        cycles.emplace_back();
        for (std::uint32_t i = start; !walked[i]; i = following(links[i])) {
            walked[i] = true;
            cycles.back().push_back(i);
        }
    }
    return cycles;
}

std::vector<Face> trace_faces(const std::vector<Vec2>& at, const SweepResult& swept) {
    std::vector<Link> links = swept.boundary;
    for (const Link bridge : swept.bridges) links.insert(links.end(), {bridge, Link{bridge.to, bridge.from}});
    const auto ring_of = [&](const std::vector<std::uint32_t>& cycle) {
        Ring ring;
        ring.reserve(cycle.size());
        for (const std::uint32_t link : cycle) ring.push_back(at[links[link].from]);
        return ring;
    };

    std::vector<Face> faces;
    std::vector<std::size_t> face_of(links.size());
    for (const auto& cycle : trace_cycles(at, links)) {
        for (const std::uint32_t link : cycle) face_of[link] = faces.size();
        faces.push_back({{}, ring_of(cycle)});
    }
    for (const auto& cycle : trace_cycles(at, swept.boundary)) faces[face_of[cycle[0]]].rings.push_back(ring_of(cycle));
    return faces;
}

// Nodes the rings until a sweep gets through them.
std::tuple<Noding, std::vector<Vec2>, SweepResult> sweep_noded(Rings& rings, FillRule rule) {
    std::erase_if(rings, [](const Ring& ring) { return ring.size() < 3; });
    Bounds2 bounds;
    for (const Ring& ring : rings) bounds.add(bounds_of(ring));

    double snap = tolerance::rounding(magnitude(bounds));
    for (int pass = 0; pass < limits::kNodingPasses; ++pass) {
        PlanarGraph graph = net_edges(rings, rule);
        if (std::optional<SweepResult> swept = sweep_fill(graph, rule)) {
            return {Noding::done, std::move(graph.vertices), std::move(*swept)};
        }
        // The first pass is exact, and is enough for all but nearly coincident edges.
        if (!split_where_edges_meet(rings, snap, pass == 0 ? 0 : snap)) return {Noding::too_many_crossings, {}, {}};
        snap *= 2;
    }
    return {Noding::unresolved, {}, {}};
}

void require_done(Noding noding) {
    if (noding == Noding::done) return;
    if (noding == Noding::unresolved) throw Error("internal-error", "the outline's crossings could not be resolved");
    throw Error("limit-exceeded",
                "the outline crosses itself more than " + with_separators(limits::kSelfCrossings) + " times");
}

}  // namespace

Filled fill_even_odd(Rings rings) {
    for (Ring& ring : rings) drop_redundant_points(ring);
    const auto [noding, vertices, swept] = sweep_noded(rings, FillRule::even_odd);
    require_done(noding);
    return {trace_faces(vertices, swept), crossing_vertices(rings)};
}

Rings clean_rings(Rings rings) {
    Rings clean;
    for (Face& face : fill_even_odd(std::move(rings)).faces) {
        for (Ring& ring : face.rings) clean.push_back(std::move(ring));
    }
    return clean;
}

Rings PositiveFill::or_throw() && {
    require_done(noding);
    return std::move(rings);
}

PositiveFill fill_positive(Rings rings) {
    const auto [noding, vertices, swept] = sweep_noded(rings, FillRule::positive);
    Rings outline;
    for (const auto& cycle : trace_cycles(vertices, swept.boundary)) {
        Ring& ring = outline.emplace_back();
        for (const std::uint32_t link : cycle) ring.push_back(vertices[swept.boundary[link].from]);
    }
    return {noding, std::move(outline)};
}

bool is_short_and_simple(RingView ring) {
    const std::size_t size = ring.size();
    if (size < 3 || size > kShortRing) return false;

    // One pass proves it for most hitboxes.
    if (star_centre(ring)) return true;
    if (size == 3) return orientation(ring[0], ring[1], ring[2]) != 0;

    // Neighbours that fold back on each other also touch the edge beyond.
    for (std::size_t i = 2; i < size; ++i) {
        for (std::size_t j = i + 1 == size ? 1 : 0; j + 1 < i; ++j) {
            if (segments_meet(ring[i], ring[next_index(i, size)], ring[j], ring[j + 1])) return false;
        }
    }
    return true;
}

}  // namespace collide
