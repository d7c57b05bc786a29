#include "render/report/digest.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "scene/closing.hpp"
#include "writers/reports/change_text.hpp"
#include "writers/reports/results.hpp"

namespace collide {
namespace {

const SnapshotShape* shape_in(const std::shared_ptr<const Snapshot>& snapshot, const std::string& id) {
    return snapshot && !id.empty() ? find_shape(*snapshot, id) : nullptr;
}

// `hit/3` is `hit` in frame 3, and `Blade@swing@0.1` is `Blade` at that key time. Any other id has no frame.
std::pair<std::string, std::string> split_frame(const CheckResult& check, const std::string& id) {
    const SnapshotShape* shape = shape_in(check.after, id);
    if (shape == nullptr) shape = shape_in(check.before, id);
    if (shape == nullptr || shape->space.empty()) return {id, ""};
    const std::string& space = shape->space;
    const bool is_number = space.find_first_not_of("0123456789") == std::string::npos;
    if (!id.ends_with((is_number ? '/' : '@') + space)) return {id, ""};
    return {id.substr(0, id.size() - space.size() - 1), space};
}

Standing standing_of(RunKind kind, const CheckResult& check, const Diagnostic& diagnostic) {
    if (check.verdict == Verdict::error) return Standing::unchecked;
    if (check.verdict == Verdict::updated) return Standing::accepted;
    if (kind == RunKind::diff) return Standing::changed;
    if (kind == RunKind::lint) return diagnostic.severity == Severity::error ? Standing::broken : Standing::warning;
    const std::string& code = diagnostic.code;
    const bool is_change = code.starts_with("shape-") || code.starts_with("contact-") ||
                           code.starts_with("snapshot-") || code.ends_with("-changed");
    return is_change ? Standing::changed : Standing::broken;
}

std::string without_other_frame(const Remark& remark) {
    std::string message = remark.finding->diagnostic.message;
    const std::string& other = remark.finding->other;
    const std::size_t at = other.empty() ? std::string::npos : message.find('"' + other + '"');
    return at == std::string::npos ? message : message.replace(at + 1, other.size(), remark.other);
}

class SubjectBuilder {
public:
    void add(Remark remark, const std::string& frame, std::vector<Remark>& remarks) {
        const Finding& finding = *remark.finding;
        // A key time shows its node's change in another pose, so in other words.
        const bool is_posed = frame.find('@') != std::string::npos;
        const std::string kind = is_change_of_form(finding.diagnostic.code) ? "form" : finding.diagnostic.code;
        const auto of_node = is_posed ? of_node_.find(kind) : of_node_.end();
        // Within one frame and check, the same words are about several places, so each is counted.
        const Key key{remark.standing, remark.check->name, without_other_frame(remark),
                      repeats_[{remark.check, finding.diagnostic.shape, finding.diagnostic.message}]++};
        const std::size_t place =
            of_node != of_node_.end() ? of_node->second : places_.try_emplace(key, remarks.size()).first->second;
        if (frame.empty() && is_change_of_geometry(finding)) of_node_.emplace(kind, place);
        if (place == remarks.size()) remarks.push_back(std::move(remark));
        if (!frame.empty() && said_of_.emplace(place, frame).second) remarks[place].frames.push_back(frame);
    }

private:
    using Key = std::tuple<Standing, std::string, std::string, std::size_t>;

