#include "narrowphase/2d/depth/depth.hpp"

#include <algorithm>
#include <array>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

constexpr std::size_t kRememberedDifferences = 24;

// Counting a queued item as this many steps makes the step limit bound memory too.
constexpr std::size_t kStepsToQueue = 24;

// Pairs of nodes with more pairs of boundary edges than this are worth an overlap test to try to dismiss them whole.
constexpr std::size_t kWorthTesting = 256;

// Most slide paths are far beyond the answer. They wait unsorted, past a cutoff whose square grows by this factor.
constexpr double kCutoffGrowth = 3;

// A search that has taken about as long as it would take to look for openings goes on to do so.
constexpr std::size_t kStepsBeforeOpenings = 20'000;
constexpr std::size_t kStepsBeforeOpeningsPerEdge = 4;

Bounds2 bounds_of_path(const SlidePath& path) {
    return path.radius > 0 ? grown(Bounds2{path.anchor, path.anchor}, path.radius) : bounds_between(path.from, path.to);
}

Separation part_bounds(const CompositePair& pair) {
    const Bounds2 overlap = moved(difference(pair.a.bounds(), pair.b.bounds()), -pair.offset);
    const std::array<Vec2, 4> ways{{{overlap.max.x, 0}, {0, overlap.max.y}, {0, overlap.min.y}, {overlap.min.x, 0}}};
    const Vec2 best = *std::min_element(ways.begin(), ways.end(), [](Vec2 p, Vec2 q) { return length(p) < length(q); });
    return {best, normalized(best), false};
}

}  // namespace

Separation DepthSearch::shortest(const CompositePair& pair, const PairLimits& limits, std::size_t most_steps) {
    if (const std::optional<Separation> separation = search_incrementally(pair, limits)) return *separation;
    find_boundaries(pair);
    const Separation fallback = part_bounds(pair);
    std::optional<Openings> openings;
    const std::optional<Found> found =
        search_by_stages({pair, limits, length(fallback.translation) + limits.slack, most_steps, true}, openings);
    if (!found) return close_in(pair, limits, fallback, most_steps);
    if (!found->tight) return found->separation;

    // The tolerance is there for gaps that are too tight, not to stop short of a boundary that is almost as near.
    const PairLimits strict({.tolerance = tolerance::kSeamWidth * limits.noise}, limits.noise);
    if (strict.slack >= limits.slack) return found->separation;
    const double farthest = length(found->separation.translation) + 2 * limits.slack;
    return search({pair, strict, farthest, most_steps, true, openings ? &*openings : nullptr})
        .value_or(*found)
        .separation;
}

// Leaves `openings` set if they led to the answer.
std::optional<DepthSearch::Found> DepthSearch::search_by_stages(const Task& task, std::optional<Openings>& openings) {
    Task brief = task;
    const std::size_t edges = boundaries_[0]->edges.size() + boundaries_[1]->edges.size();
    brief.most_steps = std::min(task.most_steps, kStepsBeforeOpenings + kStepsBeforeOpeningsPerEdge * edges);
    std::optional<Found> found = search(brief);
    if (steps_ <= brief.most_steps || brief.most_steps == task.most_steps) return found;
    openings = Openings::between(task.pair, task.limits);
    found = openings ? search_openings(task, *openings) : std::nullopt;
    if (found) return found;
    openings.reset();
    return search(task);
}

std::optional<DepthSearch::Found> DepthSearch::search_openings(const Task& task, Openings& openings) {
    // Ties, and the second search after a tight fit, reach a little beyond the answer.
    const double spare = 4 * task.limits.slack;
    for (std::size_t searched = 0; openings.radius() < task.farthest + spare; searched += steps_) {
        openings.widen(task.farthest + spare, task.most_steps - searched);
        if (searched + openings.steps() >= task.most_steps) break;
        const std::size_t steps_left = task.most_steps - searched - openings.steps();
        const std::optional<Found> found =
            search({task.pair, task.limits, std::min(task.farthest, openings.radius()), steps_left, true, &openings});
        if (steps_ > steps_left) break;
        if (found && length(found->separation.translation) + spare <= openings.radius()) return found;
    }
    return std::nullopt;
}

