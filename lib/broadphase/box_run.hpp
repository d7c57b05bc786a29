// A run of boxes laid out for vector code, and the tests that every index ends in. The widest instructions that the
// CPU has are chosen at run time. They only compare, so every width finds the same boxes.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "broadphase/index.hpp"

namespace collide {

template <int D>
struct NumberedBox {
    Bounds<D> bounds;
    std::uint64_t id;
};

// Borrows `count * kColumns` doubles: each axis's minima, each axis's maxima, then the ids' bits. The storage must stay
// readable for kRunPadding doubles past its last run.
template <int D>
struct BoxRun {
    static constexpr std::size_t kColumns = 2 * D + 1;

    const double* columns = nullptr;
    std::size_t count = 0;
    Bounds<D> bounds;
    double widest = 0;  // along x, rounded up

    const double* min(int axis) const { return columns + axis * count; }
    const double* max(int axis) const { return columns + (D + axis) * count; }
    const double* ids() const { return columns + 2 * D * count; }
    std::uint32_t id(std::size_t i) const { return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(ids()[i])); }
    Bounds<D> box(std::size_t i) const {
        Bounds<D> result;
        for (int axis = 0; axis < D; ++axis) {
            result.min[axis] = min(axis)[i];
            result.max[axis] = max(axis)[i];
        }
        return result;
    }
};

inline constexpr std::size_t kRunPadding = 8;

// The boxes that are not empty, padded.
template <int D>
std::vector<NumberedBox<D>> numbered_boxes(const IndexInput<D>& input);

// Lays `boxes` out at `columns`, in the order given.
template <int D>
BoxRun<D> store_run(std::span<const NumberedBox<D>> boxes, double* columns);

// Orders boxes by their low x, as the sweeps below need. Keeps its working memory.
template <int D>
class RunSorter {
public:
    // The result is valid until the next call.
    std::span<const NumberedBox<D>> sorted(std::span<const NumberedBox<D>> boxes);

private:
    std::vector<NumberedBox<D>> result_;
    std::vector<std::uint32_t> starts_;
};

// Gathers pairs and hands them to a sink in batches.
class PairBuffer {
public:
    static constexpr std::size_t kBatch = 2048;

    explicit PairBuffer(PairSink sink) : sink_(sink) {}

    // Room for kBatch + kRunPadding pairs, each as two ids in one word.
    std::uint64_t* words() { return words_; }
    std::size_t size = 0;

    void flush();

private:
    PairSink sink_;
    std::uint64_t words_[kBatch + kRunPadding];
};

struct RunRange {
    std::size_t begin;
    std::size_t end;
};

// Pairs each box in `range` with every later one that it meets, testing them all. The run may be in any order.
template <int D>
void test_all_later(const BoxRun<D>& run, RunRange range, PairBuffer& out);

// The same for all of a sorted run, stopping at the first box that starts too far along.
template <int D>
void sweep_within(const BoxRun<D>& run, PairBuffer& out);

// Pairs the boxes of one sorted run with those of another. Quickest when the first is the shorter.
template <int D>
void sweep_between(const BoxRun<D>& few, const BoxRun<D>& many, PairBuffer& out);

// Of two runs in one storage, whether `run` is the one to go first there. Exactly one of two different runs is.
template <int D>
bool leads_pairing(const BoxRun<D>& run, const BoxRun<D>& other) {
    return run.count != other.count ? run.count < other.count : run.columns < other.columns;
}

// The boxes of a sorted run that meet `region`.
template <int D>
void find_in_run(const BoxRun<D>& run, const Bounds<D>& region, BoxVisitor visit);

// Index::cast for a sorted run.
template <int D>
void cast_in_run(const BoxRun<D>& run, const Bounds<D>& box, Vec<D> by, const double& limit, BoxVisitor visit);

// Index::search for a sorted run.
template <int D>
void search_run(const BoxRun<D>& run, double centre_x, BoxTest<D> wanted, BoxVisitor visit);

}  // namespace collide
