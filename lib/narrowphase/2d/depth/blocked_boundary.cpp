#include "narrowphase/2d/depth/blocked_boundary.hpp"

#include <algorithm>
#include <utility>

#include "geometry/tolerance.hpp"

namespace collide {
namespace {

constexpr auto kUncut = static_cast<std::uint32_t>(BlockedBoundary::kMostDifferences);

double squared_distance_to(const BlockedBoundary::Stretch& stretch) {
    const double beyond = std::max(stretch.along.low, -stretch.along.high);
    return length_squared(Vec2{stretch.aside, (beyond + std::abs(beyond)) / 2});
}

}  // namespace

void BlockedBoundary::clear(const PairLimits& limits) {
    noise_ = limits.noise;
    slack_ = limits.slack;
    difference_count_ = 0;
    stretches_.clear();
}

// Here and below, what is kept cannot be predicted, so everything is written and only what is kept is counted.
void BlockedBoundary::add_difference() {
    const std::vector<MinkowskiDifference::Side>& sides = differences_[difference_count_].sides();
    fresh_.resize(sides.size());
    std::size_t count = 0;
    for (std::size_t i = 0, next = sides.size() - 1; i < sides.size(); ++i) {
        const MinkowskiDifference::Side& side = sides[std::exchange(next, i)];
        const double aside = dot(side.normal, side.from);
        fresh_[count] = {
            side.normal, aside, {cross(side.normal, side.from), cross(side.normal, sides[i].from)}, {kUncut, kUncut}};
        count += static_cast<std::size_t>(aside >= -2 * slack_);
    }
    fresh_.resize(count);
    for (std::uint32_t earlier = 0; earlier < difference_count_; ++earlier) cut_out(earlier, fresh_);
    cut_out(difference_count_++, stretches_);
    stretches_.insert(stretches_.end(), fresh_.begin(), fresh_.end());
}

void BlockedBoundary::cut_out(std::uint32_t difference, std::vector<Stretch>& stretches) {
    if (buried_.size() < stretches.size()) {
        buried_.resize(2 * stretches.size());
        kept_.resize(4 * stretches.size());
    }
    find_buried(stretches, differences_[difference].sides(), slack_, buried_.data());
    std::size_t count = 0;
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        const Stretch& whole = stretches[i];
        const Interval buried = buried_[i];
        const auto unless = [&](bool cut, std::uint32_t own) { return own ^ (own ^ difference) * std::uint32_t{cut}; };
        Stretch& before = kept_[count] = whole;
        before.along.high = std::min(whole.along.high, buried.low);
        before.cut_by[1] = unless(buried.low < whole.along.high, whole.cut_by[1]);
        count += static_cast<std::size_t>(whole.along.low <= buried.low);
        Stretch& after = kept_[count] = whole;
        after.along.low = std::max(whole.along.low, buried.high);
        after.cut_by[0] = unless(buried.high > whole.along.low, whole.cut_by[0]);
        count += static_cast<std::size_t>(buried.high <= whole.along.high);
    }
    stretches.assign(kept_.data(), kept_.data() + count);
}

// An end that was cut is still `slack` inside its difference, and moves on to the true side.
Vec2 BlockedBoundary::nearest_on(const Stretch& stretch) const {
    const Vec2 foot = stretch.normal * stretch.aside;
    const Vec2 forward = left_of(stretch.normal);
    const auto [low, high] = stretch.along;
    if (low <= 0 && high >= 0) return foot;
    const Vec2 end = foot + forward * (low > 0 ? low : high);
    const std::uint32_t difference = stretch.cut_by[low > 0 ? 0 : 1];
    if (difference == kUncut) return end;
    const Vec2 onward = low > 0 ? forward : -forward;
    return end + onward * std::clamp(differences_[difference].exit_time(end, onward), 0.0, high - low);
}

std::optional<Separation> BlockedBoundary::nearest() const {
    if (stretches_.empty()) return std::nullopt;
    std::size_t best = 0;
    double least = kInfinity;
    for (std::size_t i = 0; i < stretches_.size(); ++i) {
        const double squared = squared_distance_to(stretches_[i]);
        best = squared < least ? i : best;
        least = std::min(least, squared);
    }
    return Separation{nearest_on(stretches_[best]), stretches_[best].normal};
}

bool BlockedBoundary::is_alone(const Separation& separation) const {
    const double reach = length(separation.translation) + 2 * noise_;
    return std::none_of(stretches_.begin(), stretches_.end(), [&](const Stretch& stretch) {
        return squared_distance_to(stretch) <= reach * reach &&
               magnitude(nearest_on(stretch) - separation.translation) > tolerance::kSeamWidth * noise_;
    });
}

}  // namespace collide
