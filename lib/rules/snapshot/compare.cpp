// Comparing two snapshots.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/core.h>

#include "rules/snapshot/change_source.hpp"
#include "rules/snapshot/places.hpp"
#include "rules/snapshot/shared_resources.hpp"
#include "rules/snapshot/snapshot.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::uint32_t kUnpaired = UINT32_MAX;

// `hit~2/0` without its `~2`.
std::string without_repeat_marks(std::string id) {
    for (std::size_t mark = id.find('~'); mark != std::string::npos; mark = id.find('~', mark + 1)) {
        const std::size_t end = std::min(id.find_first_not_of("0123456789", mark + 1), id.size());
        if (end > mark + 1) id.erase(mark, end - mark);
    }
    return id;
}

// Ids that say only where a shape stands in its file: `#3`, and both `crate` and `crate~2`.
class PositionalIds {
public:
    PositionalIds(const Snapshot& before, const Snapshot& after) {
        for (const Snapshot* snapshot : {&before, &after}) {
            for (const SnapshotShape& shape : snapshot->shapes) {
                if (std::string name = without_repeat_marks(shape.id); name != shape.id)
                    repeated_.insert(std::move(name));
            }
        }
    }

    // What is left of the id when its position is taken out; nothing if it has none.
    std::optional<std::string> stem(const std::string& id) const {
        const std::size_t mark = id.find_last_not_of("0123456789");
        if (mark != std::string::npos && mark + 1 < id.size() && id[mark] == '#' &&
            (mark == 0 || id[mark - 1] == '/')) {
            return id.substr(0, mark + 1);
        }
        std::string name = without_repeat_marks(id);
        return repeated_.contains(name) ? std::optional(std::move(name)) : std::nullopt;
    }

private:
    std::set<std::string> repeated_;
};

bool same_attributes(const SnapshotShape& a, const SnapshotShape& b) {
    return a.layer == b.layer && a.space == b.space && a.physics == b.physics && a.marker == b.marker &&
           a.motion == b.motion;
}

bool same_world_shape(const WorldShape& a, const WorldShape& b, double tolerance) {
    if (a == b) return true;
    const Bounds3 of_a = world_shape_bounds(a);
    const Bounds3 of_b = world_shape_bounds(b);
    if (of_a.empty() || of_b.empty()) return false;
    const double slack = tolerance + tolerance::kCurveError * largest(of_a.size());
    return contains(grown(of_a, slack), of_b) && contains(grown(of_b, slack), of_a) &&
           !overhang_beyond(a, b, tolerance) && !overhang_beyond(b, a, tolerance);
}

std::string contact_phrase(const SnapshotContact& contact) {
    return contact.kind == ContactKind::overlap ? "an overlap of " + spoken(contact.depth) : "a touch";
}

// `2 cells added and 1 removed, in 3 places; `. Nothing unless all are tiles.
std::string cells_phrase(const std::vector<ChangedPlace>& places) {
    std::set<std::array<std::int64_t, 2>> added;
    std::set<std::array<std::int64_t, 2>> removed;
    for (const ChangedPlace& place : places) {
        if (place.cells.empty()) return {};
        (place.added ? added : removed).insert(place.cells.begin(), place.cells.end());
    }
    if (places.empty()) return {};
    const std::string cells = added.empty()     ? counted(removed.size(), "cell") + " removed"
                              : removed.empty() ? counted(added.size(), "cell") + " added"
                                                : fmt::format("{} added and {} removed", counted(added.size(), "cell"),
                                                              with_separators(removed.size()));
    return fmt::format("{}, in {}; ", cells, counted(places.size(), "place"));
}

class Comparison {
public:
    Comparison(const Snapshot& before, const Snapshot& after, double tolerance)
        : before_(before),
          after_(after),
          tolerance_(std::max(tolerance, tolerance::kStoredRounding)),
          positional_(before, after),
          old_of_(after.shapes.size(), kUnpaired),
          new_of_(before.shapes.size(), kUnpaired),
          drift_(after.shapes.size(), Drift::none) {}

