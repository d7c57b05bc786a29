#include "suite/run.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include <fmt/core.h>

#include "readers/godot/file_cache.hpp"
#include "rules/snapshot/shared_resources.hpp"
#include "scene/closing.hpp"
#include "suite/job.hpp"
#include "support/parallel.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

bool filter_matches(const std::string& filter, const std::string& text) {
    return glob_match(filter, text) || text.find(filter) != std::string::npos;
}

class SuiteRun {
public:
    SuiteRun(const Suite& suite, const RunOptions& options)
        : suite_(suite), options_(options), plan_(plan_suite(suite)), done_(plan_.jobs.size()) {}

    Results run() {
        const std::vector<std::size_t> chosen = choose_jobs();
        std::atomic<std::size_t> finished = 0;
        parallel_for(chosen.size(), [&](std::size_t i) {
            done_[chosen[i]] = run_job(suite_, plan_.jobs[chosen[i]],
                                       {options_.update, options_.pictures, false, options_.projects, godot_files_});
            if (options_.progress)
                options_.progress(static_cast<double>(++finished) / static_cast<double>(chosen.size()));
        });
        for (const std::size_t job : chosen) matched_.merge(done_[job]->matched);
        std::size_t next = 0;
        for (std::size_t test = 0; test < suite_.tests.size(); ++test) {
            std::vector<std::size_t> jobs;
            for (; next < plan_.jobs.size() && plan_.jobs[next].test == test; ++next) jobs.push_back(next);
            for (const std::size_t job : jobs) {
                if (done_[job]) collect(*done_[job]);
            }
            if (options_.shard == 1 && is_wanted_whole(suite_.tests[test])) check_whole_test(test, jobs);
        }
        name_sharers_across_files(results_.checks);
        if (results_.checks.empty()) {
            add_check(suite_.tests[0], "files", {about_suite(0, kNothingTested, "no test found anything to check")});
        }
        if (options_.projects && results_.count(Verdict::error) == 0) {
            for (Diagnostic& warning : options_.projects->unused_whats())
                results_.warnings.push_back(std::move(warning));
        }
        return std::move(results_);
    }

private:
    bool is_wanted_whole(const SuiteTest& test) const {
        return options_.filters.empty() ||
               std::any_of(options_.filters.begin(), options_.filters.end(),
                           [&](const std::string& filter) { return filter_matches(filter, test.name); });
    }

    bool is_wanted(const Job& job) const {
        return is_wanted_whole(suite_.tests[job.test]) ||
               std::any_of(options_.filters.begin(), options_.filters.end(), [&](const std::string& filter) {
                   return filter_matches(filter, job.file) || glob_match(filter, job.path) || "./" + job.path == filter;
               });
    }

    std::vector<std::size_t> choose_jobs() const {
        std::vector<std::size_t> chosen;
        std::size_t wanted = 0;
        for (std::size_t i = 0; i < plan_.jobs.size(); ++i) {
            if (is_wanted(plan_.jobs[i]) && wanted++ % options_.shards == options_.shard - 1) chosen.push_back(i);
        }
        const auto wanted_whole = [&](const SuiteTest& test) { return is_wanted_whole(test); };
        if (wanted == 0 && std::none_of(suite_.tests.begin(), suite_.tests.end(), wanted_whole)) {
            std::vector<std::string_view> names;
            for (const SuiteTest& test : suite_.tests) names.emplace_back(test.name);
            throw Error("usage", "--filter matches no test and no file" + did_you_mean(options_.filters[0], names));
        }
        if (chosen.empty() && options_.shard > 1) {
            throw Error("usage", fmt::format("shard {} of {} would test nothing: the suite has only {}", options_.shard,
                                             options_.shards, counted(wanted, "file")));
        }
        return chosen;
    }

    void collect(JobResult& job) {
        std::move(job.files_read.begin(), job.files_read.end(), std::back_inserter(results_.files_read));
        std::move(job.checks.begin(), job.checks.end(), std::back_inserter(results_.checks));
        std::move(job.notes.begin(), job.notes.end(), std::back_inserter(results_.notes));
        // `key.tscn` is no slip for `keg.tscn` if another level has it.
        for (auto& [what, slip] : job.slips) {
            if (!matched_.contains(what)) job.warnings.push_back(std::move(slip));
        }
        for (Diagnostic& warning : job.warnings) {
            const bool is_once_a_run = warning.code == kHollowMesh;
            const bool is_new =
                warned_.insert(is_once_a_run ? warning.code : describe_place(warning) + describe_problem(warning))
                    .second;
            if (is_new) results_.warnings.push_back(std::move(warning));
        }
    }

