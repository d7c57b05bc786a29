#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace collide {

// As std::sort, for an order that goes first by `bucket_of(item)`, a number below `buckets`. It takes linear time if
// each bucket holds few, as the edges at one vertex are.
template <class T, class BucketOf, class Less = std::less<>>
void bucket_sort(std::vector<T>& items, std::size_t buckets, const BucketOf& bucket_of, const Less& less = {}) {
    std::vector<std::size_t> next(buckets + 1);
    for (const T& item : items) ++next[bucket_of(item) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::vector<T> sorted(items);
    for (const T& item : items) sorted[next[bucket_of(item)]++] = item;
    for (std::size_t bucket = 0, begin = 0; bucket < buckets; begin = next[bucket++])
        std::sort(sorted.data() + begin, sorted.data() + next[bucket], less);
    items = std::move(sorted);
}

}  // namespace collide