    Findings run() {
        pair_by_id(false);
        pair_by_world_shape(same_attributes);
        pair_by_world_shape([](const SnapshotShape& a, const SnapshotShape& b) { return a.space == b.space; });
        pair_by_id(true);

        std::vector<Findings> of_shape(after_.shapes.size());
        parallel_for(of_shape.size(), [&](std::size_t i) { of_shape[i] = compare_shape(i); });
        std::vector<ShapeChange> of_resources;
        for (std::size_t i = 0; i < of_shape.size(); ++i) {
            if (old_of_[i] != kUnpaired && !after_.shapes[i].resource.empty())
                of_resources.push_back({&before_.shapes[old_of_[i]], &after_.shapes[i], &of_shape[i]});
        }
        name_sharers(of_resources, tolerance_);
        Findings findings;
        for (std::size_t i = 0; i < before_.shapes.size(); ++i) {
            if (new_of_[i] == kUnpaired) findings.push_back(presence(before_.shapes[i], false));
        }
        has_finding_.reserve(of_shape.size());
        for (Findings& some : of_shape) {
            has_finding_.push_back(some.empty() ? 0 : 1);
            std::move(some.begin(), some.end(), std::back_inserter(findings));
        }
        if (before_.has_contacts && after_.has_contacts) compare_contacts(findings);
        return findings;
    }

private:
    enum class Drift : std::uint8_t { none, within_tolerance, beyond };

    void pair(std::size_t old_index, std::size_t new_index) {
        new_of_[old_index] = static_cast<std::uint32_t>(new_index);
        old_of_[new_index] = static_cast<std::uint32_t>(old_index);
    }

    void pair_by_id(bool positional) {
        for (std::size_t i = 0; i < after_.shapes.size(); ++i) {
            if (old_of_[i] != kUnpaired || positional_.stem(after_.shapes[i].id).has_value() != positional) continue;
            const SnapshotShape* old = find_shape(before_, after_.shapes[i].id);
            if (old != nullptr && new_of_[old - before_.shapes.data()] == kUnpaired)
                pair(old - before_.shapes.data(), i);
        }
    }

    void pair_by_world_shape(bool (*alike)(const SnapshotShape&, const SnapshotShape&)) {
        ShapeIndices left;
        for (std::uint32_t i = 0; i < new_of_.size(); ++i) {
            if (new_of_[i] == kUnpaired) left.push_back(i);
        }
        const auto centre_of = [](const WorldShape& world_shape) {
            const Bounds3 bounds = world_shape_bounds(world_shape);
            return bounds.empty() ? Bounds3{{}, {}} : Bounds3{bounds.centre(), bounds.centre()};
        };
        const BoundsTree<3> centres(left.size(),
                                    [&](std::size_t i) { return centre_of(before_.shapes[left[i]].world_shape); });
        for (std::size_t i = 0; i < old_of_.size(); ++i) {
            if (old_of_[i] != kUnpaired) continue;
            const SnapshotShape& shape = after_.shapes[i];
            std::uint32_t best = kUnpaired;
            centres.for_each(grown(centre_of(shape.world_shape), 2 * tolerance_), [&](std::uint32_t k) {
                const SnapshotShape& old = before_.shapes[left[k]];
                if (left[k] < best && new_of_[left[k]] == kUnpaired && alike(old, shape) &&
                    same_world_shape(old.world_shape, shape.world_shape, tolerance_)) {
                    best = left[k];
                }
            });
            if (best != kUnpaired) pair(best, i);
        }
    }

    static Finding about(const SnapshotShape& shape, std::string code, std::string message) {
        Finding finding = file_finding(shape.file, std::move(code), std::move(message));
        finding.diagnostic.line = shape.line;
        finding.diagnostic.shape = shape.id;
        finding.diagnostic.label = shape.label;
        return finding;
    }

    Finding presence(const SnapshotShape& shape, bool appeared) const {
        const Bounds3 bounds = world_shape_bounds(shape.world_shape);
        Finding finding = about(shape, appeared ? "shape-appeared" : "shape-vanished",
                                fmt::format("{} layer \"{}\"; it {} {}", appeared ? "appeared on" : "vanished from",
                                            shape.layer, appeared ? "is" : "was", size_text(bounds)));
        if (!bounds.empty()) locate(finding, bounds.centre(), after_.dimensions);
        if (!appeared) point_at_file(finding);
        finding.places = places_of(shape, appeared);
        return finding;
    }

    // Of a shape that is in one version only. Its bounds say enough if it is one area, and not of tiles.
    std::vector<ChangedPlace> places_of(const SnapshotShape& shape, bool appeared) const {
        if (!shape.cells && shape.world_shape.outlines.size() < 2) return {};
        std::vector<ChangedPlace> places = changed_places({}, shape.world_shape, {}, shape.cells, tolerance_);
        if (!shape.cells && places.size() < 2) return {};
        for (ChangedPlace& place : places) place.added = appeared;
        return places;
    }

    void point_at_file(Finding& finding) const {
        finding.diagnostic.file = after_.file;
        finding.diagnostic.line = 0;
    }

    std::string size_text(const Bounds3& bounds) const {
        return bounds.empty() ? "empty" : spoken_size(bounds.size(), after_.dimensions);
    }

