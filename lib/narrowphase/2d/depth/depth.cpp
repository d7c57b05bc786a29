#include "narrowphase/2d/depth/depth.hpp"

#include <algorithm>
#include <array>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

constexpr std::size_t kRememberedBlockers = 24;

// Counting a queued item as this many steps makes the step limit bound memory too.
constexpr std::size_t kStepsToQueue = 24;

// Pairs of nodes with more pairs of rims than this are worth a probe to try to dismiss them whole.
constexpr std::size_t kWorthProbing = 256;

// Most tracks are far beyond the answer. They wait unsorted, past a horizon whose square grows by this factor.
constexpr double kHorizonGrowth = 3;

WayOut part_bounds(const CompositePair& pair) {
    const Bounds2 overlap = moved(difference(pair.a.bounds(), pair.b.bounds()), -pair.offset);
    const std::array<Vec2, 4> ways{{{overlap.max.x, 0}, {0, overlap.max.y}, {0, overlap.min.y}, {overlap.min.x, 0}}};
    const Vec2 best = *std::min_element(ways.begin(), ways.end(), [](Vec2 p, Vec2 q) { return length(p) < length(q); });
    return {best, normalized(best), false};
}

}  // namespace

WayOut DepthSearch::shortest(const CompositePair& pair, const PairLimits& limits, std::size_t most_steps) {
    if (const std::optional<WayOut> way = go_round_blockers(pair, limits)) return *way;
    find_surfaces(pair);
    const WayOut fallback = part_bounds(pair);
    const std::optional<Found> found =
        search({pair, limits, length(fallback.translation) + limits.slack, most_steps, true});
    if (!found) return close_in(pair, limits, fallback, most_steps);
    if (!found->tight) return found->way;

    // The tolerance is there for gaps that are too tight, not to stop short of a surface that is almost as near.
    const PairLimits strict({.tolerance = tolerance::kSeamWidth * limits.noise}, limits.noise);
    if (strict.slack >= limits.slack) return found->way;
    const double farthest = length(found->way.translation) + 2 * limits.slack;
    return search({pair, strict, farthest, most_steps, true}).value_or(*found).way;
}

std::optional<WayOut> DepthSearch::go_round_blockers(const CompositePair& pair, const PairLimits& limits) {
    if (!probe_.blocked_deeply(pair, limits)) return std::nullopt;
    frontier_.clear(limits);
    for (Vec2 blocked_at; !frontier_.full() && !probe_.is_hidden();) {
        Obstacle& blocker = frontier_.next_blocker();
        probe_.describe_blocker(pair, blocked_at, blocker);
        if (blocker.radius() > 0) break;
        frontier_.add_blocker();
        const std::optional<WayOut> way = frontier_.nearest();
        if (!way) break;
        blocked_at = way->translation;
        if (probe_.blocked_deeply({pair.a, pair.b, pair.offset + blocked_at}, limits)) continue;
        // A point or a curve may have stopped on a cut, within the tolerance of the surface.
        const auto is_thin = [&](const TouchingPieces& pieces) {
            return !pair.a.pieces()[pieces.a].has_area() || !pair.b.pieces()[pieces.b].has_area();
        };
        const std::vector<TouchingPieces>& touching = probe_.touching();
        if (touching.size() > 1 && std::any_of(touching.begin(), touching.end(), is_thin)) break;
        return !is_tight(limits) && frontier_.is_alone(*way) ? way : std::nullopt;
    }
    return std::nullopt;
}

// After a probe that was not blocked: whether the bodies still overlap there, within the tolerance.
bool DepthSearch::is_tight(const PairLimits& limits) const {
    return std::any_of(probe_.touching().begin(), probe_.touching().end(), [&](const TouchingPieces& pieces) {
        return pieces.gap < -tolerance::kSeamWidth * limits.noise;
    });
}

