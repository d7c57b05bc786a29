#include "narrowphase/2d/cast.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

Piece nth_piece(const Body& body, std::uint32_t i) {
    return body.kind == Body::Kind::composite ? body.composite->pieces()[i] : body.piece();
}

// The vertex that leads, if the piece has no width across `direction`.
std::optional<Vec2> needle_tip(const Piece& piece, Vec2 direction, double slack) {
    Vec2 tip = piece.vertices[0];
    for (const Vec2 vertex : piece.vertices) {
        if (std::abs(cross(direction, vertex - piece.vertices[0])) + piece.radius > slack) return std::nullopt;
        if (dot(direction, vertex - tip) > 0) tip = vertex;
    }
    return tip;
}

}  // namespace

void Caster::start(const Body& mover, Vec2 by, double tolerance) {
    mover_ = &mover;
    mover_bounds_ = world_bounds(mover);
    by_ = by;
    length_ = length(by);
    tolerance_ = tolerance;
    limit_ = 1;
    inside_body_ = nullptr;
    meetings_.clear();
}

PairLimits Caster::limits_for(const Body& body) const {
    return {{tolerance_}, static_cast<double>(body.noise) + mover_->noise + tolerance::rounding(length_)};
}

PiecePair Caster::pieces_of(const Meeting& meeting) const {
    return {nth_piece(*meeting.body, meeting.fixed_piece), nth_piece(*mover_, meeting.moving_piece),
            mover_->origin - meeting.body->origin};
}

void Caster::assign_difference(const Meeting& meeting, MinkowskiDifference& out) const {
    const PiecePair pair = pieces_of(meeting);
    const PairLimits limits = limits_for(*meeting.body);
    out.assign_along(pair.a, pair.b, pair.offset, by_, 2 * (limits.slack + tolerance::kSeamWidth * limits.noise));
}

double Caster::tie_time(const Body& body) const {
    return tolerance::kSeamWidth * limits_for(body).noise / length_;
}

void Caster::add(std::uint32_t shape, const Body& body) {
    if (inside_body_ != nullptr && inside_shape_ < shape) return;
    Contact<2> contact;
    if (intersects(world_bounds(body), mover_bounds_) && tester_.test(body, *mover_, {tolerance_, 0, false}, contact) &&
        contact.kind == ContactKind::overlap) {
        inside_body_ = &body;
        inside_shape_ = shape;
        limit_ = 0;
    }
    if (inside_body_ != nullptr || length_ == 0) return;
    if (body.kind != Body::Kind::composite && mover_->kind != Body::Kind::composite)
        return add_pieces({shape, 0, 0, &body, 0});

    const Vec2 offset = mover_->origin - body.origin;
    const double slack = limits_for(body).slack;
    const auto first_met = [&](const Bounds2& fixed, const Bounds2& moving) {
        const Interval times = times_inside(grown(moved(difference(fixed, moving), -offset), slack), by_, {0, 1});
        return times.empty() ? kInfinity : times.low;
    };
    CompositeView(body)->tree().best_pairs(CompositeView(*mover_)->tree(), first_met, limit_,
                                           [&](std::uint32_t fixed, std::uint32_t moving) {
                                               add_pieces({shape, fixed, moving, &body, 0});
                                           });
}

void Caster::add_pieces(Meeting meeting) {
    const double slack = limits_for(*meeting.body).slack;
    assign_difference(meeting, difference_);
    const Interval aside = difference_.spread_across(by_ / length_);
    if (aside.low > slack || aside.high < -slack) return;
    meeting.time = difference_.entry_time(by_, slack).value_or(kInfinity);
    limit_ = std::min(limit_, meeting.time + tie_time(*meeting.body));
    meetings_.push_back(meeting);
}

void Caster::consider(std::optional<Stop>& best, Stop stop) const {
    const double tie = tie_time(*stop.meeting->body);
    if (!best || stop.time < best->time - tie ||
        (stop.time <= best->time + tie && stop.meeting->shape < best->meeting->shape))
        best = stop;
}

