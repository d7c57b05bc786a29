#include "world/candidates.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <numeric>

#include <fmt/core.h>

#include "geometry/oriented_tree.hpp"
#include "scene/limits.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Pairs for each shape. With more, it is worth asking whether the shapes are slanted.
constexpr std::size_t kCrowdedPairs = 32;

// Ends a search by bounds alone.
struct BetterOriented {};

std::size_t pair_limit(std::size_t shapes) {
    return std::max(limits::kCandidatePairs, limits::kCandidatePairsPerShape * shapes);
}

[[noreturn]] void refuse_pairs(std::size_t shapes) {
    throw Error("limit-exceeded",
                fmt::format("more than {} pairs of shapes lie on or beside each other; give unplaced shapes their own "
                            "\"space\", or narrow the test with \"ignore\", --between, --layer or a smaller --margin",
                            with_separators(pair_limit(shapes))));
}

// Collects batches from many threads, and stops a scene that has too many pairs before it takes all the memory.
class CandidateList {
public:
    // Throws BetterOriented if it gets crowded and `is_slanted`, which it asks once.
    CandidateList(const PairFilter& filter, std::size_t shapes, std::function<bool()> is_slanted = {})
        : filter_(filter), shapes_(shapes), is_slanted_(std::move(is_slanted)) {}

    void add(std::span<IndexPair> pairs) {
        for (IndexPair& pair : pairs) pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
        const auto unwanted = [&](IndexPair pair) { return !filter_.allows(pair.a, pair.b); };
        std::vector<IndexPair> batch(
            pairs.begin(), filter_.allows_all() ? pairs.end() : std::remove_if(pairs.begin(), pairs.end(), unwanted));
        if (batch.empty()) return;
        const std::lock_guard lock(mutex_);
        count_ += batch.size();
        if (is_slanted_ && count_ > std::min(kCrowdedPairs * shapes_, pair_limit(shapes_)))
            better_oriented_ = std::exchange(is_slanted_, {})();
        if (better_oriented_) throw BetterOriented{};
        if (count_ > pair_limit(shapes_)) refuse_pairs(shapes_);
        batches_.push_back(std::move(batch));
    }

    std::vector<std::vector<IndexPair>> take() { return std::move(batches_); }

private:
    const PairFilter& filter_;
    std::size_t shapes_;
    std::function<bool()> is_slanted_;
    bool better_oriented_ = false;
    std::mutex mutex_;
    std::size_t count_ = 0;
    std::vector<std::vector<IndexPair>> batches_;
};

template <int D>
void add_pairs_by_bounds(const IndexInput<D>& input, const IndexOptions& options, const Labels& labels,
                         const PairFilter& filter, CandidateList& list) {
    if (labels.spaces().size() <= 1 && filter.allows_all())
        return make_index(input, options)->find_pairs([&](std::span<IndexPair> pairs) { list.add(pairs); });
    for (std::vector<std::uint32_t>& shapes : shapes_by_space(labels)) {
        std::erase_if(shapes, [&](std::uint32_t shape) { return !filter.involves(shape); });
        if (shapes.size() < 2) continue;
        const std::vector<Bounds<D>> boxes = boxes_of(input.boxes, shapes);
        make_index<D>({boxes, input.padding}, options)->find_pairs([&](std::span<IndexPair> pairs) {
            for (IndexPair& pair : pairs) pair = {shapes[pair.a], shapes[pair.b]};
            list.add(pairs);
        });
    }
}

void add_oriented_pairs(const IndexInput<2>& input, std::span<const OrientedBox> all_boxes, const Labels& labels,
                        const PairFilter& filter, CandidateList& list) {
    constexpr std::size_t kShapesPerBlock = 64;
    std::atomic<std::size_t> tests = 0;
    for (std::vector<std::uint32_t>& shapes : shapes_by_space(labels)) {
        std::erase_if(shapes,
                      [&](std::uint32_t shape) { return !filter.involves(shape) || input.boxes[shape].empty(); });
        std::vector<OrientedBox> boxes(shapes.size());
        for (std::size_t i = 0; i < shapes.size(); ++i) boxes[i] = grown(all_boxes[shapes[i]], input.padding);
        const auto bounds = [&](std::size_t i) { return grown(input.boxes[shapes[i]], input.padding); };
        const OrientedTree tree(std::move(boxes), bounds);
        parallel_blocks(shapes.size(), kShapesPerBlock, [&](Block block) {
            std::vector<IndexPair> pairs;
            for (std::size_t i = block.begin; i < block.end; ++i) {
                tests += tree.for_each(bounds(i), tree.box(i), [&](std::uint32_t k) {
                    if (k > i) pairs.push_back({shapes[i], shapes[k]});
                });
            }
            if (tests > limits::kBoxTestsPerPair * pair_limit(labels.size())) refuse_pairs(labels.size());
            list.add(pairs);
        });
    }
}

