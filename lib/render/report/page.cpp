// Results as a page with no script: what is wrong or new at a glance, each shape with its pictures, and every check.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "render/finding_picture.hpp"
#include "render/html.hpp"
#include "render/report/digest.hpp"
#include "render/report/subject_pictures.hpp"
#include "render/svg/svg.hpp"
#include "scene/limits.hpp"
#include "support/embedded.hpp"
#include "support/input.hpp"
#include "support/text.hpp"
#include "writers/reports/change_text.hpp"
#include "writers/reports/results.hpp"
#include "writers/xml_text.hpp"

namespace collide {
namespace {

std::string page_text(std::string_view text) {
    return xml_escaped(printable(text));
}

std::string badge(std::string_view style, std::string_view text) {
    return fmt::format(R"(<span class="badge {}">{}</span>)", style, text);
}

struct StandingWords {
    std::string_view style;
    std::string_view badge;
    std::string_view heading;
};

StandingWords words_for(Standing standing, RunKind kind) {
    constexpr StandingWords kWords[] = {{"error", "not checked", "Could not be checked"},
                                        {"broken", "broken rule", "Broken rules"},
                                        {"warning", "warning", "Warnings"},
                                        {"changed", "change", "Changes that can be accepted"},
                                        {"accepted", "accepted", "Changes that were accepted"}};
    if (kind == RunKind::lint && standing == Standing::broken) return {"error", "error", "Errors"};
    if (kind == RunKind::diff && standing == Standing::changed) return {"changed", "change", "Changes"};
    return kWords[static_cast<std::size_t>(standing)];
}

// `in frames 0–3, 7`, or `at swing@0.1, swing@0.2`.
std::string frames_phrase(const std::vector<std::string>& frames) {
    if (frames.empty()) return {};
    std::string list;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        double first = 0;
        std::size_t last = i;
        for (double next = 0; last + 1 < frames.size() && parse_decimal(frames[i], first) &&
                              parse_decimal(frames[last + 1], next) &&
                              next == first + static_cast<double>(last + 1 - i);)
            ++last;
        list.append(i == 0 ? "" : ", ").append(frames[i]);
        if (last > i) list.append("–").append(frames[last]);
        i = last;
    }
    const bool are_key_times = frames[0].find('@') != std::string::npos;
    constexpr std::size_t kKeyTimesNamed = 4;
    if (are_key_times)
        return frames.size() > kKeyTimesNamed ? "at " + counted(frames.size(), "key time") : "at " + list;
    return fmt::format("in frame{} {}", frames.size() > 1 ? "s" : "", list);
}

std::string subject_name(const Subject& subject, bool in_full) {
    if (subject.shape.empty()) return in_full ? subject.file : "the file";
    if (!in_full) return brief_name(subject.shape, subject.label);
    const std::string id = shown_id(subject.shape);
    return subject.label.empty() ? id : fmt::format("{} ({})", id, subject.label);
}

std::string note_list(const Diagnostics& notes) {
    std::string out = "<ul>\n";
    for (const Diagnostic& note : notes) {
        out += fmt::format("<li>{} {} <span class=\"place\">{} [{}]</span></li>\n",
                           badge(severity_name(note.severity), severity_name(note.severity)),
                           page_text(describe_problem(note)), page_text(describe_place(note)), note.code);
    }
    return out + "</ul>\n";
}

// Numbered as in the pictures.
std::string place_list(const Finding& finding) {
    const std::vector<std::string> lines = place_lines(finding, finding.places.size());
    if (lines.empty()) return {};
    std::string out = "\n<ol>\n";
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (i == limits::kPlacesShown) {
            out += fmt::format("</ol>\n<details><summary>{}</summary>\n<ol start=\"{}\">\n",
                               counted(lines.size() - i, "more place"), i + 1);
        }
        out += fmt::format("<li>{}</li>\n", page_text(lines[i]));
    }
    return out + (lines.size() > limits::kPlacesShown ? "</ol></details>" : "</ol>");
}

