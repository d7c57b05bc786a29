#include "writers/table.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "json/writing.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// A CI runner obeys a line of its log that starts with `::`, and `##[` or `##vso[` anywhere in one.
std::string inert_in_log(std::string_view text) {
    std::string out = printable(text);
    const std::size_t start = out.find("::");
    const auto is_blank = [](char letter) { return letter == ' ' || static_cast<unsigned char>(letter) >= 0x80; };
    if (start != std::string::npos &&
        std::all_of(out.begin(), out.begin() + static_cast<std::ptrdiff_t>(start), is_blank))
        out.replace(start, 1, "\\x3a");
    for (const std::string_view mark : {"##[", "##vso["}) {
        for (std::size_t at = out.find(mark); at != std::string::npos; at = out.find(mark, at))
            out.replace(at + 1, 1, "\\x23");
    }
    return out;
}

}  // namespace

std::string styled(std::string_view text, Style style, bool colour) {
    constexpr std::array<std::string_view, 7> kCodes{"", "1", "2", "1;31", "32", "33", "36"};
    if (!colour || style == Style::plain || text.empty()) return inert_in_log(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<std::size_t>(style)], inert_in_log(text));
}

std::string short_number(double value) {
    constexpr double kStep = 1e4;
    return measured(std::abs(value) < 1 / kStep ? value : std::round(value * kStep) / kStep);
}

std::string format_table(const Table& table, bool colour) {
    std::vector<Cell> titles;
    for (const Table::Column& column : table.columns) titles.push_back({column.title, Style::dim});

    const auto width_of = [](const Cell& cell) { return display_width(inert_in_log(cell.text)); };
    std::vector<std::size_t> widths(titles.size());
    const auto measure = [&](const std::vector<Cell>& row) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], width_of(row[i]));
    };
    measure(titles);
    const bool titled = std::any_of(widths.begin(), widths.end(), [](std::size_t width) { return width > 0; });
    std::for_each(table.rows.begin(), table.rows.end(), measure);

    std::string out;
    const auto append = [&](const std::vector<Cell>& row) {
        std::size_t owed = 0;  // spaces are written only once text follows them
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::size_t padding = widths[i] - width_of(row[i]);
            const bool right = table.columns[i].right_aligned;
            if (right) owed += padding;
            if (!row[i].text.empty()) {
                out.append(owed, ' ') += styled(row[i].text, row[i].style, colour);
                owed = 0;
            }
            owed += (right ? 0 : padding) + 2;
        }
        out += '\n';
    };
    if (titled) append(titles);
    std::for_each(table.rows.begin(), table.rows.end(), append);
    return out;
}

}  // namespace collide
