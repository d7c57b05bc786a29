// The rules about where a body can go: reachable and enclosed.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "polygon/unite.hpp"
#include "rules/rule_input.hpp"
#include "scene/levels.hpp"
#include "scene/limits.hpp"
#include "scene/roles.hpp"
#include "world/masks.hpp"
#include "world/reach/question.hpp"

namespace collide {
namespace {

struct Start {
    std::uint32_t shape;
    PlacedBody body;
    std::shared_ptr<const Reach> reach;
    Reach::Stand stand;
};

// One of the two rules at work on one scene, or on one level.
class Walker {
public:
    Walker(const Walk& spec, const RuleInput& input) : spec_(spec), input_(input), world_(world_of(input)) {}

    Findings reachable(bool any) {
        if (!prepare()) return std::move(findings_);
        bool tested = !findings_.empty();
        for (const std::uint32_t target : input_.b) {
            const std::vector<const Start*> failed = starts_cut_off(target, any, tested);
            for (const Start* start : failed) findings_.push_back(cut_off(*start, target));
        }
        return tested ? std::move(findings_) : input_.nothing_tested("from and to select the same one shape");
    }

    Findings enclosed() {
        if (!prepare()) return std::move(findings_);
        for (const Start& start : starts_) {
            if (std::optional<Leak> leak = start.reach->leak(start.stand))
                findings_.push_back(escape(start, std::move(*leak)));
        }
        return std::move(findings_);
    }

private:
    static const World<2>& world_of(const RuleInput& input) {
        if (input.prepared.world_2d() == nullptr) throw Error("not-in-3d", kReachIn3d);
        return *input.prepared.world_2d();
    }

    std::string id(std::uint32_t shape) const { return std::string(world_.labels.id(shape)); }

    std::string side_name(std::uint32_t shape) const {
        return shape == kFence ? "the level's edge" : fmt::format("\"{}\"", id(shape));
    }

    Selector blocker_selector() const { return spec_.blockers.value_or(Selector{.roles = {Role::solid}}); }

    // By space. A start stands for the body, so it is never one of them.
    std::map<std::uint32_t, ShapeIndices> choose_blockers() const {
        const Scene& scene = input_.prepared.scene();
        const LevelFinder levels(scene);
        std::map<std::uint32_t, ShapeIndices> by_space;
        for (const std::uint32_t shape : select_shapes(blocker_selector(), scene)) {
            if (std::binary_search(input_.a.begin(), input_.a.end(), shape) || world_.bodies.bounds()[shape].empty())
                continue;
            const std::string level = input_.level.empty() ? "" : levels.name_of(scene.shapes[shape]);
            if (level.empty() || level == input_.level) by_space[world_.labels.space_number(shape)].push_back(shape);
        }
        return by_space;
    }

    // The outline of the levels that the body must stay in.
    Rings fence_around(std::uint32_t start) const {
        if (!spec_.within_levels) return {};
        std::vector<Rings> areas;
        for (const Level& level : input_.prepared.scene().levels) {
            const auto [low, high] = level.bounds;
            const bool is_own =
                input_.level.empty() ? level.space == world_.labels.space(start) : level.name == input_.level;
            if (is_own && !level.bounds.empty()) areas.push_back({{low, {high.x, low.y}, high, {low.x, high.y}}});
        }
        if (areas.empty())
            throw Error("no-level", "within_levels expects the start to be in a Tiled map or an LDtk level");
        return unite(std::move(areas));
    }

    // The starts, with the shapes of each of the engine's bodies together.
    std::vector<ShapeIndices> group_starts() const {
        std::vector<ShapeIndices> groups;
        std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> by_body;
        for (const std::uint32_t shape : input_.a) {
            const std::uint32_t body = masks_ ? masks_->body_of(shape) : 0;
            const std::pair key{body, body == 0 ? shape : world_.labels.space_number(shape)};
            const auto [entry, is_new] = by_body.try_emplace(key, groups.size());
            if (is_new) groups.emplace_back();
            groups[entry->second].push_back(shape);
        }
        return groups;
    }

    PlacedBody body_of(const ShapeIndices& shapes, const std::optional<ConvexBody>& given) const {
        Compound whole;
        for (std::size_t i = 0; shapes.size() > 1 && i < shapes.size(); ++i)
            whole.parts.push_back(input_.prepared.shape(shapes[i]).part);
        const Part united{std::move(whole)};
        QueryShape<2> query;
        const Body own = shapes.size() > 1 ? query.of_part(united) : world_.bodies[shapes[0]];
        if (given && !local_bounds(own).empty()) return {*given, own.origin + local_bounds(own).centre()};
        try {
            return convex_body(own, shapes.size() > 1 ? "with its body's other shapes, it" : "it");
        } catch (const Error& error) {
            Diagnostic fault =
                about_shape(input_.prepared.scene(), input_.prepared.shape(shapes[0]), error.diagnostic());
            if (!given) fault.message += ", which the rule's body can give";
            throw Error(std::move(fault));
        }
    }

