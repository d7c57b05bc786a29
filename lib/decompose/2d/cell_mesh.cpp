#include "decompose/2d/cell_mesh.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "geometry/orientation.hpp"

namespace collide {

int CellMesh::turn_at(std::uint32_t edge) const {
    return orientation(edges_[edges_[edge].previous].from, edges_[edge].from, end_of(edge));
}

void CellMesh::link(std::uint32_t edge, std::uint32_t next) {
    edges_[edge].next = next;
    edges_[next].previous = edge;
}

std::uint32_t CellMesh::new_cut(Vec2 from, Vec2 to) {
    while (spare_.size() < 2) {
        spare_.push_back(static_cast<std::uint32_t>(edges_.size()));
        edges_.emplace_back();
    }
    const std::uint32_t forward = spare_.back();
    const std::uint32_t backward = spare_[spare_.size() - 2];
    spare_.resize(spare_.size() - 2);
    edges_[forward] = {.from = from, .twin = backward};
    edges_[backward] = {.from = to, .twin = forward};
    return forward;
}

void CellMesh::assign(const Pieces& triangles) {
    edges_.clear();
    edges_.reserve(3 * triangles.size());
    spare_.clear();
    visit_ = 0;
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        for (std::uint32_t corner = 0; corner < 3; ++corner) {
            edges_.push_back({triangles[i].vertices[corner], 3 * i + (corner + 1) % 3, 3 * i + (corner + 2) % 3});
        }
    }
    // An open-addressed table of the edges that still wait for their twin, by a hash that ignores direction.
    const auto mixed = [](Vec2 point) {
        constexpr std::uint64_t kOddConstant = 0x9E3779B97F4A7C15;
        const auto stir = [](std::uint64_t bits) { return (bits ^ (bits >> 32)) * kOddConstant; };
        return stir(
            stir(stir(std::bit_cast<std::uint64_t>(point.x + 0.0)) + std::bit_cast<std::uint64_t>(point.y + 0.0)));
    };
    order_.assign(std::bit_ceil(2 * edges_.size()), kNone);
    const std::size_t mask = order_.size() - 1;
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
        const Vec2 from = edges_[edge].from;
        const Vec2 to = end_of(edge);
        std::size_t slot = (mixed(from) + mixed(to)) >> 32 & mask;
        while (order_[slot] != kNone && (edges_[order_[slot]].from != to || end_of(order_[slot]) != from)) {
            slot = (slot + 1) & mask;
        }
        if (order_[slot] == kNone) {
            order_[slot] = edge;
        } else {
            edges_[edge].twin = order_[slot];
            edges_[order_[slot]].twin = edge;
        }
    }
}

void CellMesh::remove_needless_cuts() {
    std::vector<std::pair<double, std::uint32_t>> cuts;
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
        if (edges_[edge].next == kNone || edges_[edge].twin > edge) continue;
        cuts.emplace_back(-length_squared(end_of(edge) - edges_[edge].from), edge);
    }
    std::sort(cuts.begin(), cuts.end());
    const auto stays_convex = [&](const Edge& side, const Edge& other) {
        return orientation(edges_[side.previous].from, side.from, end_of(other.next)) >= 0;
    };
    for (const auto& cut : cuts) {
        Edge& side = edges_[cut.second];
        Edge& other = edges_[side.twin];
        if (!stays_convex(side, other) || !stays_convex(other, side)) continue;
        link(side.previous, other.next);
        link(other.previous, side.next);
        side.next = other.next = kNone;
        spare_.insert(spare_.end(), {side.twin, other.twin});
    }
}

void CellMesh::list_corners(std::uint32_t edge) {
    corners_.clear();
    for (; edges_[edge].visit != visit_; edge = edges_[edge].next) {
        edges_[edge].visit = visit_;
        if (turn_at(edge) != 0) corners_.push_back(edge);
    }
}

void CellMesh::add_cells(Pieces& out) {
    ++visit_;
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
        if (edges_[edge].next == kNone || edges_[edge].visit == visit_) continue;
        list_corners(edge);
        ring_.clear();
        for (const std::uint32_t corner : corners_) ring_.push_back(edges_[corner].from);
        out.add({ring_});
    }
}

bool CellMesh::split_large_cells(unsigned max_vertices) {
    ++visit_;
    bool any = false;
    for (std::uint32_t edge = 0, count = static_cast<std::uint32_t>(edges_.size()); edge < count; ++edge) {
        if (edges_[edge].next != kNone && edges_[edge].visit != visit_) any = split_cell(edge, max_vertices) || any;
    }
    return any;
}

