#include "jobs/query.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "jobs/answers.hpp"
#include "platform/pages.hpp"
#include "scene/limits.hpp"
#include "support/line_stream.hpp"
#include "support/parallel.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "writers/reports/stats.hpp"

namespace collide {
namespace {

// A script that picks a field from each answer never sees its warnings, so each is also reported, once.
bool is_worth_reporting(const Diagnostic& diagnostic, std::set<std::string>& warned) {
    return diagnostic.severity == Severity::error ||
           (warned.size() < limits::kQueryWarningsShown && warned.insert(diagnostic.message).second);
}

template <int D>
void answer_lines(const QueryIndex<D>& index, const AnswerOptions& options, const std::vector<NumberedLine>& lines,
                  OutputFile& out, FunctionRef<void(const Diagnostic&)> say) {
    constexpr std::size_t kLinesPerBlock = 256;
    std::vector<Diagnostics> said(block_count(lines.size(), kLinesPerBlock));
    const auto answer_block = [&](Block block, std::string& text) {
        Answerer<D> answerer(index, options);
        for (std::size_t i = block.begin; i < block.end; ++i) {
            if (std::optional<Diagnostic> failure = answerer.answer(lines[i].text, lines[i].number, text))
                said[block.index].push_back(*failure);
            for (Diagnostic warning : answerer.warnings()) {
                warning.file = options.stream;
                warning.line = lines[i].number;
                said[block.index].push_back(std::move(warning));
            }
        }
    };
    parallel_text(lines.size(), kLinesPerBlock, answer_block, [&](std::string_view text) { out.write(text); });
    for (const Diagnostics& block : said) std::ranges::for_each(block, say);
}

template <int D>
void answer_all(const QueryJob& job, Scene& scene, Stopwatch& clock, Batch& batch, Reporter& reporter) {
    const double read_ms = clock.lap_ms();
    const std::vector<std::string> one_offs = job.one_offs(D);
    if (one_offs.empty() && scene.name == "-" && job.questions == "-")
        throw Error("usage", "standard input cannot hold both the scene and the questions; give --questions PATH");
    if (one_offs.empty() || job.questions != "-") batch.outputs().protect(job.questions);
    batch.outputs().claim(job.stats_json);
    OutputFile& out = batch.outputs().open(job.output);
    const World<D> world(scene);
    scene.shapes = std::vector<Shape>();
    if (!batch.accept(world.warnings)) return;
    const double prepare_ms = clock.lap_ms();
    const QueryIndex<D> index(world, job.index);
    const double index_ms = clock.lap_ms();

    AnswerOptions options{one_offs.empty() ? job.questions : "", job.inputs.read.base_dir};
    if (!job.space.empty()) options.space = job.space;
    std::size_t answered = 0;
    std::set<std::string> warned;
    const auto answer = [&](const std::vector<NumberedLine>& lines) {
        answer_lines(index, options, lines, out, [&](const Diagnostic& diagnostic) {
            if (is_worth_reporting(diagnostic, warned)) reporter.report(diagnostic);
        });
        answered += lines.size();
        return !lines.empty();
    };
    if (one_offs.empty()) {
        for (LineStream stream(job.questions); answer(stream.next_batch());) continue;
    }
    for (const std::string& question : one_offs) answer({{question, 0}});
    batch.outputs().commit();

    const double answer_ms = clock.lap_ms();
    if (job.stats) {
        reporter.print(project_line(scene.project));
        reporter.print(fmt::format("read {:.2f} ms, prepare {:.2f} ms, index {:.2f} ms, {} in {:.2f} ms\n", read_ms,
                                   prepare_ms, index_ms, counted(answered, "answer"), answer_ms));
    }
    if (job.stats_json.empty()) return;
    write_file(job.stats_json,
               fmt::format(R"({{"threads":{},"questions":{},"peak_memory_bytes":{},)"
                           R"("ms":{{"read":{:.3f},"prepare":{:.3f},"index":{:.3f},"answer":{:.3f}}}}})"
                           "\n",
                           thread_count(), answered, peak_memory_bytes(), read_ms, prepare_ms, index_ms, answer_ms));
}

}  // namespace

void run_query(const QueryJob& job, Reporter& reporter) {
    Batch batch(job.inputs, reporter);
    Stopwatch clock;
    Scene scene = read_scene(job.inputs.files[0], batch.read_options());
    batch.report_on_all();
    with_dimension(scene, [&](auto dimension) { answer_all<dimension()>(job, scene, clock, batch, reporter); });
}

}  // namespace collide
