#include "writers/reports/bake_report.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "support/text.hpp"
#include "writers/table.hpp"

namespace collide {
namespace {

std::string extent_name(const Baked& baked) {
    return baked.scene.settings.dimensions == 2 ? "area" : "volume";
}

void append_shape_report(std::string& out, const ShapeReport& report, const BakeOptions& options,
                         const std::string& extent) {
    const bool fitted = options.fit != Fit::none;
    if (options.convex) out += fmt::format(R"("sheets":{},"capped":{},)", report.sheets, report.capped);
    out += fmt::format(R"("pieces_before":{},"pieces":{},"most_vertices":{},"{}_before":{},"{}":{},"{}":{}}})",
                       report.pieces_before, report.pieces, report.most_vertices, extent, measured(report.area_before),
                       extent, measured(report.area), fitted ? "excess_" + extent : "deviation",
                       measured(fitted ? report.excess_area : report.deviation));
}

void append_bake_diagnostics(std::string& out, const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics)
        append_diagnostic(out += out.back() == '[' ? "\n" : ",\n", diagnostic);
    out += ']';
}

// Six digits are enough to read; the JSON report has the rest.
std::string readable_amount(double value) {
    return value >= 1e5 ? fmt::format("{:.0f}", value) : value < 1e-4 ? measured(value) : fmt::format("{:.6g}", value);
}

}  // namespace

std::string bake_report_json(const Baked& baked, const BakeOptions& options, const BakeLabel& label) {
    std::string out = R"({"format":"collide-bake-report/1","scene":)" + json_string(baked.scene.name);
    if (!label.output.empty()) {
        out += fmt::format(R"(,"output":{},"value":{})", json_string(label.output),
                           label.value.empty() ? "null" : json_string(label.value));
    }
    if (label.origin) append_vector(out += ",\"origin\":", *label.origin, append_exact);
    out += fmt::format(R"(,"target":"{}","shapes":[)", options.target.name);
    for (std::size_t i = 0; i < baked.reports.size(); ++i) {
        append_json_string(out += i == 0 ? "\n{\"id\":" : ",\n{\"id\":", baked.scene.shapes[i].id);
        append_shape_report(out += ',', baked.reports[i], options, extent_name(baked));
    }
    append_bake_diagnostics(out += "],\n\"warnings\":[", baked.scene.warnings);
    append_bake_diagnostics(out += ",\"rejected\":[", baked.rejections);
    out += fmt::format(",\n\"total\":{{\"shapes\":{},", baked.reports.size());
    append_shape_report(out, total_of(baked.reports), options, extent_name(baked));
    return out + "}\n";
}

std::string bake_report_table(const Baked& baked, const BakeOptions& options, const BakeLabel& label,
                              std::size_t most_rows, bool colour) {
    const bool fitted = options.fit != Fit::none;
    const auto change = [&](const ShapeReport& report) { return fitted ? report.excess_area : report.deviation; };
    std::vector<std::size_t> shown(baked.reports.size());
    std::iota(shown.begin(), shown.end(), 0);
    const auto rank = [&](std::size_t i) { return std::pair(change(baked.reports[i]), baked.reports[i].pieces); };
    std::stable_sort(shown.begin(), shown.end(), [&](std::size_t a, std::size_t b) { return rank(a) > rank(b); });
    shown.resize(std::min(shown.size(), most_rows));
    std::sort(shown.begin(), shown.end());

    Table table{{{"shape"},
                 {"parts", true},
                 {"pieces", true},
                 {extent_name(baked), true},
                 {fitted ? "excess " + extent_name(baked) : "deviation", true}},
                {}};
    const auto add_row = [&](std::string name, const ShapeReport& report, Style style) {
        table.rows.push_back({{std::move(name), style},
                              {with_separators(report.pieces_before), style},
                              {with_separators(report.pieces), style},
                              {readable_amount(report.area), style},
                              {readable_amount(change(report)), change(report) > 0 ? Style::yellow : style}});
    };
    for (const std::size_t i : shown) add_row(baked.scene.shapes[i].id, baked.reports[i], Style::plain);
    if (const std::size_t hidden = baked.reports.size() - shown.size(); hidden > 0) {
        table.rows.push_back({{with_separators(hidden) + " more", Style::dim}, {}, {}, {}, {}});
    }
    const std::string& title = label.output.empty() ? baked.scene.name : label.output;
    add_row(title + ": " + counted(baked.reports.size(), "shape"), total_of(baked.reports), Style::bold);
    return format_table(table, colour);
}

}  // namespace collide