    std::map<Key, std::size_t> places_;
    std::map<std::string, std::size_t> of_node_;
    std::map<std::tuple<const CheckResult*, std::string, std::string>, std::size_t> repeats_;
    std::set<std::pair<std::size_t, std::string>> said_of_;
};

// Equal for subjects whose only fault is the same change of form, wherever they stand. Empty for any other.
std::string edit_of(const Subject& subject) {
    const Remark& first = subject.remarks[0];
    const Finding& finding = *first.finding;
    const auto follows = [](const Remark& remark) {
        return is_contact_change(*remark.finding) && !remark.finding->parting;
    };
    if (!is_change_of_form(finding.diagnostic.code) ||
        !std::all_of(subject.remarks.begin() + 1, subject.remarks.end(), follows))
        return {};
    const Diagnostic& change = finding.diagnostic;
    const SnapshotShape* now = shape_in(first.check->after, change.shape);
    const SnapshotShape* was = shape_in(first.check->before, finding.former.empty() ? change.shape : finding.former);
    if (now == nullptr || was == nullptr) return {};
    const Bounds3 old = world_shape_bounds(was->world_shape);
    const Bounds3 bounds = world_shape_bounds(now->world_shape);
    if (old.empty() || bounds.empty()) return {};
    const auto written = [&](Vec3 point) { return spoken_vector(point - old.min, 3); };
    std::string edit =
        fmt::format("{} {} {} {} {} {}", static_cast<int>(first.standing), written(old.max), written(bounds.min),
                    written(bounds.max), spoken(world_shape_extent(was->world_shape)),
                    spoken(world_shape_extent(now->world_shape)));
    for (const ChangedPlace& place : finding.places) {
        const Vec3 low = in_space(place.bounds.min);
        edit += fmt::format(" {} {} {}", place.added, written(low), written(in_space(place.bounds.max)));
    }
    if (finding.places.empty() && !change.position.empty()) {
        Vec3 spot;
        for (std::size_t axis = 0; axis < change.position.size(); ++axis)
            spot[static_cast<int>(axis)] = change.position[axis];
        edit += written(spot);
    }
    return edit;
}

}  // namespace

bool is_change_of_geometry(const Finding& finding) {
    return finding.diagnostic.code.starts_with("shape-") && finding.diagnostic.code != "shape-renamed";
}

std::string remark_text(const Remark& remark) {
    return remark.frames.size() > 1 ? without_other_frame(remark) : remark.finding->diagnostic.message;
}

std::vector<Subject> digest(const Results& results) {
    std::vector<Subject> subjects;
    std::map<std::pair<std::string, std::string>, std::pair<std::size_t, SubjectBuilder>> known;
    for (const CheckResult& check : results.checks) {
        for (const Finding& finding : check.findings) {
            const Diagnostic& diagnostic = finding.diagnostic;
            const auto [shape, frame] = split_frame(check, diagnostic.shape);
            auto& [place, builder] =
                known.try_emplace({check.file, shape}, subjects.size(), SubjectBuilder()).first->second;
            if (place == subjects.size()) subjects.push_back({check.file, shape, diagnostic.label});
            builder.add({&check, &finding, standing_of(results.kind, check, diagnostic), shape,
                         split_frame(check, finding.other).first},
                        frame, subjects[place].remarks);
        }
    }
    std::map<std::string, std::size_t> edits;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        const auto rank = [](const Remark& remark) {
            return std::pair(remark.standing, is_contact_change(*remark.finding));
        };
        std::stable_sort(subjects[i].remarks.begin(), subjects[i].remarks.end(),
                         [&](const Remark& a, const Remark& b) { return rank(a) < rank(b); });
    }
    for (const bool of_own_file : {true, false}) {
        for (std::size_t i = 0; i < subjects.size(); ++i) {
            if ((subjects[i].remarks[0].finding->diagnostic.file == subjects[i].file) != of_own_file) continue;
            const std::string edit = edit_of(subjects[i]);
            subjects[i].leader = edit.empty() ? i : edits.try_emplace(edit, i).first->second;
        }
    }
    return subjects;
}

ReadingNotes reading_notes(const Results& results) {
    ReadingNotes notes;
    std::set<std::string> said;
    for (const Diagnostics* list : {&results.warnings, &results.notes}) {
        for (const Diagnostic& note : *list) {
            if (!said.insert(describe_place(note) + describe_problem(note)).second) continue;
            const bool is_warning = note.severity != Severity::note || note.code == kHollowMesh;
            (says_left_out(note, results.kind) ? notes.left_out
             : is_warning                      ? notes.warnings
                                               : notes.others)
                .push_back(note);
        }
    }
    return notes;
}

}  // namespace collide