class ResultsPage {
public:
    explicit ResultsPage(const Results& results)
        : results_(results), subjects_(digest(results)), notes_(reading_notes(results)), followers_(subjects_.size()) {
        for (std::size_t i = 0; i < subjects_.size(); ++i) {
            if (subjects_[i].leader != i) followers_[subjects_[i].leader].push_back(i);
        }
    }

    std::string write() {
        out_ = fmt::format(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{0}</title>\n"
            "<style>\n{1}</style>\n</head>\n<body>\n<h1 class=\"{2}\">{3}</h1>\n<p class=\"place\">{0}</p>\n",
            page_text(command()), embedded_file("render/report/page.css"), headline_style(), headline());
        add_overview();
        add_acceptance();
        add_notes("left-out", "Left out, and so not checked", notes_.left_out);
        add_notes("warnings", "Warnings", notes_.warnings);
        for (const Standing standing :
             {Standing::unchecked, Standing::broken, Standing::warning, Standing::changed, Standing::accepted})
            add_section(standing);
        if (!notes_.others.empty()) {
            out_ += fmt::format("<details class=\"box\" id=\"notes\">\n<summary>{}</summary>\n{}</details>\n",
                                counted(notes_.others.size(), "note"), note_list(notes_.others));
        }
        if (results_.kind == RunKind::test) add_all_checks();
        return std::move(out_) + "</body>\n</html>\n";
    }

private:
    std::string command() const {
        constexpr std::string_view kCommands[] = {"lint", "test", "diff"};
        const std::string new_file = results_.kind == RunKind::diff ? ' ' + results_.checks[0].file : "";
        return fmt::format("collide {} {}{}", kCommands[static_cast<std::size_t>(results_.kind)], results_.subject,
                           new_file);
    }

    // The subjects that have a remark of this standing.
    std::size_t count(Standing standing) const {
        return static_cast<std::size_t>(std::count_if(subjects_.begin(), subjects_.end(), [&](const Subject& subject) {
            return std::any_of(subject.remarks.begin(), subject.remarks.end(),
                               [&](const Remark& remark) { return remark.standing == standing; });
        }));
    }

    std::string headline() const {
        std::string text = results_summary(results_);
        if (results_.kind == RunKind::diff && count(Standing::changed) > 0 && !subjects_[0].shape.empty())
            text = fmt::format("{}, in {}", text, counted(subjects_.size(), "shape"));
        if (!notes_.left_out.empty()) return text + ", but some geometry was left out";
        return notes_.warnings.empty()
                   ? text
                   : fmt::format("{}; {} from reading", text, counted(notes_.warnings.size(), "warning"));
    }

    std::string_view headline_style() const {
        if (count(Standing::unchecked) + count(Standing::broken) > 0) return "failed";
        if (count(Standing::changed) > 0) return "changed";
        return count(Standing::warning) + notes_.left_out.size() + notes_.warnings.size() > 0 ? "warning" : "passed";
    }

    std::string standing_badge(Standing standing) const {
        const StandingWords words = words_for(standing, results_.kind);
        return badge(words.style, words.badge);
    }

    std::string link_to(std::size_t place, std::size_t others) const {
        const Subject& subject = subjects_[place];
        std::set<Standing> standings;
        for (const Remark& remark : subject.remarks) standings.insert(remark.standing);
        std::string link = fmt::format("<a href=\"#s{}\">{}", subject.leader, page_text(subject_name(subject, false)));
        if (others > 0) link += fmt::format(" and {} alike", with_separators(others));
        for (const Standing standing : standings) link.append(" ").append(standing_badge(standing));
        return link + "</a>\n";
    }

