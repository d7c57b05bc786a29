#include "narrowphase/3d/cast.hpp"

#include <algorithm>

#include "geometry/tolerance.hpp"
#include "scene/limits.hpp"

namespace collide::in_3d {
namespace {

// The first time from `time` to 1 at which the gap is at most `level`.
std::optional<double> time_of_gap(const PiecePair& pair, Vec3 by, double time, double level, double noise,
                                  ConvexTester& tester) {
    const PairLimits anywhere({.margin = kInfinity}, noise);
    for (int round = 0; round < limits::kCastRounds; ++round) {
        const Gap gap = tester.gap({pair.a, pair.b, pair.offset + by * time}, anywhere);
        const double left = gap.distance - level;
        const double rate = -dot(gap.normal, by);
        if (left <= noise) break;
        if (rate <= 0 || left - noise > rate * (1 - time)) return std::nullopt;
        time = std::min(1.0, time + left / rate);
    }
    return time;
}

// A quick test for the many triangles and boxes that a move only comes near: seen along it, they are apart.
bool passes_beside(const PiecePair& pair, Vec3 by, double slack) {
    constexpr std::size_t kMostEdges = 12;
    if (pair.a.edges.size() > kMostEdges) return false;
    return std::any_of(pair.a.edges.begin(), pair.a.edges.end(), [&](const PolytopeEdge& edge) {
        const Vec3 axis = normalized(cross(by, pair.a.vertices[edge.to] - pair.a.vertices[edge.from]));
        return std::max(separation_along(pair, axis), separation_along(pair, -axis)) - std::abs(dot(axis, by)) > slack;
    });
}

// Whether pieces that touch on the way, and whose difference is flat, go from one side of it to the other.
bool passes_through(const PiecePair& pair, Vec3 by, double slack, ConvexTester& tester) {
    std::vector<Vec3> facets;
    tester.add_facet_normals(pair, facets);
    const std::span<const Vec3> line = (pair.a.edges.empty() ? pair.b : pair.a).vertices;
    const Vec3 along = line.size() > 1 ? normalized(line.back() - line.front()) : Vec3{};
    const Vec3 normal = facets.empty() ? normalized(by - along * dot(by, along)) : facets.front();
    const double ahead = separation_along(pair, normal);
    if (ahead + separation_along(pair, -normal) < -slack) return false;
    const double behind = ahead + dot(normal, by);
    return std::min(ahead, behind) < -slack && std::max(ahead, behind) > slack;
}

}  // namespace

void Caster::start(const Body& mover, Vec3 by, double tolerance) {
    mover_ = &mover;
    moving_.emplace(mover);
    by_ = by;
    tolerance_ = tolerance;
    limit_ = 1;
    inside_ = nullptr;
    targets_.clear();
    passages_.clear();
}

PairLimits Caster::limits_for(const Target& target) const {
    return {{.tolerance = tolerance_}, target.body->noise + mover_->noise + tolerance::rounding(magnitude(by_))};
}

CompositePair Caster::pair_at(const Target& target, double time) const {
    return {*target.pieces, **moving_, mover_->origin - target.body->origin + by_ * time};
}

double Caster::tie_time(const Target& target) const {
    return tolerance::kSeamWidth3 * limits_for(target).noise / length(by_);
}

void Caster::add(std::uint32_t shape, const Body& body) {
    const Target& target = targets_.emplace_back(Target{shape, &body, CompositeView(body)});
    const CompositePair pair = pair_at(target, 0);
    const PairLimits limits = limits_for(target);
    if ((inside_ == nullptr || shape < inside_->shape) && overlap_test_.overlaps(pair, limits)) {
        inside_ = &target;
        limit_ = 0;
    }
    if (inside_ != nullptr || by_ == Vec3{}) return;
    const auto entry = [&](const Bounds3& a, const Bounds3& b) {
        const Interval times = times_inside(grown(difference(a, moved(b, pair.offset)), limits.slack), by_, {0, 1});
        return times.empty() ? kInfinity : times.low;
    };
    pair.a.tree().best_pairs(pair.b.tree(), entry, limit_,
                             [&](std::uint32_t a, std::uint32_t b) { add_passage(target, a, b); });
}

void Caster::add_passage(const Target& target, std::uint32_t fixed_piece, std::uint32_t moving_piece) {
    const CompositePair bodies = pair_at(target, 0);
    const PiecePair pair = bodies.pieces(fixed_piece, moving_piece);
    const PairLimits limits = limits_for(target);
    if (passes_beside(pair, by_, limits.slack + limits.noise)) return;
    const auto time_of_contact = [&](const PiecePair& from, Vec3 by) -> std::optional<double> {
        const std::optional<double> close = time_of_gap(from, by, 0, limits.slack, limits.noise, convex_);
        return close ? time_of_gap(from, by, *close, 0, limits.noise, convex_).value_or(*close) : close;
    };
    const std::optional<double> meets = time_of_contact(pair, by_);
    if (!meets || *meets > limit_) return;

    Passage passage{&target, fixed_piece, moving_piece, {*meets, *meets}, false, false};
    const bool is_thin = !pair.a.has_volume() && !pair.b.has_volume() && !bodies.a.in_shell(fixed_piece) &&
                         !bodies.b.in_shell(moving_piece);
    passage.stops = time_of_gap(pair, by_, *meets, -limits.slack - 2 * limits.noise, limits.noise, convex_) ||
                    (is_thin && passes_through(pair, by_, limits.slack, convex_));
    passage.may_hide = !passage.stops && may_hide_overlap(bodies, fixed_piece, moving_piece, true);
    if (passage.stops) limit_ = std::min(limit_, *meets + tie_time(target));
    if (passage.may_hide) {
        const std::optional<double> from_end = time_of_contact({pair.a, pair.b, pair.offset + by_}, -by_);
        passage.times.high = std::max(*meets, 1 - from_end.value_or(1));
    }
    passages_.push_back(passage);
}

std::optional<CastHit<3>> Caster::finish() {
    if (inside_ != nullptr) {
        Contact<3> contact;
        tester_.test(*inside_->body, *mover_, {.tolerance = tolerance_}, contact);
        return CastHit<3>{inside_->shape, 0, true, contact.points[0], contact.normal};
    }
    std::sort(passages_.begin(), passages_.end(), [](const Passage& p, const Passage& q) {
        return std::tie(p.target->shape, p.fixed_piece, p.moving_piece) <
               std::tie(q.target->shape, q.fixed_piece, q.moving_piece);
    });
    std::optional<Stop> best;
    const auto consider = [&](const Stop& stop) {
        const double tie = tie_time(*stop.target);
        if (!best || stop.time < best->time - tie ||
            (stop.time <= best->time + tie && stop.target->shape < best->target->shape)) {
            best = stop;
        }
    };
    for (const Passage& passage : passages_) {
        if (passage.stops) consider({passage.times.low, passage.target});
    }
    if (const std::optional<Stop> hidden = first_hidden_stop(best ? best->time : 1)) consider(*hidden);
    return best ? std::optional(hit_at(*best)) : std::nullopt;
}

std::optional<Caster::Stop> Caster::first_hidden_stop(double before) {
    std::vector<double> events{before};
    double shortest = 0;
    for (const Passage& passage : passages_) {
        if (!passage.may_hide || passage.times.low > before) continue;
        events.insert(events.end(), {passage.times.low, std::min(passage.times.high, before)});
        shortest = std::max(shortest, limits_for(*passage.target).slack / length(by_));
    }
    std::sort(events.begin(), events.end());
    for (std::size_t i = 1; i < events.size(); ++i) {
        if (events[i] - events[i - 1] <= shortest) continue;
        const double middle = (events[i - 1] + events[i]) / 2;
        const Target* target = overlapped_at(middle);
        if (target == nullptr) target = pinching_at(middle);
        if (target == nullptr && events[i] == 1) target = overlapped_at(1);
        if (target != nullptr) return Stop{events[i - 1], target};
    }
    return std::nullopt;
}

const Caster::Target* Caster::overlapped_at(double time) {
    const Target* tried = nullptr;
    for (const Passage& passage : passages_) {
        if (!passage.may_hide || passage.times.low > time || passage.target == tried) continue;
        tried = passage.target;
        if (overlap_test_.overlaps(pair_at(*tried, time), limits_for(*tried))) return tried;
    }
    return nullptr;
}

// A thin mover cannot run between two shapes that touch each other.
const Caster::Target* Caster::pinching_at(double time) {
    std::vector<const Passage*> current;
    std::vector<PlacedBody> fixed;
    for (const Passage& passage : passages_) {
        if (!passage.may_hide || passage.times.low > time || passage.times.high < time) continue;
        if ((*moving_)->in_shell(passage.moving_piece)) continue;
        if (current.empty() || current.back()->target != passage.target) {
            fixed.push_back({&*passage.target->pieces, -pair_at(*passage.target, time).offset});
        }
        current.push_back(&passage);
    }
    if (fixed.size() < 2) return nullptr;
    for (const Passage* passage : current) {
        const PairLimits limits = limits_for(*passage->target);
        const PiecePair pair = pair_at(*passage->target, time).pieces(passage->fixed_piece, passage->moving_piece);
        Closest touch = closest_cores(pair, limits.noise);
        touch.on_a -= pair.offset;
        const double padding = limits.slack / 2 + tolerance::kSeamWidth3 * limits.noise;
        if (seams_.is_pinned(fixed, {&**moving_, {}}, touch, limits, padding, overlap_test_.steps()))
            return passage->target;
    }
    return nullptr;
}

CastHit<3> Caster::hit_at(const Stop& stop) {
    const PairLimits limits = limits_for(*stop.target);
    const PairLimits anywhere({.margin = kInfinity}, limits.noise);
    CastHit<3> hit{stop.target->shape, stop.time, false, mover_->origin + by_ * stop.time, -normalized(by_)};
    std::vector<PiecePair> meeting;
    int best_rank = -1;
    for (const Passage& passage : passages_) {
        const double tie = limits.slack / length(by_);
        if (passage.times.low > stop.time + tie || passage.times.high < stop.time - tie) continue;
        const bool is_new = passage.times.low >= stop.time - tie;
        const PiecePair pair = pair_at(*passage.target, stop.time).pieces(passage.fixed_piece, passage.moving_piece);
        if (is_new) meeting.push_back(pair);
        const int rank = (passage.stops ? 2 : 0) + (is_new ? 1 : 0);
        if (passage.target != stop.target || rank <= best_rank) continue;
        best_rank = rank;
        hit.point = common_point(pair, convex_.gap(pair, anywhere), limits.noise) + passage.target->body->origin;
    }
    const auto faces_the_move = [&](Vec3 normal) { return dot(normal, by_) < -limits.noise ? 0 : -1; };
    hit.normal = resting_normal(meeting, limits, faces_the_move).value_or(hit.normal);
    return hit;
}

}  // namespace collide::in_3d
