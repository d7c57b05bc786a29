// Where in a file something was written. Messages about it are made from here.
#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "support/diagnostic.hpp"

namespace collide {

struct SourceLocation {
    std::string file;
    std::uint32_t line = 0;
    std::string shape;
    std::string field;

    Diagnostic diagnostic(Severity severity, std::string code, std::string message) const {
        return {severity, std::move(code), std::move(message), file, line, shape, field};
    }

    [[noreturn]] void fail(std::string code, std::string message) const {
        throw Error(diagnostic(Severity::error, std::move(code), std::move(message)));
    }
};

}  // namespace collide
