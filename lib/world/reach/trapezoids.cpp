#include "world/reach/trapezoids.hpp"

#include <algorithm>

#include "scene/limits.hpp"
#include "support/diagnostic.hpp"

namespace collide {
namespace {

// The first vertex beyond `x`, or the last.
std::size_t vertex_after(RingView chain, double x) {
    const auto before = [](double at, Vec2 vertex) { return at < vertex.x; };
    return std::upper_bound(chain.begin() + 1, chain.end() - 1, x, before) - chain.begin();
}

double edge_height(Vec2 from, Vec2 to, double x) {
    return x == to.x ? to.y : from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x));
}

// The part of a chain between two upright lines.
struct ChainSpan {
    double at_left;
    double at_right;
    RingView inner;  // the vertices strictly between them
};

ChainSpan span_of(RingView chain, double left, double right) {
    const std::size_t first = vertex_after(chain, left);
    const auto before = [](Vec2 vertex, double at) { return vertex.x < at; };
    const std::size_t last =
        std::lower_bound(chain.begin() + static_cast<std::ptrdiff_t>(first), chain.end() - 1, right, before) -
        chain.begin();
    return {edge_height(chain[first - 1], chain[first], left), edge_height(chain[last - 1], chain[last], right),
            chain.subspan(first, last - first)};
}

class TrapezoidCutter {
public:
    TrapezoidCutter(const Obstacles& obstacles, double noise) : obstacles_(obstacles), noise_(noise) {}

    Trapezoids run(const Bounds2& frame) {
        for (std::uint32_t i = 0; i < obstacles_.list.size(); ++i) {
            const Bounds2& bounds = obstacles_.list[i].bounds;
            if (bounds.min.x < bounds.max.x) items_.push_back({i, Side::neither});
        }
        const Interval height{frame.min.y, frame.max.y};
        solve({frame.min.x, frame.max.x, height, height}, {0, items_.size()}, true);
        return std::move(result_);
    }

private:
    enum class Side : std::uint8_t { neither, above, below, done };

    // An obstacle, and the side of it that the trapezoid is on if it has been cut along a chord of that side.
    struct Item {
        std::uint32_t obstacle;
        Side side;
    };

    struct Items {
        std::size_t begin;
        std::size_t end;
    };

    // A line across a trapezoid, and which side of it to keep.
    struct Chord {
        double at_left;
        double at_right;
        bool keep_above;
    };

    RingView chain_of(std::uint32_t obstacle, bool upper) const {
        return upper ? obstacles_.upper(obstacles_.list[obstacle]) : obstacles_.lower(obstacles_.list[obstacle]);
    }

    // Whether its upper chain gets above the floor, or its lower one below the ceiling.
    bool passes(const Trapezoid& cell, std::uint32_t obstacle, bool upper) const {
        const RingView chain = chain_of(obstacle, upper);
        const double left = std::max(cell.left, chain.front().x);
        const double right = std::min(cell.right, chain.back().x);
        const auto beyond = [&](Vec2 point) {
            const Interval height = cell.at(point.x);
            return (upper ? point.y - height.low : height.high - point.y) > noise_;
        };
        const ChainSpan span = span_of(chain, left, right);
        return beyond({left, span.at_left}) || beyond({right, span.at_right}) ||
               std::any_of(span.inner.begin(), span.inner.end(), beyond);
    }

    // Appends those of `given` that may reach into the cell.
    Items keep_meeting(const Trapezoid& cell, Items given, bool afresh) {
        const Bounds2 outer = cell.bounds();
        const double highest_floor = std::max(cell.at_left.low, cell.at_right.low);
        const double lowest_ceiling = std::min(cell.at_left.high, cell.at_right.high);
        const std::size_t begin = items_.size();
        for (std::size_t i = given.begin; i < given.end; ++i) {
            const Item item = items_[i];
            const Bounds2& box = obstacles_.list[item.obstacle].bounds;
            if ((box.max.x <= cell.left) | (box.min.x >= cell.right) | (box.max.y <= outer.min.y + noise_) |
                (box.min.y >= outer.max.y - noise_) | (item.side == Side::done))
                continue;
            if (box.min.y < highest_floor && !passes(cell, item.obstacle, true)) continue;
            if (box.max.y > lowest_ceiling && !passes(cell, item.obstacle, false)) continue;
            items_.push_back({item.obstacle, afresh ? Side::neither : item.side});
        }
        return {begin, items_.size()};
    }

    void solve(const Trapezoid& cell, Items given, bool afresh) {
        steps_ += given.end - given.begin;
        if (steps_ > limits::kReachSteps || ++depth_ > limits::kReachDepth ||
            result_.cells.size() > limits::kReachCells)
            throw Error("limit-exceeded", "the space between the blockers is too intricate to find a body's reach");
        const Items items = keep_meeting(cell, given, afresh);
        if (items.begin == items.end) {
            add_cell(cell);
        } else {
            divide(cell, items);
        }
        items_.resize(items.begin);
        --depth_;
    }

