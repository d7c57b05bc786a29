// A suite file as plain values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "readers/project.hpp"
#include "rules/rule.hpp"
#include "support/paths.hpp"

namespace collide {

// A finding that is known and accepted.
struct KnownException {
    std::string id;     // a glob
    std::string other;  // a glob; if given, the finding must be about this pair
    std::string file;   // a glob; empty: any file of the test
    std::string code;   // empty: any
    std::uint32_t line = 0;
};

struct SuiteRule {
    std::string name;  // unique in its test
    Rule rule;
    std::vector<KnownException> exceptions;
};

struct SuiteTest {
    std::string name;
    std::uint32_t line = 0;
    std::vector<FileGlob> files;
    std::vector<std::string> exclude;
    bool allow_empty = false;  // a glob may match no file, and a snapshot may hold no shape
    bool strict = false;       // a reader's warning is an error
    ReadOptions read;
    std::optional<Selector> select;
    std::string snapshot;  // a folder; empty: none
    double tolerance = tolerance::kDefaultSnapshot;
    bool contacts = true;  // the snapshot holds them too
    std::vector<SuiteRule> rules;
};

struct Suite {
    std::string path;
    std::string folder;  // where its paths start
    std::vector<SuiteTest> tests;
    bool has_assets = false;
};

// Throws Error for an unknown key, a wrong value, or a suite or test that asks for nothing.
Suite read_suite(const std::string& path);

}  // namespace collide