std::optional<Separation> DepthSearch::search_incrementally(const CompositePair& pair, const PairLimits& limits) {
    if (!overlap_test_.blocked_deeply(pair, limits)) return std::nullopt;
    blocked_.clear(limits);
    for (Vec2 blocked_at; !blocked_.full() && !overlap_test_.is_hidden();) {
        MinkowskiDifference& difference = blocked_.next_difference();
        overlap_test_.describe_difference(pair, blocked_at, difference);
        if (difference.radius() > 0) break;
        blocked_.add_difference();
        const std::optional<Separation> separation = blocked_.nearest();
        if (!separation) break;
        blocked_at = separation->translation;
        if (overlap_test_.blocked_deeply({pair.a, pair.b, pair.offset + blocked_at}, limits)) continue;
        // A point or a curve may have stopped on a cut, within the tolerance of the boundary.
        const auto is_thin = [&](const TouchingPieces& pieces) {
            return !pair.a.pieces()[pieces.a].has_area() || !pair.b.pieces()[pieces.b].has_area();
        };
        const std::vector<TouchingPieces>& touching = overlap_test_.touching();
        if (touching.size() > 1 && std::any_of(touching.begin(), touching.end(), is_thin)) break;
        return !is_tight(limits) && blocked_.is_alone(*separation) ? separation : std::nullopt;
    }
    return std::nullopt;
}

// After an overlap test that was not blocked: whether the bodies still overlap there, within the tolerance.
bool DepthSearch::is_tight(const PairLimits& limits) const {
    return std::any_of(
        overlap_test_.touching().begin(), overlap_test_.touching().end(),
        [&](const TouchingPieces& pieces) { return pieces.gap < -tolerance::kSeamWidth * limits.noise; });
}

