#include "rules/lint/stacking.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "rules/covers.hpp"
#include "scene/label.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Shapes are named by their indices in the group.
class Stack {
public:
    Stack(const PreparedScene& prepared, const ShapeIndices& group)
        : prepared_(prepared),
          group_(group),
          slack_(prepared.scene().settings.tolerance),
          tree_(prepared, group),
          covers_(prepared.scene()),
          reported_(group.size()) {}

    Findings run() {
        for (std::size_t i = group_.size(); i-- > 0;) judge_copy(i);
        for (std::size_t i = group_.size(); i-- > 0;) {
            if (!reported_[i]) judge_burial(i);
        }
        return std::move(findings_);
    }

private:
    Bounds3 bounds(std::size_t i) const { return prepared_.bounds(group_[i]); }

    const WorldShape& world_shape(std::size_t i) { return covers_.world_shape(group_[i]); }

    bool may_cover(const Bounds3& outer, std::size_t inner) const {
        return contains(grown(outer, slack_ + tolerance::kSeamWidth * tolerance::rounding(magnitude(outer))),
                        bounds(inner));
    }

    bool covers(std::size_t outer, std::size_t inner) {
        return may_cover(bounds(outer), inner) && (world_shape(inner) == world_shape(outer) ||
                                                   covers_.covers({group_[outer]}, world_shape(inner), slack_));
    }

    ShapeIndices neighbours(std::size_t i) const {
        ShapeIndices found;
        tree_.for_each_near(group_[i], slack_, [&](std::uint32_t k) {
            if (k != i && !reported_[k]) found.push_back(k);
        });
        std::sort(found.begin(), found.end());
        return found;
    }

    bool may_cover_together(const ShapeIndices& outer, std::size_t inner) const {
        Bounds3 all;
        for (const std::uint32_t k : outer) all.add(bounds(k));
        return !outer.empty() && may_cover(all, inner);
    }

    void judge_copy(std::size_t i) {
        for (const std::uint32_t k : neighbours(i)) {
            if (may_cover(bounds(k), i) && covers(i, k) && covers(k, i))
                return report(i, k, "duplicate", "is a copy of", 0);
        }
    }

    // Points and curves inside an area are markers and paths, not slips.
    void judge_burial(std::size_t i) {
        ShapeIndices around = neighbours(i);
        if (!may_cover_together(around, i)) return;
        std::erase_if(around, [&](std::uint32_t k) { return !prepared_.overlaps({group_[i], group_[k]}); });
        if (!may_cover_together(around, i) || world_shape_extent(world_shape(i)) <= 0) return;
        ShapeIndices outer;
        for (const std::uint32_t k : around) {
            if (covers(k, i)) return report(i, k, "buried", "lies wholly inside", 0);
            outer.push_back(group_[k]);
        }
        if (outer.size() > 1 && covers_.covers(outer, world_shape(i), slack_)) {
            report(i, around[0], "buried", "lies wholly inside", around.size() - 1);
        }
    }

    void report(std::size_t i, std::size_t other, const char* code, const char* verb, std::size_t more) {
        const Shape& outer = prepared_.shape(group_[other]);
        const std::string rest = more == 0 ? "" : " and " + counted(more, "other shape");
        findings_.push_back(shape_finding(prepared_.scene(), group_[i], code,
                                          fmt::format("{} {}{}", verb, describe_shape(outer), rest)));
        findings_.back().other = outer.id;
        reported_[i] = true;
    }

    const PreparedScene& prepared_;
    const ShapeIndices& group_;
    double slack_;
    ShapeTree tree_;
    Covers covers_;
    std::vector<bool> reported_;
    Findings findings_;
};

}  // namespace

Findings find_needless_shapes(const PreparedScene& prepared, const ShapeIndices& group) {
    return group.size() < 2 ? Findings{} : Stack(prepared, group).run();
}

}  // namespace collide
