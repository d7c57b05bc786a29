// The Minkowski difference of long pieces, true only where it matters to one point or path.
//
// Each ring starts as a few of its vertices, joined by chords, so the difference is a convex part of the whole. The
// sides that decide the answer are found, the chords at and beside them are split, and so on until those sides have
// only true edges about them. By convexity the answer is then that of the whole. Near the middle of a circle every side
// matters, so after as much work as the whole would take it gives up. For a path, a chord is split if the path may meet
// what it cuts off, which lies in the triangle of the chord and the true edges at its ends.
#include <algorithm>
#include <vector>

#include "narrowphase/2d/minkowski_difference.hpp"

namespace collide {
namespace {

// The vertex of a convex ring whose `key` is greatest. Keys all differ, so they rise once and fall once.
template <class Key>
std::size_t peak_vertex(RingView ring, const Key& key) {
    const auto rises = [&](std::size_t i) { return key(ring[i]) < key(ring[next_index(i, ring.size())]); };
    const bool starts_rising = rises(0);
    std::size_t low = 0;
    for (std::size_t high = ring.size(); low < high;) {
        const std::size_t middle = (low + high) / 2;
        const bool before_peak = starts_rising ? rises(middle) && !(key(ring[middle]) < key(ring[0]))
                                               : rises(middle) || !(key(ring[0]) < key(ring[middle]));
        if (before_peak) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low % ring.size();
}

// Some of a convex ring's vertices. The first is the greatest once multiplied by `sign`, where a difference starts.
class ThinnedRing {
public:
    ThinnedRing(const Piece& piece, double sign)
        : whole_(piece), first_(peak_vertex(piece.vertices, [sign](Vec2 at) { return at * sign; })) {
        constexpr std::size_t kFirstVertices = 8;
        const std::size_t size = piece.size();
        const std::size_t count = std::min(size, kFirstVertices);
        for (std::size_t i = 0; i < count; ++i) kept_.push_back(i * size / count);
        // These keep the bounds as they were.
        for (const Vec2 way : {Vec2{-sign, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
            const auto along_way = [way](Vec2 at) { return Vec2{dot(way, at), cross(way, at)}; };
            kept_.push_back((peak_vertex(piece.vertices, along_way) + size - first_) % size);
        }
    }

    // Takes in the vertices added since the last call.
    Piece piece() {
        std::sort(kept_.begin(), kept_.end());
        kept_.erase(std::unique(kept_.begin(), kept_.end()), kept_.end());
        points_.resize(kept_.size());
        for (std::size_t i = 0; i < kept_.size(); ++i)
            points_[i] = whole_.vertices[(first_ + kept_[i]) % whole_.size()];
        return {points_, whole_.radius};
    }

    // Splits the edge that leaves a vertex of piece(), and those on either side. False if none was a chord.
    bool split_around(std::size_t vertex) {
        constexpr std::size_t kParts = 4;
        const std::size_t count = points_.size();
        const std::size_t before = kept_.size();
        for (const std::size_t step : {count - 1, count, count + 1}) {
            const std::size_t edge = (vertex + step) % count;
            const std::size_t from = kept_[edge];
            const std::size_t span = (edge + 1 < count ? kept_[edge + 1] : whole_.size()) - from;
            for (std::size_t part = 1; part < kParts && span > 1; ++part) kept_.push_back(from + span * part / kParts);
        }
        return kept_.size() > before;
    }

private:
    Piece whole_;
    std::size_t first_;
    std::vector<std::size_t> kept_;  // counted from the first
    Ring points_;
};

// Adds the vertices from `from` up to `to` that a box needs on its way `along`.
void add_vertices_on_path(RingView ring, std::size_t from, std::size_t to, const Bounds2& box, Vec2 along, Ring& out) {
    const Vec2 first = ring[from];
    const Vec2 last = ring[to % ring.size()];
    Interval times{0, 1};
    const auto keep_left_of = [&](Vec2 start, Vec2 end) {
        const Vec2 normal = right_of(end - start);
        const double reach = (std::abs(normal.x) * box.size().x + std::abs(normal.y) * box.size().y) / 2;
        keep_below_zero(times, dot(normal, box.centre() - start) - reach, dot(normal, along));
    };
    if (to - from == 1) return out.push_back(first);
    keep_left_of(last, first);
    keep_left_of(first, ring[from + 1]);
    keep_left_of(ring[to - 1], last);
    if (times.empty()) return out.push_back(first);
    add_vertices_on_path(ring, from, (from + to) / 2, box, along, out);
    add_vertices_on_path(ring, (from + to) / 2, to, box, along, out);
}

}  // namespace

void MinkowskiDifference::assign_along(const Piece& a, const Piece& b, Vec2 offset, Vec2 along, double margin) {
    if (a.size() <= kLongPiece) return assign(a, b, offset);
    constexpr std::size_t kChords = 4;
    const Bounds2 box = grown(moved(piece_bounds(b), offset), a.radius + margin);
    Ring kept;
    for (std::size_t i = 0; i < kChords; ++i)
        add_vertices_on_path(a.vertices, i * a.size() / kChords, (i + 1) * a.size() / kChords, box, along, kept);
    assign({kept, a.radius}, b, offset);
}

bool MinkowskiDifference::assign_thinned(const Piece& a, const Piece& b, Vec2 offset, Vec2 at, double noise) {
    ThinnedRing of_a(a, -1);
    ThinnedRing of_b(b, 1);
    for (std::size_t work = 0; work < a.size() + b.size(); work += sides_.size()) {
        assign(of_a.piece(), of_b.piece(), offset);
        const double separation = widest_separation(at);
        const std::size_t nearest = separation >= -noise ? nearest_side(at) : sides_.size();
        const Vec2 pivot = sides_[0].from;
        bool split = false;
        for (std::size_t side = 0, i = 0; side < sides_.size(); ++side) {
            const Side& here = sides_[side];
            // core_points looks for `at` in a fan of triangles round the first corner.
            const bool in_fan = separation < 0 && cross(here.from - pivot, at - pivot) >= 0 &&
                                cross(at - pivot, end_of(side) - pivot) >= 0;
            if (in_fan || side == nearest || dot(at - here.from, here.normal) >= separation - noise) {
                split |= of_a.split_around(i);
                split |= of_b.split_around(side - i);
            }
            if (sides_[next_index(side, sides_.size())].on_a != here.on_a) ++i;
        }
        if (!split) return true;
    }
    return false;
}

}  // namespace collide
