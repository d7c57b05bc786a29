// The sweeps of box_run.hpp. Highway compiles this file once for each instruction set.
#include <algorithm>

#include "broadphase/box_run.hpp"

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
    const hn::RebindToUnsigned<RunLanes> words;
    const std::size_t width = hn::Lanes(lanes);
    const auto own_id = hn::Set(words, std::uint64_t{source.id(i)} << 32);
    for (std::size_t j = first; j < run.count; j += width) {
        auto meets = hn::FirstN(lanes, std::min(width, run.count - j));
        for (int axis = 0; axis < D; ++axis) {
            meets = hn::And(meets, hn::Le(hn::LoadU(lanes, run.min(axis) + j), hn::Set(lanes, source.max(axis)[i])));
            meets = hn::And(meets, hn::Le(hn::Set(lanes, source.min(axis)[i]), hn::LoadU(lanes, run.max(axis) + j)));
        }
        const auto pairs = hn::Or(own_id, hn::BitCast(words, hn::LoadU(lanes, run.ids() + j)));
        size += hn::CompressStore(pairs, hn::RebindMask(words, meets), words, out.words() + size);
        if (HWY_UNLIKELY(size >= PairBuffer::kBatch)) {
            out.size = size;
            out.flush();
            size = 0;
        }
        if (kSorted && run.min(0)[j + width] > source.max(0)[i]) break;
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

template <int D>
void scan_between(BoxRun<D> few, BoxRun<D> many, PairBuffer& out) {
    const RunLanes lanes;
    const std::size_t width = hn::Lanes(lanes);
    const double* starts = many.min(0);
    std::size_t size = out.size;
    std::size_t first = 0;
    for (std::size_t i = 0; i < few.count && first < many.count; ++i) {
        bool beside = false;
        for (int axis = 1; axis < D; ++axis) {
            beside |= (few.max(axis)[i] < many.bounds.min[axis]) | (few.min(axis)[i] > many.bounds.max[axis]);
        }
        if (beside) continue;
        const double low = few.min(0)[i] - many.widest;
        if (first + 2 * width > many.count || starts[first + 2 * width - 1] < low) {
            first = static_cast<std::size_t>(std::lower_bound(starts + first, starts + many.count, low) - starts);
        } else {
            first += hn::CountTrue(lanes, hn::Lt(hn::LoadU(lanes, starts + first), hn::Set(lanes, low))) +
                     hn::CountTrue(lanes, hn::Lt(hn::LoadU(lanes, starts + first + width), hn::Set(lanes, low)));
        }
        size = scan_run<D, true>(few, i, many, first, out, size);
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

HWY_EXPORT(scan_later_2);
HWY_EXPORT(scan_later_3);
HWY_EXPORT(scan_between_2);
HWY_EXPORT(scan_between_3);

template <>
void test_all_later(const BoxRun<2>& run, RunRange range, PairBuffer& out) {
    HWY_DYNAMIC_DISPATCH(scan_later_2)(run, range, false, out);
}
template <>
void test_all_later(const BoxRun<3>& run, RunRange range, PairBuffer& out) {
    HWY_DYNAMIC_DISPATCH(scan_later_3)(run, range, false, out);
}
template <>
void sweep_within(const BoxRun<2>& run, PairBuffer& out) {
    HWY_DYNAMIC_DISPATCH(scan_later_2)(run, {0, run.count}, true, out);
}
template <>
void sweep_within(const BoxRun<3>& run, PairBuffer& out) {
    HWY_DYNAMIC_DISPATCH(scan_later_3)(run, {0, run.count}, true, out);
}
template <>
void sweep_between(const BoxRun<2>& few, const BoxRun<2>& many, PairBuffer& out) {
    HWY_DYNAMIC_DISPATCH(scan_between_2)(few, many, out);
}
template <>
void sweep_between(const BoxRun<3>& few, const BoxRun<3>& many, PairBuffer& out) {
    HWY_DYNAMIC_DISPATCH(scan_between_3)(few, many, out);
}

}  // namespace collide
#endif