    void add_overview() {
        if (subjects_.empty()) return;
        std::map<std::string_view, std::vector<std::size_t>> by_file;
        for (std::size_t i = 0; i < subjects_.size(); ++i) by_file[subjects_[i].file].push_back(i);
        out_ += "<div class=\"box\" id=\"overview\">\n<table>\n";
        for (auto& [file, places] : by_file) {
            std::stable_sort(places.begin(), places.end(), [&](std::size_t a, std::size_t b) {
                return subjects_[a].standing() < subjects_[b].standing();
            });
            std::map<std::size_t, std::size_t> alike;  // by leader
            std::erase_if(places, [&](std::size_t place) { return alike[subjects_[place].leader]++ > 0; });
            out_ += fmt::format("<tr><td>{}</td><td>\n", page_text(file));
            for (std::size_t i = 0; i < places.size(); ++i) {
                if (i == limits::kFindingsShown)
                    out_ +=
                        fmt::format("<details><summary>and {} more</summary>\n", with_separators(places.size() - i));
                out_ += link_to(places[i], alike[subjects_[places[i]].leader] - 1);
            }
            out_ += places.size() > limits::kFindingsShown ? "</details></td></tr>\n" : "</td></tr>\n";
        }
        out_ += "</table>\n</div>\n";
    }

    void add_acceptance() {
        if (results_.accept_command.empty() || count(Standing::changed) == 0) return;
        out_ += fmt::format(
            "<div class=\"box changed\" id=\"accept\">\n<p>If the changes are meant, run this and commit the "
            "snapshots.{}</p>\n<pre>{}</pre>\n</div>\n",
            count(Standing::broken) > 0 ? " It mends no broken rule: for those, change the asset or the suite." : "",
            page_text(results_.accept_command));
    }

    void add_notes(std::string_view id, std::string_view heading, const Diagnostics& notes) {
        if (notes.empty()) return;
        out_ += fmt::format("<details class=\"box warning\" id=\"{}\"{}>\n<summary>{} ({})</summary>\n{}</details>\n",
                            id, notes.size() <= limits::kFindingsShown || subjects_.empty() ? " open" : "", heading,
                            with_separators(notes.size()), note_list(notes));
    }

    void add_section(Standing standing) {
        bool has_begun = false;
        for (std::size_t i = 0; i < subjects_.size(); ++i) {
            if (subjects_[i].standing() != standing || subjects_[i].leader != i) continue;
            if (!std::exchange(has_begun, true))
                out_ += fmt::format("<section>\n<h2>{}</h2>\n", words_for(standing, results_.kind).heading);
            add_subject(i);
        }
        if (has_begun) out_ += "</section>\n";
    }

    std::string remark_item(const Remark& remark) const {
        const Finding& finding = *remark.finding;
        const Diagnostic& diagnostic = finding.diagnostic;
        const bool is_rule = results_.kind == RunKind::test && remark.standing == Standing::broken;
        std::string item = "<li>" + standing_badge(remark.standing);
        // A suite fails on lint's warnings too.
        if (is_rule && diagnostic.severity == Severity::warning) item += ' ' + badge("warning", "warning");
        if (is_rule)
            item +=
                fmt::format(" <strong>{}: {}</strong> –", page_text(remark.check->test), page_text(remark.check->name));
        const std::string frames = frames_phrase(remark.frames);
        Diagnostic said{.message = remark_text(remark), .field = diagnostic.field};
        if (remark.frames.size() < 2 && finding.places.empty()) said.position = diagnostic.position;
        const std::string text = describe_problem(said);
        item += fmt::format(" {}{}{} <span class=\"place\">{} [{}]</span>", page_text(text), frames.empty() ? "" : ", ",
                            page_text(frames), page_text(describe_place(diagnostic)), diagnostic.code);
        if (finding.parting) {
            const std::string& id = finding.parting->moves_first ? remark.shape : remark.other;
            item += fmt::format("<p class=\"advice\">Moving {} by {} parts the two.</p>", page_text(brief_name(id)),
                                move_text(finding.parting->by, static_cast<int>(diagnostic.position.size())));
        }
        return item + place_list(finding) + "</li>\n";
    }

