#include "scene/what.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_set>

#include <fmt/format.h>

#include "json/value.hpp"
#include "json/writing.hpp"
#include "scene/roles.hpp"
#include "support/input.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

struct Term {
    std::string_view key;
    std::string_view glob;
};

// The first `wanted` that is neither escaped nor in a glob's set; the size of `text` if there is none.
std::size_t find_separator(std::string_view text, char wanted) {
    std::size_t at = 0;
    for (; at < text.size() && text[at] != wanted; ++at) {
        if (text[at] == '\\') ++at;
        if (const std::size_t close = text.find(']', at); close != text.npos && text[at] == '[') at = close;
    }
    return std::min(at, text.size());
}

std::vector<Term> parse_what(std::string_view text) {
    std::vector<Term> terms;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::string_view term = text.substr(begin, find_separator(text.substr(begin), '+'));
        const std::size_t equals = find_separator(term, '=');
        terms.push_back(equals == term.size()
                            ? Term{"layer", trimmed(term)}
                            : Term{trimmed(term.substr(0, equals)), trimmed(term.substr(equals + 1))});
        begin += term.size() + 1;
    }
    return terms;
}

// Finds the values of keys, parsing a shape's properties only if one is asked for.
class KeyReader {
public:
    // Calls `accept` with the key's value as text, or with each item's if it is a list, until it returns true.
    bool any_text(std::string_view key, std::string_view id, const ShapeAttributes& attributes,
                  FunctionRef<bool(std::string_view)> accept) {
        if (const std::optional<std::string_view> own = own_text(key, id, attributes)) return accept(*own);
        const std::optional<JsonValue> value = property(key, attributes);
        if (!value) return false;
        const std::vector<JsonValue> items = value->is_list() ? value->items() : std::vector{*value};
        return std::any_of(items.begin(), items.end(), [&](const JsonValue& item) {
            if (item.is_text()) return accept(item.text_view());
            // 2.0 is 2.
            const std::string text = item.json();
            return item.exists() && accept(text.ends_with(".0") ? text.substr(0, text.size() - 2) : text);
        });
    }

    bool holds(const Term& term, std::string_view id, const ShapeAttributes& attributes) {
        if (const std::optional<Role> role = role_named(term.glob); role && term.key == "role") {
            return role_of(attributes) == role;
        }
        double wanted = 0;
        const bool is_number = parse_decimal(term.glob, wanted) && !own_text(term.key, id, attributes);
        return any_text(term.key, id, attributes, [&](std::string_view text) {
            double number = 0;
            return glob_match(term.glob, text) || (is_number && parse_decimal(text, number) && number == wanted);
        });
    }

    static std::optional<std::string_view> own_text(std::string_view key, std::string_view id,
                                                    const ShapeAttributes& attributes) {
        if (key == "id") return id;
        if (key == "layer") return attributes.layer;
        if (key == "space") return attributes.space;
        return key == "role" ? std::optional(role_name(role_of(attributes))) : std::nullopt;
    }

    // In another letter case only if none has this one. `properties.` in front reaches one named `id` or `role`.
    std::optional<JsonValue> property(std::string_view key, const ShapeAttributes& attributes) {
        if (!attributes.properties.starts_with('{')) return std::nullopt;
        constexpr std::string_view kPrefix = "properties.";
        if (key.starts_with(kPrefix)) key.remove_prefix(kPrefix.size());
        std::optional<JsonValue> found;
        properties_.parse({attributes.properties}).each_member([&](const JsonValue& member) {
            if (member.key() == key || (!found && equal_ignoring_case(member.key(), key))) found = member;
        });
        return found && found->exists() ? found : std::nullopt;
    }

private:
    JsonDocument properties_;
};

// Returns whether any shape matches.
bool mark_matches(std::span<const Term> terms, const ShapeList& shapes, std::vector<bool>& marks) {
    // Most shapes share their attributes with many others.
    struct Verdict {
        const ShapeAttributes* attributes = nullptr;

        bool terms_hold = false;  // but for those about the id
    };
    std::array<Verdict, 61> known;
    KeyReader reader;
    bool any = false;
    for (std::size_t i = 0; i < shapes.size; ++i) {
        const ShapeAttributes& attributes = shapes.attributes(i);
        const auto all_hold = [&](bool of_id) {
            return std::all_of(terms.begin(), terms.end(), [&](const Term& term) {
                return (term.key == "id") != of_id || reader.holds(term, shapes.id(i), attributes);
            });
        };
        Verdict& verdict = known[reinterpret_cast<std::uintptr_t>(&attributes) % known.size()];
        if (verdict.attributes != &attributes) verdict = {&attributes, all_hold(false)};
        if (verdict.terms_hold && all_hold(true)) marks[i] = any = true;
    }
    return any;
}

// The first term that leaves no shape, with the distinct values that those before it leave for its key.
struct FailedTerm {
    std::size_t index = 0;
    std::vector<std::string> values;
};

