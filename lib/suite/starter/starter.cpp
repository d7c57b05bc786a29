#include "suite/starter/starter.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/core.h>

#include "bake/bake.hpp"
#include "json/writing.hpp"
#include "readers/context.hpp"
#include "rules/lint/lint.hpp"
#include "rules/lint/prototypes.hpp"
#include "scene/limits.hpp"
#include "scene/what.hpp"
#include "suite/starter/asset_entries.hpp"
#include "suite/starter/play_rules.hpp"
#include "suite/starter/suite_text.hpp"
#include "support/parallel.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

using AssetGroup = std::vector<Asset*>;

constexpr std::array<std::pair<AssetKind, std::string_view>, 9> kTestNames = {{
    {AssetKind::godot, "scenes"},
    {AssetKind::animated, "animated scenes"},
    {AssetKind::level, "levels"},
    {AssetKind::tileset, "tilesets"},
    {AssetKind::sprite, "sprites"},
    {AssetKind::body, "bodies"},
    {AssetKind::scene, "shapes"},
    {AssetKind::model, "models"},
    {AssetKind::image, "images"},
}};

bool is_hitbox(AssetKind kind) {
    return kind == AssetKind::sprite || kind == AssetKind::body;
}

// Reads it as the suite will.
void examine(Asset& asset) try {
    const std::unique_ptr<const PreparedScene> prepared = PreparedScene::prepare(read_scene(asset.path, asset.read));
    const Scene& scene = prepared->scene();
    asset.has_shapes = !scene.shapes.empty();
    if (!asset.has_shapes && asset.kind != AssetKind::godot)
        throw Error("no-geometry", "nothing in it seems to collide", asset.path);
    asset.has_levels = !scene.levels.empty() && !scene.levels[0].name.empty();
    if (asset.has_shapes) asset.findings = lint(*prepared, {.godot_files = asset.read.godot_files});
    fold_instances(scene, asset.findings);
    if (!is_hitbox(asset.kind)) return;
    for (const Shape& shape : scene.shapes) {
        asset.layers.insert(shape.attributes().layer);
        asset.most_pieces = std::max(asset.most_pieces, judge_part(shape.part).report.pieces);
    }
} catch (const Error& error) {
    asset.kind = AssetKind::none;
    asset.failure = error.diagnostic();
}

// Where they are many, those of one code in one file become one entry, the commonest first.
std::vector<std::string> exceptions_for(const AssetGroup& group) {
    std::vector<std::vector<std::string>> runs;
    std::vector<std::string> wholesale;
    std::size_t count = 0;
    for (const Asset* asset : group) {
        const auto entry = [&](const std::string& id, const std::string& code) {
            return fmt::format(R"({{"file": {}, "id": {}, "code": "{}"}})", json_string(escaped_glob(asset->file)), id,
                               code);
        };
        std::map<std::string, std::vector<std::string>> by_code;
        for (const Finding& finding : asset->findings) {
            const std::string id = literal_glob(finding.diagnostic.shape);
            const std::string text =
                entry(finding.other.empty() ? json_string(id) : quoted_list({id, literal_glob(finding.other)}),
                      finding.diagnostic.code);
            std::vector<std::string>& run = by_code[finding.diagnostic.code];
            if (run.empty() || run.back() != text) run.push_back(text);
        }
        for (auto& [code, run] : by_code) {
            count += run.size();
            runs.push_back(std::move(run));
            wholesale.push_back(entry("\"*\"", code));
        }
    }
    while (count > limits::kStarterExceptions) {
        const auto longest = std::max_element(runs.begin(), runs.end(),
                                              [](const auto& a, const auto& b) { return a.size() < b.size(); });
        if (longest->size() == 1) break;
        count -= longest->size() - 1;
        *longest = {wholesale[static_cast<std::size_t>(longest - runs.begin())]};
    }
    std::vector<std::string> all;
    for (const std::vector<std::string>& run : runs) all.insert(all.end(), run.begin(), run.end());
    return all;
}