    Findings compare_shape(std::size_t index) {
        const SnapshotShape& shape = after_.shapes[index];
        if (old_of_[index] == kUnpaired) {
            drift_[index] = Drift::beyond;
            return {presence(shape, true)};
        }
        const SnapshotShape& old = before_.shapes[old_of_[index]];
        Findings findings = compare_attributes(old, shape);
        if (old.world_shape != shape.world_shape) {
            std::optional<Finding> change = compare_world_shapes(old.world_shape, shape);
            if (change && change->diagnostic.code != "shape-moved") add_places_to(*change, old, shape);
            drift_[index] = change ? Drift::beyond : Drift::within_tolerance;
            if (change) findings.push_back(std::move(*change));
        }
        for (Finding& finding : findings) {
            finding.former = old.id == shape.id ? "" : old.id;
            point_at_change(finding.diagnostic, old, shape);
        }
        return findings;
    }

    void add_places_to(Finding& change, const SnapshotShape& old, const SnapshotShape& shape) const {
        if (after_.dimensions != 2) return;
        change.places = changed_places(old.world_shape, shape.world_shape, old.cells ? old.cells : shape.cells,
                                       shape.cells, tolerance_);
        // Between round parts, the polygons that stand for them may differ where the shapes do not.
        const std::string& code = change.diagnostic.code;
        std::erase_if(change.places,
                      [&](const ChangedPlace& place) { return code == (place.added ? "shape-shrank" : "shape-grew"); });
        change.diagnostic.message.insert(0, cells_phrase(change.places));
    }

    Findings compare_attributes(const SnapshotShape& old, const SnapshotShape& shape) const {
        Findings findings;
        const auto compare = [&](const char* what, const std::string& was, const std::string& is) {
            if (was == is) return;
            findings.push_back(about(shape, fmt::format("{}-changed", what),
                                     fmt::format("its {} changed from {} to {}", what, was, is)));
        };
        const auto quoted = [](const std::string& text) { return '"' + text + '"'; };
        const auto or_none = [](const std::string& text) { return text.empty() ? "none" : text; };
        if (positional_.stem(old.id).value_or(old.id) != positional_.stem(shape.id).value_or(shape.id)) {
            const std::string layer = old.layer == shape.layer ? "" : fmt::format(", on layer \"{}\"", old.layer);
            findings.push_back(
                about(shape, "shape-renamed", fmt::format("was renamed from \"{}\"{}", shown_id(old.id), layer)));
        } else {
            compare("layer", quoted(old.layer), quoted(shape.layer));
        }
        compare("space", quoted(old.space), quoted(shape.space));
        compare("role", old.marker ? "a marker" : "a collider", shape.marker ? "a marker" : "a collider");
        compare("physics", or_none(old.physics), or_none(shape.physics));
        if (distance(old.motion, shape.motion) > tolerance_) {
            compare("motion", spoken_vector(old.motion, after_.dimensions),
                    spoken_vector(shape.motion, after_.dimensions));
        }
        return findings;
    }

    std::optional<Finding> compare_world_shapes(const WorldShape& old, const SnapshotShape& shape) const {
        const Bounds3 was = world_shape_bounds(old);
        const Bounds3 is = world_shape_bounds(shape.world_shape);
        const std::string sizes = fmt::format("from {} to {}", size_text(was), size_text(is));
        if (was.empty() || is.empty())
            return about(shape, was.empty() ? "shape-grew" : "shape-shrank", "went " + sizes);
        const std::optional<Overhang> gain = overhang_beyond(shape.world_shape, old, tolerance_);
        const std::optional<Overhang> loss = overhang_beyond(old, shape.world_shape, tolerance_);
        if (!gain && !loss) return std::nullopt;

        const Vec3 shift = is.centre() - was.centre();
        const bool same_size = magnitude(is.size() - was.size()) <= tolerance_;
        if (same_size && length(shift) > tolerance_ &&
            same_world_shape(moved(old, shift), shape.world_shape, tolerance_)) {
            Finding finding = about(shape, "shape-moved", "moved by " + spoken_vector(shift, after_.dimensions));
            finding.amount = length(shift);
            locate(finding, is.centre(), after_.dimensions);
            return finding;
        }
        std::string message = gain ? "grew by " + spoken(gain->distance) : "";
        if (loss) message += fmt::format("{}shrank by {}", gain ? " and " : "", spoken(loss->distance));
        if (!same_size) {
            message += ", " + sizes;
        } else {
            const std::string from = spoken(world_shape_extent(old));
            const std::string to = spoken(world_shape_extent(shape.world_shape));
            if (from != to)
                message +=
                    fmt::format("; its {} went from {} to {}", after_.dimensions == 2 ? "area" : "volume", from, to);
        }
        Finding finding = about(shape, !loss ? "shape-grew" : !gain ? "shape-shrank" : "shape-changed", message);
        const Overhang& most = !loss || (gain && gain->distance >= loss->distance) ? *gain : *loss;
        finding.amount = most.distance;
        locate(finding, most.position, after_.dimensions);
        return finding;
    }

