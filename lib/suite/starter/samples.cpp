#include "suite/starter/samples.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "scene/roles.hpp"
#include "scene/what.hpp"

namespace collide {
namespace {

// `key=value`, or nothing if the shape has no such text.
std::string term_for(const std::string& key, const ShapeAttributes& attributes) {
    const std::vector<std::string> texts = texts_of_key(key, {}, attributes);
    if (texts.size() != 1 || texts[0].empty()) return {};
    // `Coin 1` and `Coin 2` are one thing.
    const std::size_t stem = key == "name" ? texts[0].find_last_not_of("0123456789 _-#") + 1 : 0;
    const bool is_numbered = stem != 0 && stem != texts[0].size();
    return fmt::format("{}={}", key,
                       is_numbered ? literal_term(texts[0].substr(0, stem)) + '*' : literal_term(texts[0]));
}

std::vector<std::string> whats_of_shape(const ShapeAttributes& attributes, const RoleGuess& guess) {
    const std::string layer = literal_term(attributes.layer);
    std::vector<std::string> whats;
    const auto add = [&](const std::string& term, bool alone) {
        if (term.empty()) return;
        if (alone) whats.push_back(term);
        whats.push_back(fmt::format("{}+{}", layer, term));
    };
    const std::string own = guess.key.empty() ? "" : term_for(guess.key, attributes);
    // A name is one object's, and a whole layer of them is better taken as one.
    if (guess.key != "name") add(own, true);
    // Decor is in no snapshot, so it must not take a wall that is drawn there later.
    if (attributes.is_picture && guess.role == Role::decor) add("tile=*", false);
    if (!layer.empty()) whats.push_back(layer);
    if (guess.key == "name") add(own, true);
    if (guess.key != "class") add(term_for("class", attributes), true);
    if (attributes.is_picture) add("tile=*", false);
    if (guess.key != "name") add(term_for("name", attributes), false);
    add(term_for("tile", attributes), false);
    return whats;
}

auto identity_of(const Sample& sample) {
    return std::make_tuple(sample.whats, sample.guess.role, sample.guess.meaning, sample.guess.reason,
                           role_of(sample.attributes), sample.is_tiles);
}

ShapeList list_of(const Samples& samples) {
    return {samples.size(), [](std::size_t) { return std::string_view(); },
            [&samples](std::size_t i) -> const ShapeAttributes& { return samples[i].attributes; }};
}

// Remembers which samples each WHAT takes.
class SampleMatcher {
public:
    explicit SampleMatcher(const Samples& samples) : samples_(samples) {}

    const std::vector<std::size_t>& taken_by(const std::string& what) {
        const auto [entry, is_new] = taken_.try_emplace(what);
        if (!is_new) return entry->second;
        const std::vector<bool> marks = matching_shapes(what, list_of(samples_));
        for (std::size_t i = 0; i < marks.size(); ++i) {
            if (marks[i]) entry->second.push_back(i);
        }
        return entry->second;
    }

    // The first of the sample's WHATs that takes only what is allowed; null if there is none.
    const std::string* first_within(std::size_t index, FunctionRef<bool(const Sample&)> allowed) {
        for (const std::string& what : samples_[index].whats) {
            const std::vector<std::size_t>& taken = taken_by(what);
            if (std::binary_search(taken.begin(), taken.end(), index) &&
                std::all_of(taken.begin(), taken.end(), [&](std::size_t i) { return allowed(samples_[i]); }))
                return &what;
        }
        return nullptr;
    }