// Halving keeps one end clear, so whatever it finds parts the bodies.
WayOut DepthSearch::close_in(const CompositePair& pair, const PairLimits& limits, WayOut best, std::size_t most_steps) {
    constexpr int kDirections = 16;
    const std::size_t last_step = probe_.steps() + most_steps;
    const PairLimits strict({}, limits.noise);
    const auto is_clear = [&](Vec2 translation) {
        return probe_.steps() < last_step && !probe_.blocked({pair.a, pair.b, pair.offset + translation}, strict);
    };
    const Vec2 apart = normalized(pair.b.bounds().centre() + pair.offset - pair.a.bounds().centre());
    for (int i = -2; i < kDirections; ++i) {
        const Vec2 direction = i == -2 ? best.normal : i == -1 ? apart : direction_at(360.0 * i / kDirections);
        Interval depth{0, length(best.translation)};
        if (i > -2 && !is_clear(direction * depth.high)) continue;
        while (depth.high - depth.low > 2 * limits.slack) {
            const double middle = (depth.low + depth.high) / 2;
            (is_clear(direction * middle) ? depth.high : depth.low) = middle;
        }
        best = {direction * depth.high, direction, false};
    }
    return best;
}

std::optional<Vec2> DepthSearch::resting_normal(const CompositePair& pair, const PairLimits& limits) {
    find_surfaces(pair);
    const std::optional<Found> found = search({pair, limits, 2 * limits.slack, SIZE_MAX, false});
    return found ? std::optional(found->way.normal) : std::nullopt;
}

void DepthSearch::find_surfaces(const CompositePair& pair) {
    for (std::size_t side = 0; side < 2; ++side) {
        const Composite& body = side == 0 ? pair.a : pair.b;
        const RingView outline = body.simple_outline();
        if (!outline.empty()) own_surfaces_[side].assign(outline);
        surfaces_[side] = outline.empty() ? &body.surface() : &own_surfaces_[side];
    }
}

std::optional<DepthSearch::Found> DepthSearch::search(const Task& whole_task) {
    Task task = whole_task;
    const double noise = task.limits.noise;
    queue_.clear();
    distant_.clear();
    horizon_squared_ = task.farthest * task.farthest / (kHorizonGrowth * kHorizonGrowth);
    tracks_.clear();
    node_pairs_.clear();
    blocker_count_ = 0;
    steps_ = 0;
    open(task, surfaces_[0]->tree.root(), surfaces_[1]->tree.root());

    std::optional<Found> best;
    while (has_next(task)) {
        if (steps_ > task.most_steps) return best;
        std::pop_heap(queue_.begin(), queue_.end());
        const Queued next = queue_.back();
        queue_.pop_back();
        if (!next.is_track) {
            const auto [a, b] = node_pairs_[next.index];
            if (!task.probes || !is_buried(task, *a, *b)) open(task, *a, *b);
            continue;
        }
        const Track track = tracks_[next.index];
        const Vec2 place = track.nearest_place(noise);
        const WayOut way{track.point(place), track.normal(place)};
        // Once there is an answer, only ties are left in range.
        if (best && !(task.probes ? preferred(way.translation, best->way.translation, 2 * noise)
                                  : preferred(way.normal, best->way.normal, tolerance::kParallel))) {
            continue;
        }
        if (const Obstacle* blocker = task.probes ? blocker_at(task, way.translation) : nullptr) {
            const std::size_t first = tracks_.size();
            add_unblocked(track, place, *blocker, task.limits.slack, noise, tracks_);
            queue_new_tracks(task, first);
            continue;
        }
        if (!best) task.farthest = length(way.translation) + noise;
        best = {way, task.probes && is_tight(task.limits)};
    }
    return best;
}

void DepthSearch::open(const Task& task, const Node& a, const Node& b) {
    const Surface& of_a = *surfaces_[0];
    const Surface& of_b = *surfaces_[1];
    if (!a.is_leaf() || !b.is_leaf()) {
        const bool first = BoundsTree<2>::opens_first(a, b);
        for (const unsigned which : {0U, 1U}) {
            queue_nodes(task, first ? of_a.tree.child(a, which) : a, first ? b : of_b.tree.child(b, which));
        }
        return;
    }
    const std::size_t first = tracks_.size();
    add_tracks({of_a.rims, of_a.tree.items(a)}, {of_b.rims, of_b.tree.items(b)}, task.pair.offset, tracks_);
    steps_ += of_a.tree.items(a).size() * of_b.tree.items(b).size();
    queue_new_tracks(task, first);
}

