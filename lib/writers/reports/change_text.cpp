#include "writers/reports/change_text.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::string_view kContactCodePrefix = "contact-";

std::string place_line(const ChangedPlace& place) {
    std::string line = place.added ? "added " : "removed ";
    const std::size_t shown = std::min(place.cells.size(), limits::kCellsShown);
    for (std::size_t i = 0; i < shown; ++i) {
        const char* lead = i > 0 ? ", " : shown == 1 ? "cell " : "cells ";
        line += fmt::format("{}({}, {})", lead, place.cells[i][0], place.cells[i][1]);
    }
    if (place.cells.size() > shown) line += fmt::format(" and {} more", with_separators(place.cells.size() - shown));
    return fmt::format("{}{}an area of {}, from {} to {}", line, shown > 0 ? ": " : "", spoken(place.area),
                       spoken_vector(in_space(place.bounds.min), 2), spoken_vector(in_space(place.bounds.max), 2));
}

Diagnostic contact_summary(std::vector<const Finding*> contacts, bool of_one_shape) {
    if (contacts.size() == 1) return contacts[0]->diagnostic;
    // A new overlap is the likeliest to be a bug: appeared, changed, vanished, and in each the deepest first.
    std::stable_sort(contacts.begin(), contacts.end(), [](const Finding* a, const Finding* b) {
        return a->diagnostic.code != b->diagnostic.code ? a->diagnostic.code < b->diagnostic.code
                                                        : a->amount > b->amount;
    });
    std::map<std::string_view, std::size_t> counts;
    for (const Finding* contact : contacts) ++counts[contact->diagnostic.code];
    Diagnostic summary = contacts[0]->diagnostic;
    summary.position.clear();
    summary.code.clear();
    std::string kinds;
    for (const auto& [code, count] : counts) {
        const char* comma = kinds.empty() ? "" : ", ";
        summary.code.append(comma).append(code);
        kinds += fmt::format("{}{} {}", comma, with_separators(count), code.substr(kContactCodePrefix.size()));
    }
    summary.message = fmt::format("{} differ ({})", counted(contacts.size(), "contact"), kinds);
    const std::size_t shown = std::min(contacts.size(), limits::kContactsInSummary);
    for (std::size_t i = 0; i < shown; ++i) {
        const Diagnostic& contact = contacts[i]->diagnostic;
        summary.message +=
            fmt::format("{} {}", i == 0 ? ':' : ';', of_one_shape ? contact.message : describe_problem(contact));
    }
    if (contacts.size() > shown)
        summary.message += fmt::format("; and {} more", with_separators(contacts.size() - shown));
    if (!of_one_shape) summary = {summary.severity, summary.code, summary.message, summary.file};
    return summary;
}

}  // namespace

std::vector<std::string> place_lines(const Finding& finding, std::size_t most) {
    const std::size_t shown = std::min(finding.places.size(), most);
    std::vector<std::string> lines;
    lines.reserve(shown + 1);
    for (std::size_t i = 0; i < shown; ++i) lines.push_back(place_line(finding.places[i]));
    if (finding.places.size() > shown)
        lines.push_back(
            fmt::format("and {}, which --format json lists", counted(finding.places.size() - shown, "more place")));
    return lines;
}

bool is_contact_change(const Finding& finding) {
    return finding.diagnostic.code.starts_with(kContactCodePrefix);
}

Diagnostics contact_summaries(const Findings& findings) {
    std::map<std::string_view, std::size_t> changed;  // by id, the shape's first finding
    for (std::size_t i = 0; i < findings.size(); ++i) {
        if (!is_contact_change(findings[i])) changed.emplace(findings[i].diagnostic.shape, i);
    }
    std::map<std::size_t, std::vector<const Finding*>> by_cause;
    for (const Finding& finding : findings) {
        if (!is_contact_change(finding)) continue;
        const auto cause = changed.find(finding.diagnostic.shape);
        by_cause[cause == changed.end() ? findings.size() : cause->second].push_back(&finding);
    }
    Diagnostics summaries;
    summaries.reserve(by_cause.size());
    for (const auto& [cause, contacts] : by_cause)
        summaries.push_back(contact_summary(contacts, cause < findings.size()));
    return summaries;
}

}  // namespace collide