    // False if there is nothing to test.
    bool prepare() {
        if (input_.rule.masks || input_.a.size() > 1) masks_.emplace(world_.labels);
        std::map<std::uint32_t, ShapeIndices> by_space = choose_blockers();
        std::optional<ConvexBody> given;
        if (spec_.body) given = convex_body(QueryShape<2>().of_part(*spec_.body), "the body").body;
        std::vector<std::shared_ptr<const Reach>> made;
        for (const ShapeIndices& group : group_starts()) {
            const std::uint32_t shape = group[0];
            const std::uint32_t space = world_.labels.space_number(shape);
            ShapeIndices blockers = by_space[space];
            if (input_.rule.masks)
                std::erase_if(blockers, [&](std::uint32_t wall) { return !masks_->stops(shape, wall); });
            if (blockers.empty()) {
                report_no_blockers(shape);
                spaces_untested_.insert(space);
                continue;
            }
            Start start{shape, body_of(group, given)};
            const auto same = std::ranges::find_if(made, [&](const auto& reach) {
                return reach->body() == start.body.body && reach->blockers() == blockers;
            });
            start.reach = same != made.end() ? *same
                                             : made.emplace_back(std::make_shared<const Reach>(
                                                   world_, std::move(blockers), start.body.body, fence_around(shape)));
            start.stand = start.reach->stand_at(start.body.centre);
            if (!start.stand.cell) {
                findings_.push_back(stuck(start));
                spaces_untested_.insert(space);
            } else {
                starts_.push_back(std::move(start));
            }
        }
        return !starts_.empty();
    }

    void report_no_blockers(std::uint32_t start) {
        if (spaces_untested_.contains(world_.labels.space_number(start)) || blocker_selector().allow_empty) return;
        const Scene& scene = input_.prepared.scene();
        const std::string why =
            select_shapes(blocker_selector(), scene).empty()
                ? explain_no_match(blocker_selector(), scene)
                : fmt::format("no other shape{}{} has {}", in_space_named(world_.labels.space(start)),
                              input_.rule.masks ? " that its mask meets" : "", describe(blocker_selector()));
        for (Finding& finding : input_.nothing_tested("nothing blocks the body: " + why))
            findings_.push_back(std::move(finding));
    }

    // One for each region that fails to reach the target.
    std::vector<const Start*> starts_cut_off(std::uint32_t target, bool any, bool& tested) {
        const std::uint32_t space = world_.labels.space_number(target);
        std::vector<const Start*> failed;
        std::set<std::pair<const Reach*, std::uint32_t>> regions;
        bool has_start = spaces_untested_.contains(space);
        for (const Start& start : starts_) {
            if (world_.labels.space_number(start.shape) != space) continue;
            has_start = true;
            if (start.shape == target) continue;
            tested = true;
            if (!regions.emplace(start.reach.get(), start.stand.region).second) continue;
            if (!start.reach->reaches(start.stand, target)) {
                if (!any || failed.empty()) failed.push_back(&start);
            } else if (any) {
                return {};
            }
        }
        if (!has_start) {
            tested = true;
            findings_.push_back(input_.fault(target, fmt::format("cannot be reached: no start is with it{}",
                                                                 in_space_named(world_.labels.space(target)))));
        }
        return failed;
    }

    std::string sides_of(const Opening& opening) const {
        if (opening.shapes.size() < 2) return "";
        if (opening.shapes[0] == opening.shapes[1]) return " in " + side_name(opening.shapes[0]);
        const auto [first, second] = std::minmax(opening.shapes[0], opening.shapes[1]);
        return fmt::format(" between {} and {}", side_name(first), side_name(second));
    }

    // Findings about one region share its rings.
    std::shared_ptr<ReachSketch> sketch_of(const Start& start) {
        std::shared_ptr<const Rings>& region = regions_[{start.reach.get(), start.stand.region}];
        if (!region) region = std::make_shared<const Rings>(start.reach->rings(start.stand));
        return std::make_shared<ReachSketch>(ReachSketch{region, outline_of(start.body)});
    }

