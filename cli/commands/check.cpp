#include "jobs/check.hpp"

#include "commands/commands.hpp"

namespace collide::cli {

Command check_command() {
    struct Flags {
        CheckJob job;
        SearchFlags search;
    };
    const auto flags = std::make_shared<Flags>();
    CheckJob& job = flags->job;
    const Options report = {
        files_argument(job.inputs),
        output_option(job.output),
        enum_option<ReportFormat>(
            {"-f,--format", "FORMAT", "The report's format (default: table on a terminal, else json)"},
            kReportFormatNames, job.format),
        detail_option("With pairs, give only a, b and kind, which is quicker", flags->search),
        enum_option<ContactKind>({"--fail-on", "KIND", "Exit 1 on a contact of this kind or a closer one"},
                                 kContactKindNames, job.fail_on),
        fit_option("Test the smallest of these around each shape, and mark the false contacts", job.fit),
    };
    Option explain{"--explain", "A B", "Instead of a report, show why these two shapes meet or do not", &job.explain};
    explain.values_per_use = 2;
    const Options more = {
        {"--swept", "", "Move each shape by its motion, and mark contacts that tunnel", &flags->search.swept},
        {"--with", "KEY", "Add each shape's class, role or other property as a_KEY and b_KEY; repeatable", &job.with},
        explain,
    };
    const auto run = [flags, &job](Reporter& reporter) {
        job.search = contact_options(flags->search);
        return run_check(job, reporter);
    };
    return {"check",
            "Report every contact in each scene",
            report + more + search_options(flags->search) + stats_options(job.stats, job.stats_json) +
                input_options(job.inputs),
            {{"collide check level.json", "List the contacts"},
             {"collide check levels/*.tmx --between 'spawn,*' --fail-on overlap",
              "Fail if a spawn point is inside anything"},
             {"collide check level.json --margin 2 -f ndjson | jq 'select(.kind == \"near\")'",
              "Find gaps of up to 2 units"}},
            run};
}

}  // namespace collide::cli
