#include "broadphase/box_run.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "geometry/tolerance.hpp"
#include "platform/hints.hpp"

namespace collide {
namespace {

// How many boxes of a sorted run start before `x`.
template <int D>
std::size_t count_before(const BoxRun<D>& run, double x) {
    // Each probe of a plain binary search misses the cache, so this first looks where even spacing would put it.
    constexpr std::size_t kNear = 16;
    const double* starts = run.min(0);
    std::size_t first = 0;
    std::size_t left = run.count;
    const double share = (x - run.bounds.min.x) / run.bounds.size().x;
    if (run.count > 4 * kNear && share > 0 && share < 1) {
        const auto even = static_cast<std::size_t>(share * static_cast<double>(run.count));
        const std::size_t guess = std::clamp(even, kNear, run.count - kNear - 1);
        for (std::size_t column = 0; column < BoxRun<D>::kColumns; ++column)
            prefetch(run.columns + column * run.count + guess);
        if ((starts[guess - kNear] < x) & (x <= starts[guess + kNear])) {
            first = guess - kNear + 1;
            left = 2 * kNear - 1;
        }
    }
    for (; left > 0; left /= 2) first += static_cast<std::size_t>(starts[first + left / 2] < x) * (left - left / 2);
    return first;
}

template <int D>
void search_range(const BoxRun<D>& run, RunRange range, double centre_x, BoxTest<D> wanted, BoxVisitor visit) {
    if (range.end - range.begin <= 2) {
        for (std::size_t i = range.begin; i < range.end; ++i) {
            if (wanted(run.box(i))) visit(run.id(i));
        }
        return;
    }
    Bounds<D> bounds = run.bounds;
    bounds.min.x = run.min(0)[range.begin];
    bounds.max.x = std::min(bounds.max.x, run.min(0)[range.end - 1] + run.widest);
    if (!wanted(bounds)) return;
    const std::size_t middle = (range.begin + range.end) / 2;
    std::array<RunRange, 2> halves{{{range.begin, middle}, {middle, range.end}}};
    if (centre_x >= run.min(0)[middle]) std::swap(halves[0], halves[1]);
    for (const RunRange half : halves) search_range(run, half, centre_x, wanted, visit);
}

}  // namespace

template <int D>
std::vector<NumberedBox<D>> numbered_boxes(const IndexInput<D>& input) {
    std::vector<NumberedBox<D>> boxes;
    boxes.reserve(input.boxes.size());
    for (std::size_t i = 0; i < input.boxes.size(); ++i) {
        if (!input.boxes[i].empty()) boxes.push_back({grown(input.boxes[i], input.padding), i});
    }
    return boxes;
}

template <int D>
void search_run(const BoxRun<D>& run, double centre_x, BoxTest<D> wanted, BoxVisitor visit) {
    search_range(run, {0, run.count}, centre_x, wanted, visit);
}

template <int D>
BoxRun<D> store_run(std::span<const NumberedBox<D>> boxes, double* columns) {
    const std::size_t count = boxes.size();
    Bounds<D> bounds;
    double widest = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Bounds<D>& box = boxes[i].bounds;
        for (int axis = 0; axis < D; ++axis) {
            columns[axis * count + i] = box.min[axis];
            columns[(D + axis) * count + i] = box.max[axis];
        }
        columns[2 * D * count + i] = std::bit_cast<double>(boxes[i].id);
        bounds.add(box);
        widest = std::max(widest, box.max.x - box.min.x);
    }
    return {columns, count, bounds, count == 0 ? 0 : widest + tolerance::rounding(magnitude(bounds))};
}

