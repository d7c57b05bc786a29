#include "world/contacts.hpp"

#include <algorithm>

#include "support/parallel.hpp"
#include "support/stopwatch.hpp"
#include "world/shape_query.hpp"

namespace collide {
namespace {

// Pairs are tested a wave of blocks at a time, so that only a wave's contacts are ever held twice.
constexpr std::size_t kBlocksPerWave = 64;

template <int D>
void test_in_waves(std::span<const IndexPair> pairs, const ContactOptions& options, Contacts<D>& contacts,
                   FunctionRef<void(std::span<const IndexPair>, std::vector<Contact<D>>&)> test) {
    // A few pairs may be a few huge outlines, so they too are shared out.
    const std::size_t block_size = std::clamp<std::size_t>(pairs.size() / kBlocksPerWave, 16, 256);
    contacts.list = BigArray<Contact<D>>(pairs.size());
    std::vector<std::vector<Contact<D>>> found(std::min(kBlocksPerWave, block_count(pairs.size(), block_size)));
    std::vector<std::size_t> starts(found.size());
    std::vector<std::array<std::size_t, 3>> counts(found.size());
    std::size_t total = 0;
    for (std::size_t done = 0; done < pairs.size(); done += kBlocksPerWave * block_size) {
        const std::span<const IndexPair> wave =
            pairs.subspan(done, std::min(kBlocksPerWave * block_size, pairs.size() - done));
        parallel_blocks(wave.size(), block_size, [&](Block block) {
            if (options.progress)
                options.progress(static_cast<double>(done + block.begin) / static_cast<double>(pairs.size()));
            std::vector<Contact<D>> mine = std::move(found[block.index]);
            mine.clear();
            mine.reserve(block_size);
            test(wave.subspan(block.begin, block.end - block.begin), mine);
            std::array<std::size_t, 3> tally = counts[block.index];
            for (const Contact<D>& contact : mine) ++tally[static_cast<std::size_t>(contact.kind)];
            counts[block.index] = tally;
            found[block.index] = std::move(mine);
        });
        const std::size_t blocks = block_count(wave.size(), block_size);
        for (std::size_t k = 0; k < blocks; ++k) starts[k] = std::exchange(total, total + found[k].size());
        parallel_for(blocks, [&](std::size_t k) {
            std::copy(found[k].begin(), found[k].end(), contacts.list.data() + starts[k]);
        });
    }
    contacts.list.truncate(total);
    for (const std::array<std::size_t, 3>& tally : counts) {
        for (std::size_t kind = 0; kind < tally.size(); ++kind) contacts.counts[kind] += tally[kind];
    }
}

std::vector<OrientedBox> oriented_boxes(const World<2>& world, bool swept) {
    std::vector<OrientedBox> boxes(world.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        OrientedBox& box = boxes[i] = world_oriented_box(world.bodies[i]);
        if (!swept || world.motions.empty()) continue;
        const Vec2 half = world.motions[i] * 0.5;
        box.half_size += Vec2{std::abs(dot(box.axis, half)), std::abs(cross(box.axis, half))};
        box = grown(moved(box, half), tolerance::rounding(magnitude(world.motions[i])));
    }
    return boxes;
}

std::vector<OrientedBox> oriented_boxes(const World<3>& /*world*/, bool /*swept*/) {
    return {};
}

template <int D>
std::vector<std::vector<IndexPair>> candidates_of(const World<D>& world, const ContactOptions& options) {
    const PairFilter filter(world.labels, world.settings.ignore, options.between, options.masks);
    IndexInput<D> input{world.bodies.bounds(), std::max(world.settings.tolerance, options.margin) / 2};
    std::vector<Bounds<D>> paths;
    if (options.swept && !world.motions.empty()) {
        for (std::size_t i = 0; i < world.size(); ++i) {
            const Vec<D> motion = world.motions[i];
            paths.push_back(grown(swept(input.boxes[i], motion), tolerance::rounding(magnitude(motion))));
        }
        input.boxes = paths;
    }
    try {
        return find_candidates(input, options.index, world.labels, filter,
                               [&] { return oriented_boxes(world, options.swept); });
    } catch (const Error& error) {
        throw Error(error.diagnostic().code, error.diagnostic().message, world.name);
    }
}

// In b's motion relative to a. A pair that never overlaps keeps the contact that it starts with, else ends with.
template <int D>
std::optional<Contact<D>> sweep_pair(ShapeQuery<D>& query, IndexPair pair, Vec<D> by, const PairSettings& settings) {
    query.set_member(pair.b);
    const std::optional<Contact<D>> at_start = query.contact(pair.a, {}, settings);
    if (by == Vec<D>{} || (at_start && at_start->kind == ContactKind::overlap)) return at_start;
    const std::optional<CastHit<D>> hit = query.cast(by, [&](const double&, BoxVisitor visit) { visit(pair.a); });
    if (!hit && at_start) return at_start;
    std::optional<Contact<D>> at_end =
        query.contact(pair.a, by, hit ? PairSettings{settings.tolerance, 0, false} : settings);
    if (at_end) at_end->time = 1;
    if (!hit) return at_end;
    const bool ends_in_overlap = at_end && at_end->kind == ContactKind::overlap;
    return Contact<D>{.tunnels = !ends_in_overlap,
                      .point_count = 1,
                      .time = hit->time,
                      .normal = hit->normal,
                      .points = {hit->point}};
}

template <int D>
void sweep_pairs(const World<D>& world, std::span<const IndexPair> pairs, const PairSettings& settings,
                 std::vector<Contact<D>>& out) {
    ShapeQuery<D> query(world.bodies, settings.tolerance);
    for (const IndexPair pair : pairs) {
        std::optional<Contact<D>> contact =
            sweep_pair(query, pair, world.motions[pair.b] - world.motions[pair.a], settings);
        if (!contact) continue;
        contact->a = pair.a;
        contact->b = pair.b;
        for (Vec<D>& point : contact->points) point += world.motions[pair.a] * contact->time;
        out.push_back(*contact);
    }
}

}  // namespace

template <int D>
Contacts<D> find_contacts(const World<D>& world, const ContactOptions& options) {
    Contacts<D> contacts;
    Stopwatch clock;
    std::vector<std::vector<IndexPair>> batches = candidates_of(world, options);
    contacts.stats.broad_ms = clock.lap_ms();

    const BigArray<IndexPair> pairs = sorted_pairs(batches, world.size());
    batches = {};
    const PairSettings settings{world.settings.tolerance, options.margin, options.measure};
    test_in_waves<D>(pairs, options, contacts, [&](std::span<const IndexPair> block, std::vector<Contact<D>>& out) {
        if (options.swept && !world.motions.empty()) {
            sweep_pairs(world, block, settings, out);
        } else {
            world.bodies.test_pairs(block, settings, out);
        }
    });
    contacts.stats.index = chosen_index(options.index, world.size());
    contacts.stats.candidates = pairs.size();
    contacts.stats.narrow_ms = clock.lap_ms();
    return contacts;
}

template <int D>
std::optional<Contact<D>> contact_between(const World<D>& world, std::uint32_t a, std::uint32_t b, double margin) {
    const IndexPair pair{a, b};
    std::vector<Contact<D>> found;
    world.bodies.test_pairs({&pair, 1}, {world.settings.tolerance, margin}, found);
    return found.empty() ? std::nullopt : std::optional(found[0]);
}

template Contacts<2> find_contacts(const World<2>&, const ContactOptions&);
template Contacts<3> find_contacts(const World<3>&, const ContactOptions&);
template std::optional<Contact<2>> contact_between(const World<2>&, std::uint32_t, std::uint32_t, double);
template std::optional<Contact<3>> contact_between(const World<3>&, std::uint32_t, std::uint32_t, double);

}  // namespace collide
