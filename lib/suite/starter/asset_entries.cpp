#include "suite/starter/asset_entries.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "scene/roles.hpp"
#include "suite/starter/suite_text.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Levels that one entry can serve.
struct LevelGroup {
    std::vector<Asset*> levels;
    std::set<std::string> chosen;
    std::set<std::string> refused;  // the choices that a level has and did not take
    Samples samples;

    bool accepts(const Asset& level) const {
        const SolidTiles& tiles = level.tiles;
        const auto differs = [&](const std::string& choice) {
            return tiles.chosen.contains(choice) ? refused.contains(choice) : chosen.contains(choice);
        };
        return std::none_of(tiles.choices.begin(), tiles.choices.end(), differs) && !disagree(samples, level.samples);
    }

    void add(Asset& level) {
        levels.push_back(&level);
        for (const std::string& choice : level.tiles.choices)
            (level.tiles.chosen.contains(choice) ? chosen : refused).insert(choice);
        add_samples(samples, level.samples);
    }
};

// `Coins` in one level and `Coin` in another would each be warned of as a slip, on every run.
bool would_warn(const Asset& level, const LevelGroup& group, const RoleWhats& whats) {
    for (const std::string& choice : group.chosen) {
        if (level.tiles.choices.contains(choice)) continue;
        const std::string by = choice.substr(0, choice.find('=') + 1);
        std::vector<std::string_view> names;
        for (const std::string& own : level.tiles.choices) {
            if (own.starts_with(by)) names.push_back(std::string_view(own).substr(by.size()));
        }
        if (!near_miss(std::string_view(choice).substr(by.size()), names).empty()) return true;
    }
    return std::any_of(whats.roles.begin(), whats.roles.end(), [&](const auto& role) {
        return std::any_of(role.second.begin(), role.second.end(),
                           [&](const std::string& what) { return seems_mistyped(what, level.samples); });
    });
}

// One line for each verdict and reason.
std::string lines_for(const Guesses& guesses) {
    constexpr std::array<std::string_view, 7> kOrder = {"tiles",  "left out", "solid", "one_way",
                                                        "sensor", "marker",   "decor"};
    std::map<std::tuple<std::ptrdiff_t, std::string, std::string>, std::set<std::string>> whats;
    std::map<std::pair<std::string, std::string>, std::set<std::string>> reasons;
    for (const auto& [verdict, what, reason] : guesses) reasons[{verdict, what}].insert(reason);
    for (const auto& [key, some] : reasons) {
        const std::ptrdiff_t rank = std::find(kOrder.begin(), kOrder.end(), key.first) - kOrder.begin();
        whats[{rank, key.first, joined_with({some.begin(), some.end()}, "; ")}].insert(key.second);
    }
    std::string text;
    for (const auto& [key, some] : whats) {
        const auto& [rank, verdict, reason] = key;
        text +=
            printable(fmt::format("  {:<8}  {}: {}", verdict, joined_with({some.begin(), some.end()}, ", "), reason));
        text += '\n';
    }
    return text;
}

class EntryWriter {
public:
    explicit EntryWriter(const Listing& listing) : listing_(listing) {}

    void add_levels(const std::vector<Asset*>& levels) {
        std::vector<LevelGroup> groups;
        for (Asset* level : levels) {
            const auto home = std::find_if(groups.begin(), groups.end(),
                                           [&](const LevelGroup& group) { return group.accepts(*level); });
            (home == groups.end() ? groups.emplace_back() : *home).add(*level);
        }
        for (const LevelGroup& group : groups) add_group(group);
    }

    void add_others(const std::vector<Asset*>& assets) {
        const ReadOptions& read = assets[0]->read;
        std::vector<std::string> options;
        if (!read.pixels.empty()) options.push_back("\"pixels\": " + quoted_list(read.pixels));
        if (read.close) options.emplace_back(R"("close": true)");
        if (!read.roles.empty()) options.emplace_back(R"("roles": {"decor": ["default"]})");
        add_entry(assets, options, {});
    }

    AssetEntries finish() { return std::move(result_); }

private:
    void add_group(const LevelGroup& group) {
        const RoleWhats whats = role_whats(group.samples);
        std::vector<Asset*> levels = group.levels;
        auto middle = std::stable_partition(levels.begin(), levels.end(),
                                            [&](const Asset* level) { return !would_warn(*level, group, whats); });
        if (middle != levels.end() && levels.size() > 1) {
            if (middle == levels.begin()) middle += static_cast<std::ptrdiff_t>(levels.size() / 2);
            add_levels({levels.begin(), middle});
            add_levels({middle, levels.end()});
            return;
        }
        constexpr std::size_t kIndent = 6;
        ReadOptions read;
        std::vector<std::string> options;
        for (const std::string& choice : group.chosen) read.solid.push_back(solid_rule_for(choice));
        if (!read.solid.empty()) options.push_back(list_member("solid", read.solid, kIndent));
        std::vector<std::string> roles;
        for (const auto& [role, some] : whats.roles) {
            roles.push_back(list_member(role_name(role), some, kIndent + 2));
            for (const std::string& what : some) read.roles.push_back(fmt::format("{}:{}", role_name(role), what));
        }
        if (!roles.empty())
            options.push_back(fmt::format("\"roles\": {{\n        {}\n      }}", joined_with(roles, ",\n        ")));
        for (Asset* level : levels) level->read = read;
        add_entry(levels, options, whats.guesses);
    }

    void add_entry(const std::vector<Asset*>& assets, const std::vector<std::string>& options, Guesses guesses) {
        const FileSet set = globs_for(files_of(assets), listing_);
        std::vector<std::string> members = file_members(set);
        members.insert(members.end(), options.begin(), options.end());
        if (!options.empty()) result_.entries.push_back(entry_text(members));
        for (const Asset* asset : assets) guesses.insert(guesses.end(), asset->guesses.begin(), asset->guesses.end());
        result_.account += printable("guesses for " + joined_with(set.files, ", ")) + '\n' + lines_for(guesses);
    }

    const Listing& listing_;
    AssetEntries result_;
};

}  // namespace

AssetEntries settle_options(std::vector<Asset>& assets, const Listing& listing) {
    std::vector<Asset*> levels;
    std::map<Guesses, std::vector<Asset*>> others;
    std::set<std::string> projects;
    for (Asset& asset : assets) {
        if (asset.failure || asset.kind == AssetKind::picture) continue;
        if (!asset.project.empty()) {
            projects.insert(asset.project);
        } else if (asset.kind == AssetKind::level) {
            levels.push_back(&asset);
        } else if (!asset.guesses.empty()) {
            others[asset.guesses].push_back(&asset);
        }
    }
    EntryWriter writer(listing);
    writer.add_levels(levels);
    for (const auto& [guesses, some] : others) writer.add_others(some);
    AssetEntries result = writer.finish();
    for (const std::string& project : projects)
        result.account +=
            printable(fmt::format("no guesses for the files of {}, which says how to read them", project)) + '\n';
    return result;
}

}  // namespace collide