// Goes round the cell cutting off equal runs of corners, which leaves plumper pieces than a fan does.
bool CellMesh::split_cell(std::uint32_t edge, unsigned max_vertices) {
    list_corners(edge);
    std::size_t at = 0;
    for (std::size_t left = corners_.size(); left > max_vertices; left = corners_.size() - at) {
        const std::size_t pieces = (left - 3) / (max_vertices - 2) + 1;
        const std::size_t skipped = (left - 3) / pieces + 1;
        const std::uint32_t first = corners_[at];
        const std::uint32_t last = corners_[at + skipped + 1];
        const std::uint32_t shortcut = new_cut(edges_[first].from, edges_[last].from);
        const std::uint32_t closing = edges_[shortcut].twin;
        link(edges_[first].previous, shortcut);
        link(edges_[last].previous, closing);
        link(shortcut, last);
        link(closing, first);
        edges_[shortcut].visit = edges_[closing].visit = visit_;
        corners_.push_back(shortcut);
        at += skipped + 1;
    }
    return at > 0;
}

std::size_t CellMesh::cell_size(std::uint32_t edge, std::size_t most) const {
    std::size_t size = 1;
    for (std::uint32_t at = edges_[edge].next; at != edge && size <= most; at = edges_[at].next) ++size;
    return size;
}

// Returns the cell's cost.
std::uint32_t CellMesh::take_cell(std::uint32_t edge, const PieceRules& rules) {
    const std::size_t before = window_edges_.size();
    for (; edges_[edge].visit != visit_; edge = edges_[edge].next) {
        edges_[edge].visit = visit_;
        window_edges_.push_back(edge);
    }
    if (window_edges_.size() - before > 3) return 1;
    return triangle_cost(edges_[edges_[edge].previous].from, edges_[edge].from, end_of(edge), rules);
}

// Returns the cost of its cells; 0 if the seed's cell alone is too large.
std::uint32_t CellMesh::open_window(std::uint32_t seed, std::size_t most_vertices, const PieceRules& rules) {
    ++visit_;
    window_edges_.clear();
    std::size_t vertices = cell_size(seed, most_vertices);
    if (vertices > most_vertices) return 0;
    std::uint32_t cost = take_cell(seed, rules);
    for (std::size_t i = 0; i < window_edges_.size() && vertices < most_vertices; ++i) {
        const std::uint32_t twin = edges_[window_edges_[i]].twin;
        if (twin == kNone || edges_[twin].visit == visit_) continue;
        const std::size_t added = cell_size(twin, most_vertices) - 2;
        if (vertices + added > most_vertices) continue;
        vertices += added;
        edges_[twin].opened = edges_[window_edges_[i]].opened = visit_;
        cost += take_cell(twin, rules);
    }
    trace_window();
    return cost;
}

void CellMesh::trace_window() {
    ring_.clear();
    ring_edges_.clear();
    const std::uint32_t start =
        *std::find_if(window_edges_.begin(), window_edges_.end(), [&](std::uint32_t edge) { return !is_open(edge); });
    std::uint32_t edge = start;
    do {
        ring_.push_back(edges_[edge].from);
        ring_edges_.push_back(edge);
        edge = edges_[edge].next;
        while (is_open(edge)) edge = edges_[edges_[edge].twin].next;
    } while (edge != start);
    for (std::uint32_t ring_index = 0; ring_index < ring_.size(); ++ring_index) {
        for (edge = ring_edges_[ring_index];; edge = edges_[edges_[edge].previous].twin) {
            edges_[edge].ring_index = ring_index;
            if (!is_open(edges_[edge].previous)) break;
        }
    }
}

void CellMesh::find_sight_lines(bool from_every_vertex) {
    const std::size_t size = ring_.size();
    lines_.reset(size);
    for (std::size_t i = 0; i < size; ++i) lines_.join(i, next_index(i, size));
    for (const std::uint32_t edge : window_edges_) {
        const std::uint32_t ring_index = edges_[edge].ring_index;
        // A window with no reflex vertex still needs one vertex to fan from.
        if (from_every_vertex || ring_index == 0 ||
            orientation(ring_[ring_index - 1], ring_[ring_index], ring_[next_index(ring_index, size)]) <= 0) {
            look_from(edge);
        }
    }
}

