#include "world/reach/route.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "geometry/orientation.hpp"

namespace collide {
namespace {

struct Gate {
    Vec2 low;
    Vec2 high;
    int heading = 1;  // +1 if it is passed toward +x
};

Gate gate_between(const FreeSpace& space, const Portal& portal, int heading) {
    const Trapezoid& a = space.cell(portal.left);
    const Trapezoid& b = space.cell(portal.right);
    return {{a.right, std::max(a.at_right.low, b.at_left.low)},
            {a.right, std::min(a.at_right.high, b.at_left.high)},
            heading};
}

Vec2 nearest_of_gate(const Gate& gate, Vec2 point) {
    return {gate.low.x, std::clamp(point.y, gate.low.y, gate.high.y)};
}

// Where a straight move from `point` meets the frame within the cell.
std::optional<Vec2> frame_exit(const Trapezoid& cell, const Bounds2& frame, Vec2 point) {
    std::optional<Vec2> best;
    const auto offer = [&](Vec2 exit) {
        if (!best || distance(exit, point) < distance(*best, point)) best = exit;
    };
    if (cell.left == frame.min.x) offer({cell.left, std::clamp(point.y, cell.at_left.low, cell.at_left.high)});
    if (cell.right == frame.max.x) offer({cell.right, std::clamp(point.y, cell.at_right.low, cell.at_right.high)});
    if (cell.at_left.low == frame.min.y) offer({point.x, frame.min.y});
    if (cell.at_left.high == frame.max.y) offer({point.x, frame.max.y});
    return best;
}

class RouteSearch {
public:
    RouteSearch(const FreeSpace& space, const CellPoint& from, const std::optional<CellPoint>& to)
        : space_(space), from_(from), to_(to), visits_(space.cells_of(space.links(from.cell).region).size()) {}

    // The last is the end itself.
    std::vector<Gate> gates() {
        offer(from_.cell, {0, from_.at});
        double least = kInfinity;
        CellPoint end = from_;
        while (!queue_.empty() && queue_.top().first < least) {
            const std::uint32_t cell = queue_.top().second;
            queue_.pop();
            Visit& visit = visit_of(cell);
            if (std::exchange(visit.settled, true)) continue;
            const std::optional<Vec2> goal = goal_in(cell, visit.entry);
            if (goal && visit.cost + distance(visit.entry, *goal) < least) {
                least = visit.cost + distance(visit.entry, *goal);
                end = {cell, *goal};
            }
            leave(visit, space_.links(cell).left, -1);
            leave(visit, space_.links(cell).right, 1);
        }
        std::vector<Gate> found{{end.at, end.at, 0}};
        for (std::uint32_t cell = end.cell; cell != from_.cell;) {
            const Portal& portal = space_.portal(visit_of(cell).portal);
            found.push_back(gate_between(space_, portal, portal.right == cell ? 1 : -1));
            cell = portal.right == cell ? portal.left : portal.right;
        }
        std::reverse(found.begin(), found.end());
        return found;
    }

private:
    struct Visit {
        double cost = kInfinity;
        Vec2 entry;
        std::uint32_t portal = 0;
        bool settled = false;
    };

    using Waiting = std::pair<double, std::uint32_t>;

    Visit& visit_of(std::uint32_t cell) { return visits_[space_.links(cell).rank]; }

    std::optional<Vec2> goal_in(std::uint32_t cell, Vec2 entry) const {
        if (!to_) return frame_exit(space_.cell(cell), space_.frame(), entry);
        return cell == to_->cell ? std::optional(to_->at) : std::nullopt;
    }

    void offer(std::uint32_t cell, const Visit& visit) {
        if (visit_of(cell).settled || visit.cost >= visit_of(cell).cost) return;
        visit_of(cell) = visit;
        const Bounds2& frame = space_.frame();
        const double rest =
            to_ ? distance(visit.entry, to_->at) : -largest(highest(frame.min - visit.entry, visit.entry - frame.max));
        queue_.emplace(visit.cost + rest, cell);
    }

    void leave(const Visit& visit, FreeSpace::Run portals, int heading) {
        for (std::uint32_t i = portals.begin; i < portals.end; ++i) {
            const Portal& portal = space_.portal(i);
            const Vec2 entry = nearest_of_gate(gate_between(space_, portal, heading), visit.entry);
            offer(heading > 0 ? portal.right : portal.left, {visit.cost + distance(visit.entry, entry), entry, i});
        }
    }

    const FreeSpace& space_;
    CellPoint from_;
    std::optional<CellPoint> to_;
    std::vector<Visit> visits_;
    std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> queue_;
};

// Extends the path through gates that all lie one way from its end. The last gate is a point.
void pull_taut(std::span<const Gate> gates, Ring& path) {
    const int heading = gates[0].heading;
    for (std::size_t next = 0; next < gates.size();) {
        const Vec2 apex = path.back();
        if (gates[next].low.x == apex.x || next + 1 == gates.size()) {
            path.push_back(nearest_of_gate(gates[next++], apex));
            continue;
        }
        const auto above = [&](Vec2 a, Vec2 b) { return orientation(apex, b, a) * heading > 0; };
        std::size_t floor = next;
        std::size_t ceiling = next;
        Vec2 corner = gates.back().low;
        for (++next; next < gates.size(); ++next) {
            const bool over = above(gates[next].low, gates[ceiling].high);
            if (over || above(gates[floor].low, gates[next].high)) {
                corner = over ? gates[ceiling].high : gates[floor].low;
                next = (over ? ceiling : floor) + 1;
                break;
            }
            if (!above(gates[floor].low, gates[next].low)) floor = next;
            if (!above(gates[next].high, gates[ceiling].high)) ceiling = next;
        }
        path.push_back(corner);
    }
}

}  // namespace

Ring find_route(const FreeSpace& space, const CellPoint& from, const std::optional<CellPoint>& to) {
    std::vector<Gate> gates = RouteSearch(space, from, to).gates();
    Ring path{from.at};
    std::size_t begin = 0;
    for (std::size_t i = 1; i < gates.size(); ++i) {
        if (gates[i].heading != -gates[i - 1].heading) continue;
        // It turns back within one cell, along the side that has both gates.
        Gate& last = gates[i - 1];
        last.low = last.high = nearest_of_gate(last, gates[i].low);
        pull_taut({gates.data() + begin, i - begin}, path);
        begin = i;
    }
    pull_taut({gates.data() + begin, gates.size() - begin}, path);
    path.erase(std::unique(path.begin(), path.end()), path.end());
    return path;
}

}  // namespace collide
