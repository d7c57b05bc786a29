#include "narrowphase/2d/depth/cell_bits.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

// The first cell that starts after `at`, and the end of those that stop before it, both but for the inset.
std::int64_t first_cell_after(double at) {
    return static_cast<std::int64_t>(std::ceil(at - tolerance::kBitCellInset));
}
std::int64_t end_of_cells_before(double at) {
    return static_cast<std::int64_t>(std::floor(at + tolerance::kBitCellInset));
}

// `ring` is convex, and measured in cells.
void add_cells_inside(RingView ring, std::vector<Interval>& spans, CellBits& bits) {
    const Bounds2 bounds = bounds_of(ring);
    const std::int64_t first = first_cell_after(bounds.min.y);
    const std::int64_t end = std::min(end_of_cells_before(bounds.max.y), bits.height());
    if (first >= end) return;
    spans.assign(static_cast<std::size_t>(end - first), {bounds.min.x, bounds.max.x});
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 from = ring[i];
        const Vec2 to = ring[next_index(i, ring.size())];
        if (from.y == to.y) continue;
        const auto [low, high] = std::minmax(from.y, to.y);
        for (auto row = std::max(first, static_cast<std::int64_t>(low)); row < end && static_cast<double>(row) <= high;
             ++row) {
            Interval& span = spans[static_cast<std::size_t>(row - first)];
            for (const double y : {static_cast<double>(row) + tolerance::kBitCellInset,
                                   static_cast<double>(row + 1) - tolerance::kBitCellInset}) {
                if (y < low || y > high) continue;
                const double x = lerp(from, to, (y - from.y) / (to.y - from.y)).x;
                if (to.y > from.y) {
                    span.high = std::min(span.high, x);
                } else {
                    span.low = std::max(span.low, x);
                }
            }
        }
    }
    for (std::int64_t row = first; row < end; ++row) {
        const Interval span = spans[static_cast<std::size_t>(row - first)];
        bits.add_run(row, first_cell_after(span.low), std::min(end_of_cells_before(span.high), bits.width()));
    }
}

// A polygon inside a round piece.
Ring coarse_outline(const Piece& piece) {
    constexpr int kDirections = 8;
    Ring points;
    for (int i = 0; i < kDirections; ++i) {
        const Vec2 out = direction_at(360.0 * (i + 0.5) / kDirections) * piece.radius;
        for (const Vec2 vertex : piece.vertices) points.push_back(vertex + out);
    }
    return convex_hull(points);
}

}  // namespace

bool CellBits::any() const {
    return std::any_of(words_.begin(), words_.end(), [](std::uint64_t word) { return word != 0; });
}

void CellBits::add_run(std::int64_t row, std::int64_t begin, std::int64_t end) {
    while (begin < end) {
        const std::int64_t skipped = begin % kWord;
        const std::int64_t count = std::min(end - begin, kWord - skipped);
        add_word(begin - skipped, row, ~std::uint64_t{0} >> (kWord - count) << skipped);
        begin += count;
    }
}

CellBits cells_inside(const Pieces& pieces, const Bounds2& bounds, Vec2 cell) {
    const auto in_cells = [&](Vec2 at) { return Vec2{(at.x - bounds.min.x) / cell.x, (at.y - bounds.min.y) / cell.y}; };
    const Vec2 size = in_cells(bounds.max);
    CellBits bits(static_cast<std::int64_t>(size.x) + 1, static_cast<std::int64_t>(size.y) + 1);
    Ring ring;
    std::vector<Interval> spans;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Piece piece = pieces[i];
        if (piece.radius > 0) {
            ring = coarse_outline(piece);
        } else {
            ring.assign(piece.vertices.begin(), piece.vertices.end());
        }
        std::transform(ring.begin(), ring.end(), ring.begin(), in_cells);
        if (ring.size() > 2) add_cells_inside(ring, spans, bits);
    }
    return bits;
}

}  // namespace collide
