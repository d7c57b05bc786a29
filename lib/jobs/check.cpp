#include "jobs/check.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "bake/fit.hpp"
#include "platform/pages.hpp"
#include "scene/closing.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "writers/reports/explanation.hpp"
#include "writers/reports/stats.hpp"

namespace collide {

template <int D>
Check<D>::Check(const Scene& scene, const ContactOptions& options, Fit fit) : search(options), world(scene) {
    if (fit != Fit::none) {
        unfitted = std::exchange(world, World<D>(fit_scene(scene, fit)));
        world.warnings = unfitted->warnings;
    }
    try {
        if (search.masks && !Masks(world.labels).has_bits())
            world.warnings.push_back(
                {.code = "no-masks", .message = "--masks: no shape has collision bits", .file = world.name});
    } catch (const Error& error) {
        Diagnostic fault = error.diagnostic();
        fault.file = world.name;
        throw Error(fault);
    }
    // A mistyped layer would hide every contact.
    std::set<std::string> globs;
    for (const auto& [first, second] : search.between) globs.insert({first, second});
    for (const std::string& glob : globs) {
        if (const std::optional<Diagnostic> slip = unmatched_what(world.labels, glob))
            world.warnings.push_back(
                {.code = slip->code, .message = "--between: " + slip->message, .file = world.name});
    }
}

template <int D>
Contacts<D> Check<D>::contacts() const {
    Contacts<D> found = find_contacts(world, search);
    if (!unfitted) return found;
    ContactOptions pairs_only = search;
    pairs_only.measure = false;
    const Contacts<D> truth = find_contacts(*unfitted, pairs_only);
    const auto pair_of = [](const Contact<D>& contact) { return std::pair(contact.a, contact.b); };
    const Contact<D>* real = truth.list.begin();
    for (Contact<D>& contact : found.list) {
        while (real != truth.list.end() && pair_of(*real) < pair_of(contact)) ++real;
        contact.spurious = real == truth.list.end() || pair_of(*real) != pair_of(contact);
    }
    return found;
}

template struct Check<2>;
template struct Check<3>;

namespace {

class CheckRun {
public:
    CheckRun(const CheckJob& job, Reporter& reporter) : job_(job), reporter_(reporter) {
        if (job.fail_on) {
            out_.outlast_reader();
            untested_ = job.inputs.read.layers;
            untested_.insert(untested_.end(), job.inputs.read.only.begin(), job.inputs.read.only.end());
            for (const auto& [first, second] : search_.between) untested_.insert(untested_.end(), {first, second});
        }
        std::set<std::string> given;
        if (search_.measure) given.insert("layer");
        std::erase_if(report_.with, [&](const std::string& key) { return !given.insert(key).second; });
        if (!job.stats_json.empty()) stats_out_ = &batch_.outputs().open(job.stats_json);
    }

    bool run() {
        batch_.for_each_scene(
            [&](Scene&& scene) { with_dimension(scene, [&](auto dimension) { check_scene<dimension()>(scene); }); });
        // With nothing to say, the old report is worth more than an empty one.
        if (!wrote_) return true;
        batch_.outputs().commit();
        for (const std::string& key : unseen_keys_)
            reporter_.report({Severity::warning, "no-match", "--with: no shape has a property \"" + key + '"'});
        require_something_tested();
        return !failed_;
    }

private:
    template <int D>
    void check_scene(Scene& scene) {
        RunStats stats{.scene = scene.name, .project = scene.project, .read_ms = clock_.lap_ms()};
        const Check<D> check(scene, search_, job_.fit);
        const World<D>& world = check.world;
        if (job_.fail_on && job_.fit == Fit::none) note_hollow_meshes(scene);
        scene.shapes = std::vector<Shape>();
        std::erase_if(untested_, [&](const std::string& what) { return !unmatched_what(world.labels, what); });
        std::erase_if(unseen_keys_, [&](const std::string& key) { return !unmatched_what(world.labels, key + "=*"); });
        const auto is_no_match = [](const Diagnostic& warning) { return warning.code == "no-match"; };
        all_left_out_ = all_left_out_ && world.size() == 0 &&
                        std::any_of(world.warnings.begin(), world.warnings.end(), is_no_match);
        if (!batch_.accept(world.warnings)) return;
        if (!job_.explain.empty()) return explain(world);
        if (search_.swept && world.motions.empty())
            reporter_.report({Severity::note, "no-motion", "--swept: no shape has a motion", world.name});
        stats.prepare_ms = clock_.lap_ms();

        search_.progress = [&](double share) { reporter_.show_progress(world.name, share); };
        const Contacts<D> contacts = check.contacts();
        for (const ContactKind kind : {ContactKind::overlap, ContactKind::touch, ContactKind::near}) {
            if (contacts.count(kind) > 0) note(kind);
        }
        clock_.lap_ms();

        reporter_.clear_progress();
        if (!std::exchange(wrote_, true) && report_.format == ReportFormat::csv) out_.write(csv_header(report_));
        write_report(world, contacts, report_, [&](std::string_view text) { out_.write(text); });
        stats.write_ms = clock_.lap_ms();

        if (!job_.stats && stats_out_ == nullptr) return;
        stats.shapes = world.size();
        stats.pieces = world.bodies.piece_count();
        stats.contacts = contacts.list.size();
        stats.search = contacts.stats;
        stats.threads = thread_count();
        stats.peak_memory_bytes = peak_memory_bytes();
        if (job_.stats) reporter_.print(stats_table(stats, reporter_.colours_printed()));
        if (stats_out_ != nullptr) stats_out_->write(stats_json(stats));
    }