std::string lint_rule_for(const AssetGroup& group) {
    const std::string_view more = group[0]->kind == AssetKind::godot ? R"(, "allow_empty": true)" : "";
    const std::vector<std::string> known = exceptions_for(group);
    if (known.empty()) return fmt::format(R"({{"rule": "lint"{}}})", more);
    return fmt::format("{{\"rule\": \"lint\"{}, \"except\": [\n          {}\n        ]}}", more,
                       joined_with(known, ",\n          "));
}

void add_hitbox_rules(const AssetGroup& group, std::vector<std::string>& rules) {
    constexpr std::size_t kLeastPieceLimit = 8;
    std::size_t limit = kLeastPieceLimit;
    for (const Asset* asset : group) limit = std::max(limit, 2 * asset->most_pieces);
    rules.push_back(fmt::format(R"({{"rule": "max-pieces", "limit": {}}})", limit));
    const std::size_t most = rules.size() + limits::kStarterLayerRules;
    for (const std::string& layer : group[0]->layers) {
        const auto has_it = [&](const Asset* asset) { return asset->layers.contains(layer); };
        if (layer == "default" || rules.size() == most || !std::all_of(group.begin(), group.end(), has_it)) continue;
        rules.push_back(fmt::format(R"({{"rule": "exists", "name": {}, "of": {{"layer": {}}}}})",
                                    json_string("has " + layer), json_string(literal_glob(layer))));
    }
}

// One glob takes all Godot scenes, so that a new one is guarded wherever it is saved, and a menu once it gets a shape.
// Nothing in a new one's path says that it is a level or is animated, so other tests name theirs.
FileSet files_for(const AssetGroup& group, bool is_whole_kind, const Listing& listing) {
    const AssetKind kind = group[0]->kind;
    if (kind != AssetKind::godot && kind != AssetKind::animated) return globs_for(files_of(group), listing);
    const bool by_glob = kind == AssetKind::godot && is_whole_kind;
    FileSet set = by_glob ? glob_below(listing.root, ".tscn", files_of(group), listing) : FileSet();
    for (const Asset* asset : group) {
        if (!by_glob || !asset->file.ends_with(".tscn")) set.files.push_back(escaped_glob(asset->file));
    }
    return set;
}

// Rules that hold for only some of a kind's files.
struct NarrowTest {
    std::string name;
    AssetGroup levels;
    std::vector<std::string> rules;
};

class TestWriter {
public:
    explicit TestWriter(const Listing& listing) : listing_(listing) {}

    void add_kind(std::string_view name, const AssetGroup& group) {
        const AssetKind kind = group[0]->kind;
        std::vector<std::string> keys;
        if (kind == AssetKind::godot) keys.emplace_back(R"("allow_empty": true)");
        if (kind == AssetKind::animated) keys.emplace_back(R"("animations": ["*"])");
        keys.emplace_back(R"("snapshot": "snapshots/")");
        keys.emplace_back(R"("contacts": false)");
        std::vector<std::string> rules{lint_rule_for(group)};
        if (is_hitbox(kind)) add_hitbox_rules(group, rules);
        std::vector<NarrowTest> narrower;
        const bool has_play = kind == AssetKind::level || kind == AssetKind::godot;
        for (PlayRule& rule : propose_play_rules(has_play ? group : AssetGroup())) {
            account_for(rule);
            if (rule.levels.empty()) continue;
            if (rule.levels == group && kind == AssetKind::level) {
                rules.push_back(std::move(rule.text));
                continue;
            }
            auto same = std::find_if(narrower.begin(), narrower.end(),
                                     [&](const NarrowTest& one) { return one.levels == rule.levels; });
            if (same == narrower.end()) same = narrower.insert(same, {rule.name, rule.levels});
            if (!same->rules.empty()) same->name = "play";
            same->rules.push_back(std::move(rule.text));
        }
        const FileSet files = files_for(group, true, listing_);
        if (kind == AssetKind::level && std::ranges::none_of(files.files, [](const std::string& glob) {
                return glob.find('*') != std::string::npos;
            }))
            account += "levels are listed by name, since other files are like them: add a new one to each \"files\"\n";
        add_test(std::string(name), files, keys, rules);
        for (const NarrowTest& one : narrower)
            add_test(one.name, files_for(one.levels, false, listing_), {}, one.rules);
    }

