#include "writers/reports/stats.hpp"

#include <fmt/core.h>

#include "json/writing.hpp"
#include "support/text.hpp"
#include "writers/table.hpp"

namespace collide {

std::string stats_table(const RunStats& stats, bool colour) {
    Table table{{{"phase"}, {"ms", true}, {"share", true}, {"result"}}};
    const auto add = [&](const char* phase, double ms, const std::string& result, Style style = Style::plain) {
        table.rows.push_back({{phase, style},
                              {fmt::format("{:.2f}", ms), style},
                              {fmt::format("{:.0f}%", 100 * ms / stats.total_ms())},
                              {result}});
    };
    add("read", stats.read_ms, fmt::format("{} from {}", counted(stats.shapes, "shape"), stats.scene));
    add("prepare", stats.prepare_ms, counted(stats.pieces, "convex piece"));
    add("broad", stats.search.broad_ms,
        fmt::format("{} ({})", counted(stats.search.candidates, "candidate pair"), index_name(stats.search.index)));
    add("narrow", stats.search.narrow_ms, counted(stats.contacts, "contact"));
    add("write", stats.write_ms, "");
    add("total", stats.total_ms(),
        fmt::format("{}, {:.1f} MB at peak", counted(stats.threads, "thread"),
                    static_cast<double>(stats.peak_memory_bytes) / 1e6),
        Style::bold);
    return project_line(stats.project) + format_table(table, colour);
}

std::string project_line(const std::string& project) {
    return project.empty() ? "" : "project: " + printable(project) + '\n';
}

std::string stats_json(const RunStats& stats) {
    std::string out = "{\"scene\":" + json_string(stats.scene);
    if (!stats.project.empty()) out += ",\"project\":" + json_string(stats.project);
    out += fmt::format(R"(,"threads":{},"broadphase":"{}","shapes":{},"pieces":{},"candidates":{},"contacts":{},)",
                       stats.threads, index_name(stats.search.index), stats.shapes, stats.pieces,
                       stats.search.candidates, stats.contacts);
    out += fmt::format(R"("peak_memory_bytes":{},"ms":{{"read":{:.3f},"prepare":{:.3f},"broad":{:.3f},"narrow":{:.3f},)"
                       R"("write":{:.3f},"total":{:.3f}}}}})",
                       stats.peak_memory_bytes, stats.read_ms, stats.prepare_ms, stats.search.broad_ms,
                       stats.search.narrow_ms, stats.write_ms, stats.total_ms());
    return out + '\n';
}

}  // namespace collide
