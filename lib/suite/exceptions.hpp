// Holding a rule's findings against those that its suite knows about.
#pragma once

#include <set>
#include <string>

#include "suite/suite.hpp"

namespace collide {

struct ExceptionUse {
    std::set<const KnownException*> used;
    std::set<const KnownException*> overtaken;  // its fault is still there, but lint has stopped reporting it
};

// Removes the findings that `rule` excuses in `file`, which is a path from the suite's folder, and returns how many.
//
// Lint once took every shape for a solid and reported every instance, and a suite written then must still pass. So
// where a lint rule's exceptions and findings do not pair off, they are also held against what it found that way.
std::size_t drop_excepted(const SuiteRule& rule, const std::string& file, const PreparedScene& prepared,
                          Findings& findings, ExceptionUse& use);

}  // namespace collide