    void divide(const Trapezoid& cell, Items items) {
        spanning_.clear();
        ends_.clear();
        for (std::size_t i = items.begin; i < items.end; ++i) {
            const Bounds2& box = obstacles_.list[items_[i].obstacle].bounds;
            if (box.min.x > cell.left) ends_.push_back(box.min.x);
            if (box.max.x < cell.right) ends_.push_back(box.max.x);
            if (box.min.x <= cell.left && box.max.x >= cell.right && items_[i].side == Side::neither)
                spanning_.emplace_back(box.min.y + box.max.y, i);
        }
        if (!spanning_.empty()) return part_at(cell, items, middle_of(spanning_).second);
        if (!ends_.empty()) return split_upright(cell, items, middle_of(ends_));
        const Item first = items_[items.begin];
        const RingView inner =
            span_of(chain_of(first.obstacle, first.side == Side::above), cell.left, cell.right).inner;
        if (inner.empty()) return part_at(cell, items, items.begin);
        split_upright(cell, items, inner[inner.size() / 2].x);
    }

    // The median of an even sample.
    template <class Value>
    static Value middle_of(std::vector<Value>& values) {
        constexpr std::size_t kSample = 15;
        if (const std::size_t stride = values.size() / kSample; stride > 1) {
            for (std::size_t i = 0; i < kSample; ++i) values[i] = values[i * stride + stride / 2];
            values.resize(kSample);
        }
        const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
        std::nth_element(values.begin(), middle, values.end());
        return *middle;
    }

    void split_upright(const Trapezoid& cell, Items items, double x) {
        const Interval wall = cell.at(x);
        side_by_side(
            [&] {
                solve({cell.left, x, cell.at_left, wall}, items, true);
            },
            [&] {
                solve({x, cell.right, wall, cell.at_right}, items, true);
            });
    }

    // A chord of a chain lies in the obstacle, so all between the two chords is blocked.
    void part_at(const Trapezoid& cell, Items items, std::size_t pivot) {
        for (const bool above : {false, true}) {
            const ChainSpan span = span_of(chain_of(items_[pivot].obstacle, above), cell.left, cell.right);
            items_[pivot].side = span.inner.empty() ? Side::done : above ? Side::above : Side::below;
            clip(cell, {span.at_left, span.at_right, above}, items);
        }
    }

    // The chord comes back with the crossing's own y, so that it is not found to cross again.
    void clip(Trapezoid cell, Chord chord, Items items) {
        for (double Interval::*edge : {&Interval::low, &Interval::high}) {
            const double at_left = chord.at_left - cell.at_left.*edge;
            const double at_right = chord.at_right - cell.at_right.*edge;
            if (std::min(at_left, at_right) >= -noise_ || std::max(at_left, at_right) <= noise_) continue;
            const double t = at_left / (at_left - at_right);
            const double x = std::clamp(cell.left + (cell.right - cell.left) * t, cell.left, cell.right);
            const Interval wall = cell.at_share(t);
            const auto left = [&] {
                clip({cell.left, x, cell.at_left, wall}, {chord.at_left, wall.*edge, chord.keep_above}, items);
            };
            const auto right = [&] {
                clip({x, cell.right, wall, cell.at_right}, {wall.*edge, chord.at_right, chord.keep_above}, items);
            };
            return x == cell.left ? right() : x == cell.right ? left() : side_by_side(left, right);
        }
        const auto cut = [&](Interval& side, double y) {
            (chord.keep_above ? side.low : side.high) = std::max(side.low, std::min(y, side.high));
            return side.high - side.low;
        };
        if (std::max(cut(cell.at_left, chord.at_left), cut(cell.at_right, chord.at_right)) > noise_)
            solve(cell, items, false);
    }

    void add_cell(const Trapezoid& cell) {
        const auto index = static_cast<std::uint32_t>(result_.cells.size());
        result_.cells.push_back(cell);
        if (cell.at_left.high - cell.at_left.low > noise_) open_left_.push_back(index);
        if (cell.at_right.high - cell.at_right.low > noise_) open_right_.push_back(index);
    }

    // Solves two neighbours, and joins the cells along the wall between them.
    template <class Left, class Right>
    void side_by_side(const Left& left, const Right& right) {
        const std::size_t rights_begin = open_right_.size();
        left();
        const std::size_t rights_end = open_right_.size();
        const std::size_t lefts_begin = open_left_.size();
        right();
        for (std::size_t i = rights_begin, j = lefts_begin; i < rights_end && j < open_left_.size();) {
            const Trapezoid& a = result_.cells[open_right_[i]];
            const Trapezoid& b = result_.cells[open_left_[j]];
            const double shared = std::min(a.at_right.high, b.at_left.high) - std::max(a.at_right.low, b.at_left.low);
            if (a.right == b.left && shared > noise_) result_.portals.push_back({open_right_[i], open_left_[j]});
            ++(a.at_right.high < b.at_left.high ? i : j);
        }
        open_left_.resize(lefts_begin);
        open_right_.erase(open_right_.begin() + static_cast<std::ptrdiff_t>(rights_begin),
                          open_right_.begin() + static_cast<std::ptrdiff_t>(rights_end));
    }

    const Obstacles& obstacles_;
    double noise_;
    Trapezoids result_;
    std::vector<Item> items_;               // a run for each trapezoid being solved
    std::vector<std::uint32_t> open_left_;  // cells whose side has yet to be joined, in ascending y along each wall
    std::vector<std::uint32_t> open_right_;
    std::vector<std::pair<double, std::size_t>> spanning_;
    std::vector<double> ends_;
    std::size_t steps_ = 0;
    std::size_t depth_ = 0;
};

}  // namespace

Trapezoids free_trapezoids(const Obstacles& obstacles, const Bounds2& frame, double noise) {
    return TrapezoidCutter(obstacles, noise).run(frame);
}

}  // namespace collide
