#include "broadphase/trees.hpp"

#include <algorithm>
#include <array>

#include "broadphase/box_run.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

// Long runs sweep quickly, but a small scene still gets a tree worth drawing.
std::size_t boxes_per_leaf(std::size_t boxes) {
    return std::clamp<std::size_t>(boxes / 32, 4, 96);
}

constexpr int kDeepestLevel = 96;

// A way of dividing boxes has kSlots children, and offers:
//   choose(boxes)    the division of a node, if there is a useful one
//   slot_of(box)     the child that a box goes to
//   nth_from(p, n)   the slot that is n-th from front to back, seen from p
//   cell_of(cell, s) a child's share of space; empty if it has none of its own

template <int D>
struct Quarters {
    static constexpr unsigned kCorners = 1U << D;
    static constexpr unsigned kSlots = kCorners + 1;  // the last holds the boxes that are too large

    Vec<D> middle;
    double largest_box = 0;

    static std::optional<Quarters> choose(std::span<const NumberedBox<D>> boxes) {
        Bounds<D> centres;
        for (const NumberedBox<D>& box : boxes) centres.add(box.bounds.centre());
        return Quarters{centres.centre(), largest(centres.size()) / 2};
    }

    unsigned corner_of(Vec<D> point) const {
        unsigned corner = 0;
        for (int axis = 0; axis < D; ++axis) corner |= unsigned{point[axis] > middle[axis]} << axis;
        return corner;
    }
    unsigned slot_of(const Bounds<D>& box) const {
        return largest(box.size()) > largest_box ? kCorners : corner_of(box.centre());
    }
    unsigned nth_from(Vec<D> point, unsigned n) const { return n == 0 ? kCorners : (n - 1) ^ corner_of(point); }

    Bounds<D> cell_of(Bounds<D> cell, unsigned slot) const {
        for (int axis = 0; axis < D; ++axis) ((slot >> axis & 1U) != 0 ? cell.min : cell.max)[axis] = middle[axis];
        return slot == kCorners ? Bounds<D>{} : cell;
    }
};

template <int D>
struct Halves {
    static constexpr unsigned kSlots = 3;  // below the plane, on it, above it

    int axis = 0;
    double plane = 0;

    static std::optional<Halves> choose(std::span<const NumberedBox<D>> boxes) {
        constexpr std::size_t kSamples = 32;
        constexpr std::size_t kCostOfCutting = 2;
        std::array<Bounds<D>, kSamples> sample;
        for (std::size_t k = 0; k < kSamples; ++k) sample[k] = boxes[k * boxes.size() / kSamples].bounds;
        Bounds<D> all;
        for (const Bounds<D>& box : sample) all.add(box);

        std::optional<Halves> best;
        double best_cost = kInfinity;
        for (int axis = 0; axis < D; ++axis) {
            std::sort(sample.begin(), sample.end(),
                      [&](const Bounds<D>& a, const Bounds<D>& b) { return a.min[axis] < b.min[axis]; });
            for (const std::size_t k : {kSamples / 2, kSamples / 4, 3 * kSamples / 4}) {
                const Halves candidate{axis, sample[k].min[axis]};
                std::array<std::size_t, kSlots> counts{};
                for (const Bounds<D>& box : sample) ++counts[candidate.slot_of(box)];
                // Cutting across the longer side keeps cells plump.
                const double narrowness =
                    all.size()[axis] < largest(all.size()) ? 1 - all.size()[axis] / largest(all.size()) : 0;
                const double cost = static_cast<double>(std::max(counts[0], counts[2]) + kCostOfCutting * counts[1]) +
                                    narrowness * kSamples / 4;
                if (*std::max_element(counts.begin(), counts.end()) < kSamples && cost < best_cost) {
                    best_cost = cost;
                    best = candidate;
                }
            }
        }
        return best;
    }

    unsigned slot_of(const Bounds<D>& box) const {
        return unsigned{box.max[axis] >= plane} + unsigned{box.min[axis] >= plane};
    }
    unsigned nth_from(Vec<D> point, unsigned n) const { return point[axis] < plane ? n : 2 - n; }

    Bounds<D> cell_of(Bounds<D> cell, unsigned slot) const {
        (slot == 0 ? cell.max : cell.min)[axis] = plane;
        return slot == 1 ? Bounds<D>{} : cell;
    }
};

template <int D, class Division>
class DividedIndex final : public Index<D> {
public:
    explicit DividedIndex(const IndexInput<D>& input) : leaf_size_(boxes_per_leaf(input.boxes.size())) {
        std::vector<NumberedBox<D>> boxes = numbered_boxes(input);
        std::vector<NumberedBox<D>> spare(boxes.size());
        storage_ = BigArray<double>(boxes.size() * BoxRun<D>::kColumns + kRunPadding);
        std::fill(storage_.end() - kRunPadding, storage_.end(), 0.0);
        RunSorter<D> sorter;
        build(boxes, spare, storage_.data(), 0, sorter);
    }

    void find_pairs(PairSink sink) const override {
        parallel_blocks(runs_.size(), 64, [&](Block block) {
            PairBuffer out(sink);
            for (std::size_t own = block.begin; own < block.end; ++own) {
                const BoxRun<D>& run = runs_[own];
                sweep_within(run, out);
                visit_runs(
                    {}, [&](const Bounds<D>& bounds) { return intersects(bounds, run.bounds); },
                    [&](const BoxRun<D>& other) {
                        if (leads_pairing(run, other)) sweep_between(run, other, out);
                    });
            }
            out.flush();
        });
    }

