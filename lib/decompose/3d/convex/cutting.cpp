#include "decompose/3d/convex/cutting.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "decompose/3d/convex/planes.hpp"

namespace collide::convex {
namespace {

constexpr std::size_t kFewParts = 8;
constexpr std::size_t kPlanesTried = 6;

// From this depth regions are halved, which ends whatever the scores say.
constexpr int kScoredDepth = 48;

Plane halving_plane(const Region& region) {
    const Vec3 along = normalized(long_axis(region.points));
    const Interval range = heights_of(region.points, {along, 0});
    return {along, (range.low + range.high) / 2};
}

class Cutter {
public:
    Cutter(Judge& judge, std::size_t spare_steps, FunctionRef<void(const Region&)> on_part)
        : judge_(judge), spare_steps_(spare_steps), on_part_(on_part) {}

    std::optional<Covers> cut(Region region, std::size_t most, int depth) {
        if (region.points.empty()) return Covers{};
        if (most == 0) return std::nullopt;
        if (std::optional<ProvedHull> hull = judge_.proved_hull(region.points)) {
            if (!is_retrying_) on_part_(region);
            return Covers{{std::move(*hull), {std::make_shared<const Region>(std::move(region))}}};
        }
        if (most == 1) return std::nullopt;
        std::vector<Plane> planes = depth < kScoredDepth ? ranked_planes(judge_, region) : std::vector<Plane>{};
        if (planes.empty()) planes = {halving_plane(region)};
        if (!divides(planes[0], region.points, judge_.flat())) return std::nullopt;
        std::optional<Covers> best = cut_along(region, planes[0], most, depth);
        if (!best || is_retrying_ || best->size() > kFewParts) return best;
        is_retrying_ = true;
        for (std::size_t i = 1; i < std::min(planes.size(), kPlanesTried) && best->size() > 2 && spare_steps_ > 0;
             ++i) {
            const std::size_t before = judge_.steps();
            if (std::optional<Covers> other = cut_along(region, planes[i], best->size() - 1, depth))
                best = std::move(other);
            spare_steps_ -= std::min(spare_steps_, judge_.steps() - before);
        }
        is_retrying_ = false;
        return best;
    }

private:
    std::optional<Covers> cut_along(const Region& region, const Plane& plane, std::size_t most, int depth) {
        std::array<Region, 2> sides = cut_region(judge_.solid(), region, plane, judge_.flat());
        judge_.spend(region.fragments.corners.size());
        std::optional<Covers> covers = cut(std::move(sides[0]), most - 1, depth + 1);
        if (!covers) return std::nullopt;
        std::optional<Covers> rest = cut(std::move(sides[1]), most - covers->size(), depth + 1);
        if (!rest) return std::nullopt;
        std::ranges::move(*rest, std::back_inserter(*covers));
        return covers;
    }

    Judge& judge_;
    std::size_t spare_steps_;
    FunctionRef<void(const Region&)> on_part_;
    bool is_retrying_ = false;
};

}  // namespace

double total_bulk(const Covers& covers) {
    double sum = 0;
    for (const Cover& cover : covers) sum += cover.hull.bulk;
    return sum;
}

bool is_better(const Covers& covers, const Covers& than) {
    return covers.size() != than.size() ? covers.size() < than.size() : total_bulk(covers) < total_bulk(than);
}

std::optional<Covers> cut_into_covers(Judge& judge, Region region, CutEffort effort,
                                      FunctionRef<void(const Region&)> on_part) {
    return Cutter(judge, effort.spare_steps, on_part).cut(std::move(region), effort.most_parts, 0);
}

}  // namespace collide::convex
