#include "readers/native/shape_object.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/limits.hpp"
#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::array<std::string_view, static_cast<std::size_t>(ShapeKey::count)> kShapeKeyNames = {
    "id",      "type",   "position",  "rotation",   "scale",      "layer",    "space", "properties", "motion",
    "sources", "radius", "radii",     "size",       "points",     "holes",    "a",     "b",          "closed",
    "parts",   "of",     "tile_size", "rows",       "tiles",      "image",    "alpha", "frame",      "file",
    "select",  "from",   "solid",     "frame_size", "slice_keys", "vertices", "faces", "role",       "only",
    "except",  "roles",  "pixels",    "animations", "close"};

constexpr std::array<std::string_view, static_cast<std::size_t>(ShapeType::count)> kShapeTypeNames = {
    "circle",   "rect",     "polygon", "box",    "point",  "ellipse", "segment", "capsule", "polyline",
    "compound", "instance", "tilemap", "sprite", "import", "sphere",  "hull",    "mesh"};

// Other tools' words for the same things, which no edit distance would find.
constexpr std::array<std::pair<std::string_view, std::string_view>, 23> kSynonyms = {{
    {"rectangle", "rect"},   {"aabb", "rect"},       {"obb", "box"},         {"square", "rect"},
    {"line", "segment"},     {"edge", "segment"},    {"chain", "polyline"},  {"poly", "polygon"},
    {"triangle", "polygon"}, {"convex", "polygon"},  {"x", "position"},      {"y", "position"},
    {"pos", "position"},     {"center", "position"}, {"centre", "position"}, {"width", "size"},
    {"height", "size"},      {"w", "size"},          {"h", "size"},          {"r", "radius"},
    {"angle", "rotation"},   {"name", "id"},         {"vertices", "points"},
}};

template <class... Keys>
constexpr std::uint64_t key_set(Keys... keys) {
    return (std::uint64_t{0} | ... | (std::uint64_t{1} << static_cast<unsigned>(keys)));
}

constexpr std::uint64_t keys_of(ShapeType type) {
    using Key = ShapeKey;
    switch (type) {
        case ShapeType::circle:
        case ShapeType::sphere: return key_set(Key::radius);
        case ShapeType::rect:
        case ShapeType::box: return key_set(Key::size);
        case ShapeType::polygon: return key_set(Key::points, Key::holes);
        case ShapeType::ellipse: return key_set(Key::radii);
        case ShapeType::segment: return key_set(Key::a, Key::b);
        case ShapeType::capsule: return key_set(Key::a, Key::b, Key::radius);
        case ShapeType::polyline: return key_set(Key::points, Key::closed);
        case ShapeType::compound: return key_set(Key::parts);
        case ShapeType::instance: return key_set(Key::of);
        case ShapeType::tilemap: return key_set(Key::tile_size, Key::rows, Key::tiles);
        case ShapeType::sprite: return key_set(Key::image, Key::alpha, Key::frame);
        case ShapeType::import:
            return key_set(Key::file, Key::select, Key::from, Key::solid, Key::alpha, Key::frame_size, Key::slice_keys,
                           Key::only, Key::except, Key::roles, Key::pixels, Key::animations, Key::close);
        case ShapeType::hull: return key_set(Key::points);
        case ShapeType::mesh: return key_set(Key::vertices, Key::faces, Key::file, Key::close);
        default: return 0;
    }
}

constexpr std::uint64_t keys_of(ShapeUse use) {
    using Key = ShapeKey;
    const std::uint64_t of_part =
        key_set(Key::id, Key::type, Key::position, Key::rotation, Key::scale, Key::properties);
    if (use == ShapeUse::part) return of_part;
    return of_part | key_set(Key::layer, Key::role) |
           (use == ShapeUse::whole ? key_set(Key::space, Key::motion, Key::sources) : 0);
}

// Four overlapping pairs of bytes, which hold all of a word of 2 to 8. Lengths vary too much for a loop to be
// predicted.
constexpr std::uint64_t packed(std::string_view word) {
    if (word.size() < 2) return 0;
    const auto pair = [&](std::size_t at) {
        at = std::min(at, word.size() - 2);
        return static_cast<std::uint64_t>(static_cast<std::uint8_t>(word[at]) | static_cast<std::uint8_t>(word[at + 1])
                                                                                    << 8);
    };
    return pair(0) | pair(2) << 16 | pair(4) << 32 | pair(6) << 48;
}

// The index of `word` in `Names`, in any letter case; their count if it is not there. A search for each key would take
// a tenth of a large scene's time, so the usual spelling is found by its hash.
template <const auto& Names>
std::size_t find_name(std::string_view word) {
    constexpr std::size_t kSlots = 251;
    static constexpr auto kByHash = [] {
        std::array<std::pair<std::uint64_t, std::size_t>, kSlots> table{};
        for (std::size_t i = Names.size(); i-- > 0;) table[packed(Names[i]) % kSlots] = {packed(Names[i]), i};
        return table;
    }();
    const std::uint64_t bytes = packed(word);
    const auto [known, likely] = kByHash[bytes % kSlots];
    if (bytes == known && word.size() == Names[likely].size() && (word.size() - 2 < 7 || word == Names[likely]))
        return likely;
    const auto is_it = [&](std::string_view name) { return equal_ignoring_case(name, word); };
    return static_cast<std::size_t>(std::find_if(Names.begin(), Names.end(), is_it) - Names.begin());
}

