// Warnings and errors about the user's input.
#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace collide {

enum class Severity : std::uint8_t { note, warning, error };

struct Diagnostic {
    Severity severity = Severity::warning;
    std::string code;     // stable, kebab-case; every code is listed in docs/reference/diagnostics.md
    std::string message;  // says what was expected; starts in lower case, no full stop
    std::string file;
    std::uint32_t line = 0;  // 0: unknown
    std::string shape;       // its id
    std::string field;
    std::vector<double> position;  // world coordinates; empty where none applies
    std::string label = {};        // the shape's class and name, as label_of gives them
};

using Diagnostics = std::vector<Diagnostic>;

const char* severity_name(Severity severity);

// `level.json:12`, `level.json` or nothing.
std::string describe_place(const Diagnostic& diagnostic);

// An id for people. Tiles are named by their properties, and one that has several lines is cut after its first.
std::string shown_id(std::string_view id);

// `"Objects/113" (warp "Cave door")`, or with no label `"Objects/113"`.
std::string describe_shape(std::string_view id, std::string_view label);

// `shape "hero", field "radius": expected a number`.
std::string describe_problem(const Diagnostic& diagnostic);

// Thrown for bad input, a passed limit or a failed read or write: everything that ends in exit status 2.
class Error : public std::exception {
public:
    explicit Error(Diagnostic diagnostic);
    Error(std::string code, std::string message, std::string file = {}, std::uint32_t line = 0);

    const Diagnostic& diagnostic() const noexcept { return diagnostic_; }
    const char* what() const noexcept override { return text_.c_str(); }

private:
    Diagnostic diagnostic_;
    std::string text_;
};

}  // namespace collide