void DepthSearch::queue_nodes(const Task& task, const Node& a, const Node& b) {
    const double squared = distance_squared(a.bounds, grown(moved(b.bounds, task.pair.offset), task.limits.noise));
    if (squared > task.farthest * task.farthest) return;
    queue_.push_back({squared, static_cast<std::uint32_t>(node_pairs_.size()), false});
    std::push_heap(queue_.begin(), queue_.end());
    node_pairs_.emplace_back(&a, &b);
    steps_ += kStepsToQueue / 4;
}

bool DepthSearch::has_next(const Task& task) {
    const double farthest_squared = task.farthest * task.farthest;
    while ((queue_.empty() || queue_.front().distance_squared > horizon_squared_) &&
           horizon_squared_ < farthest_squared) {
        horizon_squared_ =
            std::min(horizon_squared_ * kHorizonGrowth + std::numeric_limits<double>::min(), farthest_squared);
        admit_from(0);
    }
    return !queue_.empty() && queue_.front().distance_squared <= farthest_squared;
}

void DepthSearch::admit_from(std::size_t first) {
    const std::size_t queued = queue_.size();
    std::size_t admitted = queued;
    std::size_t kept = first;
    queue_.resize(queued + distant_.size() - first);
    for (std::size_t i = first; i < distant_.size(); ++i) {
        const Queued track = distant_[i];
        const auto near = static_cast<std::size_t>(track.distance_squared <= horizon_squared_);
        queue_[admitted] = distant_[kept] = track;
        admitted += near;
        kept += 1 - near;
    }
    distant_.resize(kept);
    queue_.resize(admitted);
    for (std::size_t end = queued + 1; end <= admitted; ++end) std::push_heap(queue_.data(), queue_.data() + end);
}

void DepthSearch::queue_new_tracks(const Task& task, std::size_t first) {
    const std::size_t waiting = distant_.size();
    distant_.resize(waiting + tracks_.size() - first);
    for (std::size_t i = first; i < tracks_.size(); ++i) {
        const double squared = length_squared(tracks_[i].point(tracks_[i].nearest_place(task.limits.noise)));
        distant_[waiting + i - first] = {squared, static_cast<std::uint32_t>(i), true};
    }
    admit_from(waiting);
    steps_ += kStepsToQueue * (tracks_.size() - first);
}

bool DepthSearch::is_buried(const Task& task, const Node& a, const Node& b) {
    const Bounds2 box = moved(difference(a.bounds, b.bounds), -task.pair.offset);
    const std::array<Vec2, 4> corners{{box.min, box.max, {box.min.x, box.max.y}, {box.max.x, box.min.y}}};
    if (known_blocker(corners, task.limits.slack) != nullptr) return true;
    if (std::size_t{a.end - a.begin} * (b.end - b.begin) <= kWorthProbing) return false;
    return blocker_at(task, box.centre()) != nullptr && known_blocker(corners, task.limits.slack) != nullptr;
}

const Obstacle* DepthSearch::known_blocker(RingView translations, double depth) {
    for (std::size_t i = 0; i < blocker_count_; ++i) {
        const Obstacle& blocker = blockers_[i];
        steps_ += 1 + blocker.sides().size() / 8;
        if (std::all_of(translations.begin(), translations.end(), [&](Vec2 at) { return blocker.holds(at, depth); })) {
            if (i > 0) std::swap(blockers_[i], blockers_[i / 2]);
            return &blockers_[i / 2];
        }
    }
    return nullptr;
}

const Obstacle* DepthSearch::blocker_at(const Task& task, Vec2 translation) {
    if (const Obstacle* known = known_blocker({&translation, 1}, task.limits.slack)) return known;
    const std::size_t steps_before = probe_.steps();
    const bool blocked = probe_.blocked_deeply({task.pair.a, task.pair.b, task.pair.offset + translation}, task.limits);
    steps_ += probe_.steps() - steps_before;
    if (!blocked) return nullptr;
    blocker_count_ = std::min(blocker_count_ + 1, kRememberedBlockers);
    if (blockers_.size() < blocker_count_) blockers_.resize(blocker_count_);
    Obstacle& blocker = blockers_[blocker_count_ - 1];
    probe_.describe_blocker(task.pair, translation, blocker);
    return &blocker;
}

}  // namespace collide
