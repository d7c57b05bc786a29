#include "suite/suite.hpp"

#include <set>

#include <fmt/core.h>

#include "readers/context.hpp"
#include "readers/options.hpp"
#include "suite/rule_reader.hpp"
#include "suite/stored_format.hpp"
#include "support/paths.hpp"

namespace collide {
namespace {

SuiteTest read_test(const JsonValue& value, const Suite& suite) {
    std::vector<std::string_view> keys{"name",   "description", "files",     "exclude",  "allow_empty", "strict",
                                       "select", "snapshot",    "tolerance", "contacts", "rules"};
    keys.insert(keys.end(), kReadOptionKeys.begin(), kReadOptionKeys.end());
    value.allow_only(keys);
    SuiteTest test;
    test.line = value.line();
    test.files = read_file_globs(value["files"]);
    test.name = value["name"].text_or(test.files[0].pattern);
    test.exclude = value["exclude"].texts();
    test.allow_empty = value["allow_empty"].flag_or(false);
    test.strict = value["strict"].flag_or(false);
    test.read = read_options(value);
    if (value["select"].exists()) test.select = read_selector(value["select"]);
    if (const JsonValue folder = value["snapshot"]; folder.exists()) {
        if (!folder.is_text() || folder.text().empty()) folder.expected(R"(a folder such as "snapshots/")");
        test.snapshot = folder.text();
    }
    test.tolerance = value["tolerance"].length_or(test.tolerance);
    test.contacts = value["contacts"].flag_or(true);
    UniqueNames names;
    names.claim("snapshot");
    for (const JsonValue& item : value["rules"].items()) {
        SuiteRule& rule = test.rules.emplace_back(read_rule(item, suite.folder, test.read));
        rule.name = names.claim(rule.name);
    }
    if (test.rules.empty() && test.snapshot.empty()) {
        value.fail("bad-value",
                   fmt::format(R"(test "{}" would check nothing; give it "rules" or a "snapshot")", test.name));
    }
    return test;
}

}  // namespace

Suite read_suite(const std::string& path) {
    const JsonDocument file = JsonDocument::load(path);
    const JsonValue root = file.root();
    if (!root.is_object()) root.expected(R"(a suite: an object with "tests")");
    if (root["format"].exists()) require_format(root["format"], kSuiteFormat);
    constexpr std::string_view kKeys[] = {"format", "$schema", "description", "tests", "assets"};
    root.allow_only(kKeys);
    Suite suite{path, folder_of(path), {}, !read_project(root).assets.empty()};
    std::set<std::string> names;
    for (const JsonValue& item : root["tests"].items()) {
        const SuiteTest& test = suite.tests.emplace_back(read_test(item, suite));
        if (!names.insert(test.name).second) {
            item["name"].fail("bad-value", fmt::format("another test is named \"{}\" too", test.name));
        }
    }
    if (suite.tests.empty() && root["assets"].exists())
        root.fail(
            "nothing-tested",
            R"(this project has "assets" but no "tests" to run; add some, name a suite that has them, or write one: )"
            "collide test --init . suite.json");
    if (suite.tests.empty()) root["tests"].expected("a list of at least one test");
    return suite;
}

}  // namespace collide