    void find(const Bounds<D>& region, BoxVisitor visit) const override {
        visit_runs(
            {}, [&](const Bounds<D>& bounds) { return intersects(bounds, region); },
            [&](const BoxRun<D>& run) { find_in_run(run, region, visit); });
    }

    void cast(const Bounds<D>& box, Vec<D> by, const double& limit, BoxVisitor visit) const override {
        visit_runs(
            box.centre(), [&](const Bounds<D>& bounds) { return !meeting_times(box, by, limit, bounds).empty(); },
            [&](const BoxRun<D>& run) { cast_in_run(run, box, by, limit, visit); });
    }

    void search(Vec<D> centre, BoxTest<D> wanted, BoxVisitor visit) const override {
        visit_runs(centre, wanted, [&](const BoxRun<D>& run) { search_run(run, centre.x, wanted, visit); });
    }

    std::vector<Bounds<D>> cells() const override {
        std::vector<Bounds<D>> cells;
        add_cells(nodes_[0], nodes_[0].bounds, cells);
        return cells;
    }

private:
    struct Node {
        Bounds<D> bounds;
        Division division;
        std::array<std::uint32_t, Division::kSlots> children{};  // 0: none
        std::optional<std::uint32_t> run;                        // a leaf's
    };

    // `spare` is as long as `boxes`; the two swap roles on each level.
    std::uint32_t build(std::span<NumberedBox<D>> boxes, std::span<NumberedBox<D>> spare, double* columns, int level,
                        RunSorter<D>& sorter) {
        const auto number = static_cast<std::uint32_t>(nodes_.size());
        nodes_.emplace_back();
        Node node;
        const std::optional<Division> division =
            boxes.size() > leaf_size_ && level < kDeepestLevel ? Division::choose(boxes) : std::nullopt;
        std::array<std::size_t, Division::kSlots> counts{};
        if (division) {
            for (const NumberedBox<D>& box : boxes) ++counts[division->slot_of(box.bounds)];
        }
        if (!division || *std::max_element(counts.begin(), counts.end()) == boxes.size()) {
            node.run = static_cast<std::uint32_t>(runs_.size());
            node.bounds = runs_.emplace_back(store_run<D>(sorter.sorted(boxes), columns)).bounds;
            nodes_[number] = node;
            return number;
        }
        node.division = *division;
        std::array<std::size_t, Division::kSlots> ends{};
        for (unsigned slot = 1; slot < Division::kSlots; ++slot) ends[slot] = ends[slot - 1] + counts[slot - 1];
        for (const NumberedBox<D>& box : boxes) spare[ends[division->slot_of(box.bounds)]++] = box;
        for (unsigned slot = 0; slot < Division::kSlots; ++slot) {
            if (counts[slot] == 0) continue;
            const std::size_t first = ends[slot] - counts[slot];
            node.children[slot] = build(spare.subspan(first, counts[slot]), boxes.subspan(first, counts[slot]),
                                        columns + first * BoxRun<D>::kColumns, level + 1, sorter);
            node.bounds.add(nodes_[node.children[slot]].bounds);
        }
        nodes_[number] = node;
        return number;
    }

    // The leaves that `wanted` accepts, front to back as seen from `viewer`.
    template <class Wanted, class Visit>
    void visit_runs(Vec<D> viewer, const Wanted& wanted, const Visit& visit, std::uint32_t number = 0) const {
        const Node& node = nodes_[number];
        if (node.bounds.empty() || !wanted(node.bounds)) return;
        if (node.run) return visit(runs_[*node.run]);
        for (unsigned n = 0; n < Division::kSlots; ++n) {
            const std::uint32_t child = node.children[node.division.nth_from(viewer, n)];
            if (child != 0) visit_runs(viewer, wanted, visit, child);
        }
    }

    void add_cells(const Node& node, const Bounds<D>& cell, std::vector<Bounds<D>>& cells) const {
        if (cell.empty()) return;
        if (node.run) return cells.push_back(cell);
        for (unsigned slot = 0; slot < Division::kSlots; ++slot) {
            if (node.children[slot] != 0)
                add_cells(nodes_[node.children[slot]], node.division.cell_of(cell, slot), cells);
        }
    }

    std::size_t leaf_size_;
    BigArray<double> storage_;
    std::vector<Node> nodes_;
    std::vector<BoxRun<D>> runs_;
};

}  // namespace

template <int D>
std::unique_ptr<Index<D>> make_quadtree(const IndexInput<D>& input) {
    return std::make_unique<DividedIndex<D, Quarters<D>>>(input);
}

template <int D>
std::unique_ptr<Index<D>> make_bsp(const IndexInput<D>& input) {
    return std::make_unique<DividedIndex<D, Halves<D>>>(input);
}

template std::unique_ptr<Index<2>> make_quadtree(const IndexInput<2>&);
template std::unique_ptr<Index<3>> make_quadtree(const IndexInput<3>&);
template std::unique_ptr<Index<2>> make_bsp(const IndexInput<2>&);
template std::unique_ptr<Index<3>> make_bsp(const IndexInput<3>&);

}  // namespace collide
