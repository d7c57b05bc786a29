// Aligned, optionally coloured text for people.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/vec.hpp"

namespace collide {

enum class Style : std::uint8_t { plain, bold, dim, red, green, yellow, cyan };

// `text` made printable, and wrapped in terminal codes if `colour` is set.
std::string styled(std::string_view text, Style style, bool colour);

// Rounded to the four decimals that anyone reads in a table, unless that would hide it.
std::string short_number(double value);

template <int D>
std::string short_vector(Vec<D> vector) {
    std::string text;
    for (int axis = 0; axis < D; ++axis) text += (axis == 0 ? "" : ", ") + short_number(vector[axis]);
    return text;
}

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
