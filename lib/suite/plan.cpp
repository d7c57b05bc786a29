#include "suite/plan.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "platform/paths.hpp"
#include "readers/options.hpp"
#include "suite/snapshot_file.hpp"
#include "support/paths.hpp"

namespace collide {
namespace {

std::string snapshot_folder(const Suite& suite, const SuiteTest& test) {
    std::string folder = test.snapshot;
    std::replace(folder.begin(), folder.end(), '\\', '/');
    return path_from(suite.folder, folder);
}

// The asset's path under the snapshot folder; `..` becomes `__`, so that it stays there.
std::string snapshot_path(const Suite& suite, const SuiteTest& test, std::string file) {
    for (std::size_t at = 0; file.compare(at, 3, "../") == 0; at += 3) file.replace(at, 2, "__");
    return path_from(snapshot_folder(suite, test), file.append(kSnapshotExtension));
}

bool read_alike(const SuiteTest& a, const SuiteTest& b) {
    const auto reading = [](const SuiteTest& test) {
        return std::make_tuple(describe_options(test.read), test.select ? describe(*test.select) : "", test.tolerance,
                               test.contacts);
    };
    return reading(a) == reading(b);
}

std::set<std::string> files_of(const Suite& suite, const SuiteTest& test, std::vector<FileGlob>& unmatched) {
    const std::string own_name = path_within(suite.folder, suite.path);
    const auto is_left_out = [&](const std::string& file) {
        return file == own_name || file.ends_with(kSnapshotExtension) || is_excluded(test.exclude, file);
    };
    std::set<std::string> files;
    for (const FileGlob& glob : test.files) {
        bool matched = false;
        for (std::string& file : find_files(suite.folder, glob.pattern)) {
            if (!root_of(file).empty()) file = path_within(suite.folder, file);
            if (is_left_out(file)) continue;
            matched = true;
            files.insert(std::move(file));
        }
        if (!matched && !test.allow_empty) unmatched.push_back(glob);
    }
    return files;
}

}  // namespace

Plan plan_suite(const Suite& suite) {
    Plan plan{{}, std::vector<std::vector<FileGlob>>(suite.tests.size())};
    std::map<std::string, std::size_t> owners;  // the test of each snapshot
    for (std::size_t i = 0; i < suite.tests.size(); ++i) {
        const SuiteTest& test = suite.tests[i];
        for (const std::string& file : files_of(suite, test, plan.unmatched[i])) {
            Job& job = plan.jobs.emplace_back(Job{i, file, path_from(suite.folder, file)});
            if (test.snapshot.empty()) continue;
            job.snapshot = snapshot_path(suite, test, file);
            const auto [owner, is_new] = owners.emplace(job.snapshot, i);
            job.owns_snapshot = is_new;
            if (is_new || read_alike(suite.tests[owner->second], test)) continue;
            throw Error("bad-value",
                        fmt::format(R"(tests "{}" and "{}" read {} differently; give them different snapshot folders)",
                                    suite.tests[owner->second].name, test.name, file),
                        suite.path, test.line);
        }
    }
    return plan;
}

std::vector<std::string> orphaned_snapshots(const Suite& suite, const Plan& plan, const SuiteTest& test) {
    if (test.snapshot.empty()) return {};
    std::set<std::string_view> used;
    for (const Job& job : plan.jobs) used.insert(job.snapshot);
    const std::string folder = snapshot_folder(suite, test);
    std::vector<std::string> orphans;
    for (const std::string& file : find_files(folder, fmt::format("**/*{}", kSnapshotExtension))) {
        std::string path = path_from(folder, file);
        if (!used.contains(path) && is_snapshot_file(path)) orphans.push_back(std::move(path));
    }
    return orphans;
}

}  // namespace collide