    // A narrow WHAT may have been chosen before a broad one that takes all of it.
    void drop_needless(std::vector<std::string>& whats) {
        std::vector<std::size_t> takers(samples_.size());
        for (const std::string& what : whats) {
            for (const std::size_t i : taken_by(what)) ++takers[i];
        }
        std::erase_if(whats, [&](const std::string& what) {
            const std::vector<std::size_t>& taken = taken_by(what);
            if (std::any_of(taken.begin(), taken.end(), [&](std::size_t i) { return takers[i] == 1; })) return false;
            for (const std::size_t i : taken) --takers[i];
            return true;
        });
    }

private:
    const Samples& samples_;
    std::map<std::string, std::vector<std::size_t>> taken_;
};

std::string reason_for(const Sample& sample) {
    if (!sample.guess.reason.empty()) return std::string(sample.guess.reason);
    if (role_of(sample.attributes) != Role::solid) return "its properties say so";
    if (sample.is_tiles) return "tiles that collide";
    return "nothing says otherwise";
}

}  // namespace

Samples samples_of(const Scene& scene) {
    const RoleGuesses guesses = guess_roles(scene);
    std::vector<bool> seen(guesses.guesses.size());
    Samples all;
    for (std::size_t i = 0; i < scene.shapes.size(); ++i) {
        if (seen[guesses.of_shape[i]]) continue;
        seen[guesses.of_shape[i]] = true;
        const Shape& shape = scene.shapes[i];
        all.push_back({shape.attributes(), guesses[i], is_tile_layer(shape.part),
                       whats_of_shape(shape.attributes(), guesses[i])});
    }
    Samples distinct;
    add_samples(distinct, all);
    return distinct;
}

void add_samples(Samples& pool, const Samples& more) {
    std::set<decltype(identity_of(pool[0]))> known;
    for (const Sample& sample : pool) known.insert(identity_of(sample));
    for (const Sample& sample : more) {
        if (known.insert(identity_of(sample)).second) pool.push_back(sample);
    }
}

bool disagree(const Samples& some, const Samples& others) {
    const auto roles_by_whats = [](const Samples& samples) {
        std::map<std::set<std::string>, std::set<Role>> roles;
        for (const Sample& sample : samples)
            roles[{sample.whats.begin(), sample.whats.end()}].insert(sample.guess.role);
        return roles;
    };
    const auto known = roles_by_whats(some);
    const auto more = roles_by_whats(others);
    return std::any_of(more.begin(), more.end(), [&](const auto& entry) {
        const auto found = known.find(entry.first);
        return found != known.end() && found->second != entry.second;
    });
}

RoleWhats role_whats(const Samples& samples) {
    SampleMatcher matcher(samples);
    std::vector<Role> roles;
    roles.reserve(samples.size());
    for (const Sample& sample : samples) roles.push_back(role_of(sample.attributes));
    std::vector<std::string> given_by(samples.size());
    RoleWhats result;
    for (const Role role : {Role::decor, Role::marker, Role::sensor, Role::one_way, Role::solid}) {
        const auto has_it = [&](const Sample& other) { return other.guess.role == role; };
        // Its own class or property will take it back.
        const auto has_it_or_later = [&](const Sample& other) {
            if (other.guess.role >= role || other.guess.key.empty()) return has_it(other);
            const auto is_alike = [&](const Sample& third) { return third.guess.role == other.guess.role; };
            return matcher.first_within(&other - samples.data(), is_alike) != nullptr;
        };
        std::vector<std::string> whats;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            if (samples[i].guess.role != role || roles[i] == role) continue;
            const std::string* what = samples[i].guess.key.empty() ? matcher.first_within(i, has_it_or_later)
                                                                   : matcher.first_within(i, has_it);
            if (what == nullptr) continue;
            whats.push_back(*what);
            for (const std::size_t taken : matcher.taken_by(*what)) roles[taken] = role;
        }
        matcher.drop_needless(whats);
        for (const std::string& what : whats) {
            for (const std::size_t taken : matcher.taken_by(what)) given_by[taken] = what;
        }
        if (!whats.empty()) result.roles.emplace_back(role, std::move(whats));
    }
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const Sample& sample = samples[i];
        std::string what = given_by[i];
        if (what.empty()) {
            const auto is_alike = [&](const Sample& other) { return roles[&other - samples.data()] == roles[i]; };
            const auto is_like_its_layer = [&](const Sample& other) {
                return other.attributes.layer != sample.attributes.layer || is_alike(other);
            };
            const std::string* own = sample.guess.key.empty() ? nullptr : matcher.first_within(i, is_alike);
            const bool is_whole = own == nullptr && std::all_of(samples.begin(), samples.end(), is_like_its_layer);
            what = own != nullptr ? *own : (is_whole ? "" : "part of ") + sample.attributes.layer;
        }
        std::string reason =
            roles[i] == sample.guess.role
                ? reason_for(sample)
                : fmt::format("some may be {}, but no class or name tells them apart", role_name(sample.guess.role));
        result.guesses.push_back({std::string(role_name(roles[i])), std::move(what), std::move(reason)});
    }
    return result;
}

std::vector<std::string> whats_for(const Samples& samples, FunctionRef<bool(const Sample&)> wanted) {
    SampleMatcher matcher(samples);
    std::vector<bool> is_taken(samples.size());
    std::vector<std::string> whats;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const std::string* what = is_taken[i] || !wanted(samples[i]) ? nullptr : matcher.first_within(i, wanted);
        if (what == nullptr) continue;
        whats.push_back(*what);
        for (const std::size_t taken : matcher.taken_by(*what)) is_taken[taken] = true;
    }
    matcher.drop_needless(whats);
    return whats;
}

bool seems_mistyped(const std::string& what, const Samples& samples) {
    const ShapeList list = list_of(samples);
    const std::vector<bool> marks = matching_shapes(what, list);
    return std::find(marks.begin(), marks.end(), true) == marks.end() && !suggest_match(what, list).empty();
}

}  // namespace collide