    Finding about_suite(std::uint32_t line, std::string code, std::string message) const {
        Finding finding = file_finding(suite_.path, std::move(code), std::move(message));
        finding.diagnostic.line = line;
        return finding;
    }

    void add_check(const SuiteTest& test, std::string name, Findings findings, Verdict verdict = Verdict::failed) {
        if (findings.empty()) return;
        results_.checks.push_back({test.name, suite_.path, std::move(name), verdict, std::move(findings)});
    }

    void check_whole_test(std::size_t index, const std::vector<std::size_t>& jobs) {
        const SuiteTest& test = suite_.tests[index];
        Findings unmatched;
        for (const FileGlob& glob : plan_.unmatched[index]) {
            unmatched.push_back(
                about_suite(glob.line, kNothingTested, fmt::format("no file matches \"{}\"", glob.pattern)));
        }
        add_check(test, "files", std::move(unmatched));
        add_check(test, "exceptions", stale_exceptions(test, jobs));
        check_orphans(test);
    }

    // Files of other shards are run here too, until every exception is accounted for.
    Findings stale_exceptions(const SuiteTest& test, const std::vector<std::size_t>& jobs) {
        std::set<const KnownException*> unused;
        for (const SuiteRule& rule : test.rules) {
            for (const KnownException& known : rule.exceptions) unused.insert(&known);
        }
        for (const bool own_shard : {true, false}) {
            for (const std::size_t job : jobs) {
                if (unused.empty()) return {};
                if (done_[job].has_value() != own_shard) continue;
                if (!own_shard)
                    done_[job] =
                        run_job(suite_, plan_.jobs[job],
                                {.exceptions_only = true, .projects = options_.projects, .godot_files = godot_files_});
                if (!done_[job]->complete) return {};
                for (const KnownException* known : done_[job]->exceptions.used) unused.erase(known);
            }
        }
        Findings findings;
        for (const SuiteRule& rule : test.rules) {
            for (const KnownException& known : rule.exceptions) {
                if (!unused.contains(&known)) continue;
                const std::string other = known.other.empty() ? "" : fmt::format(" and \"{}\"", known.other);
                findings.push_back(
                    about_suite(known.line, "stale-exception",
                                fmt::format(R"(rule "{}" no longer needs its exception for "{}"{}; remove it)",
                                            rule.name, known.id, other)));
                const auto overtakes = [&](std::size_t job) {
                    return done_[job]->exceptions.overtaken.contains(&known);
                };
                if (std::none_of(jobs.begin(), jobs.end(), overtakes)) continue;
                results_.warnings.emplace_back(findings.back().diagnostic).severity = Severity::note;
                findings.pop_back();
            }
        }
        return findings;
    }

    // While a glob matches nothing, a snapshot may only seem orphaned, so none is removed.
    void check_orphans(const SuiteTest& test) {
        const bool removing = options_.update && !options_.keep_orphans &&
                              std::all_of(plan_.unmatched.begin(), plan_.unmatched.end(),
                                          [](const auto& globs) { return globs.empty(); });
        Findings findings;
        for (const std::string& path : orphaned_snapshots(suite_, plan_, test)) {
            if (!orphans_.insert(path).second) continue;
            if (removing) remove_file(path);
            findings.push_back(removing
                                   ? file_finding(path, "snapshot-removed", "removed, since no test covers its file")
                                   : file_finding(path, "snapshot-orphaned", "its file is gone, or no test covers it"));
            if (removing) findings.back().diagnostic.severity = Severity::note;
        }
        add_check(test, "orphans", std::move(findings), removing ? Verdict::updated : Verdict::failed);
    }

    const Suite& suite_;
    const RunOptions& options_;
    std::shared_ptr<godot::FileCache> godot_files_ = std::make_shared<godot::FileCache>();
    Plan plan_;
    std::vector<std::optional<JobResult>> done_;  // by job
    std::set<std::string> matched_;
    std::set<std::string> warned_;
    std::set<std::string> orphans_;
    Results results_{.kind = RunKind::test, .subject = suite_.path};
};

}  // namespace

Results run_suite(const Suite& suite, const RunOptions& options) {
    return SuiteRun(suite, options).run();
}

}  // namespace collide