    std::vector<std::string> tests;
    std::string account;

private:
    void account_for(const PlayRule& rule) {
        if (account.empty()) account = "rules\n";
        std::string line = fmt::format("  {}: ", rule.name);
        line += rule.levels.empty() ? "not proposed" : "holds in " + counted(rule.holds_in, "file");
        if (!rule.objection.empty()) line += "; fails at " + rule.objection;
        account += printable(line) + '\n';
    }

    void add_test(const std::string& name, const FileSet& set, const std::vector<std::string>& keys,
                  const std::vector<std::string>& rules) {
        std::vector<std::string> members = file_members(set);
        members.insert(members.begin(), "\"name\": " + json_string(names_.claim(name)));
        members.insert(members.end(), keys.begin(), keys.end());
        members.push_back(fmt::format("\"rules\": [\n        {}\n      ]", joined_with(rules, ",\n        ")));
        tests.push_back(entry_text(members));
    }

    const Listing& listing_;
    UniqueNames names_;
};

void require_pictures(const std::vector<std::string>& globs, const std::vector<Asset>& assets, const Listing& listing) {
    for (const std::string& glob : globs) {
        const auto takes = [&](const Asset& asset) {
            return (asset.kind == AssetKind::image || asset.failure) &&
                   is_excluded({&glob, 1}, std::string_view(asset.file).substr(listing.root.size()));
        };
        if (std::none_of(assets.begin(), assets.end(), takes))
            throw Error("no-match", fmt::format("no picture with opaque pixels matches --images {}", glob));
    }
}

}  // namespace

Starter starter_suite(const StarterOptions& options) {
    const std::string suite_folder = folder_of(options.suite_path);
    const Listing listing = list_project(options.folder, suite_folder);
    std::vector<Asset> assets = survey(listing, suite_folder, options.images, options.projects);
    require_pictures(options.images, assets, listing);
    const AssetEntries entries = settle_options(assets, listing);
    parallel_for(assets.size(), [&](std::size_t i) {
        if (!assets[i].failure && assets[i].kind != AssetKind::picture) examine(assets[i]);
    });
    Starter starter;
    std::size_t findings = 0;
    std::map<AssetKind, AssetGroup> kinds;
    std::vector<std::string> unguarded;
    for (Asset& asset : assets) {
        kinds[asset.kind].push_back(&asset);
        findings += asset.findings.size();
        if (asset.failure || asset.doubt) unguarded.push_back(asset.file + (asset.failure ? "" : "'s tiles"));
        if (!asset.failure && asset.doubt) starter.warnings.push_back(*asset.doubt);
        if (!asset.failure) continue;
        Diagnostic& warning = starter.warnings.emplace_back(*asset.failure);
        warning.severity = Severity::warning;
        warning.message += fmt::format("; {} is left out of the suite", asset.file);
    }
    starter.pictures = kinds[AssetKind::picture].size();
    TestWriter writer(listing);
    for (const auto& [kind, name] : kTestNames) {
        const AssetGroup& group = kinds[kind];
        if (std::any_of(group.begin(), group.end(), [](const Asset* asset) { return asset->has_shapes; }))
            writer.add_kind(name, group);
    }
    if (writer.tests.empty()) return starter;
    starter.account = entries.account + writer.account;
    if (findings != 0)
        starter.account +=
            fmt::format("lint has {} today, which the suite lists as known\n", counted(findings, "finding"));
    std::vector<std::string> members{fmt::format(R"("format": "{}")", kSuiteFormat)};
    if (!starter.warnings.empty()) {
        std::string names = some_quoted(unguarded);
        std::erase(names, '"');
        members.push_back("\"description\": " + json_string("Not guarded: " + names));
    }
    const auto add_list = [&](std::string_view key, const std::vector<std::string>& items) {
        if (!items.empty())
            members.push_back(fmt::format("\"{}\": [\n    {}\n  ]", key, joined_with(items, ",\n    ")));
    };
    add_list("assets", entries.entries);
    add_list("tests", writer.tests);
    starter.text = fmt::format("{{\n  {}\n}}\n", joined_with(members, ",\n  "));
    return starter;
}

}  // namespace collide
