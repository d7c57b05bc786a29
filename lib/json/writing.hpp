// Appending JSON values to a string. Reports are too large to build as documents first.
#pragma once

#include <string>
#include <string_view>

#include "geometry/vec.hpp"
#include "support/diagnostic.hpp"

namespace collide {

// Whether the byte stands for itself in a JSON string, whatever is around it. It has no branch, for vector code.
constexpr bool is_plain_json_byte(char c) {
    return (c >= ' ') & (c <= '~') & (c != '"') & (c != '\\');
}

// Quoted and escaped. Malformed UTF-8, which a file name may hold, becomes U+FFFD.
void append_json_string(std::string& out, std::string_view text);
std::string json_string(std::string_view text);

// The shortest text that reads back as the same double: for vertices.
void append_exact(std::string& out, double value);

// Rounded to 9 decimals, without trailing zeros: for measured values.
void append_measured(std::string& out, double value);
std::string measured(double value);

// The same into a buffer with room for kMeasuredLength characters. Returns the end.
inline constexpr std::size_t kMeasuredLength = 32;
char* write_measured(char* out, double value);

// `[x,y]` or `[x,y,z]`.
template <int D>
void append_vector(std::string& out, Vec<D> vector, void (*append_number)(std::string&, double)) {
    for (int axis = 0; axis < D; ++axis) {
        out += axis == 0 ? '[' : ',';
        append_number(out, vector[axis]);
    }
    out += ']';
}

// An object with `code`, `severity`, `message`, and `file`, `line`, `shape`, `field` and `position` where they apply.
void append_diagnostic(std::string& out, const Diagnostic& diagnostic);

}  // namespace collide
