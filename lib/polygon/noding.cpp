#include "polygon/noding.hpp"

#include <algorithm>
#include <optional>

#include "geometry/bounds_tree.hpp"
#include "geometry/orientation.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

struct RingEdge {
    Vec2 from;
    Vec2 to;
};

struct Split {
    std::uint32_t edge;
    Vec2 point;
};

Vec2 snapped_crossing(const RingEdge& a, const RingEdge& b, double snap) {
    // A fixed order makes doubled edges split at the same point, so that they still cancel.
    const auto ordered = [](const RingEdge& e) { return e.from < e.to ? e : RingEdge{e.to, e.from}; };
    RingEdge first = ordered(a);
    RingEdge second = ordered(b);
    if (second.from < first.from) std::swap(first, second);
    const Vec2 crossing = crossing_point(first.from, first.to, second.from, second.to);
    Vec2 best = crossing;
    for (const Vec2 end : {first.from, first.to, second.from, second.to}) {
        if (distance(end, crossing) <= snap) {
            snap = distance(end, crossing);
            best = end;
        }
    }
    return best;
}

// Whether `vertex` is on the edge, or within `pull` of it and not of its ends.
bool takes_vertex(const RingEdge& edge, Vec2 vertex, double pull) {
    if (strictly_between(edge.from, edge.to, vertex) && orientation(edge.from, edge.to, vertex) == 0) return true;
    return pull > 0 && distance(closest_on_segment(edge.from, edge.to, vertex), vertex) <= pull &&
           std::min(distance(edge.from, vertex), distance(edge.to, vertex)) > 2 * pull;
}

std::optional<std::vector<Split>> find_splits(const std::vector<RingEdge>& edges, double snap, double pull) {
    const BoundsTree<2> tree(edges.size(), [&](std::size_t i) { return bounds_between(edges[i].from, edges[i].to); });
    std::vector<Split> splits;
    const auto split = [&](std::uint32_t edge, Vec2 point) {
        if (point != edges[edge].from && point != edges[edge].to) splits.push_back({edge, point});
    };
    const auto are_near = [pull](const Bounds2& a, const Bounds2& b) { return intersects(grown(a, pull), b); };
    const bool has_too_many = tree.find_pair(tree, are_near, [&](std::uint32_t i, std::uint32_t j) {
        const RingEdge& edge = edges[i];
        const RingEdge& other = edges[j];
        if (takes_vertex(edge, other.from, pull)) {
            split(i, other.from);
        } else if (i < j && segments_cross(edge.from, edge.to, other.from, other.to) &&
                   !takes_vertex(edge, other.to, pull) && !takes_vertex(other, edge.from, pull) &&
                   !takes_vertex(other, edge.to, pull)) {
            const Vec2 point = snapped_crossing(edge, other, snap);
            split(i, point);
            split(j, point);
        }
        return splits.size() > 2 * limits::kSelfCrossings;
    });
    if (has_too_many) return std::nullopt;
    std::sort(splits.begin(), splits.end(), [&](const Split& a, const Split& b) {
        if (a.edge != b.edge) return a.edge < b.edge;
        const Vec2 along = edges[a.edge].to - edges[a.edge].from;
        const int main_axis = std::abs(along.x) >= std::abs(along.y) ? 0 : 1;
        const int axis = a.point[main_axis] != b.point[main_axis] ? main_axis : 1 - main_axis;
        return along[axis] >= 0 ? a.point[axis] < b.point[axis] : a.point[axis] > b.point[axis];
    });
    return splits;
}

}  // namespace

bool split_where_edges_meet(Rings& rings, double snap, double pull) {
    std::vector<RingEdge> edges;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[next_index(i, ring.size())]});
    }
    const std::optional<std::vector<Split>> splits = find_splits(edges, snap, pull);
    if (!splits) return false;
    auto split = splits->begin();
    std::uint32_t edge = 0;
    for (Ring& ring : rings) {
        Ring noded;
        for (const Vec2 vertex : ring) {
            noded.push_back(vertex);
            for (; split != splits->end() && split->edge == edge; ++split) {
                if (split->point != noded.back()) noded.push_back(split->point);
            }
            ++edge;
        }
        ring = std::move(noded);
    }
    return true;
}

bool paths_cross(Vec2 centre, Vec2 p_before, Vec2 p_after, Vec2 q_before, Vec2 q_after) {
    if (angle_less(centre, p_after, p_before)) std::swap(p_before, p_after);
    const auto side = [&](Vec2 q) {
        if (angle_less(centre, q, p_before) || angle_less(centre, p_after, q)) return -1;
        return angle_less(centre, p_before, q) && angle_less(centre, q, p_after) ? 1 : 0;
    };
    return side(q_before) * side(q_after) < 0;
}

std::vector<Vec2> crossing_vertices(const Rings& rings) {
    struct Pass {
        Vec2 at;
        Vec2 before;
        Vec2 after;
    };
    std::vector<Pass> passes;
    for (const Ring& ring : rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            passes.push_back({ring[i], ring[previous_index(i, ring.size())], ring[next_index(i, ring.size())]});
        }
    }
    std::stable_sort(passes.begin(), passes.end(), [](const Pass& a, const Pass& b) { return a.at < b.at; });

    std::vector<Vec2> crossings;
    for (std::size_t i = 0; i < passes.size(); ++i) {
        const Pass& p = passes[i];
        for (std::size_t j = i + 1;
             j < std::min(passes.size(), i + limits::kPassesThroughVertex) && passes[j].at == p.at; ++j) {
            const bool known = !crossings.empty() && crossings.back() == p.at;
            if (!known && paths_cross(p.at, p.before, p.after, passes[j].before, passes[j].after))
                crossings.push_back(p.at);
        }
    }
    return crossings;
}

}  // namespace collide
