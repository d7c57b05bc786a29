#include "support/diagnostic.hpp"

#include <utility>

#include <fmt/core.h>

namespace collide {

const char* severity_name(Severity severity) {
    return severity == Severity::note ? "note" : severity == Severity::warning ? "warning" : "error";
}

std::string describe_place(const Diagnostic& diagnostic) {
    if (diagnostic.line == 0 || diagnostic.file.empty()) return diagnostic.file;
    return fmt::format("{}:{}", diagnostic.file, diagnostic.line);
}

std::string shown_id(std::string_view id) {
    const std::size_t end = id.find_first_of("\r\n", id.find('='));
    return end == std::string_view::npos ? std::string(id) : fmt::format("{}...", id.substr(0, end));
}

std::string describe_shape(std::string_view id, std::string_view label) {
    return label.empty() ? fmt::format("\"{}\"", shown_id(id)) : fmt::format("\"{}\" ({})", shown_id(id), label);
}

std::string describe_problem(const Diagnostic& diagnostic) {
    std::string subject;
    if (!diagnostic.shape.empty()) subject = "shape " + describe_shape(diagnostic.shape, diagnostic.label);
    if (!diagnostic.field.empty()) {
        subject += fmt::format("{}field \"{}\"", subject.empty() ? "" : ", ", diagnostic.field);
    }
    for (std::size_t axis = 0; axis < diagnostic.position.size(); ++axis) {
        const char* lead = axis > 0 ? ", " : subject.empty() ? "at (" : " at (";
        subject += fmt::format("{}{:.12g}", lead, diagnostic.position[axis] + 0.0);
    }
    if (!diagnostic.position.empty()) subject += ')';
    return subject.empty() ? diagnostic.message : subject + ": " + diagnostic.message;
}

Error::Error(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {
    diagnostic_.severity = Severity::error;
    const std::string place = describe_place(diagnostic_);
    text_ = (place.empty() ? place : place + ": ") + describe_problem(diagnostic_);
}

Error::Error(std::string code, std::string message, std::string file, std::uint32_t line)
    : Error(Diagnostic{.code = std::move(code), .message = std::move(message), .file = std::move(file), .line = line}) {
}

}  // namespace collide
