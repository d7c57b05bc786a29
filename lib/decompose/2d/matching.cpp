#include "decompose/2d/matching.hpp"

namespace collide {
namespace {

class Matcher {
public:
    explicit Matcher(const BipartiteGraph& graph)
        : graph_(graph), matched_(graph.first_edge.size() - 1), partner_(graph.right_count, kAbsent) {}

    std::vector<bool> reachable_once_full() {
        while (lay_out()) {
            next_edge_ = graph_.first_edge;
            for (std::uint32_t left = 0; left < matched_.size(); ++left) {
                if (!matched_[left]) matched_[left] = augment(left);
            }
        }
        std::vector<bool> reached(matched_.size());
        for (std::size_t left = 0; left < reached.size(); ++left) reached[left] = depth_[left] != kAbsent;
        return reached;
    }

private:
    static constexpr std::uint32_t kAbsent = ~0U;

    // Numbers the left vertices by their distance from an unmatched one along alternating paths. Returns whether such
    // a path reaches an unmatched right vertex.
    bool lay_out() {
        depth_.assign(matched_.size(), kAbsent);
        std::vector<std::uint32_t> queue;
        for (std::uint32_t left = 0; left < matched_.size(); ++left) {
            if (matched_[left]) continue;
            depth_[left] = 0;
            queue.push_back(left);
        }
        bool can_grow = false;
        for (std::size_t i = 0; i < queue.size(); ++i) {
            const std::uint32_t left = queue[i];
            for (std::uint32_t edge = graph_.first_edge[left]; edge < graph_.first_edge[left + 1]; ++edge) {
                const std::uint32_t onward = partner_[graph_.edge_ends[edge]];
                can_grow = can_grow || onward == kAbsent;
                if (onward == kAbsent || depth_[onward] != kAbsent) continue;
                depth_[onward] = depth_[left] + 1;
                queue.push_back(onward);
            }
        }
        return can_grow;
    }

    bool augment(std::uint32_t start) {
        path_.assign(1, start);
        while (!path_.empty()) {
            const std::uint32_t left = path_.back();
            if (next_edge_[left] == graph_.first_edge[left + 1]) {
                path_.pop_back();
                continue;
            }
            const std::uint32_t onward = partner_[graph_.edge_ends[next_edge_[left]++]];
            if (onward == kAbsent) {
                for (const std::uint32_t step : path_) partner_[graph_.edge_ends[next_edge_[step] - 1]] = step;
                return true;
            }
            if (depth_[onward] == depth_[left] + 1) path_.push_back(onward);
        }
        return false;
    }

    const BipartiteGraph& graph_;
    std::vector<bool> matched_;
    std::vector<std::uint32_t> partner_;  // of each right vertex
    std::vector<std::uint32_t> depth_;
    std::vector<std::uint32_t> next_edge_;
    std::vector<std::uint32_t> path_;
};

}  // namespace

std::vector<bool> independent_left_vertices(const BipartiteGraph& graph) {
    return Matcher(graph).reachable_once_full();
}

}  // namespace collide
