#include "render/report/subject_pictures.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "render/finding_picture.hpp"

namespace collide {
namespace {

DrawnOverlaps::value_type pair_of(const Remark& remark) {
    return {remark.check->file, std::min(remark.shape, remark.other), std::max(remark.shape, remark.other)};
}

// Such as a wrong size, which any picture of the shape shows.
bool has_nothing_to_point_at(const Finding& finding) {
    return finding.other.empty() && finding.sprite.empty() && finding.diagnostic.position.empty();
}

std::vector<const Remark*> faults_to_draw(const Subject& subject, const DrawnOverlaps& overlaps) {
    std::vector<const Remark*> faults;
    std::map<std::string, std::string> drawn_in;  // by fault, the id of the frame
    std::set<std::pair<std::string, std::vector<double>>> drawn;
    const Remark* deepest = nullptr;
    for (const Remark& remark : subject.remarks) {
        const Finding& finding = *remark.finding;
        const Diagnostic& diagnostic = finding.diagnostic;
        if (has_nothing_to_point_at(finding) || (finding.parting && overlaps.contains(pair_of(remark)))) continue;
        const std::string fault = remark.other.empty() ? diagnostic.code : '"' + remark.other;
        if (remark.standing < Standing::changed) {
            const bool is_of_frame = drawn_in.try_emplace(fault, diagnostic.shape).first->second == diagnostic.shape;
            if (is_of_frame && drawn.emplace(fault, diagnostic.position).second) faults.push_back(&remark);
        } else if (finding.parting && !drawn_in.contains(fault) &&
                   (deepest == nullptr || finding.amount > deepest->finding->amount)) {
            deepest = &remark;
        }
    }
    if (deepest != nullptr) faults.push_back(deepest);
    return faults;
}

// That of the same frame, or the one that is said of it too.
const Remark* change_behind(const Remark& fault, const Subject& subject) {
    const auto found = std::find_if(subject.remarks.begin(), subject.remarks.end(), [&](const Remark& remark) {
        if (!is_change_of_geometry(*remark.finding)) return false;
        if (remark.finding->diagnostic.shape == fault.finding->diagnostic.shape) return true;
        return !fault.frames.empty() &&
               std::find(remark.frames.begin(), remark.frames.end(), fault.frames[0]) != remark.frames.end();
    });
    return found == subject.remarks.end() ? nullptr : &*found;
}

}  // namespace

SubjectPictures subject_pictures(const Subject& subject, std::size_t most, DrawnOverlaps& drawn, Shadows& shadows) {
    SubjectPictures out;
    // Returns whether the picture shows all of the change.
    const auto draw = [&](const CheckResult& check, const CloseUpOf& what) {
        if (!check.after || what.finding.diagnostic.shape.empty()) return false;
        if (out.pictures.size() == most) {
            ++out.left_out;
            return false;
        }
        std::optional<FindingPicture> made = finding_picture(check, what, shadows);
        if (made) out.pictures.push_back(std::move(made->picture));
        return made && made->shows_change;
    };
    std::set<const Remark*> shown;
    for (const Remark* fault : faults_to_draw(subject, drawn)) {
        if (fault->finding->parting) drawn.insert(pair_of(*fault));
        const Remark* change = change_behind(*fault, subject);
        const bool is_of_frame =
            change != nullptr && change->finding->diagnostic.shape == fault->finding->diagnostic.shape;
        // Only the check of the snapshot is sure to have the old version.
        if (draw(change != nullptr ? *change->check : *fault->check,
                 {*fault->finding, is_of_frame ? change->finding : nullptr}))
            shown.insert(change);
    }
    for (const Remark& remark : subject.remarks) {
        const Finding& finding = *remark.finding;
        if (!is_change_of_geometry(finding)) continue;
        if (!shown.contains(&remark)) draw(*remark.check, {finding, &finding});
        for (const ChangedPlace* place : small_places(*remark.check, finding))
            draw(*remark.check, {finding, &finding, place});
    }
    const Remark& first = subject.remarks[0];
    if (out.pictures.empty() && out.left_out == 0) draw(*first.check, {*first.finding});
    return out;
}

}  // namespace collide
