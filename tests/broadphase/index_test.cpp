#include "broadphase/index.hpp"

#include <algorithm>
#include <mutex>

#include "helpers/catch.hpp"
#include "helpers/random.hpp"
#include "support/parallel.hpp"

using namespace collide;
using testing::Random;

namespace {

enum class Layout { even, mixed_sizes, clump, outlier, whole_numbers, points, walls, count };

template <int D>
std::vector<Bounds<D>> boxes_in(Layout layout, Random& random) {
    std::vector<Bounds<D>> boxes(static_cast<std::size_t>(random.integer(200, 300)));
    for (Bounds<D>& box : boxes) {
        const double scale = layout == Layout::mixed_sizes ? std::pow(1000, random.real(-0.7, 0.3)) : 1;
        const double spread = layout == Layout::clump && random.chance(0.8) ? 2 : D == 2 ? 40 : 15;
        const int long_axis = layout == Layout::walls && random.chance(0.3) ? random.integer(0, D - 1) : -1;
        for (int axis = 0; axis < D; ++axis) {
            const bool whole = layout == Layout::whole_numbers || layout == Layout::points;
            box.min[axis] = whole ? random.integer(-6, 6) : random.real(-spread, spread);
            const double size =
                whole ? random.integer(0, 2) : random.real(0.5, 4) * scale * (axis == long_axis ? 30 : 1);
            box.max[axis] = box.min[axis] + (layout == Layout::points ? 0 : size);
        }
    }
    if (layout == Layout::outlier) {
        boxes[3] = moved(boxes[3], Vec<D>::all(1e9));
        boxes[4] = moved(boxes[4], Vec<D>::all(-1e9));
        boxes[5] = grown(boxes[5], 1e9);
        boxes[6] = {};
    }
    return boxes;
}

template <int D>
std::vector<IndexPair> all_pairs(const Index<D>& index) {
    std::mutex mutex;
    std::vector<IndexPair> found;
    index.find_pairs([&](std::span<IndexPair> pairs) {
        const std::lock_guard lock(mutex);
        for (const IndexPair pair : pairs) found.push_back({std::min(pair.a, pair.b), std::max(pair.a, pair.b)});
    });
    std::sort(found.begin(), found.end());
    return found;
}

template <int D>
void require_same_pairs(const Index<D>& index, const std::vector<Bounds<D>>& boxes) {
    std::vector<IndexPair> expected;
    for (std::uint32_t a = 0; a < boxes.size(); ++a) {
        for (std::uint32_t b = a + 1; b < boxes.size(); ++b) {
            if (intersects(boxes[a], boxes[b])) expected.push_back({a, b});
        }
    }
    const std::vector<IndexPair> found = all_pairs(index);
    REQUIRE(found.size() == expected.size());
    REQUIRE((found == expected));
}

template <int D>
void require_same_probes(const Index<D>& index, const std::vector<Bounds<D>>& boxes, Random& random) {
    for (int probe = 0; probe < 10; ++probe) {
        Bounds<D> box;
        Vec<D> by;
        for (int axis = 0; axis < D; ++axis) {
            box.min[axis] = random.integer(-10, 10);
            box.max[axis] = box.min[axis] + probe % 2 * random.integer(0, 6);
            by[axis] = random.chance(0.3) ? 0 : random.integer(-32, 32);
        }
        std::vector<int> found(boxes.size());
        std::vector<int> passed(boxes.size());
        index.find(box, [&](std::uint32_t i) { ++found[i]; });
        index.cast(box, by, 1, [&](std::uint32_t i) { ++passed[i]; });
        std::vector<int> searched(boxes.size());
        index.search(
            by, [&](const Bounds<D>& bounds) { return intersects(bounds, box); },
            [&](std::uint32_t i) { ++searched[i]; });
        REQUIRE((searched == found));
        double first = 1;
        index.cast(box, by, first,
                   [&](std::uint32_t i) { first = std::min(first, meeting_times(box, by, 1, boxes[i]).low); });
        double expected_first = 1;
        int wrong = 0;
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const Interval times = boxes[i].empty() ? kEmptyInterval : meeting_times(box, by, 1, boxes[i]);
            if (!times.empty()) expected_first = std::min(expected_first, times.low);
            wrong += found[i] != (intersects(box, boxes[i]) ? 1 : 0) || passed[i] != (times.empty() ? 0 : 1) ? 1 : 0;
        }
        REQUIRE(wrong == 0);
        REQUIRE(first == expected_first);
    }
}

template <int D>
void require_brute_force_answers(std::uint64_t seed) {
    Random random(seed);
    for (int layout = 0; layout < static_cast<int>(Layout::count); ++layout) {
        const std::vector<Bounds<D>> boxes = boxes_in<D>(static_cast<Layout>(layout), random);
        std::vector<IndexOptions> choices{{IndexKind::grid, 1e-3}, {IndexKind::grid, 500}};
        for (std::size_t kind = 1; kind < std::size(kIndexNames); ++kind)
            choices.push_back({static_cast<IndexKind>(kind)});
        for (const IndexOptions& options : choices) {
            CAPTURE(D, seed, layout, index_name(options.kind), options.cell_size.value_or(0));
            const auto index = make_index<D>({boxes}, options);
            require_same_pairs(*index, boxes);
            require_same_probes(*index, boxes, random);
        }
    }
}

}  // namespace

TEST_CASE("every index agrees with brute force", "[broadphase]") {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        require_brute_force_answers<2>(seed);
        require_brute_force_answers<3>(seed);
    }
}

TEST_CASE("a grid built by several threads finds the same pairs", "[broadphase]") {
    Random random(3);
    std::vector<Bounds2> boxes(20'000);
    for (Bounds2& box : boxes)
        box = moved(Bounds2{{}, random.point(1, random.chance(0.01) ? 90 : 4)}, random.point(0, 600));
    const auto pairs_of = [&](IndexKind kind, unsigned threads) {
        std::vector<IndexPair> pairs;
        with_threads(threads, [&] { pairs = all_pairs(*make_index<2>({boxes}, {kind})); });
        return pairs;
    };
    CHECK((pairs_of(IndexKind::grid, 3) == pairs_of(IndexKind::quadtree, 1)));
}

TEST_CASE("an index of nothing finds nothing", "[broadphase]") {
    for (std::size_t kind = 0; kind < std::size(kIndexNames); ++kind) {
        for (const std::vector<Bounds2>& boxes : {std::vector<Bounds2>{}, std::vector<Bounds2>(3)}) {
            require_same_pairs(*make_index<2>({boxes}, {static_cast<IndexKind>(kind)}), boxes);
        }
    }
}
