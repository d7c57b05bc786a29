#include "world/candidates.hpp"

#include <algorithm>
#include <mutex>
#include <numeric>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Collects batches from many threads, and stops a scene that has too many pairs before it takes all the memory.
class CandidateList {
public:
    CandidateList(const PairFilter& filter, std::size_t shapes)
        : filter_(filter), limit_(std::max(limits::kCandidatePairs, limits::kCandidatePairsPerShape * shapes)) {}

    void add(std::span<IndexPair> pairs) {
        for (IndexPair& pair : pairs) pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
        const auto unwanted = [&](IndexPair pair) { return !filter_.allows(pair.a, pair.b); };
        std::vector<IndexPair> batch(
            pairs.begin(), filter_.allows_all() ? pairs.end() : std::remove_if(pairs.begin(), pairs.end(), unwanted));
        if (batch.empty()) return;
        const std::lock_guard lock(mutex_);
        count_ += batch.size();
        if (count_ > limit_) {
            throw Error(
                "limit-exceeded",
                fmt::format("more than {} pairs of shapes lie on or beside each other; give unplaced shapes their own "
                            "\"space\", or narrow the test with \"ignore\", --between, --layer or a smaller --margin",
                            with_separators(limit_)));
        }
        batches_.push_back(std::move(batch));
    }

    std::vector<std::vector<IndexPair>> take() { return std::move(batches_); }

private:
    const PairFilter& filter_;
    std::size_t limit_;
    std::mutex mutex_;
    std::size_t count_ = 0;
    std::vector<std::vector<IndexPair>> batches_;
};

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
                                                    const Labels& labels, const PairFilter& filter) {
    CandidateList list(filter, labels.size());
    if (labels.spaces().size() <= 1 && filter.allows_all()) {
        make_index(input, options)->find_pairs([&](std::span<IndexPair> pairs) { list.add(pairs); });
        return list.take();
    }
    for (std::vector<std::uint32_t>& shapes : shapes_by_space(labels)) {
        std::erase_if(shapes, [&](std::uint32_t shape) { return !filter.involves(shape); });
        if (shapes.size() < 2) continue;
        const std::vector<Bounds<D>> boxes = boxes_of(input.boxes, shapes);
        make_index<D>({boxes, input.padding}, options)->find_pairs([&](std::span<IndexPair> pairs) {
            for (IndexPair& pair : pairs) pair = {shapes[pair.a], shapes[pair.b]};
            list.add(pairs);
        });
    }
    return list.take();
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
                                                             const PairFilter&);
template std::vector<std::vector<IndexPair>> find_candidates(const IndexInput<3>&, const IndexOptions&, const Labels&,
                                                             const PairFilter&);

}  // namespace collide
