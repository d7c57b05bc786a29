#include "polygon/cropping.hpp"

#include <algorithm>
#include <cstdint>

namespace collide {
namespace {

constexpr std::size_t kShortRun = 16;

// Keeps what lies on the low side of `limit` along `axis`, or with `sign` -1 on the high side.
Ring cropped_at(RingView ring, int axis, double sign, double limit) {
    Ring kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 to = ring[next_index(i, ring.size())];
        const double from_beyond = sign * (ring[i][axis] - limit);
        const double to_beyond = sign * (to[axis] - limit);
        if (from_beyond <= 0) kept.push_back(ring[i]);
        if ((from_beyond <= 0) == (to_beyond <= 0)) continue;
        kept.push_back(lerp(ring[i], to, from_beyond / (from_beyond - to_beyond)));
        kept.back()[axis] = limit;
    }
    return kept;
}

// A run's halves share its middle vertex.
RingView half_of_run(RingView run, std::size_t which) {
    return which == 1 ? run.first(run.size() / 2 + 1) : run.subspan(run.size() / 2);
}

Bounds2 measure_runs(RingView run, std::size_t index, std::vector<Bounds2>& runs) {
    Bounds2 bounds;
    if (run.size() <= kShortRun) {
        bounds = bounds_of(run);
    } else {
        for (const std::size_t which : {1U, 2U})
            bounds.add(measure_runs(half_of_run(run, which), 2 * index + which, runs));
    }
    if (runs.size() <= index) runs.resize(index + 1);
    return runs[index] = bounds;
}

// All but the run's last vertex.
void add_run_in_view(RingView run, std::size_t index, const std::vector<Bounds2>& runs, const Bounds2& view,
                     Ring& out) {
    if (!intersects(runs[index], view)) return out.push_back(run[0]);
    if (run.size() <= kShortRun) {
        out.insert(out.end(), run.begin(), run.end() - 1);
        return;
    }
    for (const std::size_t which : {1U, 2U})
        add_run_in_view(half_of_run(run, which), 2 * index + which, runs, view, out);
}

}  // namespace

Ring cropped_ring(RingView ring, const Bounds2& view) {
    if (!intersects(bounds_of(ring), view)) return {};
    Ring kept = cropped_at(cropped_at(ring, 0, 1, view.max.x), 0, -1, view.min.x);
    kept = cropped_at(cropped_at(kept, 1, 1, view.max.y), 1, -1, view.min.y);
    return kept.size() > 2 ? kept : Ring{};
}

CroppableRings::CroppableRings(Rings rings) : rings_(std::move(rings)), runs_(rings_.size()) {
    tree_.assign(rings_.size(), [&](std::size_t i) { return measure_runs(rings_[i], 0, runs_[i]); });
}

Rings CroppableRings::cropped(const Bounds2& view) const {
    std::vector<std::uint32_t> near;
    tree_.for_each(view, [&](std::uint32_t i) { near.push_back(i); });
    std::sort(near.begin(), near.end());
    Rings kept;
    Ring coarse;
    for (const std::uint32_t i : near) {
        coarse.clear();
        add_run_in_view(rings_[i], 0, runs_[i], view, coarse);
        coarse.push_back(rings_[i].back());
        if (Ring ring = cropped_ring(coarse, view); !ring.empty()) kept.push_back(std::move(ring));
    }
    return kept;
}

}  // namespace collide
