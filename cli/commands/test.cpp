#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/core.h>

#include "commands/commands.hpp"
#include "suite/run.hpp"
#include "suite/starter/starter.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide::cli {
namespace {

struct TestFlags {
    std::string suite;
    std::string init;
    std::vector<std::string> images;
    std::string shard;
    RunOptions run;
    ProjectChoice project;
    ReportPaths reports;
};

void read_shard(std::string_view text, RunOptions& options) {
    const auto read = [](std::string_view digits, unsigned& value) {
        const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        return failure == std::errc() && end == digits.data() + digits.size();
    };
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos || !read(text.substr(0, slash), options.shard) ||
        !read(text.substr(slash + 1), options.shards) || options.shard == 0 || options.shard > options.shards) {
        throw Error("usage", fmt::format("--shard expects K/N with K from 1 to N, such as 2/4, not \"{}\"", text));
    }
}

std::string suite_path_of(const TestFlags& flags) {
    const std::string& given = flags.suite.empty() ? flags.init : flags.suite;
    return given.empty() || is_folder(given) ? path_from(given, kProjectFileName) : given;
}

std::string shell_word(std::string_view text) {
    const auto is_plain = [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("_-./+,:@").find(static_cast<char>(c)) != std::string_view::npos;
    };
    if (!text.empty() && std::all_of(text.begin(), text.end(), is_plain)) return std::string(text);
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return word + '\'';
}

// It accepts what this run saw, and no more.
std::string accept_command(const TestFlags& flags) {
    std::string command = "collide test";
    if (!flags.suite.empty()) command += ' ' + shell_word(flags.suite);
    for (const std::string& filter : flags.run.filters) command += " --filter " + shell_word(filter);
    if (!flags.shard.empty()) command += " --shard " + flags.shard;
    if (!flags.project.path.empty()) command += " --project " + shell_word(flags.project.path);
    return command + (flags.project.none ? " --no-project --update" : " --update");
}

bool start_suite(const TestFlags& flags, Reporter& reporter) {
    if (!is_folder(flags.init)) throw Error("usage", "--init expects a folder", flags.init);
    if (flags.run.update || !flags.run.filters.empty() || !flags.shard.empty()) {
        throw Error("usage", "--init does not go with --update, --filter or --shard");
    }
    const std::string path = suite_path_of(flags);
    if (path_exists(path)) {
        throw Error("usage",
                    "this file exists already, and --init leaves it alone; name another, as in: collide test --init . "
                    "suite.json",
                    path);
    }
    const Starter starter = starter_suite({flags.init, path, flags.images, flags.project.projects()});
    reporter.report(starter.warnings);
    const std::string pictures = starter.pictures == 0
                                     ? ""
                                     : fmt::format("left out {}; --images GLOB guards those whose pixels are collision",
                                                   counted(starter.pictures, "picture"));
    if (starter.text.empty()) {
        throw Error("no-geometry",
                    "found no file with collision shapes that can be read in this folder or below it" +
                        (pictures.empty() ? "" : "; " + pictures),
                    flags.init);
    }
    write_file(path, starter.text);
    const Suite suite = read_suite(path);
    const ProjectChoice project = suite.has_assets ? ProjectChoice() : flags.project;
    // Snapshots that were there before are not this command's to remove.
    const Results results =
        run_suite(suite, {.update = true, .keep_orphans = true, .projects = project.projects(path, suite.has_assets)});
    for (const CheckResult& check : results.checks) {
        if (check.verdict == Verdict::error) reporter.report(check.findings[0].diagnostic);
    }
    reporter.report(results.warnings);
    std::string text = starter.account + pictures + (pictures.empty() ? "" : "\n");
    if (!starter.warnings.empty())
        text += fmt::format("not guarded: {}; the warnings say why\n", counted(starter.warnings.size(), "file"));
    text += fmt::format("wrote {}, with {}, and {}\nCommit them, and run: collide test{}\n", printable(path),
                        counted(suite.tests.size(), "test"), counted(results.count(Verdict::updated), "snapshot"),
                        path == kProjectFileName ? "" : ' ' + printable(path));
    write_file("-", text);
    return true;
}

Results suite_results(const TestFlags& flags, bool pictures, Outputs& outputs, Reporter& reporter) {
    RunOptions options = flags.run;
    if (!flags.shard.empty()) read_shard(flags.shard, options);
    const std::string path = suite_path_of(flags);
    if (path != "-" && !path_exists(path)) {
        throw Error("read-failed",
                    "there is no such suite; name one or its folder, or write one: collide test --init DIR", path);
    }
    const Suite suite = read_suite(path);
    options.projects = flags.project.projects(path, suite.has_assets);
    options.pictures = pictures;
    options.progress = [&](double share) { reporter.show_progress(path, share); };
    Results results = run_suite(suite, options);
    results.accept_command = accept_command(flags);
    for (const std::string& file : results.files_read) outputs.protect(file);
    reporter.report(results.warnings);
    for (const CheckResult& check : results.checks) {
        if (check.verdict == Verdict::error) reporter.report(check.findings[0].diagnostic);
    }
    return results;
}

bool run_tests(const TestFlags& flags, Reporter& reporter) {
    if (!flags.init.empty()) return start_suite(flags, reporter);
    if (!flags.images.empty()) throw Error("usage", "--images goes only with --init");
    const Inputs inputs{.files = {suite_path_of(flags)}, .project = flags.project};
    Outputs outputs;
    protect_inputs(inputs, outputs);
    Reports reports(flags.reports, ResultsFormat::table, outputs, reporter);
    const auto run = [&] { return suite_results(flags, reports.wants_pictures(), outputs, reporter); };
    return reports.write_outcome(RunKind::test, inputs.files, run).count(Verdict::failed) == 0;
}

}  // namespace

Command test_command() {
    const auto flags = std::make_shared<TestFlags>();
    const Options options = {
        {"SUITE", "PATH", "A suite, or a folder that holds collide.json (default: collide.json)", &flags->suite},
        {"--init", "DIR", "Write a starter suite and snapshots for the assets under this folder", &flags->init},
        {"--images", "GLOB", "With --init: also guard the opaque pixels of these pictures or folders; repeatable",
         &flags->images},
        {"--update", "", "Accept the assets as they are: write changed snapshots and remove orphans",
         &flags->run.update},
        {"--filter", "GLOB", "Run only tests or files that match this or contain it; repeatable", &flags->run.filters},
        {"--shard", "K/N", "Run the K-th of N shares of the files", &flags->shard},
    };
    return {"test",
            "Check a project's assets against its rules and snapshots",
            options + report_options(flags->reports, "table") + project_options(flags->project),
            {{"collide test --init .", "Start a suite from the assets here"},
             {"collide test --filter hero --update", "Accept a change to the hero's hitboxes"},
             {"collide test -f github --html report.html", "Annotate a pull request, and draw each failure"}},
            [flags](Reporter& reporter) { return run_tests(*flags, reporter); }};
}

}  // namespace collide::cli
