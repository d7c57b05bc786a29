#include "readers/godot/text/parser.hpp"

#include <algorithm>
#include <charconv>
#include <limits>
#include <numeric>
#include <optional>

#include <fmt/core.h>

#include "geometry/vec.hpp"
#include "json/text.hpp"
#include "scene/limits.hpp"
#include "support/diagnostic.hpp"
#include "support/encoding.hpp"
#include "support/input.hpp"
#include "support/text.hpp"

namespace collide::godot {
namespace {

constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

constexpr bool is_word_byte(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

std::optional<double> named_number(std::string_view word) {
    if (word == "inf") return kInfinity;
    if (word == "inf_neg" || word == "-inf") return -kInfinity;
    return word == "nan" ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

// A code point, or half of one, as JSON escapes it.
std::string json_escape(std::uint32_t code) {
    constexpr std::uint32_t kPlane = 0x10000;
    if (code < kPlane) return fmt::format("\\u{:04x}", code);
    return json_escape(0xD800 + ((code - kPlane) >> 10 & 0x3FF)) + json_escape(0xDC00 + (code & 0x3FF));
}

class Parser {
public:
    Parser(std::string_view text, const std::string& name) : text_(text), name_(name) {}

    // Moves past white space and comments.
    std::string_view rest() {
        for (; at_ < text_.size(); ++at_) {
            if (text_[at_] == ';')
                at_ = std::min(text_.find('\n', at_), text_.size()) - 1;
            else if (text_[at_] == '\n')
                ++line_;
            else if (text_[at_] != ' ' && text_[at_] != '\t' && text_[at_] != '\r')
                break;
        }
        return text_.substr(at_);
    }

    std::vector<Section> sections(Dialect dialect) {
        std::vector<Section> all;
        while (!rest().empty()) {
            if (peek() == '[') {
                all.push_back(heading(dialect));
                continue;
            }
            if (all.empty()) all.emplace_back();
            all.back().properties.push_back(property());
        }
        for (Section& section : all) {
            section.by_name.resize(section.properties.size());
            std::iota(section.by_name.begin(), section.by_name.end(), 0U);
            std::stable_sort(section.by_name.begin(), section.by_name.end(), [&](std::uint32_t a, std::uint32_t b) {
                return section.properties[a].name < section.properties[b].name;
            });
        }
        return all;
    }

private:
    char peek() { return rest().empty() ? '\0' : text_[at_]; }

    bool take(char c) {
        const bool found = peek() == c;
        at_ += found ? 1 : 0;
        return found;
    }

    void need(char c) {
        if (!take(c)) expected(fmt::format("`{}`", c));
    }

    [[noreturn]] void expected(std::string_view what) {
        const std::string_view next = rest();
        const std::string found = next.empty() ? "the end of the file"
                                  : next.starts_with("<<<<<<<")
                                      ? "a merge conflict marker"
                                      : '`' + excerpt(next.substr(0, next.find_first_of("\r\n"))) + '`';
        throw Error("bad-syntax", fmt::format("expected {}, not {}", what, found), name_, line_);
    }

    // In numbers, which take the least room.
    void spend(std::size_t size) {
        if ((spent_ += size) <= limits::kGodotValues * limits::kNumbersPerGodotValue) return;
        throw Error("limit-exceeded",
                    fmt::format("the file holds more than {}", counted(limits::kGodotValues, "value")), name_, line_);
    }

    std::string_view word() {
        const std::string_view next = rest();
        const auto size =
            static_cast<std::size_t>(std::find_if_not(next.begin(), next.end(), is_word_byte) - next.begin());
        at_ += size;
        return next.substr(0, size);
    }

    // The text before `end`, which must be on this line.
    std::string_view until(char end, std::string_view what) {
        const std::string_view next = rest();
        const std::size_t size = next.find_first_of(std::string{end, '\n'});
        if (size == std::string_view::npos || size == 0 || next[size] != end) expected(what);
        at_ += size;
        return trimmed(next.substr(0, size));
    }

    Section heading(Dialect dialect) {
        Section section{.line = line_};
        spend(2 * limits::kNumbersPerGodotValue);
        need('[');
        section.tag = dialect == Dialect::settings ? until(']', "a section's name and `]`") : word();
        if (section.tag.empty()) expected("a heading such as [node]");
        while (!take(']')) {
            const std::string_view name = word();
            if (name.empty()) expected("an attribute or `]`");
            need('=');
            section.attributes.push_back({std::string(name), value(0)});
        }
        return section;
    }

    Property property() {
        std::string name = peek() == '"' ? quoted() : std::string(until('=', "a heading or `name = value`"));
        need('=');
        return {std::move(name), value(0)};
    }

    // After `\u` or `\U`, with any that follow at once, since two may make one character.
    std::string escaped_characters() {
        std::string json = "\"";
        do {
            const std::size_t size = text_[at_ + 1] == 'u' ? 4 : 6;
            const std::string_view digits = text_.substr(at_ + 2, size);
            std::uint32_t code = 0;
            if (std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr - digits.data() !=
                static_cast<std::ptrdiff_t>(size)) {
                expected("a character's number in hexadecimal");
            }
            json += json_escape(code);
            at_ += 2 + size;
        } while (text_.substr(at_).starts_with("\\u"));
        return unquote_json(json + '"');
    }

    std::string quoted() {
        const std::uint32_t first_line = line_;
        std::string text;
        for (++at_;;) {
            const std::size_t stop = text_.find_first_of("\"\\", at_);
            if (stop == std::string_view::npos || (text_[stop] == '\\' && stop + 1 == text_.size()))
                throw Error("bad-syntax", "expected a `\"` to end the text that starts here", name_, first_line);
            const std::string_view plain = text_.substr(at_, stop - at_);
            line_ += static_cast<std::uint32_t>(std::count(plain.begin(), plain.end(), '\n'));
            text += plain;
            at_ = stop;
            if (take('"')) return text;
            const char letter = text_[at_ + 1];
            if (letter == 'u' || letter == 'U') {
                text += escaped_characters();
                continue;
            }
            const std::size_t control = std::string_view("btnfr").find(letter);
            text += control == std::string_view::npos ? letter : "\b\t\n\f\r"[control];
            line_ += letter == '\n' ? 1 : 0;
            at_ += 2;
        }
    }

    std::optional<double> number() {
        const std::string_view next = rest();
        const auto is_part = [](char c) { return is_word_byte(c) || c == '-' || c == '+' || c == '.'; };
        const std::string_view digits(next.begin(), std::find_if_not(next.begin(), next.end(), is_part));
        std::optional<double> found = named_number(digits);
        if (!found && !digits.empty() && (is_digit(digits[0]) || digits[0] == '-') &&
            !parse_decimal(digits, found.emplace())) {
            expected("a number");
        }
        at_ += found ? digits.size() : 0;
        return found;
    }

    // Calls `item` for each one, and moves past `end`.
    template <class Item>
    void each_until(char end, const Item& item) {
        while (!take(end)) {
            item();
            if (!take(',') && peek() != end) expected(fmt::format("`,` or `{}`", end));
        }
    }

    // A class may stand bare as the first argument of `Object`, or between the brackets of a typed container.
    Value argument(std::size_t depth) {
        const std::size_t start = at_;
        const std::uint32_t line = line_;
        const std::string_view name = word();
        if (!name.empty() && name[0] >= 'A' && (peek() == ',' || peek() == ']' || peek() == ')')) {
            spend(limits::kNumbersPerGodotValue);
            return {Value::Kind::text, line, 0, std::string(name)};
        }
        at_ = start;
        line_ = line;
        return value(depth);
    }

    void read_call(Value& call, std::size_t depth) {
        const bool typed = take('[');
        if (typed) each_until(']', [&] { argument(depth); });
        need('(');
        each_until(')', [&] {
            const std::optional<double> next = call.items.empty() ? number() : std::nullopt;
            if (next) {
                spend(1);
                return call.numbers.push_back(*next);
            }
            if (!call.numbers.empty()) expected("a number");
            call.items.push_back(call.text == "Object" && call.items.empty() ? argument(depth) : value(depth));
            if (take(':')) call.items.push_back(value(depth));
        });
        if (typed && call.items.size() == 1) call = Value(std::move(call.items[0]));
    }

    void read_word(Value& result, std::size_t depth) {
        const std::size_t start = at_;
        const std::string_view name = word();
        if (name == "true" || name == "false") {
            result.kind = Value::Kind::flag;
            result.number = name == "true" ? 1 : 0;
        } else if (name != "null" && name != "nil") {
            if (name.empty() || (peek() != '(' && peek() != '[')) {
                at_ = start;
                line_ = result.line;
                expected("a value");
            }
            result.kind = Value::Kind::call;
            result.text = name;
            read_call(result, depth);
        }
    }

    Value value(std::size_t depth) {
        const char first = peek();
        Value result{.line = line_};
        spend(limits::kNumbersPerGodotValue);
        if (++depth > limits::kDocumentNesting) {
            throw Error("limit-exceeded", fmt::format("values are nested more than {} deep", limits::kDocumentNesting),
                        name_, line_);
        }
        // A StringName is text after `&` or `@`, and a NodePath after `^`.
        if ((first == '&' || first == '@' || first == '^') && text_.substr(at_ + 1).starts_with('"')) ++at_;
        if (peek() == '"') {
            result.kind = Value::Kind::text;
            result.text = quoted();
        } else if (take('#')) {
            result.kind = Value::Kind::text;
            result.text = word();
        } else if (take('[')) {
            result.kind = Value::Kind::list;
            each_until(']', [&] { result.items.push_back(value(depth)); });
        } else if (take('{')) {
            result.kind = Value::Kind::dictionary;
            each_until('}', [&] {
                result.items.push_back(value(depth));
                need(':');
                result.items.push_back(value(depth));
            });
        } else if (const std::optional<double> found = number()) {
            result.kind = Value::Kind::number;
            result.number = *found;
        } else {
            read_word(result, depth);
        }
        return result;
    }

    std::string_view text_;
    const std::string& name_;
    std::size_t at_ = 0;
    std::uint32_t line_ = 1;
    std::size_t spent_ = 0;
};

}  // namespace

std::vector<Section> parse_sections(std::string_view text, const std::string& name, Dialect dialect) {
    require_utf8(text, name);
    return Parser(text, name).sections(dialect);
}

std::string_view after_comments(std::string_view text) {
    const std::string name;
    return Parser(text, name).rest();
}

}  // namespace collide::godot