// Sorts pairs whose a is in `first`..`first + span`.
void sort_bucket(std::span<IndexPair> pairs, std::uint32_t first, std::size_t span) {
    std::vector<std::uint32_t> ends(span + 1);
    for (const IndexPair pair : pairs) ++ends[pair.a - first + 1];
    const bool long_runs = *std::max_element(ends.begin(), ends.end()) > 24;
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    const std::vector<IndexPair> unsorted(pairs.begin(), pairs.end());
    for (const IndexPair pair : unsorted) pairs[ends[pair.a - first]++] = pair;

    for (std::size_t a = 0, begin = 0; long_runs && a < span; begin = ends[a++]) {
        if (ends[a] - begin > 24)
            std::sort(pairs.begin() + begin, pairs.begin() + ends[a],
                      [](IndexPair p, IndexPair q) { return p.b < q.b; });
    }
    const auto key = [](IndexPair pair) { return std::uint64_t{pair.a} << 32 | pair.b; };
    for (std::size_t i = 1; i < pairs.size(); ++i) {
        const IndexPair pair = pairs[i];
        std::size_t hole = i;
        for (; hole > 0 && key(pair) < key(pairs[hole - 1]); --hole) pairs[hole] = pairs[hole - 1];
        pairs[hole] = pair;
    }
}

}  // namespace

PairFilter::PairFilter(const Labels& labels, const LayerPairs& ignore, const LayerPairs& between, bool masks)
    : labels_(labels) {
    if (masks) masks_.emplace(labels);
    const std::vector<std::string>& layers = labels.layers();
    const auto number_of = [&](const std::string& name) {
        return static_cast<std::uint32_t>(std::find(layers.begin(), layers.end(), name) - layers.begin());
    };
    for (const auto& [first, second] : ignore) {
        const std::uint32_t a = number_of(first);
        const std::uint32_t b = number_of(second);
        ignored_.emplace(std::min(a, b), std::max(a, b));
    }
    for (const auto& [first, second] : between) {
        between_.push_back({matching_shapes(first, labels.shapes()), matching_shapes(second, labels.shapes())});
    }
}

bool PairFilter::allows(std::uint32_t shape_a, std::uint32_t shape_b) const {
    const std::uint32_t a = labels_.layer_number(shape_a);
    const std::uint32_t b = labels_.layer_number(shape_b);
    const auto matches = [&](const Sides& sides) {
        return (sides.first[shape_a] && sides.second[shape_b]) || (sides.first[shape_b] && sides.second[shape_a]);
    };
    return (!masks_ || masks_->allows(shape_a, shape_b)) && !ignored_.contains({std::min(a, b), std::max(a, b)}) &&
           (between_.empty() || std::any_of(between_.begin(), between_.end(), matches));
}

bool PairFilter::involves(std::uint32_t shape) const {
    return between_.empty() || std::any_of(between_.begin(), between_.end(), [&](const Sides& sides) {
               return sides.first[shape] || sides.second[shape];
           });
}

std::vector<std::vector<std::uint32_t>> shapes_by_space(const Labels& labels) {
    std::vector<std::vector<std::uint32_t>> spaces(labels.spaces().size());
    for (std::uint32_t shape = 0; shape < labels.size(); ++shape) spaces[labels.space_number(shape)].push_back(shape);
    return spaces;
}

template <int D>
std::vector<std::vector<IndexPair>> find_candidates(const IndexInput<D>& input, const IndexOptions& options,
                                                    const Labels& labels, const PairFilter& filter,
                                                    OrientedBoxes oriented) {
    std::vector<OrientedBox> boxes;
    try {
        CandidateList list(filter, labels.size(), [&] { return many_are_slanted(boxes = oriented()); });
        add_pairs_by_bounds(input, options, labels, filter, list);
        return list.take();
    } catch (const BetterOriented&) {
        CandidateList list(filter, labels.size());
        if constexpr (D == 2) add_oriented_pairs(input, boxes, labels, filter, list);
        return list.take();
    }
}

BigArray<IndexPair> sorted_pairs(const std::vector<std::vector<IndexPair>>& batches, std::size_t shapes) {
    // Buckets of this many shapes are then sorted within the cache.
    constexpr std::uint32_t kBucket = 4096;
    std::vector<std::size_t> ends(block_count(shapes, kBucket) + 1);
    for (const std::vector<IndexPair>& batch : batches) {
        for (const IndexPair pair : batch) ++ends[pair.a / kBucket + 1];
    }
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    BigArray<IndexPair> pairs(ends.back());
    for (const std::vector<IndexPair>& batch : batches) {
        for (const IndexPair pair : batch) pairs[ends[pair.a / kBucket]++] = pair;
    }
    parallel_blocks(shapes, kBucket, [&](Block block) {
        const std::size_t begin = block.index == 0 ? 0 : ends[block.index - 1];
        sort_bucket({pairs.data() + begin, ends[block.index] - begin}, static_cast<std::uint32_t>(block.begin),
                    block.end - block.begin);
    });
    return pairs;
}

template std::vector<std::vector<IndexPair>> find_candidates(const IndexInput<2>&, const IndexOptions&, const Labels&,
                                                             const PairFilter&, OrientedBoxes);
template std::vector<std::vector<IndexPair>> find_candidates(const IndexInput<3>&, const IndexOptions&, const Labels&,
                                                             const PairFilter&, OrientedBoxes);

}  // namespace collide