    // Shapes that moved within the tolerance may begin or cease to touch, and their depth may change by as much.
    bool is_noise(IndexPair pair, double depth_change) const {
        const Drift most = std::max(drift_[pair.a], drift_[pair.b]);
        return most == Drift::within_tolerance && std::abs(depth_change) <= 2 * tolerance_;
    }

    void compare_contacts(Findings& findings) const {
        std::map<IndexPair, std::pair<const SnapshotContact*, const SnapshotContact*>> pairs;
        for (const SnapshotContact& contact : before_.contacts) {
            const auto [a, b] = std::minmax(new_of_[contact.a], new_of_[contact.b]);
            if (b != kUnpaired) {
                pairs[{a, b}].first = &contact;
                continue;
            }
            const bool first_left = new_of_[contact.a] == kUnpaired;
            const SnapshotShape& gone = before_.shapes[first_left ? contact.a : contact.b];
            const SnapshotShape& other = a == kUnpaired ? before_.shapes[contact.b] : after_.shapes[a];
            findings.push_back(contact_change(gone, other, &contact, nullptr));
            point_at_file(findings.back());
        }
        for (const SnapshotContact& contact : after_.contacts) pairs[{contact.a, contact.b}].second = &contact;
        for (const auto& [pair, versions] : pairs) {
            const auto [old, now] = versions;
            const double change = (now != nullptr ? now->depth : 0) - (old != nullptr ? old->depth : 0);
            const bool same_kind = old != nullptr && now != nullptr && old->kind == now->kind;
            if ((same_kind && std::abs(change) <= tolerance_) || is_noise(pair, change)) continue;
            // The sentence is about the one that changed.
            const bool swap =
                std::pair(has_finding_[pair.b], drift_[pair.b]) > std::pair(has_finding_[pair.a], drift_[pair.a]);
            findings.push_back(
                contact_change(after_.shapes[swap ? pair.b : pair.a], after_.shapes[swap ? pair.a : pair.b], old, now));
        }
    }

    Finding contact_change(const SnapshotShape& shape, const SnapshotShape& other, const SnapshotContact* old,
                           const SnapshotContact* now) const {
        const SnapshotContact& known = now != nullptr ? *now : *old;
        const bool overlaps = known.kind == ContactKind::overlap;
        const std::string named = describe_shape(other.id, other.label);
        const std::string verb = (overlaps ? "overlaps " : "touches ") + named;
        const std::string depth = spoken(known.depth);
        Finding finding =
            old == nullptr ? about(shape, "contact-appeared", "now " + verb + (overlaps ? " by " + depth : ""))
            : now == nullptr
                ? about(shape, "contact-vanished", "no longer " + verb + (overlaps ? "; the depth was " + depth : ""))
                : about(shape, "contact-changed",
                        fmt::format("its contact with {} went from {} to {}", named, contact_phrase(*old),
                                    contact_phrase(*now)));
        finding.other = other.id;
        finding.amount = std::abs(known.depth - (old != nullptr && now != nullptr ? old->depth : 0));
        if (now == nullptr || !now->point) return finding;
        locate(finding, *now->point, after_.dimensions);
        if (overlaps && (old == nullptr || now->depth > old->depth))
            finding.parting = {now->parting.moves_first == (&shape == &after_.shapes[now->a]), now->parting.by};
        return finding;
    }

    const Snapshot& before_;
    const Snapshot& after_;
    double tolerance_;
    PositionalIds positional_;
    ShapeIndices old_of_;
    ShapeIndices new_of_;
    std::vector<Drift> drift_;               // by index in `after_`
    std::vector<std::uint8_t> has_finding_;  // likewise
};

}  // namespace

Findings compare_snapshots(const Snapshot& before, const Snapshot& after, double tolerance) {
    if (before.dimensions != after.dimensions && !before.shapes.empty() && !after.shapes.empty()) {
        return {file_finding(after.file, "dimensions-changed",
                             fmt::format("the scene went from {}D to {}D", before.dimensions, after.dimensions))};
    }
    try {
        return Comparison(before, after, tolerance).run();
    } catch (const Error& error) {
        throw Error(error.diagnostic().code, error.diagnostic().message, after.file);
    }
}

}  // namespace collide