FailedTerm find_failed_term(std::span<const Term> terms, const ShapeList& shapes) {
    FailedTerm failed;
    std::vector<bool> left(shapes.size, true);
    for (; failed.index + 1 < terms.size(); ++failed.index) {
        std::vector<bool> next(shapes.size);
        if (!mark_matches(terms.first(failed.index + 1), shapes, next)) break;
        left = std::move(next);
    }
    KeyReader reader;
    std::unordered_set<std::string> seen;
    for (std::size_t i = 0; i < shapes.size; ++i) {
        if (!left[i]) continue;
        reader.any_text(terms[failed.index].key, shapes.id(i), shapes.attributes(i), [&](std::string_view text) {
            if (seen.emplace(text).second) failed.values.emplace_back(text);
            return false;
        });
    }
    return failed;
}

}  // namespace

ShapeList shape_list(const Scene& scene) {
    return {scene.shapes.size(), [&scene](std::size_t i) -> std::string_view { return scene.shapes[i].id; },
            [&scene](std::size_t i) -> const ShapeAttributes& { return scene.shapes[i].attributes(); }};
}

std::vector<bool> matching_shapes(std::span<const std::string> whats, const ShapeList& shapes) {
    std::vector<bool> marks(shapes.size);
    for (const std::string& what : whats) {
        const Term whole{"layer", what};
        if (!mark_matches({&whole, 1}, shapes, marks)) mark_matches(parse_what(what), shapes, marks);
    }
    return marks;
}

std::vector<bool> matching_shapes(const std::string& what, const ShapeList& shapes) {
    return matching_shapes({&what, 1}, shapes);
}

std::string literal_glob(std::string_view name) {
    return backslashed(name, "*?[\\");
}

std::string literal_term(std::string_view name) {
    std::string glob = backslashed(name, "*?[\\+=");
    // A term's outer spaces are trimmed.
    if (glob.starts_with(' ')) glob.replace(0, 1, "[ ]");
    if (glob.ends_with(' ')) glob.replace(glob.size() - 1, 1, "[ ]");
    return glob;
}

bool is_layer_glob(std::string_view what) {
    return find_separator(what, '+') == what.size() && find_separator(what, '=') == what.size();
}

bool matches_all_with(std::string_view what, std::string_view key, std::string_view value) {
    const std::vector<Term> terms = parse_what(what);
    const auto holds = [&](const Term& term) { return term.key == key && glob_match(term.glob, value); };
    return (key == "layer" && glob_match(what, value)) || std::all_of(terms.begin(), terms.end(), holds);
}

bool may_match_with(std::string_view what, std::string_view key, std::string_view value) {
    const std::vector<Term> terms = parse_what(what);
    const auto fails = [&](const Term& term) { return term.key == key && !glob_match(term.glob, value); };
    return (key == "layer" && glob_match(what, value)) || std::none_of(terms.begin(), terms.end(), fails);
}

std::string suggest_match(std::string_view what, const ShapeList& shapes) {
    const std::vector<Term> terms = parse_what(what);
    const FailedTerm failed = find_failed_term(terms, shapes);
    const std::string_view glob = terms[failed.index].glob;
    const std::string_view guess =
        near_miss(glob, std::vector<std::string_view>(failed.values.begin(), failed.values.end()));
    if (guess.empty()) return {};
    std::string mended(what);
    return fmt::format("; did you mean \"{}\"?", mended.replace(glob.data() - what.data(), glob.size(), guess));
}

std::string explain_no_match(std::string_view what, const ShapeList& shapes) {
    if (shapes.size == 0) return "there are no shapes";
    const std::vector<Term> terms = parse_what(what);
    const FailedTerm failed = find_failed_term(terms, shapes);
    std::string text = "no shape has ";
    for (std::size_t i = 0; i <= failed.index; ++i)
        text += fmt::format("{}{} \"{}\"", i == 0 ? "" : ", ", terms[i].key, terms[i].glob);
    const std::string_view key = terms[failed.index].key;
    if (failed.values.empty()) return fmt::format("{}; none has a property \"{}\"", text, key);
    const bool own = KeyReader::own_text(key, {}, {}).has_value();
    return fmt::format("{}; the {}s are {}", text, own ? key : "value", some_quoted(failed.values));
}

std::string value_of_key(std::string_view key, std::string_view id, const ShapeAttributes& attributes) {
    if (const std::optional<std::string_view> own = KeyReader::own_text(key, id, attributes)) return json_string(*own);
    KeyReader reader;
    const std::optional<JsonValue> value = reader.property(key, attributes);
    return value ? value->json() : std::string();
}

std::vector<std::string> texts_of_key(std::string_view key, std::string_view id, const ShapeAttributes& attributes) {
    std::vector<std::string> texts;
    KeyReader().any_text(key, id, attributes, [&](std::string_view text) {
        texts.emplace_back(text);
        return false;
    });
    return texts;
}

std::string shown_value(std::string_view json) {
    return json.starts_with('"') ? unquote_json(json) : std::string(json);
}

}  // namespace collide