    template <int D>
    void explain(const World<D>& world) {
        for (std::size_t i = 0; i + 1 < job_.explain.size(); i += 2) {
            const Explanation<D> explanation = explain_pair(world, job_.explain[i], job_.explain[i + 1], search_);
            if (explanation.contact && explanation.not_tested.empty()) note(explanation.contact->kind);
            const bool as_text = !job_.format || job_.format == ReportFormat::table;
            out_.write(as_text ? explanation_text(explanation, report_.colour) : explanation_json(explanation));
            wrote_ = true;
        }
    }

    void note_hollow_meshes(const Scene& scene) {
        const auto any = [](std::size_t) { return true; };
        if (const std::optional<Diagnostic> note =
                noted_hollow_ ? std::nullopt : hollow_mesh_note(scene, any, "--close")) {
            reporter_.report(*note);
            noted_hollow_ = true;
        }
    }

    // Each kind also fails on the kinds before it: whatever is too near is too near when it overlaps.
    void note(ContactKind found) { failed_ = failed_ || (job_.fail_on && found <= *job_.fail_on); }

    // One level may lack a layer, but if all do, the name is wrong and the check could never fail.
    void require_something_tested() const {
        if (untested_.empty() && job_.fail_on && all_left_out_)
            throw Error("no-match", "--fail-on tested nothing: every shape was left out");
        if (untested_.empty()) return;
        const std::string& what = untested_.front();
        throw Error("no-such-layer", "--fail-on tested nothing on \"" + what + "\": no scene has such a " +
                                         (is_layer_glob(what) ? "layer" : "shape"));
    }

    const CheckJob& job_;
    Reporter& reporter_;
    Batch batch_{job_.inputs, reporter_};
    OutputFile& out_ = batch_.outputs().open(job_.output);
    OutputFile* stats_out_ = nullptr;
    ContactOptions search_ = job_.search;
    ReportOptions report_{.format = job_.format.value_or(out_.is_terminal() ? ReportFormat::table : ReportFormat::json),
                          .pairs_only = !search_.measure,
                          .swept = search_.swept,
                          .fitted = job_.fit != Fit::none,
                          .colour = reporter_.colours(out_.is_terminal()),
                          .with = job_.with};
    std::vector<std::string> untested_;  // the WHATs that no scene has matched yet
    std::vector<std::string> unseen_keys_ = job_.with;
    Stopwatch clock_;
    bool all_left_out_ = true;
    bool noted_hollow_ = false;
    bool wrote_ = false;
    bool failed_ = false;
};

}  // namespace

bool run_check(const CheckJob& job, Reporter& reporter) {
    if (!job.explain.empty() && (job.search.swept || job.format == ReportFormat::csv)) {
        throw Error("usage",
                    "--explain describes shapes where they stand, as text or JSON; leave out --swept and --format csv");
    }
    return CheckRun(job, reporter).run();
}

}  // namespace collide