// A needle of the mover between two fixed pieces, or else a fixed needle between two pieces of the mover.
void Caster::find_seam_stops(bool mover_is_thin, std::optional<Stop>& best) {
    const Vec2 direction = by_ / (mover_is_thin ? length_ : -length_);
    const auto needle_of = [&](const Meeting* m) {
        return mover_is_thin ? std::pair(0U, m->moving_piece) : std::pair(m->shape, m->fixed_piece);
    };
    std::vector<const Meeting*> grazes;
    for (const Meeting& meeting : meetings_) {
        if (meeting.time == kInfinity) grazes.push_back(&meeting);
    }
    std::stable_sort(grazes.begin(), grazes.end(),
                     [&](const Meeting* p, const Meeting* q) { return needle_of(p) < needle_of(q); });

    std::vector<PlacedPiece> flanks;
    for (std::size_t end = 0; end < grazes.size();) {
        const std::size_t begin = end;
        double slack = 0;
        flanks.clear();
        for (; end < grazes.size() && needle_of(grazes[end]) == needle_of(grazes[begin]); ++end) {
            const PiecePair pair = pieces_of(*grazes[end]);
            const PairLimits limits = limits_for(*grazes[end]->body);
            slack = std::max(slack, limits.slack);
            // Two shapes that touch leave no way between them; one shape's pieces do unless they share a seam.
            flanks.push_back({mover_is_thin ? pair.a : pair.b, mover_is_thin ? -pair.offset : pair.offset,
                              std::max(tolerance::kSeamWidth * limits.noise, mover_is_thin ? limits.slack : 0)});
        }
        const PiecePair any = pieces_of(*grazes[begin]);
        const std::optional<Vec2> tip = needle_tip(mover_is_thin ? any.b : any.a, direction, slack);
        if (!tip || flanks.size() < 2) continue;
        for (const Pinch& pinch : find_pinches(*tip, direction, flanks, slack)) {
            if (pinch.stretch.high <= slack || pinch.stretch.low >= length_ - slack) continue;
            consider(best, {std::max(pinch.stretch.low, 0.0) / length_, grazes[begin + pinch.first]});
        }
    }
}

Vec2 Caster::exposed_normal(const Stop& stop) {
    const PairLimits limits = limits_for(*stop.meeting->body);
    const double near = tolerance::kSeamWidth * limits.noise;
    const Vec2 at = by_ * stop.time;
    const Vec2 direction = by_ / length_;
    std::size_t count = 0;
    for (const Meeting& meeting : meetings_) {
        if (meeting.time != kInfinity && meeting.time > stop.time + tie_time(*meeting.body)) continue;
        if (touched_.size() == count) touched_.emplace_back();
        assign_difference(meeting, touched_[count]);
        if (&meeting == stop.meeting || touched_[count].gap_at(at, limits.noise).distance <= limits.slack) ++count;
    }
    const std::span<const MinkowskiDifference> touched(touched_.data(), count);

    std::optional<Vec2> best;
    const auto offer = [&](Vec2 normal, Vec2 just_outside) {
        const double facing = dot(normal, direction);
        const double lead = best ? dot(*best, direction) - facing : 1;
        if (facing >= 0 || lead < -tolerance::kParallel) return;
        if (lead <= tolerance::kParallel && !preferred(normal, *best, tolerance::kParallel)) return;
        const auto covers = [&](const MinkowskiDifference& other) { return other.holds(just_outside, 0); };
        if (count == 1 || std::none_of(touched.begin(), touched.end(), covers)) best = normal;
    };
    for (const MinkowskiDifference& difference : touched) {
        if (difference.radius() > limits.slack) {
            const Gap gap = difference.gap_at(at, limits.noise);
            offer(gap.normal, at + gap.normal * (near - gap.distance));
            continue;
        }
        const std::vector<MinkowskiDifference::Side>& sides = difference.sides();
        const double reach = std::max(difference.gap_at(at, limits.noise).distance * -1, 0.0) + near;
        for (std::size_t i = 0; i < sides.size(); ++i) {
            const Vec2 from = sides[i].from;
            const Vec2 to = sides[next_index(i, sides.size())].from;
            const Vec2 nearest = closest_on_segment(from, to, at);
            if (distance(nearest, at) > reach + difference.radius()) continue;
            // A little way along the side, clear of the corner that it may share with others.
            const Vec2 along_side = lerp(nearest, lerp(from, to, 0.5), tolerance::kSideStep);
            offer(sides[i].normal, along_side + sides[i].normal * (near + difference.radius()));
        }
    }
    return best.value_or(-direction);
}

std::optional<CastHit<2>> Caster::finish() {
    Contact<2> contact;
    if (inside_body_ != nullptr) {
        tester_.test(*inside_body_, *mover_, {tolerance_}, contact);
        return CastHit<2>{inside_shape_, 0, true, contact.points[0], contact.normal};
    }
    std::sort(meetings_.begin(), meetings_.end(), [](const Meeting& p, const Meeting& q) {
        return std::tie(p.shape, p.fixed_piece, p.moving_piece) < std::tie(q.shape, q.fixed_piece, q.moving_piece);
    });
    std::optional<Stop> best;
    std::size_t grazes = 0;
    for (const Meeting& meeting : meetings_) {
        if (meeting.time == kInfinity) {
            ++grazes;
        } else if (meeting.time <= limit_) {
            consider(best, {meeting.time, &meeting});
        }
    }
    if (grazes > 1) {
        find_seam_stops(true, best);
        if (mover_->kind == Body::Kind::composite) find_seam_stops(false, best);
    }
    if (!best) return std::nullopt;

    PiecePair pair = pieces_of(*best->meeting);
    pair.offset += by_ * best->time;
    PairLimits limits = limits_for(*best->meeting->body);
    limits.reach = kInfinity;
    pieces_contact(pair, limits, difference_, contact);
    return CastHit<2>{best->meeting->shape, best->time, false, contact.points[0] + best->meeting->body->origin,
                      exposed_normal(*best)};
}

}  // namespace collide