// Halving keeps one end clear, so whatever it finds parts the bodies.
Separation DepthSearch::close_in(const CompositePair& pair, const PairLimits& limits, Separation best,
                                 std::size_t most_steps) {
    constexpr int kDirections = 16;
    const std::size_t last_step = overlap_test_.steps() + most_steps;
    const PairLimits strict({}, limits.noise);
    const auto is_clear = [&](Vec2 translation) {
        return overlap_test_.steps() < last_step &&
               !overlap_test_.blocked({pair.a, pair.b, pair.offset + translation}, strict);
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
    find_boundaries(pair);
    const std::optional<Found> found = search({pair, limits, 2 * limits.slack, SIZE_MAX, false});
    return found ? std::optional(found->separation.normal) : std::nullopt;
}

void DepthSearch::find_boundaries(const CompositePair& pair) {
    for (std::size_t side = 0; side < 2; ++side) {
        const Composite& body = side == 0 ? pair.a : pair.b;
        const RingView outline = body.simple_outline();
        if (!outline.empty()) own_boundaries_[side].assign(outline);
        boundaries_[side] = outline.empty() ? &body.boundary() : &own_boundaries_[side];
    }
}

std::optional<DepthSearch::Found> DepthSearch::search(const Task& whole_task) {
    Task task = whole_task;
    const double noise = task.limits.noise;
    queue_.clear();
    distant_.clear();
    cutoff_squared_ = task.farthest * task.farthest / (kCutoffGrowth * kCutoffGrowth);
    paths_.clear();
    node_pairs_.clear();
    difference_count_ = 0;
    steps_ = 0;
    open(task, boundaries_[0]->tree.root(), boundaries_[1]->tree.root());

    std::optional<Found> best;
    while (has_next(task)) {
        if (steps_ > task.most_steps) return best;
        std::pop_heap(queue_.begin(), queue_.end());
        const Queued next = queue_.back();
        queue_.pop_back();
        if (!next.is_path) {
            const auto [a, b] = node_pairs_[next.index];
            if (!task.tests_overlap || !is_buried(task, *a, *b)) open(task, *a, *b);
            continue;
        }
        const SlidePath path = paths_[next.index];
        const Vec2 parameter = path.nearest_parameter(noise);
        const Separation separation{path.point(parameter), path.normal(parameter)};
        // Once there is an answer, only ties are left in range.
        if (best &&
            !(task.tests_overlap ? preferred(separation.translation, best->separation.translation, 2 * noise)
                                 : preferred(separation.normal, best->separation.normal, tolerance::kParallel))) {
            continue;
        }
        if (const MinkowskiDifference* difference =
                task.tests_overlap ? difference_at(task, separation.translation) : nullptr) {
            const std::size_t first = paths_.size();
            add_unblocked(path, parameter, *difference, task.limits.slack, noise, paths_);
            queue_new_paths(task, first);
            continue;
        }
        if (!best) task.farthest = length(separation.translation) + noise;
        best = {separation, task.tests_overlap && is_tight(task.limits)};
    }
    return best;
}

void DepthSearch::open(const Task& task, const Node& a, const Node& b) {
    const Boundary& of_a = *boundaries_[0];
    const Boundary& of_b = *boundaries_[1];
    if (!a.is_leaf() || !b.is_leaf()) {
        const bool first = BoundsTree<2>::opens_first(a, b);
        for (const unsigned which : {0U, 1U}) {
            queue_nodes(task, first ? of_a.tree.child(a, which) : a, first ? b : of_b.tree.child(b, which));
        }
        return;
    }
    const std::size_t first = paths_.size();
    add_slide_paths({of_a.edges, of_a.tree.items(a)}, {of_b.edges, of_b.tree.items(b)}, task.pair.offset, paths_);
    steps_ += of_a.tree.items(a).size() * of_b.tree.items(b).size();
    queue_new_paths(task, first);
}

void DepthSearch::queue_nodes(const Task& task, const Node& a, const Node& b) {
    const double squared = distance_squared(a.bounds, grown(moved(b.bounds, task.pair.offset), task.limits.noise));
    if (squared > task.farthest * task.farthest) return;
    if (task.openings != nullptr && !task.openings->meets(moved(difference(a.bounds, b.bounds), -task.pair.offset)))
        return;
    queue_.push_back({squared, static_cast<std::uint32_t>(node_pairs_.size()), false});
    std::push_heap(queue_.begin(), queue_.end());
    node_pairs_.emplace_back(&a, &b);
    steps_ += kStepsToQueue / 4;
}

bool DepthSearch::has_next(const Task& task) {
    const double farthest_squared = task.farthest * task.farthest;
    while ((queue_.empty() || queue_.front().distance_squared > cutoff_squared_) &&
           cutoff_squared_ < farthest_squared) {
        cutoff_squared_ =
            std::min(cutoff_squared_ * kCutoffGrowth + std::numeric_limits<double>::min(), farthest_squared);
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
        const Queued path = distant_[i];
        const auto near = static_cast<std::size_t>(path.distance_squared <= cutoff_squared_);
        queue_[admitted] = distant_[kept] = path;
        admitted += near;
        kept += 1 - near;
    }
    distant_.resize(kept);
    queue_.resize(admitted);
    for (std::size_t end = queued + 1; end <= admitted; ++end) std::push_heap(queue_.data(), queue_.data() + end);
}

void DepthSearch::queue_new_paths(const Task& task, std::size_t first) {
    if (task.openings != nullptr) {
        const auto is_shut = [&](const SlidePath& path) { return !task.openings->meets(bounds_of_path(path)); };
        paths_.erase(std::remove_if(paths_.begin() + static_cast<std::ptrdiff_t>(first), paths_.end(), is_shut),
                     paths_.end());
    }
    const std::size_t waiting = distant_.size();
    distant_.resize(waiting + paths_.size() - first);
    for (std::size_t i = first; i < paths_.size(); ++i) {
        const double squared = length_squared(paths_[i].point(paths_[i].nearest_parameter(task.limits.noise)));
        distant_[waiting + i - first] = {squared, static_cast<std::uint32_t>(i), true};
    }
    admit_from(waiting);
    steps_ += kStepsToQueue * (paths_.size() - first);
}

bool DepthSearch::is_buried(const Task& task, const Node& a, const Node& b) {
    const Bounds2 box = moved(difference(a.bounds, b.bounds), -task.pair.offset);
    const std::array<Vec2, 4> corners{{box.min, box.max, {box.min.x, box.max.y}, {box.max.x, box.min.y}}};
    if (known_difference(corners, task.limits.slack) != nullptr) return true;
    if (task.openings != nullptr || std::size_t{a.end - a.begin} * (b.end - b.begin) <= kWorthTesting) return false;
    return difference_at(task, box.centre()) != nullptr && known_difference(corners, task.limits.slack) != nullptr;
}

const MinkowskiDifference* DepthSearch::known_difference(RingView translations, double depth) {
    for (std::size_t i = 0; i < difference_count_; ++i) {
        const MinkowskiDifference& difference = differences_[i];
        steps_ += 1 + difference.sides().size() / 8;
        if (std::all_of(translations.begin(), translations.end(),
                        [&](Vec2 at) { return difference.holds(at, depth); })) {
            if (i > 0) std::swap(differences_[i], differences_[i / 2]);
            return &differences_[i / 2];
        }
    }
    return nullptr;
}

const MinkowskiDifference* DepthSearch::difference_at(const Task& task, Vec2 translation) {
    if (const MinkowskiDifference* known = known_difference({&translation, 1}, task.limits.slack)) return known;
    const std::size_t steps_before = overlap_test_.steps();
    const bool blocked =
        overlap_test_.blocked_deeply({task.pair.a, task.pair.b, task.pair.offset + translation}, task.limits);
    steps_ += overlap_test_.steps() - steps_before;
    if (!blocked) return nullptr;
    difference_count_ = std::min(difference_count_ + 1, kRememberedDifferences);
    if (differences_.size() < difference_count_) differences_.resize(difference_count_);
    MinkowskiDifference& difference = differences_[difference_count_ - 1];
    overlap_test_.describe_difference(task.pair, translation, difference);
    return &difference;
}

}  // namespace collide