std::string suggest(std::string_view word, std::span<const std::string_view> choices) {
    for (const auto& [theirs, ours] : kSynonyms) {
        if (equal_ignoring_case(word, theirs) && std::find(choices.begin(), choices.end(), ours) != choices.end()) {
            return fmt::format("; did you mean \"{}\"?", ours);
        }
    }
    return did_you_mean(word, choices);
}

}  // namespace

StrayKeys::Stray* StrayKeys::find(std::string_view key) {
    for (Stray& stray : strays_) {
        if (stray.key == key) return &stray;
    }
    return strays_.size() < limits::kNamedStrayKeys ? nullptr : &strays_.back();
}

void StrayKeys::add(const JsonValue& member, FunctionRef<std::string()> describe) {
    if (Stray* known = find(member.key())) {
        ++known->count;
    } else {
        strays_.push_back(
            {std::string(member.key()), 1, member.location().diagnostic(Severity::warning, "unknown-key", describe())});
    }
}

void StrayKeys::merge(StrayKeys&& later) {
    for (Stray& stray : later.strays_) {
        if (Stray* known = find(stray.key)) {
            known->count += stray.count;
        } else {
            strays_.push_back(std::move(stray));
        }
    }
}

void StrayKeys::report(Diagnostics& warnings) const {
    for (const Stray& stray : strays_) {
        warnings.push_back(stray.first);
        if (stray.count > 1) warnings.back().message += fmt::format(" (and {} more)", with_separators(stray.count - 1));
    }
}

ShapeObject::ShapeObject(const JsonValue& field) : field_(field) {
    if (!field.is_object()) field.expected(R"(a shape such as {"type": "circle", "radius": 1})");
    field.each_member([this](const JsonValue& member) {
        const std::size_t key = find_name<kShapeKeyNames>(member.key());
        if (key == kShapeKeyNames.size() || has(static_cast<ShapeKey>(key))) {
            irregular_ = true;
        } else if (member.exists()) {
            new (&slots_[key].member) JsonValue(member);
            present_ |= key_set(key);
        }
    });
}

void ShapeObject::check(ShapeUse use, StrayKeys& strays) {
    const JsonValue type = (*this)[ShapeKey::type];
    type_ = static_cast<ShapeType>(find_name<kShapeTypeNames>(type.text_view()));
    if (type_ == ShapeType::count) {
        const std::string hint = suggest(type.text_view(), kShapeTypeNames);
        type.fail("unknown-type",
                  fmt::format("unknown type \"{}\"{}", excerpt(type.text_view()),
                              hint.empty() ? fmt::format("; expected {}", fmt::join(kShapeTypeNames, ", ")) : hint));
    }
    const std::uint64_t allowed = keys_of(use) | keys_of(type_);
    if (irregular_ || (present_ & ~allowed) != 0) check_slowly(allowed, strays);
    present_ &= allowed;
}

void ShapeObject::check_slowly(std::uint64_t allowed, StrayKeys& strays) const {
    std::uint64_t seen = 0;
    field_.each_member([&](const JsonValue& member) {
        const std::size_t slot = find_name<kShapeKeyNames>(member.key());
        const std::uint64_t key = key_set(slot);
        if ((key & allowed) != 0 && member.exists() && (std::exchange(seen, seen | key) & key) != 0)
            member.reject_repeat(slots_[slot].member);
        if ((key & allowed) != 0 || is_annotation(member.key())) return;
        strays.add(member, [&] {
            if ((key & keys_of(ShapeUse::whole)) != 0) return std::string("only a whole shape has this key, ignored");
            std::vector<std::string_view> choices;
            for (std::size_t i = 0; i < kShapeKeyNames.size(); ++i) {
                if ((allowed & key_set(i)) != 0) choices.push_back(kShapeKeyNames[i]);
            }
            const std::string hint = suggest(member.key(), choices);
            return fmt::format("unknown key for type {}, ignored{}", type_name(),
                               hint.empty() ? "; your own data belongs in \"properties\"" : hint);
        });
    });
}

std::string_view ShapeObject::type_name() const {
    return kShapeTypeNames[static_cast<std::size_t>(type_)];
}

void ShapeObject::reject_missing(ShapeKey key) const {
    const std::string_view name = kShapeKeyNames[static_cast<std::size_t>(key)];
    SourceLocation location = field_.location();
    std::string message =
        fmt::format("{} needs \"{}\"", key == ShapeKey::type ? "a shape" : fmt::format("type {}", type_name()), name);
    for (const JsonValue& member : field_.members()) {
        const std::size_t slot = find_name<kShapeKeyNames>(member.key());
        if (member.key() == name || has(static_cast<ShapeKey>(slot)) || suggest(member.key(), {&name, 1}).empty())
            continue;
        message += fmt::format("; did you mean that by \"{}\"?", member.key());
        location.line = member.line();
        break;
    }
    location.field += fmt::format("{}{}", location.field.empty() ? "" : ".", name);
    location.fail("missing-field", std::move(message));
}

}  // namespace collide
