#include "decompose/2d/ear_clipping.hpp"

#include "geometry/orientation.hpp"
#include "support/diagnostic.hpp"

namespace collide {
namespace {

// Up to this many reflex vertices, a scan is quicker than a tree.
constexpr std::size_t kScannedReflex = 48;

// Whether all of `bounds` is right of the line from a to b. Long thin ears have large bounds that they hardly fill.
bool wholly_right_of(Vec2 a, Vec2 b, const Bounds2& bounds) {
    const Vec2 leftmost{b.y > a.y ? bounds.min.x : bounds.max.x, b.x > a.x ? bounds.max.y : bounds.min.y};
    return orientation(a, b, leftmost) < 0;
}

}  // namespace

void EarClipper::add_triangles(RingView ring, Pieces& out) {
    triangulate(ring, star_centre(ring));
    collect(out);
}

void EarClipper::add_convex_pieces(RingView ring, Pieces& out) {
    triangulate(ring, star_centre(ring));
    remove_needless_cuts();
    collect(out);
}

std::size_t EarClipper::count_convex_pieces(RingView ring, std::optional<Vec2> centre) {
    triangulate(ring, centre);
    return ring.size() - 2 - remove_needless_cuts();
}

inline bool EarClipper::turns_left(std::uint32_t vertex) const {
    return is_left_turn(ring_[corners_[vertex].previous], ring_[vertex], ring_[corners_[vertex].next]);
}

inline void EarClipper::join(std::uint32_t edge, std::uint32_t next) {
    edges_[edge].next = next;
    edges_[next].previous = edge;
}

inline void EarClipper::clip(std::uint32_t vertex) {
    const std::uint32_t before = corners_[vertex].previous;
    const std::uint32_t after = corners_[vertex].next;
    const std::uint32_t inner = cut_sides_end_++;
    const std::uint32_t outer = cut_sides_end_++;
    edges_[inner] = {after, 0, 0, false};
    edges_[outer] = {before, 0, 0, false};
    join(edges_[corners_[before].edge].previous, outer);
    join(outer, corners_[after].edge);
    join(corners_[vertex].edge, inner);
    join(inner, corners_[before].edge);

    corners_[before].edge = outer;
    corners_[before].next = after;
    corners_[after].previous = before;
    any_corner_ = after;
}

void EarClipper::triangulate(RingView ring, std::optional<Vec2> centre) {
    ring_ = ring;
    const auto size = static_cast<std::uint32_t>(ring_.size());
    if (corners_.size() < size) {
        edges_.resize(3 * std::size_t{size});
        corners_.resize(size);
    }
    for (std::uint32_t i = 0, previous = size - 1; i < size; previous = i++) {
        const std::uint32_t next = i + 1 == size ? 0 : i + 1;
        edges_[i] = {i, next, previous, false};
        corners_[i] = {i, next, previous, 0, false};
    }
    cut_sides_end_ = size;
    any_corner_ = 0;
    if (centre) clip_round(*centre);
    clip_from_queue();
}

// Each round first lists its ears and then clips them, which leaves almost no branch to mispredict. No two are
// neighbours, so none spoils another.
void EarClipper::clip_round(Vec2 centre) {
    constexpr std::size_t kFewestLeft = 5;
    std::size_t left = ring_.size();
    queue_.resize(left);
    for (std::size_t ears = 1; ears > 0 && left > kFewestLeft; left -= ears) {
        ears = 0;
        bool taken = false;
        for (std::uint32_t i = 1, vertex = any_corner_; i < left; ++i, vertex = corners_[vertex].next) {
            const Corner& corner = corners_[vertex];
            taken = !taken & turns_left(vertex) & is_left_turn(centre, ring_[corner.previous], ring_[corner.next]);
            queue_[ears] = vertex;
            ears += static_cast<std::size_t>(taken);
        }
        for (std::size_t i = 0; i < ears; ++i) clip(queue_[i]);
    }
}

void EarClipper::clip_from_queue() {
    reflex_.clear();
    queue_.clear();
    const auto enqueue = [&](std::uint32_t vertex) {
        corners_[vertex].convex = turns_left(vertex);
        corners_[vertex].turn = corners_[vertex].convex ? static_cast<std::uint32_t>(queue_.size()) : ~0U;
        if (corners_[vertex].convex) queue_.push_back(vertex);
    };
    std::size_t left = ring_.size() - (cut_sides_end_ - ring_.size()) / 2;
    for (std::uint32_t i = 0, vertex = any_corner_; i < left; ++i, vertex = corners_[vertex].next) {
        enqueue(vertex);
        if (!corners_[vertex].convex) reflex_.push_back(vertex);
    }
    if (reflex_.size() > kScannedReflex) {
        reflex_tree_ = {reflex_.size(), [&](std::size_t i) { return Bounds2{ring_[reflex_[i]], ring_[reflex_[i]]}; }};
    }
    for (std::uint32_t turn = 0; left > 3; ++turn) {
        if (turn == queue_.size()) throw Error("internal-error", "the outline could not be cut into triangles");
        const std::uint32_t vertex = queue_[turn];
        if (corners_[vertex].turn != turn || !is_ear(vertex)) continue;
        clip(vertex);
        // Sending the neighbours to the back of the queue spreads the ears evenly, with no fans of slivers.
        enqueue(corners_[vertex].previous);
        enqueue(corners_[vertex].next);
        --left;
    }
}

bool EarClipper::is_ear(std::uint32_t vertex) const {
    const Vec2 a = ring_[corners_[vertex].previous];
    const Vec2 b = ring_[vertex];
    const Vec2 c = ring_[corners_[vertex].next];
    const Bounds2 ear_bounds{lowest(a, lowest(b, c)), highest(a, highest(b, c))};
    const auto blocks = [&](std::uint32_t other) {
        const Vec2 point = ring_[other];
        return !corners_[other].convex && point != a && point != c && point != b && orientation(c, a, point) >= 0 &&
               orientation(a, b, point) >= 0 && orientation(b, c, point) >= 0;
    };
    if (reflex_.size() <= kScannedReflex) {
        // The neighbours always lie in the bounds; leaving them out keeps the branch predictable.
        const Corner& corner = corners_[vertex];
        for (const std::uint32_t other : reflex_) {
            const bool stranger = ((other ^ corner.previous) != 0) & ((other ^ corner.next) != 0) & (other != vertex);
            if ((stranger & contains(ear_bounds, ring_[other])) && blocks(other)) return false;
        }
        return true;
    }
    const auto may_hold = [&](const Bounds2& bounds) {
        return intersects(bounds, ear_bounds) && !wholly_right_of(c, a, bounds) && !wholly_right_of(a, b, bounds) &&
               !wholly_right_of(b, c, bounds);
    };
    return !reflex_tree_.find_if(may_hold, [&](std::uint32_t i) { return blocks(reflex_[i]); });
}

std::size_t EarClipper::remove_needless_cuts() {
    std::size_t removed = 0;
    const auto stays_convex = [&](std::uint32_t side, std::uint32_t other_side) {
        const std::uint32_t onward = edges_[edges_[other_side].next].next;
        return !is_left_turn(start_of(side), start_of(edges_[side].previous), start_of(onward));
    };
    // The last cuts are the longest, and removing those first leaves plumper pieces.
    for (auto side = cut_sides_end_; side > ring_.size();) {
        side -= 2;
        const std::uint32_t other = side + 1;
        const bool at_start = stays_convex(side, other);
        const bool at_end = stays_convex(other, side);
        if (!(at_start & at_end)) continue;
        join(edges_[side].previous, edges_[other].next);
        join(edges_[other].previous, edges_[side].next);
        edges_[side].gone = edges_[other].gone = true;
        ++removed;
    }
    return removed;
}

void EarClipper::collect(Pieces& out) {
    double area = 0;
    for (std::uint32_t start = 0; start < cut_sides_end_; ++start) {
        if (edges_[start].gone) continue;
        piece_.clear();
        for (std::uint32_t edge = start; !edges_[edge].gone; edge = edges_[edge].next) {
            edges_[edge].gone = true;
            if (orientation(start_of(edges_[edge].previous), start_of(edge), start_of(edges_[edge].next)) != 0) {
                piece_.push_back(start_of(edge));
            }
        }
        area += std::abs(signed_area(piece_));
        if (piece_.size() >= 3) out.add({piece_});
    }
    const double expected = signed_area(ring_);
    const double error = std::abs(area - expected) - tolerance::kAreaCheck * expected;
    if (error > 0 && error > tolerance::rounding(magnitude(bounds_of(ring_))) * perimeter(ring_)) {
        throw Error("internal-error", "the pieces do not add up to the outline's area");
    }
}

}  // namespace collide