// Finds what the start of `edge` sees through its own cell.
void CellMesh::look_from(std::uint32_t edge) {
    const Vec2 eye = edges_[edge].from;
    const auto see = [&](std::uint32_t other) { lines_.join(edges_[edge].ring_index, edges_[other].ring_index); };
    const auto pass_through = [&](std::uint32_t cut, Vec2 right, Vec2 left) {
        if (is_open(cut) && orientation(eye, right, left) > 0) cones_.push_back({edges_[cut].twin, right, left});
    };
    const std::uint32_t arriving = edges_[edge].previous;
    see(edges_[edge].next);
    for (std::uint32_t at = edges_[edge].next; at != arriving; at = edges_[at].next) {
        const Vec2 vertex = edges_[at].from;
        if (at != edges_[edge].next && orientation(eye, end_of(edge), vertex) > 0 &&
            orientation(eye, edges_[arriving].from, vertex) < 0)
            see(at);
        pass_through(at, vertex, end_of(at));
    }
    while (!cones_.empty()) {
        const Cone cone = cones_.back();
        cones_.pop_back();
        Vec2 right = cone.right;
        for (std::uint32_t at = edges_[cone.edge].next; at != cone.edge; at = edges_[at].next) {
            const Vec2 vertex = end_of(at);
            if (orientation(eye, right, vertex) <= 0) continue;
            if (vertex == cone.left || orientation(eye, cone.left, vertex) >= 0) {
                pass_through(at, right, cone.left);
                break;
            }
            see(edges_[at].next);
            pass_through(at, right, vertex);
            right = vertex;
        }
    }
}

void CellMesh::replace_window() {
    for (const std::uint32_t edge : window_edges_) {
        if (!is_open(edge)) continue;
        edges_[edge].next = kNone;
        spare_.push_back(edge);
    }
    const std::vector<std::uint32_t>& listed = solver_.list_pieces();
    order_.assign(1, ring_edges_.back());  // the edge that closes each piece
    std::size_t piece = 0;
    std::uint32_t latest = order_[0];
    for (std::size_t at = 0; at < listed.size(); ++at) {
        const std::uint32_t from = listed[at];
        const std::uint32_t to = listed[at + 1];
        if (to == FewestPieces::kEnd) {
            link(latest, order_[piece]);
            if (++piece < order_.size()) latest = order_[piece];
            ++at;
            continue;
        }
        const std::uint32_t side = to == from + 1 ? ring_edges_[from] : new_cut(ring_[from], ring_[to]);
        if (to != from + 1) order_.push_back(edges_[side].twin);
        link(latest, side);
        latest = side;
    }
}

bool CellMesh::recut_whole(const PieceRules& rules, std::size_t most_steps) {
    const auto seed = std::find_if(edges_.begin(), edges_.end(), [](const Edge& edge) { return edge.next != kNone; });
    open_window(static_cast<std::uint32_t>(seed - edges_.begin()), edges_.size(), rules);
    find_sight_lines(rules.max_vertices != 0 || rules.sliver_height > 0);
    if (!solver_.solve(ring_, lines_, rules, most_steps)) return false;
    replace_window();
    return true;
}

std::size_t CellMesh::recut_windows(const PieceRules& rules, std::size_t window_vertices, unsigned round) {
    // The area's own edges are the seeds, since they outlive any recutting.
    std::vector<std::uint32_t> seeds;
    for (std::uint32_t edge = 0; edge < edges_.size(); ++edge) {
        if (edges_[edge].twin == kNone) seeds.push_back(edge);
    }
    constexpr std::size_t kSeedStride = 7919;  // a prime, so that rounds start at unrelated edges
    std::rotate(seeds.begin(), seeds.begin() + static_cast<std::ptrdiff_t>(round * kSeedStride % seeds.size()),
                seeds.end());
    if (round % 2 == 1) std::reverse(seeds.begin(), seeds.end());

    std::vector<bool> covered(edges_.size());
    std::size_t saved = 0;
    for (const std::uint32_t seed : seeds) {
        if (covered[seed]) continue;
        const std::uint32_t cost = open_window(seed, window_vertices, rules);
        for (std::size_t i = 0; i < window_edges_.size() * 2 / 3; ++i) {
            if (edges_[window_edges_[i]].twin == kNone) covered[window_edges_[i]] = true;
        }
        if (cost < 2) continue;
        find_sight_lines(rules.max_vertices != 0 || rules.sliver_height > 0);
        if (!solver_.solve(ring_, lines_, rules, std::numeric_limits<std::size_t>::max())) continue;
        // An equal cost moves cuts about, which lets the next window gain. But under a cap it would trade an even split
        // for the shortest cut, which is a sliver.
        if (solver_.cost() > cost || (solver_.cost() == cost && rules.max_vertices != 0)) continue;
        saved += cost - solver_.cost();
        replace_window();
    }
    return saved;
}

}  // namespace collide
