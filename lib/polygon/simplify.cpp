#include "polygon/simplify.hpp"

#include <algorithm>
#include <cstdint>
#include <queue>

#include "geometry/bounds_tree.hpp"
#include "geometry/orientation.hpp"
#include "scene/limits.hpp"

namespace collide {
namespace {

class Simplifier {
public:
    Simplifier(std::vector<Polyline>& curves, double within, VertexFilter may_remove)
        : curves_(curves), within_(within), may_remove_(may_remove) {
        for (std::uint32_t curve = 0; curve < curves.size(); ++curve) {
            const std::vector<Vec2>& points = curves[curve].points;
            const auto first = static_cast<std::uint32_t>(nodes_.size());
            const auto size = static_cast<std::uint32_t>(points.size());
            for (std::uint32_t i = 0; i < size; ++i) {
                const std::uint32_t next = first + (i + 1) % size;
                const bool is_end = !curves[curve].closed && (i == 0 || i + 1 == size);
                nodes_.push_back({points[i], first + (i + size - 1) % size, next, next, curve, 0, is_end});
            }
            sizes_.push_back(size);
        }
    }

    double run() {
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) offer(node);
        if (queue_.empty()) return 0;
        tree_ = {nodes_.size(), [&](std::size_t i) { return Bounds2{nodes_[i].at, nodes_[i].at}; }};
        // What blocked a vertex may have gone since.
        for (int round = 0; round <= limits::kSimplifyRetries; ++round) {
            for (const std::uint32_t node : remove_offered()) offer(node);
        }
        return write_back();
    }

private:
    struct Node {
        Vec2 at;
        std::uint32_t previous;
        std::uint32_t next;
        std::uint32_t original_next;
        std::uint32_t curve;
        std::uint32_t version;
        bool is_end;
        bool removed = false;
    };

    struct Offer {
        double error;
        double span;  // among equal errors short spans go first, so that a long straight run shrinks evenly
        std::uint32_t node;
        std::uint32_t version;

        friend auto operator<=>(const Offer&, const Offer&) = default;
    };

    // How far the original vertices between two nodes lie from the edge that joins them; stops once past the limit.
    double error_between(std::uint32_t from, std::uint32_t to) const {
        double worst = 0;
        for (std::uint32_t i = nodes_[from].original_next; i != to && worst <= within_; i = nodes_[i].original_next) {
            const Vec2 a = nodes_[from].at;
            const Vec2 b = nodes_[to].at;
            const Vec2 point = nodes_[i].at;
            if (orientation(a, b, point) == 0 && strictly_between(a, b, point)) continue;
            worst = std::max(worst, distance(point, closest_on_segment(a, b, point)));
        }
        return worst;
    }

    void offer(std::uint32_t index) {
        Node& node = nodes_[index];
        ++node.version;
        const Vec2 before = nodes_[node.previous].at;
        const Vec2 after = nodes_[node.next].at;
        if (node.removed || node.is_end || before == after || !may_remove_(before, node.at, after)) return;
        const double error = error_between(node.previous, node.next);
        if (error <= within_) queue_.push({error, length_squared(after - before), index, node.version});
    }

    bool is_blocked(std::uint32_t index) const {
        const Vec2 a = nodes_[nodes_[index].previous].at;
        const Vec2 b = nodes_[index].at;
        const Vec2 c = nodes_[nodes_[index].next].at;
        const int winding = orientation(a, b, c);
        return tree_.find({lowest(a, lowest(b, c)), highest(a, highest(b, c))}, [&](std::uint32_t i) {
            const Node& other = nodes_[i];
            if (other.removed || i == index || other.at == c) return false;
            // An edge from a to c that is there already would be doubled.
            if (other.at == a) {
                return !other.is_end && (nodes_[other.next].at == c || nodes_[other.previous].at == c);
            }
            if (winding == 0) return orientation(a, c, other.at) == 0;
            return orientation(a, b, other.at) != -winding && orientation(b, c, other.at) != -winding &&
                   orientation(c, a, other.at) != -winding;
        });
    }

    // Returns the vertices that were blocked.
    std::vector<std::uint32_t> remove_offered() {
        std::vector<std::uint32_t> blocked;
        while (!queue_.empty()) {
            const Offer best = queue_.top();
            queue_.pop();
            Node& node = nodes_[best.node];
            if (best.version != node.version || (curves_[node.curve].closed && sizes_[node.curve] <= 3)) continue;
            if (is_blocked(best.node)) {
                blocked.push_back(best.node);
                continue;
            }
            node.removed = true;
            --sizes_[node.curve];
            nodes_[node.previous].next = node.next;
            nodes_[node.next].previous = node.previous;
            offer(node.previous);
            offer(node.next);
        }
        return blocked;
    }

    double write_back() {
        for (Polyline& curve : curves_) curve.points.clear();
        double deviation = 0;
        for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
            if (nodes_[i].removed) continue;
            curves_[nodes_[i].curve].points.push_back(nodes_[i].at);
            deviation = std::max(deviation, error_between(i, nodes_[i].next));
        }
        return deviation;
    }

    std::vector<Polyline>& curves_;
    double within_;
    VertexFilter may_remove_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> sizes_;
    BoundsTree<2> tree_;
    std::priority_queue<Offer, std::vector<Offer>, std::greater<>> queue_;
};

}  // namespace

double simplify(std::vector<Polyline>& curves, double within, VertexFilter may_remove) {
    return Simplifier(curves, within, may_remove).run();
}

double simplify(Rings& area, double within, VertexFilter may_remove) {
    std::vector<Polyline> curves;
    curves.reserve(area.size());
    for (Ring& ring : area) curves.push_back({std::move(ring), true});
    const double deviation = simplify(curves, within, may_remove);
    for (std::size_t i = 0; i < area.size(); ++i) area[i] = std::move(curves[i].points);
    return deviation;
}

double simplify(Rings& area, double within) {
    return simplify(area, within, kAnyVertex);
}

}  // namespace collide