    Finding stuck(const Start& start) {
        const std::string size = spoken_size(in_space(start.body.body.size()), 2);
        const std::string blocker = start.stand.inside ? id(*start.stand.inside) : "";
        std::string why = spec_.within_levels ? "is wedged in, or over the level's edge" : "is wedged in";
        if (start.stand.inside) why = "overlaps " + side_name(*start.stand.inside);
        Finding finding =
            input_.fault(start.shape, fmt::format("a body of {} cannot stand here, since it {}", size, why));
        finding.other = blocker;
        locate(finding, in_space(start.body.centre), 2);
        finding.reach = sketch_of(start);
        return finding;
    }

    Finding cut_off(const Start& start, std::uint32_t target) {
        Finding finding = input_.fault(target, fmt::format("cannot be reached from \"{}\"", id(start.shape)));
        finding.other = id(start.shape);
        const Bounds2& bounds = world_.bodies.bounds()[target];
        if (!bounds.empty()) locate(finding, in_space(bounds.centre()), 2);
        if (bounds.empty() || ++explained_ > limits::kTargetsExplained) return finding;

        const std::shared_ptr<ReachSketch> sketch = sketch_of(start);
        sketch->cut_off = {bounds.centre()};
        const std::optional<Bottleneck> tightest = start.reach->bottleneck(start.stand, target);
        std::string& message = finding.diagnostic.message;
        if (!tightest) {
            message += ": the body cannot come near enough to touch it";
        } else if (tightest->scale == 0) {
            const Opening& seal = tightest->opening;
            const auto [first, second] = std::minmax(seal.shapes[0], seal.shapes[1]);
            message += first == second
                           ? fmt::format(": {} has no opening between them", side_name(first))
                           : fmt::format(": the way is shut at {}, where {} meets {}",
                                         spoken_vector(in_space(seal.centre), 2), side_name(first), side_name(second));
            if (first != second) sketch->gap = {seal.centre};
        } else {
            const Opening& opening = tightest->opening;
            message += fmt::format(": the tightest place on the way, at {}{}, is {} wide, and the body needs {}",
                                   spoken_vector(in_space(opening.centre), 2), sides_of(opening), spoken(opening.width),
                                   spoken(start.body.body.width(opening.across)));
            finding.amount = opening.width;
            sketch->gap = opening.line();
            sketch->path =
                start.reach->path(start.stand, start.reach->approach(start.stand, opening.centre)).value_or(Ring{});
        }
        finding.reach = sketch;
        return finding;
    }

    Finding escape(const Start& start, Leak leak) {
        const Opening& opening = leak.opening;
        Finding finding = input_.fault(start.shape, "is outside the bounds of the blockers from the start");
        const std::shared_ptr<ReachSketch> sketch = sketch_of(start);
        if (opening.width > 0) {
            const std::string place = spoken_vector(in_space(opening.centre), 2);
            finding.diagnostic.message =
                opening.shapes.size() == 2
                    ? fmt::format("can leave through a gap at {}{}, which is {} wide", place, sides_of(opening),
                                  spoken(opening.width))
                    : fmt::format("can leave at {}, where that side is open for {}", place, spoken(opening.width));
            if (const std::optional<Opening> other = start.reach->narrower_gap(leak)) {
                finding.diagnostic.message +=
                    fmt::format("; the way there passes a gap of {} at {}", spoken(other->width),
                                spoken_vector(in_space(other->centre), 2));
            }
            finding.amount = opening.width;
            sketch->gap = opening.line();
        }
        locate(finding, in_space(opening.centre), 2);
        sketch->path = std::move(leak.path);
        sketch->leaks = true;
        finding.reach = sketch;
        return finding;
    }

    const Walk& spec_;
    const RuleInput& input_;
    const World<2>& world_;
    std::optional<Masks> masks_;
    std::vector<Start> starts_;
    std::set<std::uint32_t> spaces_untested_;  // some start there has its own finding instead
    std::map<std::pair<const Reach*, std::uint32_t>, std::shared_ptr<const Rings>> regions_;
    std::size_t explained_ = 0;
    Findings findings_;
};

}  // namespace

const Walk* walk_of(const RuleSpec& spec) {
    if (const auto* reachable = std::get_if<Reachable>(&spec)) return &reachable->walk;
    const auto* enclosed = std::get_if<Enclosed>(&spec);
    return enclosed != nullptr ? &enclosed->walk : nullptr;
}

Findings check(const Reachable& spec, const RuleInput& input) {
    return Walker(spec.walk, input).reachable(spec.any);
}

Findings check(const Enclosed& spec, const RuleInput& input) {
    return Walker(spec.walk, input).enclosed();
}

}  // namespace collide
