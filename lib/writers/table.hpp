// Aligned, optionally coloured text for people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace collide {

enum class Style : std::uint8_t { plain, bold, dim, red, green, yellow, cyan };

// `text` made printable, and wrapped in terminal codes if `colour` is set.
std::string styled(std::string_view text, Style style, bool colour);

struct Cell {
    std::string text;
    Style style = Style::plain;
};

struct Table {
    struct Column {
        std::string title;
        bool right_aligned = false;
    };

    std::vector<Column> columns;
    std::vector<std::vector<Cell>> rows;
};

// A line of titles, unless all are empty, then a line for each row.
std::string format_table(const Table& table, bool colour);

}  // namespace collide
