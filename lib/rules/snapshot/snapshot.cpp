#include "rules/snapshot/snapshot.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "scene/label.hpp"
#include "scene/roles.hpp"
#include "scene/what.hpp"
#include "support/parallel.hpp"

namespace collide {
namespace {

// Takes a run of digits, or one other character, off the front.
std::string_view take_id_token(std::string_view& text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    const std::string_view token = text.substr(0, std::max<std::size_t>(digits, 1));
    text.remove_prefix(token.size());
    return token;
}

}  // namespace

bool id_before(std::string_view a, std::string_view b) {
    const auto is_number = [](std::string_view token) { return token[0] >= '0' && token[0] <= '9'; };
    while (!a.empty() && !b.empty()) {
        const std::string_view of_a = take_id_token(a);
        const std::string_view of_b = take_id_token(b);
        if (of_a == of_b) continue;
        return is_number(of_a) && is_number(of_b) && of_a.size() != of_b.size() ? of_a.size() < of_b.size()
                                                                                : of_a < of_b;
    }
    return !b.empty();
}

Snapshot take_snapshot(const PreparedScene& prepared, const SnapshotOptions& options) {
    const Scene& scene = prepared.scene();
    Snapshot snapshot{scene.name, prepared.dimensions(), std::vector<SnapshotShape>(scene.shapes.size())};
    snapshot.y_axis = scene.settings.y_axis;
    constexpr std::size_t kShapesPerBlock = 64;
    parallel_blocks(scene.shapes.size(), kShapesPerBlock, [&](Block block) {
        for (std::size_t i = block.begin; i < block.end; ++i) {
            const Shape& shape = scene.shapes[i];
            const ShapeAttributes& attributes = shape.attributes();
            snapshot.shapes[i] = {shape.id,
                                  attributes.layer,
                                  attributes.space,
                                  physics_of(attributes),
                                  attributes.role == Role::marker,
                                  attributes.motion,
                                  canonical(world_shape_of(shape.part)),
                                  attributes.file.empty() ? scene.name : attributes.file,
                                  shape.line,
                                  attributes.sources};
            snapshot.shapes[i].label = label_of(shape.id, attributes);
            snapshot.shapes[i].cells = cell_numbering_of(shape.part);
            if (snapshot.dimensions == 3) snapshot.shapes[i].part_3d = shape.part;
            if (!attributes.sources.empty())
                snapshot.shapes[i].resource = shown_value(value_of_key("resource", shape.id, attributes));
        }
    });
    snapshot.has_contacts = options.contacts;
    if (options.contacts) {
        for (const Contact<3>& contact : prepared.contacts({}))
            snapshot.contacts.push_back(
                {contact.a, contact.b, contact.kind, contact.amount, contact.points[0], prepared.parting(contact)});
    }
    sort_snapshot(snapshot);
    return snapshot;
}

void sort_snapshot(Snapshot& snapshot) {
    std::vector<SnapshotShape> unsorted = std::exchange(snapshot.shapes, {});
    ShapeIndices order(unsorted.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return id_before(unsorted[a].id, unsorted[b].id); });
    ShapeIndices location_of(order.size());
    snapshot.shapes.reserve(order.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) {
        location_of[order[i]] = i;
        snapshot.shapes.push_back(std::move(unsorted[order[i]]));
    }
    for (SnapshotContact& contact : snapshot.contacts) {
        if (location_of[contact.a] > location_of[contact.b]) contact.parting.moves_first = !contact.parting.moves_first;
        std::tie(contact.a, contact.b) = std::minmax(location_of[contact.a], location_of[contact.b]);
    }
    std::sort(
        snapshot.contacts.begin(), snapshot.contacts.end(),
        [](const SnapshotContact& p, const SnapshotContact& q) { return std::tie(p.a, p.b) < std::tie(q.a, q.b); });
}

const SnapshotShape* find_shape(const Snapshot& snapshot, std::string_view id) {
    const auto found = std::partition_point(snapshot.shapes.begin(), snapshot.shapes.end(),
                                            [&](const SnapshotShape& shape) { return id_before(shape.id, id); });
    return found != snapshot.shapes.end() && found->id == id ? &*found : nullptr;
}

}  // namespace collide