template <int D>
std::span<const NumberedBox<D>> RunSorter<D>::sorted(std::span<const NumberedBox<D>> boxes) {
    if (result_.size() < boxes.size()) result_.resize(boxes.size());
    const std::span<NumberedBox<D>> result(result_.data(), boxes.size());
    Interval span = kEmptyInterval;
    for (const NumberedBox<D>& box : boxes)
        span = {std::min(span.low, box.bounds.min.x), std::max(span.high, box.bounds.min.x)};

    // Dealing into many buckets by position leaves little for the comparison sort, whose branches cannot be predicted.
    const std::size_t buckets = 4 * boxes.size();
    const double scale = static_cast<double>(buckets) / (span.high - span.low);
    const double per_unit = scale < kInfinity ? scale : 0;
    const auto bucket_of = [&](const NumberedBox<D>& box) {
        return static_cast<std::uint32_t>((box.bounds.min.x - span.low) * per_unit);
    };
    starts_.assign(buckets + 2, 0);
    std::uint32_t fullest = 0;
    for (const NumberedBox<D>& box : boxes) fullest = std::max(fullest, ++starts_[bucket_of(box) + 1]);
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const NumberedBox<D>& box : boxes) result[starts_[bucket_of(box)]++] = box;

    const auto before = [](const NumberedBox<D>& a, const NumberedBox<D>& b) {
        return a.bounds.min.x < b.bounds.min.x;
    };
    constexpr std::uint32_t kInsertionUpTo = 32;
    for (std::uint32_t bucket = 0, begin = 0; fullest > kInsertionUpTo && bucket <= buckets;
         begin = starts_[bucket++]) {
        if (starts_[bucket] - begin > kInsertionUpTo) std::sort(&result[begin], &result[0] + starts_[bucket], before);
    }
    for (std::size_t i = 1; i < result.size(); ++i) {
        if (!before(result[i], result[i - 1])) continue;
        const NumberedBox<D> box = result[i];
        std::size_t hole = i;
        for (; hole > 0 && before(box, result[hole - 1]); --hole) result[hole] = result[hole - 1];
        result[hole] = box;
    }
    return result;
}

void PairBuffer::flush() {
    std::array<IndexPair, kBatch + kRunPadding> pairs;
    for (std::size_t i = 0; i < size; ++i) {
        pairs[i] = {static_cast<std::uint32_t>(words_[i] >> 32), static_cast<std::uint32_t>(words_[i])};
    }
    if (size > 0) sink_({pairs.data(), size});
    size = 0;
}

template <int D>
void find_in_run(const BoxRun<D>& run, const Bounds<D>& region, BoxVisitor visit) {
    const double* starts = run.min(0);
    for (std::size_t i = count_before(run, region.min.x - run.widest); i < run.count && starts[i] <= region.max.x;) {
        // Whether a box meets cannot be predicted, so several are tested before any is visited.
        std::uint32_t met = 0;
        const std::size_t count = std::min(kRunPadding, run.count - i);
        for (std::size_t k = 0; k < count; ++k) met |= std::uint32_t{intersects(run.box(i + k), region)} << k;
        for (; met != 0; met &= met - 1) visit(run.id(i + static_cast<std::size_t>(std::countr_zero(met))));
        i += count;
    }
}

template <int D>
void cast_in_run(const BoxRun<D>& run, const Bounds<D>& box, Vec<D> by, const double& limit, BoxVisitor visit) {
    const Interval times = meeting_times(box, by, limit, run.bounds);
    if (times.empty()) return;
    const double slack = tolerance::rounding(magnitude(box) + magnitude(by));
    const Bounds<D> path_bounds = grown(swept(moved(box, by * times.low), by * (times.high - times.low)), slack);
    const auto offer = [&](std::size_t i) {
        const Bounds<D> target = run.box(i);
        if (intersects(target, path_bounds) && !meeting_times(box, by, limit, target).empty()) visit(run.id(i));
    };
    const double* starts = run.min(0);
    if (by.x >= 0) {
        for (std::size_t i = count_before(run, path_bounds.min.x - run.widest);
             i < run.count && starts[i] <= std::min(path_bounds.max.x, box.max.x + by.x * limit + slack); ++i) {
            offer(i);
        }
    } else {
        for (std::size_t i = count_before(run, std::nextafter(path_bounds.max.x, kInfinity));
             i > 0 && starts[i - 1] + run.widest >= std::max(path_bounds.min.x, box.min.x + by.x * limit - slack);
             --i) {
            offer(i - 1);
        }
    }
}

template std::vector<NumberedBox<2>> numbered_boxes(const IndexInput<2>&);
template std::vector<NumberedBox<3>> numbered_boxes(const IndexInput<3>&);
template void search_run(const BoxRun<2>&, double, BoxTest<2>, BoxVisitor);
template void search_run(const BoxRun<3>&, double, BoxTest<3>, BoxVisitor);
template class RunSorter<2>;
template class RunSorter<3>;
template BoxRun<2> store_run(std::span<const NumberedBox<2>>, double*);
template BoxRun<3> store_run(std::span<const NumberedBox<3>>, double*);
template void find_in_run(const BoxRun<2>&, const Bounds2&, BoxVisitor);
template void find_in_run(const BoxRun<3>&, const Bounds3&, BoxVisitor);
template void cast_in_run(const BoxRun<2>&, const Bounds2&, Vec2, const double&, BoxVisitor);
template void cast_in_run(const BoxRun<3>&, const Bounds3&, Vec3, const double&, BoxVisitor);

}  // namespace collide
