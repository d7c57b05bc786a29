#include "world/query/nearest_edges.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "geometry/tolerance.hpp"
#include "narrowphase/2d/minkowski_difference.hpp"

namespace collide {
namespace {

// The nearness of a blind spot: beyond any edge's, yet safe to subtract.
constexpr double kBlind = 1e100;

// Quarter q looks along +x once turned back by q right angles.
Vec2 into_quarter(Vec2 point, std::size_t q) {
    return q == 0 ? point : q == 1 ? right_of(point) : q == 2 ? -point : left_of(point);
}

Vec2 out_of_quarter(Vec2 point, std::size_t q) {
    return into_quarter(point, (4 - q) % 4);
}

// The part of a segment with |y| <= x, as shares of its length.
Interval within_quarter(Vec2 a, Vec2 b) {
    Interval shares{0, 1};
    keep_below_zero(shares, a.y - a.x, (b.y - b.x) - (a.y - a.x));
    keep_below_zero(shares, -a.y - a.x, (a.y + a.x) - (b.y + b.x));
    return shares;
}

double slope_of(Vec2 point) {
    return point.x > 0 ? std::clamp(point.y / point.x, -1.0, 1.0) : 0;
}

// Nothing if the segment misses the quarter.
std::optional<Interval> slopes_of(Vec2 a, Vec2 b) {
    const Interval shares = within_quarter(a, b);
    if (shares.empty()) return std::nullopt;
    const Vec2 first = shares.low == 0 ? a : lerp(a, b, shares.low);
    const Vec2 last = shares.high == 1 ? b : lerp(a, b, shares.high);
    if (first.x <= 0 && last.x <= 0) return std::nullopt;
    const double p = slope_of(first.x > 0 ? first : last);
    const double q = slope_of(last.x > 0 ? last : first);
    return Interval{std::min(p, q), std::max(p, q)};
}

template <class Spans>
auto first_span_past(Spans& spans, double slope) {
    return std::partition_point(spans.begin(), spans.end() - 1, [&](const auto& span) { return span.end <= slope; });
}

// Drops the points that add nothing: repeats, and those in line with their neighbours.
void tidy_outline(Ring& ring) {
    const auto needless = [](Vec2 before, Vec2 point, Vec2 after) {
        const double slack = 8 * tolerance::kGlimpse * std::max({length(before), length(point), length(after)});
        return distance(closest_on_segment(before, after, point), point) <= slack || distance(before, after) <= slack;
    };
    std::size_t kept = 0;
    for (const Vec2 point : ring) {
        while (kept >= 2 && needless(ring[kept - 2], ring[kept - 1], point)) --kept;
        ring[kept++] = point;
    }
    ring.resize(kept);
    while (ring.size() >= 3) {
        if (needless(ring[ring.size() - 2], ring.back(), ring[0])) {
            ring.pop_back();
        } else if (needless(ring.back(), ring[0], ring[1])) {
            ring.erase(ring.begin());
        } else {
            return;
        }
    }
    ring.clear();
}

}  // namespace

NearestEdges::NearestEdges(const Bounds2& limit) {
    const std::array<double, 4> reaches{limit.max.x, limit.max.y, -limit.min.x, -limit.min.y};
    for (std::size_t q = 0; q < 4; ++q) quarters_[q] = {{1, {1 / reaches[q], 0}}};
    const std::array<Vec2, 4> corners{{limit.min, {limit.max.x, limit.min.y}, limit.max, {limit.min.x, limit.max.y}}};
    for (std::size_t i = 0; i < 4; ++i) add_edge(corners[i], corners[(i + 1) % 4]);
}

void NearestEdges::add_edge(Vec2 a, Vec2 b) {
    add(a, b, false);
}

void NearestEdges::add_blind_spot(Vec2 a, Vec2 b) {
    add(a, b, true);
}

void NearestEdges::add(Vec2 a, Vec2 b, bool blind) {
    if (std::abs(cross(a, b)) <= tolerance::rounding(length(a) * length(b))) return;
    for (std::size_t q = 0; q < 4; ++q) {
        const Vec2 from = into_quarter(a, q);
        const Vec2 along = into_quarter(b - a, q);
        const std::optional<Interval> slopes = slopes_of(from, into_quarter(b, q));
        if (!slopes) continue;
        const double area = cross(from, along);
        raise(quarters_[q], *slopes, blind ? Line{kBlind, 0} : Line{along.y / area, -along.x / area});
    }
}

void NearestEdges::raise(Quarter& quarter, Interval slopes, Line line) {
    if (slopes.low >= slopes.high) return;
    const auto first = first_span_past(quarter, slopes.low);
    auto last = first;
    bool changed = false;
    scratch_.clear();
    double begin = first == quarter.begin() ? -1 : std::prev(first)->end;
    for (; last != quarter.end() && begin < slopes.high; begin = (last++)->end) {
        Interval nearer{std::max(begin, slopes.low), std::min(last->end, slopes.high)};
        keep_below_zero(nearer, last->line.at_zero - line.at_zero, last->line.rate - line.rate);
        if (nearer.low >= nearer.high || last->line == line) {
            scratch_.push_back(*last);
            continue;
        }
        changed = true;
        if (nearer.low > begin) scratch_.push_back({nearer.low, last->line});
        if (!scratch_.empty() && scratch_.back().line == line) scratch_.pop_back();
        scratch_.push_back({nearer.high, line});
        if (nearer.high < last->end) scratch_.push_back(*last);
    }
    if (changed) quarter.insert(quarter.erase(first, last), scratch_.begin(), scratch_.end());
}

bool NearestEdges::may_show(const Bounds2& bounds) const {
    if (contains(bounds, Vec2{})) return true;
    for (std::size_t q = 0; q < 4; ++q) {
        const Bounds2 box = bounds_between(into_quarter(bounds.min, q), into_quarter(bounds.max, q));
        // No point of the box that is in this quarter is nearer than this along the axis.
        const double nearest = std::max({box.min.x, box.min.y, -box.max.y});
        if (nearest > box.max.x) continue;
        const double low = box.min.y / (box.min.y < 0 ? nearest : box.max.x);
        const double high = box.max.y / (box.max.y > 0 ? nearest : box.max.x);
        const Quarter& quarter = quarters_[q];
        double begin = std::max(low - tolerance::kGlimpse, -1.0);
        for (auto span = first_span_past(quarter, begin); span != quarter.end() && begin <= high + tolerance::kGlimpse;
             begin = (span++)->end) {
            if (span->end - (span == quarter.begin() ? -1 : std::prev(span)->end) <= tolerance::kGlimpse) continue;
            const double farthest =
                std::min(span->line.at(begin), span->line.at(std::min(span->end, high + tolerance::kGlimpse)));
            if (farthest * nearest <= 1 + 4 * tolerance::kGlimpse) return true;
        }
    }
    return false;
}

bool NearestEdges::find_seen(Vec2 a, Vec2 b, FunctionRef<bool(Vec2, Vec2)> accept) const {
    constexpr double kHair = tolerance::kGlimpse;
    for (std::size_t q = 0; q < 4; ++q) {
        const Vec2 from = into_quarter(a, q);
        const Vec2 along = into_quarter(b - a, q);
        const std::optional<Interval> slopes = slopes_of(from, into_quarter(b, q));
        if (!slopes) continue;
        const Quarter& quarter = quarters_[q];
        auto span = first_span_past(quarter, slopes->low - kHair);
        for (double begin = span == quarter.begin() ? -1 : std::prev(span)->end;
             span != quarter.end() && begin <= slopes->high + kHair; begin = (span++)->end) {
            if (span->end - begin <= kHair || span->line.at_zero == kBlind) continue;
            // Within the span's wedge, and before its line.
            const Vec2 line{span->line.at_zero, span->line.rate};
            const Vec2 below{begin - tolerance::kRounding, -1};
            const Vec2 above{-span->end - tolerance::kRounding, 1};
            Interval shares{0, 1};
            keep_below_zero(shares, dot(below, from), dot(below, along));
            keep_below_zero(shares, dot(above, from), dot(above, along));
            keep_below_zero(shares, dot(line, from) - 1 - kHair, dot(line, along));
            if (shares.empty()) continue;
            const Vec2 first = lerp(a, b, shares.low);
            const Vec2 last = lerp(a, b, shares.high);
            const bool whole = shares.low == 0 && shares.high == 1;
            if ((whole || distance(first, last) > tolerance::kShortestView * length(first)) && accept(first, last))
                return true;
        }
    }
    return false;
}

Ring NearestEdges::outline(double radius) const {
    // The same slopes serve every quarter.
    std::vector<double> round_slopes;
    for (const Vec2 direction : circle_outline({}, 1)) {
        if (radius < kInfinity && std::abs(direction.y) <= direction.x)
            round_slopes.push_back(direction.y / direction.x);
    }
    Ring ring;
    std::vector<double> slopes;
    for (std::size_t q = 0; q < 4; ++q) {
        double begin = -1;
        for (const Span& span : quarters_[q]) {
            const Interval range{std::exchange(begin, span.end), span.end};
            if (range.high - range.low <= tolerance::kGlimpse) continue;
            slopes = round_slopes;
            const Vec2 line{span.line.at_zero, span.line.rate};
            const Vec2 foot = line.x == kBlind ? Vec2{} : line / length_squared(line);
            if (radius < kInfinity && length(foot) < radius && line.x != kBlind) {
                const Vec2 half_chord = left_of(normalized(line)) * std::sqrt(radius * radius - length_squared(foot));
                for (const Vec2 end : {foot + half_chord, foot - half_chord}) {
                    if (end.x > 0) slopes.push_back(end.y / end.x);
                }
            }
            std::erase_if(slopes, [&](double slope) { return slope <= range.low || slope >= range.high; });
            slopes.insert(slopes.end(), {range.low, range.high});
            std::sort(slopes.begin(), slopes.end());
            for (const double slope : slopes) {
                const Vec2 direction{1, slope};
                const double reach =
                    line.x == kBlind ? 0 : std::min(1 / span.line.at(slope), radius / length(direction));
                ring.push_back(out_of_quarter(direction * reach, q));
            }
        }
    }
    tidy_outline(ring);
    return ring;
}

}  // namespace collide