    // Contacts are folded away behind the change that they follow from, unless they are overlaps.
    void add_remarks(const Subject& subject) {
        std::string contacts;
        std::size_t folded = 0;
        const bool has_cause = !is_contact_change(*subject.remarks[0].finding);
        std::size_t overlaps = 0;
        out_ += "<ul>\n";
        for (const Remark& remark : subject.remarks) {
            const bool folds = has_cause && is_contact_change(*remark.finding) &&
                               (!remark.finding->parting || ++overlaps > limits::kContactsInSummary);
            (folds ? contacts : out_) += remark_item(remark);
            folded += folds ? 1 : 0;
        }
        out_ += "</ul>\n";
        if (folded == 0) return;
        out_ += fmt::format("<details><summary>{}</summary>\n<ul>\n{}</ul>\n</details>\n",
                            counted(folded, overlaps > 0 ? "more changed contact" : "changed contact"), contacts);
    }

    void add_pictures(const Subject& subject) {
        std::size_t& in_file = pictures_by_file_[subject.file];
        const SubjectPictures drawn =
            subject_pictures(subject,
                             std::min({limits::kPicturesPerShape, limits::kPicturesPerFile - in_file,
                                       limits::kPicturesPerReport - pictures_}),
                             overlaps_drawn_, shadows_);
        in_file += drawn.pictures.size();
        pictures_ += drawn.pictures.size();
        out_ += "<div class=\"pictures\">\n";
        for (const Picture& picture : drawn.pictures) {
            out_ += "<figure>";
            write_svg(picture, [&](std::string_view text) { out_ += text; });
            out_ += "</figure>\n";
        }
        out_ += "</div>\n";
        if (drawn.left_out > 0)
            out_ += fmt::format("<p class=\"place\">{} left out, to keep the page small</p>\n",
                                counted(drawn.left_out, "picture"));
    }

    void add_followers(const std::vector<std::size_t>& places) {
        if (places.empty()) return;
        out_ += fmt::format("<details class=\"alike\"><summary>The same change in {}</summary>\n",
                            counted(places.size(), "other shape"));
        for (const std::size_t place : places) {
            out_ += fmt::format("<p><strong>{}</strong> <span class=\"place\">{}</span></p>\n",
                                page_text(subject_name(subjects_[place], true)), page_text(subjects_[place].file));
            add_remarks(subjects_[place]);
        }
        out_ += "</details>\n";
    }

    void add_subject(std::size_t place) {
        const Subject& subject = subjects_[place];
        out_ += fmt::format("<article id=\"s{}\" class=\"{}\">\n<h3>{}</h3>\n", place,
                            words_for(subject.standing(), results_.kind).style, page_text(subject_name(subject, true)));
        if (!subject.shape.empty()) out_ += fmt::format("<p class=\"place\">{}</p>\n", page_text(subject.file));
        add_remarks(subject);
        add_pictures(subject);
        add_followers(followers_[place]);
        out_ += "</article>\n";
    }

    void add_all_checks() {
        out_ +=
            "<details class=\"box\" id=\"checks\">\n<summary>All checks</summary>\n<table>\n"
            "<tr><th>test</th><th>file</th><th>check</th><th>result</th></tr>\n";
        for (const CheckResult& check : results_.checks) {
            const std::string_view verdict = kVerdictNames[static_cast<std::size_t>(check.verdict)];
            out_ += fmt::format("<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n", page_text(check.test),
                                page_text(check.file), page_text(check.name), badge(verdict, verdict));
        }
        out_ += "</table>\n</details>\n";
    }

    const Results& results_;
    std::vector<Subject> subjects_;
    ReadingNotes notes_;
    std::vector<std::vector<std::size_t>> followers_;  // by subject
    std::map<std::string_view, std::size_t> pictures_by_file_;
    std::size_t pictures_ = 0;
    DrawnOverlaps overlaps_drawn_;
    Shadows shadows_;
    std::string out_;
};

}  // namespace

std::string results_html(const Results& results) {
    return ResultsPage(results).write();
}

}  // namespace collide
