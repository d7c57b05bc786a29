#include "broadphase/grid.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <numeric>
#include <tuple>
#include <utility>

#include "broadphase/box_run.hpp"
#include "geometry/bounds_tree.hpp"
#include "platform/hints.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

constexpr double kLevelRatio = 4;
constexpr std::uint32_t kNoRow = ~0U;

// Boxes handled by one task.
constexpr std::size_t kGridTask = 8192;

struct CellSize {
    double length;  // along x
    double height;  // along the other axes
};

template <int D>
double height_of(const Bounds<D>& box) {
    return std::max(box.size()[1], box.size()[D - 1]);
}

double median_of(std::vector<double>& values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

// Large enough for every ordinary box; the rare giants go up a level.
double ordinary_size(std::vector<double> sizes) {
    const double ordinary = 3 * median_of(sizes);
    return 1.05 * *std::prev(std::upper_bound(sizes.begin(), sizes.end(), ordinary));
}

// The length that the values cover, not counting wide gaps between clusters.
double occupied_length(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    std::vector<double> gaps{0};
    for (std::size_t i = 1; i < values.size(); ++i) gaps.push_back(values[i] - values[i - 1]);
    return median_of(gaps) * static_cast<double>(values.size());
}

template <int D>
CellSize choose_cell_size(const IndexInput<D>& input) {
    constexpr std::size_t kSamples = 1024;
    constexpr double kFewestPerRow = 64;
    std::vector<double> lengths;
    std::vector<double> heights;
    std::array<std::vector<double>, D> corners;
    const std::size_t count = input.boxes.size();
    for (std::size_t k = 0; k < std::min(count, kSamples); ++k) {
        // A large prime stride cannot fall in step with a pattern in the scene.
        const Bounds<D> box = grown(input.boxes[k * 2654435761U % count], input.padding);
        if (box.empty()) continue;
        lengths.push_back(box.size().x);
        heights.push_back(height_of(box));
        for (int axis = 1; axis < D; ++axis) corners[axis].push_back(box.min[axis]);
    }
    if (lengths.empty()) return {1, 1};

    // Where boxes are far apart, rows their own height would hold one each.
    double section = kFewestPerRow / static_cast<double>(count);
    for (int axis = 1; axis < D; ++axis) section *= occupied_length(corners[axis]);
    const double height = std::max(ordinary_size(heights), D == 2 ? section : std::sqrt(section));
    const double length = std::max(ordinary_size(lengths), height);
    return {length > 0 ? length : 1, height > 0 ? height : 1};
}

struct RowKey {
    CellSize cell;
    std::int64_t y;
    std::int64_t z;

    bool operator==(const RowKey& other) const {
        return y == other.y && z == other.z && cell.length == other.cell.length && cell.height == other.cell.height;
    }
};

bool lies_before(const RowKey& a, const RowKey& b) {
    return std::tie(a.cell.height, a.cell.length, a.z, a.y) < std::tie(b.cell.height, b.cell.length, b.z, b.y);
}

std::int64_t cell_number(double cells) {
    constexpr double kFarthest = 0x1p62;
    const double clamped = std::max(-kFarthest, std::min(cells, kFarthest));
    return static_cast<std::int64_t>(clamped) - static_cast<std::int64_t>(clamped < 0);
}

template <int D>
RowKey row_of(const Bounds<D>& box, CellSize cell) {
    while (height_of(box) > cell.height) cell = {cell.length * kLevelRatio, cell.height * kLevelRatio};
    while (box.size().x > cell.length) cell.length *= kLevelRatio;
    return {cell, cell_number(box.min.y / cell.height), D == 3 ? cell_number(box.min[D - 1] / cell.height) : 0};
}

// Numbers the rows as they are first met. Open addressing, since this runs once for every box.
class RowTable {
public:
    COLLIDE_ALWAYS_INLINE std::uint32_t number_of(const RowKey& key) {
        const std::uint32_t row = slot_of(key);
        return row != kNoRow ? row : add(key);
    }

    const std::vector<RowKey>& keys() const { return keys_; }

private:
    std::uint32_t add(RowKey key) {
        const std::uint32_t row = slot_of(key) = static_cast<std::uint32_t>(keys_.size());
        keys_.push_back(key);
        if (4 * keys_.size() > slots_.size()) {
            slots_.assign(4 * slots_.size(), kNoRow);
            for (std::uint32_t known = 0; known < keys_.size(); ++known) slot_of(keys_[known]) = known;
        }
        return row;
    }

    COLLIDE_ALWAYS_INLINE std::uint32_t& slot_of(const RowKey& key) {
        const std::uint64_t level = (std::bit_cast<std::uint64_t>(key.cell.length) >> 52) * 2053 +
                                    (std::bit_cast<std::uint64_t>(key.cell.height) >> 52);
        const std::uint64_t hash =
            (static_cast<std::uint64_t>(key.y) + static_cast<std::uint64_t>(key.z) * 40503 + level * 7919) *
            0x9E3779B97F4A7C15ULL;
        std::size_t at = hash >> std::countl_zero(std::uint64_t{slots_.size() - 1});
        while (slots_[at] != kNoRow && !(keys_[slots_[at]] == key)) at = (at + 1) & (slots_.size() - 1);
        return slots_[at];
    }

    std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(256, kNoRow);
    std::vector<RowKey> keys_;
};

// Cuts 0..count into stretches of about kGridTask weight, and returns their ends.
template <class WeightOf>
std::vector<std::size_t> task_ends(std::size_t count, const WeightOf& weight_of) {
    std::vector<std::size_t> ends;
    std::size_t weight = 0;
    for (std::size_t i = 0; i < count; ++i) {
        weight += weight_of(i);
        if (weight < kGridTask && i + 1 < count) continue;
        ends.push_back(i + 1);
        weight = 0;
    }
    return ends;
}

template <int D>
class Grid final : public Index<D> {
public:
    Grid(const IndexInput<D>& input, CellSize cell) {
        const std::vector<std::size_t> starts = deal_into_rows(input, cell);
        rows_.resize(keys_.size());
        for_each_stretch(
            [&](std::size_t row) { return starts[row + 1] - starts[row]; },
            [&](std::size_t begin, std::size_t end) {
                RunSorter<D> sorter;
                for (std::size_t row = begin; row < end; ++row) {
                    double* columns = storage_.data() + starts[row] * BoxRun<D>::kColumns;
                    const auto* boxes = std::launder(reinterpret_cast<const NumberedBox<D>*>(columns));
                    rows_[row] = store_run<D>(sorter.sorted({boxes, starts[row + 1] - starts[row]}), columns);
                }
            });
        tree_ = {rows_.size(), [&](std::size_t row) { return rows_[row].bounds; }};
    }

    void find_pairs(PairSink sink) const override {
        for_each_stretch([&](std::size_t row) { return rows_[row].count; },
                         [&](std::size_t begin, std::size_t end) {
                             PairBuffer out(sink);
                             for (std::size_t row = begin; row < end; ++row) pair_row(row, out);
                             out.flush();
                         });
    }

    void find(const Bounds<D>& region, BoxVisitor visit) const override {
        tree_.for_each(region, [&](std::uint32_t row) { find_in_run(rows_[row], region, visit); });
    }

    void cast(const Bounds<D>& box, Vec<D> by, const double& limit, BoxVisitor visit) const override {
        const auto first_met = [&](const Bounds<D>& bounds) {
            const Interval times = meeting_times(box, by, limit, bounds);
            return times.empty() ? kInfinity : times.low;
        };
        tree_.best(first_met, limit, [&](std::uint32_t row) { cast_in_run(rows_[row], box, by, limit, visit); });
    }

    void search(Vec<D> centre, BoxTest<D> wanted, BoxVisitor visit) const override {
        const auto cost = [&](const Bounds<D>& bounds) {
            return wanted(bounds) ? distance_squared(bounds, Bounds<D>{centre, centre}) : kInfinity;
        };
        tree_.best(cost, std::numeric_limits<double>::max(),
                   [&](std::uint32_t row) { search_run(rows_[row], centre.x, wanted, visit); });
    }

    std::vector<Bounds<D>> cells() const override {
        std::vector<Bounds<D>> cells;
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            Vec<D> size = Vec<D>::all(keys_[row].cell.height);
            size.x = keys_[row].cell.length;
            for (std::size_t i = 0; i < rows_[row].count; ++i) {
                const Vec<D> low = per_axis(rows_[row].box(i).min, size,
                                            [](double at, double step) { return std::floor(at / step) * step; });
                if (i == 0 || cells.back().min.x != low.x) cells.push_back({low, low + size});
            }
        }
        return cells;
    }

private:
    // One thread's share of the boxes, with its own numbering of their rows.
    struct Share {
        RowTable table;
        std::vector<std::size_t> cursors;  // first how many boxes it has in each row, then where the next one goes
    };

    // Leaves each row's boxes side by side in storage_, as NumberedBox, in the order given. Returns where each row
    // starts.
    std::vector<std::size_t> deal_into_rows(const IndexInput<D>& input, CellSize cell) {
        const std::size_t count = input.boxes.size();
        const std::size_t share_size = count <= kGridTask ? kGridTask : block_count(count, thread_count());
        std::vector<Share> shares(block_count(count, share_size));
        BigArray<std::uint32_t> row_of_box(count);
        parallel_blocks(count, share_size, [&](Block block) {
            Share share;
            for (std::size_t i = block.begin; i < block.end; ++i) {
                const Bounds<D> box = grown(input.boxes[i], input.padding);
                const std::uint32_t row = row_of_box[i] =
                    box.empty() ? kNoRow : share.table.number_of(row_of(box, cell));
                if (row == share.cursors.size()) share.cursors.push_back(0);
                if (row != kNoRow) ++share.cursors[row];
            }
            shares[block.index] = std::move(share);
        });

        std::vector<std::size_t> starts = merge_rows(shares);
        storage_ = BigArray<double>(starts.back() * BoxRun<D>::kColumns + kRunPadding);
        touch_in_parallel(storage_.data(), storage_.size() * sizeof(double));
        std::fill(storage_.end() - kRunPadding, storage_.end(), 0.0);
        parallel_blocks(count, share_size, [&](Block block) {
            std::vector<std::size_t>& cursors = shares[block.index].cursors;
            for (std::size_t i = block.begin; i < block.end; ++i) {
                if (row_of_box[i] == kNoRow) continue;
                const NumberedBox<D> box{grown(input.boxes[i], input.padding), i};
                std::memcpy(&storage_[cursors[row_of_box[i]]++ * BoxRun<D>::kColumns], &box, sizeof box);
            }
        });
        return starts;
    }

    // Gives each share its stretch of each row. Returns where each row starts, then the total.
    std::vector<std::size_t> merge_rows(std::vector<Share>& shares) {
        // Rows that lie together are stored together, and are then in the cache together.
        RowTable met;
        for (const Share& share : shares) {
            for (const RowKey& key : share.table.keys()) met.number_of(key);
        }
        keys_ = met.keys();
        std::sort(keys_.begin(), keys_.end(), lies_before);
        RowTable table;
        for (const RowKey& key : keys_) table.number_of(key);

        std::vector<std::size_t> starts(keys_.size() + 1);
        for (Share& share : shares) {
            for (std::size_t own = 0; own < share.cursors.size(); ++own) {
                std::size_t& count = starts[table.number_of(share.table.keys()[own]) + 1];
                share.cursors[own] = std::exchange(count, count + share.cursors[own]);
            }
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (Share& share : shares) {
            for (std::size_t own = 0; own < share.cursors.size(); ++own)
                share.cursors[own] += starts[table.number_of(share.table.keys()[own])];
        }
        return starts;
    }

    template <class WeightOf, class Task>
    void for_each_stretch(const WeightOf& weight_of, const Task& task) const {
        const std::vector<std::size_t> ends = task_ends(rows_.size(), weight_of);
        parallel_for(ends.size(), [&](std::size_t k) { task(k == 0 ? 0 : ends[k - 1], ends[k]); });
    }

    void pair_row(std::size_t row, PairBuffer& out) const {
        const BoxRun<D>& run = rows_[row];
        sweep_within(run, out);
        tree_.for_each(run.bounds, [&](std::uint32_t other) {
            if (leads_pairing(rows_[other], run)) sweep_between(rows_[other], run, out);
        });
    }

    BigArray<double> storage_;
    std::vector<RowKey> keys_;
    std::vector<BoxRun<D>> rows_;
    BoundsTree<D> tree_;
};

}  // namespace

template <int D>
std::unique_ptr<Index<D>> make_grid(const IndexInput<D>& input, std::optional<double> cell_size) {
    return std::make_unique<Grid<D>>(input, cell_size ? CellSize{*cell_size, *cell_size} : choose_cell_size(input));
}

template std::unique_ptr<Index<2>> make_grid(const IndexInput<2>&, std::optional<double>);
template std::unique_ptr<Index<3>> make_grid(const IndexInput<3>&, std::optional<double>);

}  // namespace collide
