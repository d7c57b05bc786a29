// The sweeps of box_run.hpp. Highway compiles this file once for each instruction set.
#include <algorithm>

#include "broadphase/box_run.hpp"
#include "platform/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/box_run_simd.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace collide::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using RunLanes = hn::CappedTag<double, kRunPadding>;

// Pairs box `i` of `source` with the boxes of `run` from `first` on. Returns the buffer's new size.
template <int D, bool kSorted>
HWY_INLINE std::size_t scan_run(const BoxRun<D>& source, std::size_t i, const BoxRun<D>& run, std::size_t first,
                                PairBuffer& out, std::size_t size) {
    const RunLanes lanes;
    const std::uint64_t own_id = std::uint64_t{source.id(i)} << 32;
    // The usual window fits in one step of eight boxes, so the loop's end is predictable.
    for (std::size_t step = first; step < run.count; step += kRunPadding) {
        unsigned met = 0;
#pragma GCC unroll 2
        for (std::size_t k = 0; k < kRunPadding; k += hn::Lanes(lanes)) {
            const auto meets_on = [&](int axis) HWY_ATTR {
                return hn::And(hn::Le(hn::LoadU(lanes, run.min(axis) + step + k), hn::Set(lanes, source.max(axis)[i])),
                               hn::Le(hn::Set(lanes, source.min(axis)[i]), hn::LoadU(lanes, run.max(axis) + step + k)));
            };
            std::uint8_t bits[8];
            hn::StoreMaskBits(lanes, hn::And(hn::And(meets_on(0), meets_on(1)), meets_on(D - 1)), bits);
            met |= unsigned{bits[0]} << k;
        }
        met &= (1U << std::min(kRunPadding, run.count - step)) - 1;
        // Nor is how many meet, so two are written at a time, whether they count or not.
        do {
            for (int twice = 0; twice < 2; ++twice) {
                out.words()[size] = own_id | run.id(step + std::countr_zero(met | 1U << (kRunPadding - 1)));
                size += static_cast<std::size_t>(met != 0);
                met &= met - 1;
            }
        } while (met != 0);
        if (HWY_UNLIKELY(size >= PairBuffer::kBatch)) {
            out.size = size;
            out.flush();
            size = 0;
        }
        if (kSorted && run.min(0)[step + kRunPadding] > source.max(0)[i]) break;
    }
    return size;
}

// `run` is taken by value so that stores to the buffer cannot alias it.
template <int D, bool kSorted>
void scan_later(BoxRun<D> run, RunRange range, PairBuffer& out) {
    std::size_t size = out.size;
    for (std::size_t i = range.begin; i < range.end; ++i) size = scan_run<D, kSorted>(run, i, run, i + 1, out, size);
    out.size = size;
}

// A bit for each of up to 64 boxes from `first` on that are level with `bounds` on every axis but x.
template <int D>
HWY_INLINE std::uint64_t level_with(const BoxRun<D>& run, std::size_t first, const Bounds<D>& bounds) {
    const RunLanes lanes;
    const std::size_t count = std::min<std::size_t>(64, run.count - first);
    std::uint64_t mask = 0;
    for (std::size_t i = 0; i < count; i += hn::Lanes(lanes)) {
        auto level = hn::FirstN(lanes, std::min(hn::Lanes(lanes), count - i));
        for (int axis = 1; axis < D; ++axis) {
            level =
                hn::And(level, hn::Le(hn::LoadU(lanes, run.min(axis) + first + i), hn::Set(lanes, bounds.max[axis])));
            level =
                hn::And(level, hn::Le(hn::Set(lanes, bounds.min[axis]), hn::LoadU(lanes, run.max(axis) + first + i)));
        }
        std::uint8_t bits[8];
        hn::StoreMaskBits(lanes, level, bits);
        mask |= std::uint64_t{bits[0]} << i;
    }
    return mask;
}

// The first of the sorted `values` from `first` on that is at least `low`. It is usually very near.
HWY_INLINE std::size_t advance_to(const double* values, std::size_t first, std::size_t count, double low) {
    const RunLanes lanes;
    constexpr std::size_t kNear = 2 * kRunPadding;
    if (first + kNear <= count && values[first + kNear - 1] >= low) {
        std::size_t skipped = 0;
        for (std::size_t i = 0; i < kNear; i += hn::Lanes(lanes)) {
            skipped += hn::CountTrue(lanes, hn::Lt(hn::LoadU(lanes, values + first + i), hn::Set(lanes, low)));
        }
        return first + skipped;
    }
    for (std::size_t left = count - first; left > 0; left /= 2) {
        first += static_cast<std::size_t>(values[first + left / 2] < low) * (left - left / 2);
    }
    return first;
}

template <int D>
void scan_between(BoxRun<D> few, BoxRun<D> many, PairBuffer& out) {
    std::size_t size = out.size;
    std::size_t first = 0;
    for (std::size_t base = 0; base < few.count; base += 64) {
        for (std::uint64_t level = level_with(few, base, many.bounds); level != 0; level &= level - 1) {
            const std::size_t i = base + static_cast<std::size_t>(std::countr_zero(level));
            first = advance_to(many.min(0), first, many.count, few.min(0)[i] - many.widest);
            size = scan_run<D, true>(few, i, many, first, out, size);
        }
    }
    out.size = size;
}

// Highway dispatches plain functions only.
void scan_later_2(const BoxRun<2>& run, RunRange range, bool sorted, PairBuffer& out) {
    sorted ? scan_later<2, true>(run, range, out) : scan_later<2, false>(run, range, out);
}
void scan_later_3(const BoxRun<3>& run, RunRange range, bool sorted, PairBuffer& out) {
    sorted ? scan_later<3, true>(run, range, out) : scan_later<3, false>(run, range, out);
}
void scan_between_2(const BoxRun<2>& few, const BoxRun<2>& many, PairBuffer& out) {
    scan_between(few, many, out);
}
void scan_between_3(const BoxRun<3>& few, const BoxRun<3>& many, PairBuffer& out) {
    scan_between(few, many, out);
}

}  // namespace collide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace collide {

template <>
void test_all_later(const BoxRun<2>& run, RunRange range, PairBuffer& out) {
    COLLIDE_DISPATCH(scan_later_2)(run, range, false, out);
}
template <>
void test_all_later(const BoxRun<3>& run, RunRange range, PairBuffer& out) {
    COLLIDE_DISPATCH(scan_later_3)(run, range, false, out);
}
template <>
void sweep_within(const BoxRun<2>& run, PairBuffer& out) {
    COLLIDE_DISPATCH(scan_later_2)(run, {0, run.count}, true, out);
}
template <>
void sweep_within(const BoxRun<3>& run, PairBuffer& out) {
    COLLIDE_DISPATCH(scan_later_3)(run, {0, run.count}, true, out);
}
template <>
void sweep_between(const BoxRun<2>& few, const BoxRun<2>& many, PairBuffer& out) {
    COLLIDE_DISPATCH(scan_between_2)(few, many, out);
}
template <>
void sweep_between(const BoxRun<3>& few, const BoxRun<3>& many, PairBuffer& out) {
    COLLIDE_DISPATCH(scan_between_3)(few, many, out);
}

}  // namespace collide
#endif
