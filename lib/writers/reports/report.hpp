// Contact reports, as docs/reference/reports.md describes them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/parallel.hpp"
#include "world/contacts.hpp"

namespace collide {

enum class ReportFormat : std::uint8_t { table, json, ndjson, csv };

// In the order of ReportFormat.
inline constexpr std::string_view kReportFormatNames[] = {"table", "json", "ndjson", "csv"};

struct ReportOptions {
    ReportFormat format = ReportFormat::json;
    bool pairs_only = false;
    bool swept = false;   // contacts have a time, and may be marked as tunnelling
    bool fitted = false;  // contacts may be marked as false
    bool colour = false;
    std::vector<std::string> with;  // keys whose values each contact gives for both shapes
};

template <int D>
void write_report(const World<D>& world, const Contacts<D>& contacts, const ReportOptions& options, Sink sink);

// The line that CSV output starts with, once, however many scenes follow.
std::string csv_header(const ReportOptions& options);

// A field that a spreadsheet will neither split nor run as a formula.
void append_csv_text(std::string& out, std::string_view text);

}  // namespace collide
