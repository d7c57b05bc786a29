#include "rules/guess/names.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace collide {
namespace {

struct Vocabulary {
    Role role;
    std::string_view description;
    std::string_view words;  // each between spaces
};

// In the order of Meaning.
constexpr std::array<Vocabulary, 15> kVocabularies = {{
    {Role::solid, "named for collision",
     " collision collider collide collidable colision solid blocked blocking blocker impassable unwalkable "},
    {Role::solid, "named as a wall", " wall obstacle barrier bound boundary ceiling block "},
    {Role::solid, "named as a platform", " platform "},
    {Role::solid, "named as ground", " ground terrain floor slope ramp "},
    {Role::solid, "named as an obstacle", " crate barrel rock boulder tree fence pillar "},
    {Role::one_way, "named as a one-way platform", " oneway jumpthrough jumpthru semisolid dropthrough passthrough "},
    {Role::sensor, "named as a pickup",
     " coin gem diamond key item pickup collectible collectable powerup potion treasure loot ammo heart chest "},
    {Role::sensor, "named as a hazard", " spike lava hazard trap acid fire damage death kill killzone deathzone "},
    {Role::sensor, "named as a ladder", " ladder climbable "},
    {Role::sensor, "named as a zone", " trigger sensor zone area region water oil button switch lever event "},
    {Role::sensor, "named as a way in or out",
     " exit door portal warp teleport teleporter goal finish checkpoint savepoint transition entrance "},
    {Role::marker, "named as a spawn", " player hero spawn respawn start spawnpoint startpoint "},
    {Role::marker, "named as a character", " enemy mob monster npc boss slime spawner character actor "},
    {Role::marker, "named as a place",
     " camera marker waypoint point position location destination path route patrol label text particle emitter sound "
     "music audio "},
    {Role::decor, "named as art",
     " background bg backdrop parallax deco decor decoration decorative decal scenery shadow shading "
     "light lighting sky overlay "},
}};

std::vector<std::string> words_of(std::string_view name) {
    const auto is_upper = [&](std::size_t i) { return i < name.size() && name[i] >= 'A' && name[i] <= 'Z'; };
    const auto is_lower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
    std::vector<std::string> words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (!is_upper(i) && !is_lower(i)) continue;
        // The `S` of `NPCSpawn` starts a word, but the `C` of `NPCs` does not.
        const bool ends_capitals = is_lower(i + 1) && (name[i + 1] != 's' || is_lower(i + 2));
        const bool goes_on =
            i > 0 && (is_upper(i) ? is_upper(i - 1) && !ends_capitals : is_upper(i - 1) || is_lower(i - 1));
        if (!goes_on) words.emplace_back();
        words.back() += lower_case(name.substr(i, 1));
    }
    return words;
}

std::optional<Meaning> meaning_of_word(const std::string& word) {
    std::vector<std::string> forms{word};
    if (word.ends_with('s')) forms.push_back(word.substr(0, word.size() - 1));
    if (word.ends_with("es")) forms.push_back(word.substr(0, word.size() - 2));
    if (word.ends_with("ies")) forms.push_back(word.substr(0, word.size() - 3) + 'y');
    for (std::string& form : forms) {
        form.insert(0, 1, ' ').push_back(' ');
        for (std::size_t i = 0; i < kVocabularies.size(); ++i) {
            if (kVocabularies[i].words.find(form) != std::string_view::npos) return static_cast<Meaning>(i);
        }
    }
    return std::nullopt;
}

// Words that are also written together with others, and are part of no unrelated one.
std::optional<Meaning> meaning_within(std::string_view word) {
    const auto has = [&](std::string_view part) { return word.find(part) != std::string_view::npos; };
    if (has("collis") || has("collid")) return word.starts_with("no") ? Meaning::art : Meaning::collision;
    if (word.ends_with("deco") || word.ends_with("decor")) return Meaning::art;
    if (word.starts_with("playerst") || word.starts_with("playersp")) return Meaning::spawn;
    return word.ends_with("spawn") ? std::optional(Meaning::actor) : std::nullopt;
}

std::vector<Meaning> meanings_in(std::string_view name) {
    const std::vector<std::string> words = words_of(name);
    std::vector<Meaning> meanings;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool denied = i > 0 && (words[i - 1] == "no" || words[i - 1] == "non" || words[i - 1] == "not");
        std::optional<Meaning> meaning = i + 1 < words.size() ? meaning_of_word(words[i] + words[i + 1]) : std::nullopt;
        if (meaning) ++i;
        if (!meaning) meaning = meaning_of_word(words[i]);
        if (!meaning) meaning = meaning_within(words[i]);
        if (meaning && (!denied || meaning == Meaning::collision)) meanings.push_back(denied ? Meaning::art : *meaning);
    }
    return meanings;
}

}  // namespace

std::optional<Meaning> meaning_of(std::string_view name) {
    const std::vector<Meaning> meanings = meanings_in(name);
    if (meanings.empty()) return std::nullopt;
    const auto has = [&](Meaning one) { return std::find(meanings.begin(), meanings.end(), one) != meanings.end(); };
    for (const Meaning strong : {Meaning::ledge, Meaning::collision, Meaning::art}) {
        if (has(strong)) return strong;
    }
    const Meaning last = meanings.back();
    if (!has(Meaning::spawn) || (last != Meaning::spawn && last != Meaning::place)) return last;
    // `Spawn point` is the player's, and `Enemy spawn` and `Spike start` are not.
    const auto is_other = [](Meaning one) { return one != Meaning::spawn && one != Meaning::place; };
    if (std::none_of(meanings.begin(), meanings.end(), is_other)) return Meaning::spawn;
    return has(Meaning::actor) || has(Meaning::pickup) ? Meaning::actor : Meaning::place;
}

Role usual_role(Meaning meaning) {
    return kVocabularies[static_cast<std::size_t>(meaning)].role;
}

std::string_view describe(Meaning meaning) {
    return kVocabularies[static_cast<std::size_t>(meaning)].description;
}

bool is_collision_property(std::string_view name) {
    constexpr std::array<std::string_view, 13> kNames = {
        "collisiontype", "collides", "collide",  "collidable", "collision",  "collider", "solid",
        "issolid",       "blocked",  "blocking", "gecollide",  "impassable", "bodytype"};
    std::string joined;
    for (const std::string& word : words_of(name)) joined += word;
    return is_one_of(joined, kNames);
}

}  // namespace collide
